/* The syntax of Python 3.11. Nodes have the names that the ast module gives them. */
%token NAME NUMBER IMAGINARY STRING BYTES FSTRING NEWLINE INDENT DEDENT
%soft "match" "case"

%label NAME "a name"
%label NUMBER "a number"
%label IMAGINARY "a number"
%label STRING "a string"
%label BYTES "a string"
%label FSTRING "a string"
%label NEWLINE "end of line"
%label INDENT "indentation"
%label DEDENT "the end of a block"
%label statement "a statement"
%label simple_statement "a statement"
%label expressions "an expression"
%label named_expression "an expression"
%label expression "an expression"
%label disjunction "an expression"
%label conjunction "an expression"
%label inversion "an expression"
%label operand "an expression"
%label pattern "a pattern"
%label product_op "an operator"
%label sum_op "an operator"
%label shift_op "an operator"
%label compare_op "an operator"
%label assign_op "an assignment"

%left '|'
%left '^'
%left '&'
%left "<<" ">>"
%left '+' '-'
%left '*' '@' '/' "//" '%'
%right UNARY
%right "**"
%%
file: statement*[body] -> Module

%inline list(x): sep1(x, ',')
%inline commas(x): list(x) ','?

/* Simple statements */

/* A line that starts "match (x), y" may be either, and elsewhere the word is a name. */
statement: compound_statement | %longest(match_statement | simple_line)
simple_line: sep1(simple_statement, ';') ';'? NEWLINE

simple_statement:
	assigned[value]                                                         -> Expr
|	(targets[targets] '=')+ assigned[value]                                 -> Assign
|	single_target[target] assign_op[op] assigned[value]                     -> AugAssign
|	single_target[target] ':' expression[annotation] ('=' assigned[value])? -> AnnAssign
|	"assert" expression[test] (',' expression[msg])?                        -> Assert
|	"pass"                                                                  -> Pass
|	"del" commas(target)[targets]                                           -> Delete
|	"return" expressions?[value]                                            -> Return
|	"raise" (expression[exc] ("from" expression[cause])?)?                  -> Raise
|	"break"                                                                 -> Break
|	"continue"                                                              -> Continue
|	"import" list(alias(dotted_name))[names]                                -> Import
|	"from" module "import" imported                                         -> ImportFrom
|	"global" list(NAME)[names]                                              -> Global
|	"nonlocal" list(NAME)[names]                                            -> Nonlocal

%inline assigned: expressions | yield
assign_op: "+=" | "-=" | "*=" | "@=" | "/=" | "//=" | "%=" | "**=" | ">>=" | "<<=" | "&=" | "^=" | "|="

module: ('.' | "...")+[dots] dotted_name?[module] | dotted_name[module]
imported: list(alias(NAME))[names] | '(' commas(alias(NAME))[names] ')' | '*'[star]
alias(n): n[name] ("as" NAME[asname])? -> Alias
dotted_name: sep1(NAME, '.')

/* Compound statements */

compound_statement:
	definition
|	('@' named_expression[decorators] NEWLINE)+ definition[definition] -> Decorated
|	branch("if")
|	"while" named_expression[test] suite[body] else?                   -> While
|	for                                                                -> For
|	"async" for                                                        -> AsyncFor
|	with                                                               -> With
|	"async" with                                                       -> AsyncWith
|	"try" suite[body] (handler+[handlers] else? finally? | finally)    -> Try
|	"try" suite[body] group_handler+[handlers] else? finally?          -> TryStar

suite: ':' (simple_line | NEWLINE INDENT statement+ DEDENT)
else: "else" suite[orelse]
finally: "finally" suite[finalbody]

branch(word): word named_expression[test] suite[body] (branch("elif")[orelse] | else)? -> If
for: "for" targets[target] "in" expressions[iter] suite[body] else?

handler: "except" caught? suite[body] -> ExceptHandler
group_handler: "except" '*' caught suite[body] -> ExceptHandler
caught: expression[type] ("as" NAME[name])?

/* In "with (a, b):" the brackets hold items, and in "with (a, b) as c:" a tuple, so both are tried. */
with: "with" %longest(bracketed_items | with_items)[items] suite[body]
bracketed_items: '(' commas(with_item) ')'
with_items: list(with_item)
with_item: expression[context] ("as" star_target[target])? -> WithItem

definition:
	function                                             -> FunctionDef
