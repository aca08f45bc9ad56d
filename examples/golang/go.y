/* The syntax of Go 1.26. Nodes have the names that go/ast gives them. */
%token NAME INT FLOAT IMAGINARY RUNE STRING

%label NAME "a name"
%label STRING "a string"
%label INT "a number"
%label FLOAT "a number"
%label IMAGINARY "a number"
%label RUNE "a rune"
%label expression "an expression"
%label header "an expression"
%label value "an expression"
%label element "an expression"
%label type "a type"
%label statement "a statement"
%label top_level "a declaration"
%label mul_op "an operator"
%label add_op "an operator"
%label rel_op "an operator"
%label "&&" "an operator"
%label "||" "an operator"
%label assign_op "an assignment"

/* A function type takes all that can be its result: func() (T) is no call. */
%nonassoc NO_RESULT
%nonassoc '('

%left "||"
%left "&&"
%left "==" "!=" '<' "<=" '>' ">="
%left '+' '-' '|' '^'
%left '*' '/' '%' "<<" ">>" '&' "&^"
%right UNARY
%%
file: "package" name[package] ';' (import_decl[imports] ';')* (top_level[decls] ';')* -> File

/* Shapes that recur. The last semicolon before a closing bracket may be left out, and a last comma put in. */

%inline list(x): sep1(x, ',')
%inline lines(x): (x ';')* x?
%inline commas(x): list(x) ','?
%inline names: list(name)
%inline group(spec): spec | '(' lines(spec) ')'

name: NAME -> Ident
string: STRING[value] -> BasicLit

/* Declarations */

top_level: declaration | function_decl

import_decl: "import"[keyword] group(import_spec)[specs] -> GenDecl
import_spec: (name | dot)?[name] string[path] -> ImportSpec
dot: '.' -> Ident

declaration:
	"const"[keyword] group(const_spec)[specs] -> GenDecl
|	"var"[keyword] group(var_spec)[specs]     -> GenDecl
|	"type"[keyword] group(type_spec)[specs]   -> GenDecl

const_spec: names[names] type?[type] values? -> ValueSpec
var_spec: names[names] (type[type] values? | values) -> ValueSpec
values: '=' list(expression)[values]

/* "type T [N * M]int" and "type T[P *C,] int" start alike for any number of tokens, so both are tried.
   If both match, it is the array. */
type_spec: name[name] (alias | unbracketed_type[type] | %longest(array_definition | generic_definition)) -> TypeSpec
alias: '='[assign] type[type]
array_definition: array_type(value)[type]
generic_definition: type_parameters[type_params] (alias | type[type])

type_parameters: '[' commas(type_parameter)[fields] ']' -> FieldList
type_parameter: names[names] union[type] -> Field

function_decl:
	"func" (parameters[receiver] name[name] | name[name] type_parameters?[type_params]) signature block?[body] -> FuncDecl

/* Types. They are sorted by how they start, since several places rule out one start or another. */

type: unbracketed_type | array_type(expression)
%inline unbracketed_type: named_type | pointer_type | keyword_type | receive_type | paren_type
%inline unnamed_type: array_type(expression) | pointer_type | keyword_type | receive_type
%inline keyword_type: struct_type | interface_type | map_type | function_type | channel_type

%inline named_type: name | qualified_name | indexed(name, type) | indexed(qualified_name, type)
qualified_name: name[x] '.' name[sel] -> SelectorExpr
paren_type: '(' type[x] ')' -> ParenExpr
pointer_type: '*' type[x] -> StarExpr
array_type(n): '[' (n | ellipsis)?[len] ']' type[elem] -> ArrayType
ellipsis: "..." -> Ellipsis
map_type: "map" '[' type[key] ']' type[value] -> MapType

/* An arrow belongs to the chan before it, if there is one. */
channel_type: "chan" ("<-"[arrow] type[value] | channel_element[value]) -> ChanType
channel_element: named_type | array_type(expression) | pointer_type | keyword_type | paren_type
receive_type: "<-"[arrow] "chan" type[value] -> ChanType

struct_type: "struct" '{' lines(field)[fields] '}' -> StructType
field: (typed_names(type) | (name | embedded_type | embedded_pointer)[type]) string?[tag] -> Field
embedded_pointer: '*' (name | embedded_type)[x] -> StarExpr

/* Whether a[n] is a generic type, or the start of the field a [n]T, shows only after the bracket.
   So the last name stands apart from the list, and n is read as an expression either way. */
%inline typed_names(t): (names[names] ',')? name[names] t[type]
embedded_type: qualified_name | indexed(name, expression) | indexed(qualified_name, type)

interface_type: "interface" '{' lines(interface_element)[elements] '}' -> InterfaceType
interface_element: (name[names] method_type[type] | union[type]) -> Field
method_type: signature -> FuncType
union: term | union[x] '|'[op] term[y] -> BinaryExpr
term: type | '~'[op] type[x] -> UnaryExpr

function_type: "func" signature -> FuncType
signature:
	parameters[params] %prec NO_RESULT
|	parameters[params] (parameters | named_type | unnamed_type)[results]

/* Parameters all have names, or are all bare types. */
parameters: '(' (commas(parameter)[fields] | bare_types[types] ','?)? ')' -> FieldList
parameter: typed_names(parameter_type) -> Field
%inline parameter_type: type | variadic_type
variadic_type: "..." type[elem] -> Ellipsis
%inline bare_types: names | types_after_names
types_after_names:
	(names ',')? (embedded_type | unnamed_type | paren_type | variadic_type)
