/* The syntax of ECMAScript 2024. Nodes have the names of ESTree, as far as it has them.

   Where the specification reads a text one way and then again in another, as with the parameters
   of an arrow function, both ways are rules here, and %glr-parser follows both. */
%glr-parser
%start script module

/* Where "in" is an operator, "yield" and "await" are keywords, and "return" is a statement. */
%flag In Yield Await Return

%token NAME PRIVATE_NAME NUMBER STRING REGEXP TEMPLATE TEMPLATE_HEAD TEMPLATE_MIDDLE TEMPLATE_TAIL
%soft "as" "async" "from" "get" "meta" "of" "set" "static" "target"
%soft REGEXP TEMPLATE_MIDDLE TEMPLATE_TAIL

%label NAME "a name"
%label NUMBER "a number"
%label STRING "a string"
%label assignment "an expression"
%label unary "an expression"
%label item "a statement"
%label statement "a statement"
%label property_name "a name"
%label assignment_operator "an assignment"
%%
script: item*[body] -> Script
module: (item[+Await] | import | export[+Await])*[body] -> Module

/* A semicolon may be left out where the next token cannot go on, and is on a new line or closes a block. */
%inline semi: ';' | %invisible (%newline | &'}')

%inline commas(x): (sep1(x, ',') ','?)?
%inline commas_then(x, last): commas(x) | (sep1(x, ',') ',')? last

/* Names */

identifier: (NAME | "let" | [~Yield] "yield" | [~Await] "await")[name] -> Identifier
any_identifier: (NAME | keyword)[name] -> Identifier
private_name: PRIVATE_NAME[name] -> PrivateIdentifier
keyword:
	"await" | "break" | "case" | "catch" | "class" | "const" | "continue" | "debugger" | "default" | "delete"
|	"do" | "else" | "enum" | "export" | "extends" | "false" | "finally" | "for" | "function" | "if" | "import"
|	"in" | "instanceof" | "let" | "new" | "null" | "return" | "super" | "switch" | "this" | "throw" | "true" | "try"
|	"typeof" | "var" | "void" | "while" | "with" | "yield"

property_name: any_identifier | string | number | computed
computed: '[' assignment[+In][value] ']' -> ComputedName

/* Operands */

primary:
	identifier | string | number | template | array | object | function | class
|	"this"                                      -> ThisExpression
|	("null" | "true" | "false" | REGEXP)[value] -> Literal
|	'(' expression[+In][value] ')'              -> ParenthesizedExpression

string: STRING[value] -> Literal
number: NUMBER[value] -> Literal

template:
	TEMPLATE -> TemplateLiteral
|	TEMPLATE_HEAD sep1(expression[+In], TEMPLATE_MIDDLE)[values] TEMPLATE_TAIL -> TemplateLiteral

array: '[' (argument? ',')*[elements] argument?[elements] ']' -> ArrayExpression
arguments: '(' commas(argument)[arguments] ')'
argument: assignment[+In] | spread
spread: "..." assignment[+In][value] -> SpreadElement

object: '{' commas(property)[properties] '}' -> ObjectExpression
property:
	identifier[key]                               -> Property
|	property_name[key] ':' assignment[+In][value] -> Property
|	method(property_name)                         -> Method
|	spread

/* Members and calls */

member:
	primary
|	access
|	member[tag] template[template]             -> TaggedTemplateExpression
|	("new" '.' "target" | "import" '.' "meta") -> MetaProperty
|	"new" member[callee] arguments             -> NewExpression

access:
	member[object] selector -> MemberExpression
|	super[object] ('[' expression[+In][index] ']' | '.' any_identifier[property]) -> MemberExpression

super: "super" -> Super
%inline selector: '[' expression[+In][index] ']' | '.' (any_identifier | private_name)[property]

bare_new: "new" (member | bare_new)[callee] -> NewExpression

call:
	(member | call | super)[callee] arguments -> CallExpression
|	"import" '(' assignment[+In][source] ')'  -> ImportExpression
|	call_access
|	call[tag] template[template]              -> TaggedTemplateExpression

call_access: call[object] selector -> MemberExpression

chain:
	(member | call | chain)[callee] "?."[optional] arguments -> CallExpression
|	(member | call | chain)[object] "?."[optional] ('[' expression[+In][index] ']' | (any_identifier | private_name)[property]) -> MemberExpression
|	chain[callee] arguments                                  -> CallExpression
|	chain[object] selector                                   -> MemberExpression

left_side: member | call | bare_new | chain

/* Operators */

update:
	left_side
|	simple_target[operand] %sameline ("++" | "--")[operator] -> UpdateExpression
|	("++" | "--")[operator] simple_target[operand]           -> UpdateExpression

unary: update | prefixed
prefixed:
	("delete" | "void" | "typeof" | '+' | '-' | '~' | '!')[operator] unary[operand] -> UnaryExpression
|	[+Await] "await" unary[operand] -> AwaitExpression

power: update[left] "**"[operator] (unary | power)[right] -> BinaryExpression

binary:
	update | prefixed | power