|	"async" function                                     -> AsyncFunctionDef
|	"class" NAME[name] ('(' arguments? ')')? suite[body] -> ClassDef
function: "def" NAME[name] '(' parameters(annotation, star_annotation)? ')' ("->" expression[returns])? suite[body]

/* Parameters come in this order: required, with defaults, after the star, after two stars.
   A slash may stand among the first two. The argument a is what may follow a name, and v that of *args. */
parameters(a, v): positional(a)[args] (',' starred_parameters(a, v)?)? | starred_parameters(a, v)
%inline positional(a):
	required_first(a)
|	list(required(a)) ',' '/' (',' required_first(a))?
|	(list(required(a)) ',')? list(optional(a)) ',' '/' (',' list(optional(a)))?
%inline required_first(a): list(required(a)) | (list(required(a)) ',')? list(optional(a))
starred_parameters(a, v):
	'*' (required(v)[vararg] (',' keyword_only(a))? | ',' keyword_only(a)) (',' last_parameter(a)?)?
|	last_parameter(a)
%inline keyword_only(a): list(required(a) | optional(a))[kwonlyargs]
last_parameter(a): "**" required(a)[kwarg] ','?

required(a): NAME[name] a -> Parameter
optional(a): NAME[name] a '=' expression[default] -> Parameter
annotation: (':' expression[annotation])?
star_annotation: (':' star(expression)[annotation])?
%inline no_annotation:

/* Patterns */

match_statement: "match" subject[subject] ':' NEWLINE INDENT case+[cases] DEDENT -> Match
subject: named_expression | several(star(named_expression))[elts] -> Tuple
%inline several(x): x ',' commas(x)?

case: "case" (pattern | open_sequence)[pattern] ("if" named_expression[guard])? suite[body] -> MatchCase
open_sequence: several(sequence_item)[patterns] -> MatchSequence
sequence_item: pattern | '*' NAME[name] -> MatchStar

pattern: or_pattern | or_pattern[pattern] "as" NAME[name] -> MatchAs
or_pattern: closed_pattern | closed_pattern[patterns] ('|' closed_pattern[patterns])+ -> MatchOr

closed_pattern:
	'(' pattern ')'
|	NAME[name]                                                -> MatchAs
|	(pattern_literal | dotted_value)[value]                   -> MatchValue
|	singleton[value]                                          -> MatchSingleton
|	'(' several(sequence_item)?[patterns] ')'                 -> MatchSequence
|	'[' commas(sequence_item)?[patterns] ']'                  -> MatchSequence
|	'{' (mapping_patterns ','?)? '}'                          -> MatchMapping
|	(name | dotted_value)[cls] '(' (class_patterns ','?)? ')' -> MatchClass

dotted_value: (name | dotted_value)[value] '.' NAME[attr] -> Attribute
key_pattern: (pattern_literal | dotted_value | constant(singleton))[key] ':' pattern[pattern] -> KeyPattern
%inline mapping_patterns: list(key_pattern)[items] | (list(key_pattern)[items] ',')? "**" NAME[rest]
%inline class_patterns: list(pattern)[patterns] | (list(pattern)[patterns] ',')? list(keyword_pattern)[keywords]
keyword_pattern: NAME[name] '=' pattern[pattern] -> KeywordPattern

pattern_literal:
	strings | signed(NUMBER) | signed(IMAGINARY)
|	signed(NUMBER)[left] sum_op[op] constant(IMAGINARY)[right] -> BinOp
signed(n): constant(n) | '-'[op] constant(n)[operand] -> UnaryOp

/* Targets. Only the '=' after "a, [b, c.d]" shows that it is assigned to. So every expression is
   sorted as it is read: it is a target, or else it is computed. */

single_target:
	name
|	primary[value] '.' NAME[attr]        -> Attribute
|	primary[value] '[' slices[slice] ']' -> Subscript
|	'(' single_target ')'
sequence_target:
	'(' target_tuple?[elts] ')'                   -> Tuple
|	'[' (leading_targets? star_target?)[elts] ']' -> List
|	'(' sequence_target ')'
%inline target: single_target | sequence_target
star_target: target | '*' target[value] -> Starred
targets: star_target | target_tuple[elts] -> Tuple

%inline leading_targets: (star_target ',')+
%inline target_tuple: leading_targets star_target?

/* One computed element makes a sequence computed. The elements are of the sort e, and c is a computed e. */
computed_tuple(c, e): leading_targets computed_star(c) | leading_targets? computed_star(c) ',' commas(star(e))?
computed_star(c): c | '*' computed_operand[value] -> Starred
star(e): e | '*' operand[value] -> Starred

