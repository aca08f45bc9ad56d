// The declarations of Vala, on which repair is measured but was never tuned.
%token NAME NUMBER STRING
%soft "get" "set" "construct" "default" "requires"
%%
file: member* -> File

member:
	attribute* modifier* "namespace" path members    -> Namespace
|	attribute* modifier* ("class" | "struct" | "interface") type (':' sep1(type, ','))? members -> Class
|	attribute* modifier* ("enum" | "errordomain") path '{' sep(value, ',') ','? (';' member*)? '}' -> Enum
|	attribute* modifier* type (NAME arguments_of_type?)? parameters clause* ';' -> Method
|	attribute* modifier* type NAME ('[' expression? ']')? ('=' expression)? ';' -> Field
|	attribute* modifier* type NAME '{' accessor* '}' -> Property
|	"using" path ';'                                 -> Using

%inline members: '{' member* '}'
modifier:
	"public" | "protected" | "private" | "internal" | "static" | "abstract" | "virtual" | "override" | "sealed"
|	"new" | "async" | "signal" | "const" | "delegate" | "extern" | "inline"

attribute: '[' sep1(NAME ('(' sep(NAME '=' expression -> Argument, ',') ')')? -> Annotation, ',') ']' -> Attribute
value: attribute* NAME ('=' expression)? -> Value
accessor: attribute* modifier* ("owned" | "unowned")? ("get" | "set" | "construct" | "set" "construct") ';' -> Accessor
clause: "throws" sep1(type, ',') -> Throws | "requires" '(' expression ')' -> Requires

parameters: '(' sep(parameter, ',') ')'
parameter: "..." -> Rest | attribute* ("out" | "ref" | "params")? type NAME ('[' expression? ']')? ('=' expression)? -> Parameter

type: ("owned" | "unowned" | "weak")? path arguments_of_type? ('?' | '*' | '[' ','* ']')* -> Type
arguments_of_type: '<' sep1(type, ',') '>'
path: (NAME "::")? sep1(NAME, '.') -> Path

expression:
	(path | NUMBER | STRING)                             -> Atom
|	'(' expression ')'                                   -> Parenthesized
>	('-' | '~' | '!') expression                         -> Unary
>	expression ('+' | '-' | '*' | '|' | "<<") expression -> Binary
