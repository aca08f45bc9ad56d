// The grammar of .y files: POSIX yacc, goyacc, the Bison that real grammars use, and weft's threads and notation.
// The scanner hands over code and <types> whole, and joins a rule's name with its colon,
// which is what lets a rule end without a semicolon.

%{
package yacc

import "github.com/weft-lr/weft/parser/ast"
%}

%union {
	name   ast.Name
	names  []ast.Name
	number ast.Number
	action *ast.Action

	head         *head
	label        *label
	settings     *settings
	parts        []ast.Part
	alternative  *alternative
	alternatives []ast.Rule
}

%token <name>     NAME CHARACTER STRING TYPE PROLOGUE SECTION ':' '|' '(' ')' ',' '?' '*' '+' '&' '!' '~' '>'
%token <head>     RULE_NAME // with its parameters, its label and its colon
%token <name>     APPLY     // a name with a bracket straight after it
%token <label>    LABEL
%token <settings> SETTINGS // [+In, ~Yield]
%token <number>   NUMBER
%token <action>   CODE

%token <name> DECLARE    // %token, %left, %right, %nonassoc, %precedence, %type
%token <name> DIRECTIVE  // one of Bison's that weft does not interpret
%token <name> ANNOTATION // %merge
%token <name> SPECIAL    // %invisible, %any, %newline, %sameline, %adjacent
%token <name> START UNION EXPECT EXPECT_RR PARSE_PARAM ERROR_MESSAGE PREC EMPTY
%token <name> THREAD IMPORT BOUNDARY CONTEST EXPORT COMMENT
%token <name> INLINE LONGEST CHOOSE SOFT FLAG DESCRIBE ARROW DPREC ASSOC LAZY

%type <name>   symbol argument annotation chooser closing prefix
%type <names>  symbols names arguments example
%type <number> number

%type <label>        label
%type <parts>        operands
%type <alternative>  parts
%type <alternatives> alternatives

%%

file:
	declarations SECTION locals rules epilogue

// The first yaccs took C's local variables here.
locals:
	/* none */
|	locals PROLOGUE { at(yylex).directive(ast.Name{Text: "%{ among the rules", Span: $2.Span}, nil) }

epilogue:
	/* none */
|	SECTION { at(yylex).grammar.Epilogue = $1.Span }

declarations:
	/* none */
|	declarations resume declaration
|	declarations ';'
|	declarations error

// yacc says nothing for three tokens after an error, but a new directive or rule is a fresh start.
resume:
	/* nothing */ { Errflag = 0 }

declaration:
	symbol_declaration
|	PROLOGUE                     { at(yylex).prologue($1) }
|	EXPECT NUMBER                { at(yylex).grammar.Expect = $2 }
|	EXPECT_RR NUMBER             { at(yylex).grammar.ExpectRR = $2 }
|	PARSE_PARAM parameters
|	ERROR_MESSAGE example STRING { at(yylex).errorMessage($2, $3) }
|	THREAD NAME                  { at(yylex).once($1, &at(yylex).grammar.Thread, $2) }
|	IMPORT names                 { extend(&at(yylex).grammar.Imports, $2) }
|	BOUNDARY symbols             { extend(&at(yylex).grammar.Boundary, $2) }
|	CONTEST names                { extend(&at(yylex).grammar.Contest, $2) }
|	EXPORT                       { at(yylex).grammar.Export = $1.Span }
|	COMMENT STRING               { at(yylex).once($1, &at(yylex).grammar.Comment, unquote($2)) }
|	INLINE names                 { at(yylex).inline($1, $2...) }
|	FLAG names                   { at(yylex).flags($1, $2) }
|	SOFT symbols                 { at(yylex).soft($1, $2) }
|	DESCRIBE symbol STRING       { at(yylex).describe($1, $2, $3) }

// Bison allows these between rules too.
symbol_declaration:
	DECLARE { at(yylex).beginDeclaration($1) } declared
|	START names         { at(yylex).start($2) }
|	UNION CODE          { at(yylex).union($1, $2) }
|	UNION NAME CODE     { at(yylex).union($1, $3) }
|	DIRECTIVE arguments { at(yylex).directive($1, $2) }

declared:
	/* none */
|	declared TYPE            { at(yylex).setType($2) }
|	declared symbol number   { at(yylex).declare($2, $3) }
|	declared APPLY names ')' { at(yylex).declareWithParameters($2, $3) }