/* Expressions, from the loosest to the tightest */

expressions: targets | computed_star(computed) | computed_tuple(computed, expression)[elts] -> Tuple
yield: "yield" expressions?[value] -> Yield | "yield" "from" expression[value] -> YieldFrom

named_expression: target | named_computed
expression: target | computed
disjunction: target | computed_disjunction
conjunction: target | computed_conjunction
inversion: target | computed_inversion
operand: target | computed_operand
primary: target | computed_primary

%inline named_computed: computed | assignment
%inline computed: computed_disjunction | conditional | lambda
%inline computed_disjunction: computed_conjunction | or
%inline computed_conjunction: computed_inversion | and
%inline computed_inversion: computed_operand | not | comparison
%inline computed_operand: computed_primary | arithmetic

assignment: name[target] ":=" expression[value] -> NamedExpr
conditional: disjunction[body] "if" disjunction[test] "else" expression[orelse] -> IfExp
lambda: "lambda" parameters(no_annotation, no_annotation)? ':' expression[body] -> Lambda
or: conjunction[values] ("or"[op] conjunction[values])+ -> BoolOp
and: inversion[values] ("and"[op] inversion[values])+ -> BoolOp
not: "not"[op] inversion[operand] -> UnaryOp
comparison: operand[left] (compare_op[op] operand[right] -> Comparator)+[comparators] -> Compare

arithmetic:
	operand[left] ('|' | '^' | '&' | "**")[op] operand[right] -> BinOp
|	operand[left] shift_op[op] operand[right] %prec "<<"      -> BinOp
|	operand[left] sum_op[op] operand[right] %prec '+'         -> BinOp
|	operand[left] product_op[op] operand[right] %prec '*'     -> BinOp
|	('+' | '-' | '~')[op] operand[operand] %prec UNARY        -> UnaryOp
|	"await" primary[value]                                    -> Await

compare_op: '<' | '>' | "==" | ">=" | "<=" | "!=" | "is" "not"? | "not"? "in"
shift_op: "<<" | ">>"
sum_op: '+' | '-'
product_op: '*' | '@' | '/' | "//" | '%'

computed_primary:
	strings | constant(NUMBER | IMAGINARY | singleton | "...") | generator
|	'(' (named_computed | yield) ')'
|	primary[func] ('(' arguments? ')' | generator[args])           -> Call
|	'(' computed_tuple(named_computed, named_expression)[elts] ')' -> Tuple
|	'[' (computed_star(named_computed) | computed_tuple(named_computed, named_expression))[elts] ']' -> List
|	'{' commas(star(named_expression))[elts] '}'                   -> Set
|	'{' commas(pair | double_star)?[items] '}'                     -> Dict
|	'[' named_expression[elt] comprehension+[generators] ']'       -> ListComp
|	'{' named_expression[elt] comprehension+[generators] '}'       -> SetComp
|	'{' pair[item] comprehension+[generators] '}'                  -> DictComp

name: NAME -> Name
constant(token): token[value] -> Constant
%inline singleton: "None" | "True" | "False"
strings: (STRING+ | BYTES+)[value] -> Constant | (STRING* FSTRING (STRING | FSTRING)*)[values] -> JoinedStr

pair: expression[key] ':' expression[value] -> Pair
double_star: "**" operand[value] -> DoubleStarred
generator: '(' named_expression[elt] comprehension+[generators] ')' -> GeneratorExp
comprehension: "async"?[async] "for" targets[target] "in" disjunction[iter] ("if" disjunction[ifs])* -> Comprehension

slices: slice | (unpacked | several(slice | unpacked))[elts] -> Tuple
slice: named_expression | expression?[lower] ':' expression?[upper] (':' expression?[step])? -> Slice
unpacked: '*' expression[value] -> Starred

/* After a keyword only a starred argument can go without one, and after two stars none. */
arguments: (plain_arguments | keyword_arguments | last_arguments) ','?
%inline plain_arguments: list(named_expression | unpacked)[args]
keyword_arguments: (plain_arguments ',')? keyword[keywords] | keyword_arguments ',' (keyword[keywords] | unpacked[args])
last_arguments:
	((plain_arguments | keyword_arguments) ',')? unpacked_keywords[keywords]
|	last_arguments ',' (keyword | unpacked_keywords)[keywords]
keyword: NAME[arg] '=' expression[value] -> Keyword
unpacked_keywords: "**" expression[value] -> Keyword