>	binary[left] ('*' | '/' | '%')[operator] binary[right]             -> BinaryExpression
>	binary[left] ('+' | '-')[operator] binary[right]                   -> BinaryExpression
>	binary[left] ("<<" | ">>" | ">>>")[operator] binary[right]         -> BinaryExpression
>	binary[left] ('<' | '>' | "<=" | ">=" | "instanceof" | [+In] "in")[operator] binary[right] -> BinaryExpression
|	[+In] private_name[left] "in"[operator] binary[right]              -> BinaryExpression
>	binary[left] ("==" | "!=" | "===" | "!==")[operator] binary[right] -> BinaryExpression
>	binary[left] '&'[operator] binary[right]                           -> BinaryExpression
>	binary[left] '^'[operator] binary[right]                           -> BinaryExpression
>	binary[left] '|'[operator] binary[right]                           -> BinaryExpression

/* ?? does not mix with && or ||. */
and: (binary | and)[left] "&&"[operator] binary[right] -> LogicalExpression
or: (binary | and | or)[left] "||"[operator] (binary | and)[right] -> LogicalExpression
coalesce: (binary | coalesce)[left] "??"[operator] binary[right] -> LogicalExpression
%inline logical: binary | and | or | coalesce

assignment:
	logical
|	logical[test] '?' assignment[+In][consequent] ':' assignment[alternate] -> ConditionalExpression
|	destructuring(target)[left] '='[operator] assignment[right]             -> AssignmentExpression
|	simple_target[left] assignment_operator[operator] assignment[right]     -> AssignmentExpression
|	[+Yield] "yield" (%sameline '*'?[delegate] assignment[operand])?        -> YieldExpression
|	(identifier[parameters] | parameters) %sameline "=>" arrow_body[~Yield, ~Await][body] -> ArrowFunctionExpression
|	"async"[async] %sameline (identifier[+Await][parameters] | parameters) %sameline "=>" arrow_body[~Yield, +Await][body] -> ArrowFunctionExpression

arrow_body: body | !'{' assignment

assignment_operator:
	'=' | "*=" | "/=" | "%=" | "+=" | "-=" | "<<=" | ">>=" | ">>>=" | "&=" | "^=" | "|=" | "**=" | "&&=" | "||=" | "??="

expression: assignment | sequence
sequence: assignment[values] (',' assignment)+[values] -> SequenceExpression

/* Patterns. Their leaves are names in a declaration, and also members in an assignment. */

binding: identifier | destructuring(binding)
target: destructuring(target) | simple_target
%inline simple_target: identifier | access | call_access | parenthesized_target
parenthesized_target: '(' simple_target[value] ')' -> ParenthesizedExpression

destructuring(leaf):
	'[' (defaulted(leaf)? ',')*[elements] (defaulted(leaf) | rest(leaf))?[elements] ']' -> ArrayPattern
|	'{' commas_then(pattern_property(leaf), rest(leaf))[properties] '}' -> ObjectPattern

pattern_property(leaf):
	defaulted(identifier)[value]                  -> PatternProperty
|	property_name[key] ':' defaulted(leaf)[value] -> PatternProperty

%inline defaulted(leaf): leaf | with_default(leaf)
with_default(leaf): leaf[left] '=' assignment[+In][right] -> AssignmentPattern
rest(leaf): "..." leaf[value] -> RestElement

/* Functions and classes */

parameters: '(' commas_then(defaulted(binding), rest(binding))[parameters] ')'
body: '{' item*[+Return][body] '}' -> BlockStatement
signature: parameters body[body]

/* The four kinds of function. An expression's name has the flags of its inside, and a declaration's those of its outside. */

function:
	"function" (identifier?[name] signature)[~Yield, ~Await]                -> FunctionExpression
|	"function" '*'[generator] (identifier?[name] signature)[+Yield, ~Await] -> FunctionExpression
|	"async"[async] %sameline "function" (identifier?[name] signature)[~Yield, +Await] -> FunctionExpression
|	"async"[async] %sameline "function" '*'[generator] (identifier?[name] signature)[+Yield, +Await] -> FunctionExpression

plain_function(name): "function" name[name] signature[~Yield, ~Await] -> FunctionDeclaration
function_declaration(name):
	plain_function(name)
|	"function" '*'[generator] name[name] signature[+Yield, ~Await]           -> FunctionDeclaration
|	"async"[async] %sameline "function" name[name] signature[~Yield, +Await] -> FunctionDeclaration
|	"async"[async] %sameline "function" '*'[generator] name[name] signature[+Yield, +Await] -> FunctionDeclaration

method(key):
	key[key] signature[~Yield, ~Await]
|	'*'[generator] key[key] signature[+Yield, ~Await]
|	"async"[async] %sameline key[key] signature[~Yield, +Await]
|	"async"[async] %sameline '*'[generator] key[key] signature[+Yield, +Await]
|	"get"[accessor] key[key] '(' ')' body[~Yield, ~Await][body]
|	"set"[accessor] key[key] ('(' defaulted(binding)[parameters] ')' body[body])[~Yield, ~Await]

