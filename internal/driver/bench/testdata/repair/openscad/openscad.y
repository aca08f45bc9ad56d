// OpenSCAD, on which repair is measured.
%token NAME NUMBER STRING PATH
%soft PATH "use" "include"
%%
file: statement* -> File

statement:
	("include" | "use") PATH                      -> Import
|	"module" NAME parameters statement            -> Module
|	"function" NAME parameters '=' expression ';' -> Function
|	NAME '=' expression ';'                       -> Assignment
|	child

child:
	';'                                                              -> Empty
|	'{' statement* '}'                                               -> Block
|	modifier* "if" '(' expression ')' child ("else" child | !"else") -> If
|	modifier* (NAME | "for" | "let") arguments child                 -> Instance

%inline modifier: '!' | '#' | '%' | '*'
%inline commas(x): (sep1(x, ',') ','*)?

parameters: '(' commas(NAME ('=' expression)? -> Parameter) ')'
arguments: '(' commas(expression | NAME '=' expression -> Named) ')'

expression:
	operation
|	operation '?' expression ':' expression -> Conditional
|	"let" arguments expression              -> Let
|	"function" parameters expression        -> Lambda

operation:
	operand
>	('!' | '+' | '-') operation                   -> Unary
>	operation ('*' | '/' | '%') operation         -> Binary
>	operation ('+' | '-') operation               -> Binary
>	operation ('<' | "<=" | '>' | ">=") operation -> Binary
>	operation ("==" | "!=") operation             -> Binary
>	operation "&&" operation                      -> Binary
>	operation "||" operation                      -> Binary

operand:
	(NAME | NUMBER | STRING | "true" | "false" | "undef") -> Atom
|	'(' expression ')'                                    -> Parenthesized
|	'[' expression ':' expression (':' expression)? ']'   -> Range
|	'[' commas(element) ']'                               -> Vector
|	operand arguments                                     -> Call
|	operand '[' expression ']'                            -> Index
|	operand '.' NAME                                      -> Member

element: expression | generator
generator:
	"for" arguments element                                    -> For
|	"if" '(' expression ')' element ("else" element | !"else") -> Filter
|	"each" element                                             -> Each
|	"let" arguments generator                                  -> Let