|	types_after_names ',' parameter_type

/* Expressions. A type may stand for one, as in make([]int, n). A header lies between if, for or
   switch and the block, and differs from a value only in having no literal T{...} outside brackets. */

expression: value | type_operand
value: operation(value) | primary
header: operation(header) | header_primary

type_operand:
	convertible | receive_type
|	'*' type_operand[x]   -> StarExpr
|	'~'[op] expression[x] -> UnaryExpr

%inline operation(e):
	e[x] "||"[op] e[y]              -> BinaryExpr
|	e[x] "&&"[op] e[y]              -> BinaryExpr
|	e[x] rel_op[op] e[y] %prec "==" -> BinaryExpr
|	e[x] add_op[op] e[y] %prec '+'  -> BinaryExpr
|	e[x] mul_op[op] e[y] %prec '*'  -> BinaryExpr
|	unary_op[op] e[x] %prec UNARY   -> UnaryExpr
|	'*' e[x] %prec UNARY            -> StarExpr

rel_op: "==" | "!=" | '<' | "<=" | '>' | ">="
add_op: '+' | '-' | '|' | '^'
mul_op: '*' | '/' | '%' | "<<" | ">>" | '&' | "&^"
%inline unary_op: '+' | '-' | '!' | '^' | '&' | "<-"

primary:
	primary_form(primary)
|	nameable(primary)[type] literal_value -> CompositeLit
|	type_query(primary) /* misplaced, but go/parser leaves that to the type checker too */
header_primary: primary_form(header_primary)

%inline primary_form(p):
	nameable(p) | operand | call(p)
|	p[x] '[' expression?[low] ':' (expression?[high] | expression[high] ':' expression[max]) ']' -> SliceExpr
|	p[x] '.' '(' type[type] ')' -> TypeAssertExpr

%inline nameable(p): name | selector(p) | indexed(p, expression)
selector(p): (p | struct_type | interface_type)[x] '.' name[sel] -> SelectorExpr
indexed(p, index):
	p[x] '[' index[index] ','? ']'                         -> IndexExpr
|	p[x] '[' index[indices] ',' commas(index)[indices] ']' -> IndexListExpr
call(p): (p | convertible)[fun] '(' (list(expression)[args] "..."?[ellipsis] ','?)? ')' -> CallExpr
convertible: array_type(expression) | keyword_type

operand:
	(INT | FLOAT | IMAGINARY | RUNE | STRING)[value]                      -> BasicLit
|	'(' expression[x] ')'                                                 -> ParenExpr
|	function_type[type] block[body]                                       -> FuncLit
|	(array_type(expression) | map_type | struct_type)[type] literal_value -> CompositeLit

literal_value: '{' commas(keyed_element)?[elements] '}'
keyed_element: element | element[key] ':' element[value] -> KeyValueExpr
element: expression | literal_value -> CompositeLit

/* Statements */

block: '{' ended_statement*[list] statement?[list] '}' -> BlockStmt
ended_statement: statement ';' | ';' -> EmptyStmt

statement:
	simple(value, expression) | block | if_statement
|	declaration[decl]                                -> DeclStmt
|	name[label] ':' statement?[stmt]                 -> LabeledStmt
|	"go" call(primary)[call]                         -> GoStmt
|	"defer" call(primary)[call]                      -> DeferStmt
|	"return" list(expression)?[results]              -> ReturnStmt
|	("break" | "continue")[keyword] name?[label]     -> BranchStmt
|	"goto"[keyword] name[label]                      -> BranchStmt
|	"fallthrough"[keyword]                           -> BranchStmt
|	"switch" init? header?[tag] clauses(case)[body]  -> SwitchStmt
|	"switch" init? guard[assign] clauses(case)[body] -> TypeSwitchStmt
|	"select" clauses(comm)[body]                     -> SelectStmt
|	"for" (header[cond] | init header?[cond] ';' simple(header, header)?[post])? block[body] -> ForStmt
|	"for" (list(header)[vars] ('=' | ":=")[op])? "range" header[x] block[body] -> RangeStmt

simple(e, right):
	e[x]                                                       -> ExprStmt
|	e[chan] "<-" right[value]                                  -> SendStmt
|	e[x] ("++" | "--")[op]                                     -> IncDecStmt
|	list(e)[lhs] ('=' | ":=" | assign_op)[op] list(right)[rhs] -> AssignStmt
assign_op: "+=" | "-=" | "|=" | "^=" | "*=" | "/=" | "%=" | "<<=" | ">>=" | "&=" | "&^="

if_statement: "if" init? header[cond] block[body] ("else" (if_statement | block)[else])? -> IfStmt
init: simple(header, header)?[init] ';'

guard:
	type_query(header_primary)[x]                              -> ExprStmt
|	list(header)[lhs] ":="[op] type_query(header_primary)[rhs] -> AssignStmt
type_query(p): p[x] '.' '(' "type" ')' -> TypeAssertExpr

/* Only the last clause may end without a semicolon. */
clauses(clause): '{' clause(nothing)*[list] clause(statement)?[list] '}' -> BlockStmt
%inline nothing:
case(last): ("case" list(expression)[list] | "default") ':' ended_statement*[body] last[body] -> CaseClause
comm(last): ("case" simple(value, expression)[comm] | "default") ':' ended_statement*[body] last[body] -> CommClause