class: "class" identifier?[name] class_tail -> ClassExpression
class_declaration(name): "class" name[name] class_tail -> ClassDeclaration
class_tail: ("extends" left_side[superclass])? '{' (class_element[elements] | ';')* '}'

class_key: property_name | private_name
class_element:
	"static"?[static] method(class_key)                   -> Method
|	"static"?[static] class_key[key] ('=' assignment[+In, ~Yield, ~Await][value])? semi -> PropertyDefinition
|	"static" '{' item*[~Yield, +Await, ~Return][body] '}' -> StaticBlock

/* Statements */

item:
	function_declaration(identifier)
|	class_declaration(identifier)
|	declaration("let" | "const")
|	statement

declaration(word): word[keyword] declarators[+In] semi -> VariableDeclaration
declarators: sep1(declarator, ',')[declarations]
declarator: (identifier[name] | binding[name] '=' assignment[value]) -> VariableDeclarator

statement:
	block
|	declaration("var")
|	';'                                                                    -> EmptyStatement
|	plain_start expression[+In][value] semi                                -> ExpressionStatement
|	("async"[name] -> Identifier)[value] %newline &"function"              -> ExpressionStatement
|	"if" condition branch[consequent] ("else" branch[alternate] | !"else") -> IfStatement
|	"do" statement[body] "while" condition (';' | !';')                    -> DoWhileStatement
|	"while" condition statement[body]                                      -> WhileStatement
|	"for" '(' for_init?[~In][init] ';' expression?[+In][test] ';' expression?[+In][update] ')' statement[body] -> ForStatement
|	"for" '(' (for_variable | old_for_variable | !("let" '[') target)[left] "in" expression[+In][right] ')' statement[body] -> ForInStatement
|	"for" '(' (for_variable | !("let" | "async" "of") target)[left] "of" assignment[+In][right] ')' statement[body] -> ForOfStatement
|	[+Await] "for" "await"[await] '(' (for_variable | !"let" target)[left] "of" assignment[+In][right] ')' statement[body] -> ForOfStatement
|	"continue" (%sameline identifier[label])? semi                         -> ContinueStatement
|	"break" (%sameline identifier[label])? semi                            -> BreakStatement
|	[+Return] "return" (%sameline expression[+In][value])? semi            -> ReturnStatement
|	"with" '(' expression[+In][object] ')' statement[body]                 -> WithStatement
|	"switch" '(' expression[+In][value] ')' '{' case*[cases] (default[cases] case*[cases])? '}' -> SwitchStatement
|	plain_start identifier[label] ':' branch[body]                         -> LabeledStatement
|	"throw" %sameline expression[+In][value] semi                          -> ThrowStatement
|	"try" block[body] (catch[handler] | catch?[handler] "finally" block[finalizer]) -> TryStatement
|	"debugger" semi                                                        -> DebuggerStatement

%inline plain_start: !('{' | "function" | "async" "function" | "class" | "let" '[')

block: '{' item*[body] '}' -> BlockStatement
%inline condition: '(' expression[+In][test] ')'
%inline branch: statement | plain_function(identifier)

for_init: for_declaration | !("let" '[') expression
for_declaration: ("var" | "let" | "const")[keyword] declarators -> VariableDeclaration
for_variable: ("var" | "let" | "const")[keyword] (binding[name] -> VariableDeclarator)[declarations] -> VariableDeclaration
old_for_variable: "var"[keyword] (identifier[name] '=' assignment[~In][value] -> VariableDeclarator)[declarations] -> VariableDeclaration

case: "case" expression[+In][test] ':' item*[body] -> SwitchCase
default: "default" ':' item*[body] -> SwitchCase
catch: "catch" ('(' binding[parameter] ')')? block[body] -> CatchClause

/* Modules */

import: "import" (import_clause[specifiers] "from")? string[source] semi -> ImportDeclaration
import_clause: import_default | (import_default ',')? (import_namespace | '{' commas(import_name) '}')
import_default: identifier[+Await][local] -> ImportDefaultSpecifier
import_namespace: '*' "as" identifier[+Await][local] -> ImportNamespaceSpecifier
import_name: (export_name[imported] "as")? identifier[+Await][local] -> ImportSpecifier

export:
	"export" '*' ("as" export_name[exported])? "from" string[source] semi -> ExportAllDeclaration
|	"export" '{' commas(export_specifier)[specifiers] '}' ("from" string[source])? semi -> ExportNamedDeclaration
|	"export" (declaration("var") | declaration("let" | "const"))[declaration] -> ExportNamedDeclaration
|	"export" (function_declaration(identifier) | class_declaration(identifier))[declaration] -> ExportNamedDeclaration
|	"export" "default" (function_declaration(identifier?) | class_declaration(identifier?))[declaration] -> ExportDefaultDeclaration
|	"export" "default" !("function" | "async" "function" | "class") assignment[+In][declaration] semi -> ExportDefaultDeclaration

export_specifier: export_name[local] ("as" export_name[exported])? -> ExportSpecifier
export_name: any_identifier | string