number:
	/* none */ { $$ = ast.Number{} }
|	NUMBER

parameters:
	parameter
|	parameters parameter

parameter:
	CODE { at(yylex).parameter($1) }

example:
	':'               { $$ = nil }
|	RULE_NAME         { $$ = []ast.Name{$1.name} }
|	symbols ':'
|	symbols RULE_NAME { $$ = append($1, $2.name) }

names:
	NAME           { $$ = []ast.Name{$1} }
|	names NAME     { $$ = append($1, $2) }
|	names ',' NAME { $$ = append($1, $3) }

symbols:
	symbol         { $$ = []ast.Name{$1} }
|	symbols symbol { $$ = append($1, $2) }

symbol:
	NAME
|	CHARACTER
|	STRING
|	SPECIAL

arguments:
	/* none */         { $$ = nil }
|	arguments argument { $$ = append($1, $2) }
|	arguments '='

argument:
	symbol
|	TYPE
|	NUMBER { $$ = spelled($1.Span) }
|	CODE   { $$ = spelled($1.Span) }

rules:
	/* none */
|	rules resume rule
|	rules resume alternative // also after a semicolon, as in "a: b; | c"
|	rules resume symbol_declaration ';'
|	rules ';'
|	rules error

rule:
	RULE_NAME parts        { at(yylex).rule($1, $2) }
|	INLINE RULE_NAME parts { at(yylex).inline($1, $2.name); at(yylex).rule($2, $3) }

alternative:
	'|' parts { at(yylex).alternative($1, $2) }
|	'>' parts { at(yylex).alternative($1, $2) }

parts:
	/* none */                { $$ = at(yylex).begin() }
|	SETTINGS                  { $$ = at(yylex).guarded($1) }
|	parts form                { $1.add(&at(yylex).form) }
|	parts LAZY form           { at(yylex).lazy($2); $1.add(&at(yylex).form) }
|	parts CODE label          { $1.act(ast.Name{}, $2, $3) }
|	parts TYPE CODE label     { $1.act($2, $3, $4) }
|	parts PREC symbol         { at(yylex).once($2, &$1.Prec, $3) }
|	parts DPREC NUMBER        { at(yylex).dprec($1, $2, $3) }
|	parts ASSOC NAME          { at(yylex).assoc($1, $2, $3) }
|	parts ARROW NAME          { at(yylex).node($1, $2, $3) }
|	parts unfinished error
|	parts EMPTY               { $1.markEmpty($2) }
|	parts annotation argument { at(yylex).directive($2, []ast.Name{$3}) }

// A rule that is still being typed stays in the tree.
unfinished:
	PREC | DPREC | ASSOC | ARROW | TYPE | LONGEST | CHOOSE | LAZY

// These are for Bison's GLR parsers.
annotation:
	ANNOTATION
|	EXPECT    { $$.Text += " in a rule" }
|	EXPECT_RR { $$.Text += " in a rule" }

label:
	/* none */ { $$ = nil }
|	LABEL

form:
	operand
|	prefix operand                          { at(yylex).prefix($1) }
|	form LABEL                              { at(yylex).labelled($2) }
|	form SETTINGS                           { at(yylex).set($2) }
|	form '?'                                { at(yylex).postfix(ast.Option, $2) }
|	form '*'                                { at(yylex).postfix(ast.Star, $2) }
|	form '+'                                { at(yylex).postfix(ast.Plus, $2) }
|	LONGEST '(' alternatives closing        { at(yylex).contest($1, ast.Name{}, $3, $4) }
|	CHOOSE '(' chooser alternatives closing { at(yylex).contest($1, $3, $4, $5) }

prefix:
	'&' | '!' | '~'

operand:
	symbol                   { at(yylex).symbol($1) }
|	'(' alternatives closing { at(yylex).group($1, $2, $3) }
|	APPLY operands closing   { at(yylex).apply($1, $2, $3) }

chooser:
	NAME ','
|	error { $$ = ast.Name{} }

alternatives:
	parts                  { $$ = []ast.Rule{at(yylex).finishInner($1)} }
|	alternatives '|' parts { $$ = append($1, at(yylex).finishInner($3)) }

operands:
	alternatives              { $$ = []ast.Part{asOnePart($1)} }
|	operands ',' alternatives { $$ = append($1, asOnePart($3)) }

closing:
	')'
|	error { $$ = spelled(at(yylex).previous.span) }
