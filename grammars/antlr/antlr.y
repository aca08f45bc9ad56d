// ANTLR 4's grammar files, for weft import.
//
// Rules for the parser and for the lexer share one syntax here. What only one of them may hold
// is checked in internal/driver/importer/antlr.

%token NAME LITERAL SET NUMBER ACTION ARGUMENTS
%token OPTIONS "options {" TOKENS "tokens {" CHANNELS "channels {"
%label NAME "a name"
%label LITERAL "a literal"
%label ACTION "an action"
%label ARGUMENTS "arguments"
%label SET "a set"
%label element "an element"

%%

file: ("lexer" | "parser")?[type] "grammar" NAME[name] ';' prequel* (rule | mode)*[items] -> File

prequel:
	options
|	"import" sep1(delegate, ',') ';' -> Import
|	TOKENS names '}'                 -> TokenList
|	CHANNELS names '}'               -> ChannelList
|	named_action

delegate: (NAME '=')? NAME[name] -> Delegate

names: %empty | NAME[names] | NAME[names] ',' names

options: OPTIONS option* '}'

option: NAME[name] '=' value[value] ';' -> Option

value: (sep1(NAME, '.') | LITERAL | NUMBER | ACTION) -> Value

named_action: '@' ((NAME | "lexer" | "parser") "::")? NAME ACTION -> NamedAction

mode: "mode" NAME[name] ';' -> Mode

rule: modifier* "fragment"?[fragment] NAME[name] rule_prequel* ':' choice[body] ';' handler* -> Rule

modifier: ("public" | "private" | "protected") -> Modifier

rule_prequel:
	options
|	named_action
|	("returns" | "locals")? ARGUMENTS -> Variables
|	"throws" sep1(NAME, ',')          -> Handler

handler: ("catch" ARGUMENTS | "finally") ACTION -> Handler

choice: alternative[alternatives] ('|'[bars] alternative[alternatives])* -> Choice

alternative: settings? element*[elements] ("->" sep1(command, ',')[commands])? ('#' NAME[label])? -> Alternative

command: (NAME | "mode")[name] ('(' (NAME | NUMBER)[argument] ')')? -> Command

element:
	(NAME[label] ('=' | "+="))? atom[atom] (('?' | '*' | '+')[repeat] '?'?[lazy])? -> Element
|	ACTION settings?     -> Action
|	ACTION '?' settings? -> Predicate

atom:
	NAME[name] variables? settings?                    -> Reference
|	LITERAL[value] settings?                           -> Literal
|	LITERAL[first] ".." LITERAL[last]                  -> Range
|	SET                                                -> Set
|	'.' settings?                                      -> Wildcard
|	'~' atom[operand]                                  -> Not
|	'(' (options? named_action* ':')? choice[body] ')' -> Group

variables: ARGUMENTS -> Variables

settings: '<' sep1(setting, ',') '>'

setting: NAME[name] ('=' value[value])? -> Setting
