/* The syntax of Java 21. The nonterminals are those of the language specification, and no rule is shaped
   for LR: where a text has several trees, as a name has until its meaning is known, the first as written wins. */
%glr-parser
%token IDENTIFIER INTEGER FLOAT CHARACTER STRING TEXT_BLOCK

/* These are keywords only in some places. */
%soft "exports" "module" "non-sealed" "open" "opens" "permits" "provides" "record" "requires"
%soft "sealed" "to" "transitive" "uses" "var" "when" "with" "yield"

/* These may close lists of type arguments. */
%soft ">>" ">>>" ">=" ">>=" ">>>="

%label IDENTIFIER "a name"
%label Expression "an expression"
%label UnaryExpression "an expression"
%label UnannType "a type"
%label ReferenceType "a type"
%label BlockStatement "a statement"
%label Statement "a statement"
%label ClassBodyDeclaration "a declaration"
%label AssignmentOperator "an assignment"
%%
CompilationUnit:
	PackageDeclaration?[package] ImportDeclaration*[imports] TopLevelClassOrInterfaceDeclaration*[declarations] -> CompilationUnit
|	ImportDeclaration*[imports] ModuleDeclaration[module] -> CompilationUnit

/* Lexical structure */

%inline TypeIdentifier: !("permits" | "record" | "sealed" | "var" | "yield") IDENTIFIER
%inline UnqualifiedMethodIdentifier: !"yield" IDENTIFIER

Literal: (INTEGER | FLOAT | "true" | "false" | CHARACTER | STRING | TEXT_BLOCK | "null")[value] -> Literal

/* Types */

PrimitiveType: Annotation*[annotations] (NumericType | "boolean")[name] -> PrimitiveType
NumericType: IntegralType | FloatingPointType
IntegralType: "byte" | "short" | "int" | "long" | "char"
FloatingPointType: "float" | "double"

ReferenceType: ClassOrInterfaceType | TypeVariable | ArrayType
ClassOrInterfaceType: ClassType | InterfaceType
ClassType:
	Annotation*[annotations] TypeIdentifier[name] TypeArguments?[arguments] -> ClassType
|	PackageName[scope] '.' Annotation*[annotations] TypeIdentifier[name] TypeArguments?[arguments] -> ClassType
|	ClassOrInterfaceType[scope] '.' Annotation*[annotations] TypeIdentifier[name] TypeArguments?[arguments] -> ClassType
InterfaceType: ClassType
TypeVariable: Annotation*[annotations] TypeIdentifier[name] -> ClassType
ArrayType: (PrimitiveType | ClassOrInterfaceType | TypeVariable)[element] Dims[dims] -> ArrayType
Dims: (Annotation*[annotations] '[' ']' -> Dim)+

TypeParameter: TypeParameterModifier*[annotations] TypeIdentifier[name] TypeBound?[bounds] -> TypeParameter
TypeParameterModifier: Annotation
TypeBound: "extends" TypeVariable | "extends" ClassOrInterfaceType AdditionalBound*
AdditionalBound: '&' InterfaceType
TypeArguments: '<' TypeArgumentList '>'
TypeArgumentList: sep1(TypeArgument, ',')
TypeArgument: ReferenceType | Wildcard
Wildcard: Annotation*[annotations] '?' WildcardBounds? -> Wildcard
WildcardBounds: ("extends" | "super")[relation] ReferenceType[bound]

/* Names */

ModuleName: IDENTIFIER[name] -> Name | ModuleName[scope] '.' IDENTIFIER[name] -> Name
PackageName: IDENTIFIER[name] -> Name | PackageName[scope] '.' IDENTIFIER[name] -> Name
TypeName: TypeIdentifier[name] -> Name | PackageOrTypeName[scope] '.' TypeIdentifier[name] -> Name
ExpressionName: IDENTIFIER[name] -> Name | AmbiguousName[scope] '.' IDENTIFIER[name] -> Name
MethodName: UnqualifiedMethodIdentifier
PackageOrTypeName: IDENTIFIER[name] -> Name | PackageOrTypeName[scope] '.' IDENTIFIER[name] -> Name
AmbiguousName: IDENTIFIER[name] -> Name | AmbiguousName[scope] '.' IDENTIFIER[name] -> Name

/* Packages and modules */

PackageDeclaration: PackageModifier*[annotations] "package" sep1(IDENTIFIER, '.')[names] ';' -> PackageDeclaration
PackageModifier: Annotation

ImportDeclaration:
	SingleTypeImportDeclaration | TypeImportOnDemandDeclaration | SingleStaticImportDeclaration | StaticImportOnDemandDeclaration
SingleTypeImportDeclaration: "import" TypeName[name] ';' -> ImportDeclaration
TypeImportOnDemandDeclaration: "import" PackageOrTypeName[name] '.' '*'[member] ';' -> ImportDeclaration
SingleStaticImportDeclaration: "import" "static"[static] TypeName[name] '.' IDENTIFIER[member] ';' -> ImportDeclaration
StaticImportOnDemandDeclaration: "import" "static"[static] TypeName[name] '.' '*'[member] ';' -> ImportDeclaration

TopLevelClassOrInterfaceDeclaration: ClassDeclaration | InterfaceDeclaration | ';' -> EmptyDeclaration

ModuleDeclaration:
	Annotation*[annotations] "open"?[open] "module" sep1(IDENTIFIER, '.')[names] '{' ModuleDirective*[directives] '}' -> ModuleDeclaration
ModuleDirective:
	"requires" RequiresModifier*[modifiers] ModuleName[name] ';'           -> RequiresDirective
|	"exports" PackageName[name] ("to" sep1(ModuleName, ',')[modules])? ';' -> ExportsDirective
|	"opens" PackageName[name] ("to" sep1(ModuleName, ',')[modules])? ';'   -> OpensDirective
|	"uses" TypeName[name] ';'                                              -> UsesDirective
|	"provides" TypeName[name] "with" sep1(TypeName, ',')[providers] ';'    -> ProvidesDirective
RequiresModifier: "transitive" | "static"

/* Classes */

ClassDeclaration: NormalClassDeclaration | EnumDeclaration | RecordDeclaration
NormalClassDeclaration:
	ClassModifier*[modifiers] "class" TypeIdentifier[name] TypeParameters?[type_parameters]
		ClassExtends?[extends] ClassImplements?[implements] ClassPermits?[permits] ClassBody[body] -> ClassDeclaration
ClassModifier:
	Annotation
|	("public" | "protected" | "private" | "abstract" | "static" | "final" | "sealed" | "non-sealed" | "strictfp") -> Modifier
TypeParameters: '<' TypeParameterList '>'
TypeParameterList: sep1(TypeParameter, ',')
ClassExtends: "extends" ClassType
ClassImplements: "implements" InterfaceTypeList
InterfaceTypeList: sep1(InterfaceType, ',')
ClassPermits: "permits" sep1(TypeName, ',')

ClassBody: '{' ClassBodyDeclaration*[members] '}' -> Body
ClassBodyDeclaration: ClassMemberDeclaration | InstanceInitializer | StaticInitializer | ConstructorDeclaration
ClassMemberDeclaration: FieldDeclaration | MethodDeclaration | ClassDeclaration | InterfaceDeclaration | ';' -> EmptyDeclaration

FieldDeclaration: FieldModifier*[modifiers] UnannType[type] VariableDeclaratorList[variables] ';' -> FieldDeclaration
FieldModifier:
	Annotation
|	("public" | "protected" | "private" | "static" | "final" | "transient" | "volatile") -> Modifier
VariableDeclaratorList: sep1(VariableDeclarator, ',')
VariableDeclarator: VariableDeclaratorId ('=' VariableInitializer[value])? -> VariableDeclarator
VariableDeclaratorId: IDENTIFIER[name] Dims?[dims]
VariableInitializer: Expression | ArrayInitializer

UnannType: UnannPrimitiveType | UnannReferenceType
UnannPrimitiveType: (NumericType | "boolean")[name] -> PrimitiveType
UnannReferenceType: UnannClassOrInterfaceType | UnannTypeVariable | UnannArrayType
UnannClassOrInterfaceType: UnannClassType | UnannInterfaceType
UnannClassType:
	TypeIdentifier[name] TypeArguments?[arguments] -> ClassType
|	PackageName[scope] '.' Annotation*[annotations] TypeIdentifier[name] TypeArguments?[arguments] -> ClassType
|	UnannClassOrInterfaceType[scope] '.' Annotation*[annotations] TypeIdentifier[name] TypeArguments?[arguments] -> ClassType
UnannInterfaceType: UnannClassType
UnannTypeVariable: TypeIdentifier[name] -> ClassType
UnannArrayType: (UnannPrimitiveType | UnannClassOrInterfaceType | UnannTypeVariable)[element] Dims[dims] -> ArrayType

MethodDeclaration: MethodModifier*[modifiers] MethodHeader MethodBody -> MethodDeclaration
MethodModifier:
	Annotation
|	("public" | "protected" | "private" | "abstract" | "static" | "final" | "synchronized" | "native" | "strictfp") -> Modifier
MethodHeader:
	Result[result] MethodDeclarator Throws?[throws]
|	TypeParameters[type_parameters] Annotation*[annotations] Result[result] MethodDeclarator Throws?[throws]
Result: UnannType | "void" -> VoidType
MethodDeclarator: IDENTIFIER[name] '(' (ReceiverParameter[receiver] (',' FormalParameterList[parameters])? | FormalParameterList[parameters])? ')' Dims?[dims]
ReceiverParameter: Annotation*[annotations] UnannType[type] (IDENTIFIER[outer] '.')? "this" -> ReceiverParameter
FormalParameterList: sep1(FormalParameter, ',')
FormalParameter: VariableModifier*[modifiers] UnannType[type] VariableDeclaratorId -> Parameter | VariableArityParameter
VariableArityParameter:
	VariableModifier*[modifiers] UnannType[type] Annotation*[annotations] "..."[ellipsis] IDENTIFIER[name] -> Parameter
VariableModifier: Annotation | "final" -> Modifier
Throws: "throws" ExceptionTypeList
ExceptionTypeList: sep1(ExceptionType, ',')
ExceptionType: ClassType | TypeVariable
MethodBody: Block[body] | ';'

InstanceInitializer: Block[body] -> Initializer
StaticInitializer: "static"[static] Block[body] -> Initializer

ConstructorDeclaration:
	ConstructorModifier*[modifiers] ConstructorDeclarator Throws?[throws] ConstructorBody[body] -> ConstructorDeclaration
ConstructorModifier: Annotation | ("public" | "protected" | "private") -> Modifier
ConstructorDeclarator:
	TypeParameters?[type_parameters] SimpleTypeName[name] '(' (ReceiverParameter[receiver] (',' FormalParameterList[parameters])? | FormalParameterList[parameters])? ')'
SimpleTypeName: TypeIdentifier
ConstructorBody: '{' ExplicitConstructorInvocation?[statements] BlockStatements?[statements] '}' -> Block
ExplicitConstructorInvocation:
	TypeArguments?[type_arguments] ("this" | "super")[keyword] '(' ArgumentList?[arguments] ')' ';' -> ConstructorInvocation
|	(ExpressionName | Primary)[outer] '.' TypeArguments?[type_arguments] "super"[keyword] '(' ArgumentList?[arguments] ')' ';' -> ConstructorInvocation

EnumDeclaration: ClassModifier*[modifiers] "enum" TypeIdentifier[name] ClassImplements?[implements] EnumBody[body] -> EnumDeclaration
EnumBody: '{' EnumConstantList?[members] ','? EnumBodyDeclarations?[members] '}' -> Body
EnumConstantList: sep1(EnumConstant, ',')
EnumConstant:
	EnumConstantModifier*[annotations] IDENTIFIER[name] ('(' ArgumentList?[arguments] ')')? ClassBody?[body] -> EnumConstant
EnumConstantModifier: Annotation
EnumBodyDeclarations: ';' ClassBodyDeclaration*

RecordDeclaration:
	ClassModifier*[modifiers] "record" TypeIdentifier[name] TypeParameters?[type_parameters]
		RecordHeader[components] ClassImplements?[implements] RecordBody[body] -> RecordDeclaration
RecordHeader: '(' RecordComponentList? ')'
RecordComponentList: sep1(RecordComponent, ',')
RecordComponent:
	RecordComponentModifier*[modifiers] UnannType[type] IDENTIFIER[name] -> Parameter
|	VariableArityRecordComponent
VariableArityRecordComponent:
	RecordComponentModifier*[modifiers] UnannType[type] Annotation*[annotations] "..."[ellipsis] IDENTIFIER[name] -> Parameter
RecordComponentModifier: Annotation
RecordBody: '{' RecordBodyDeclaration*[members] '}' -> Body
RecordBodyDeclaration: ClassBodyDeclaration | CompactConstructorDeclaration
CompactConstructorDeclaration: ConstructorModifier*[modifiers] SimpleTypeName[name] ConstructorBody[body] -> ConstructorDeclaration

/* Interfaces */

InterfaceDeclaration: NormalInterfaceDeclaration | AnnotationInterfaceDeclaration
NormalInterfaceDeclaration:
	InterfaceModifier*[modifiers] "interface" TypeIdentifier[name] TypeParameters?[type_parameters]
		InterfaceExtends?[extends] InterfacePermits?[permits] InterfaceBody[body] -> InterfaceDeclaration
InterfaceModifier:
	Annotation
|	("public" | "protected" | "private" | "abstract" | "static" | "sealed" | "non-sealed" | "strictfp") -> Modifier
InterfaceExtends: "extends" InterfaceTypeList
InterfacePermits: "permits" sep1(TypeName, ',')
InterfaceBody: '{' InterfaceMemberDeclaration*[members] '}' -> Body
InterfaceMemberDeclaration: ConstantDeclaration | InterfaceMethodDeclaration | ClassDeclaration | InterfaceDeclaration | ';' -> EmptyDeclaration
ConstantDeclaration: ConstantModifier*[modifiers] UnannType[type] VariableDeclaratorList[variables] ';' -> FieldDeclaration
ConstantModifier: Annotation | ("public" | "static" | "final") -> Modifier
InterfaceMethodDeclaration: InterfaceMethodModifier*[modifiers] MethodHeader MethodBody -> MethodDeclaration
InterfaceMethodModifier: Annotation | ("public" | "private" | "abstract" | "default" | "static" | "strictfp") -> Modifier

AnnotationInterfaceDeclaration:
	InterfaceModifier*[modifiers] '@' "interface" TypeIdentifier[name] AnnotationInterfaceBody[body] -> AnnotationDeclaration
AnnotationInterfaceBody: '{' AnnotationInterfaceMemberDeclaration*[members] '}' -> Body
AnnotationInterfaceMemberDeclaration:
	AnnotationInterfaceElementDeclaration | ConstantDeclaration | ClassDeclaration | InterfaceDeclaration | ';' -> EmptyDeclaration
AnnotationInterfaceElementDeclaration:
	AnnotationInterfaceElementModifier*[modifiers] UnannType[type] IDENTIFIER[name] '(' ')' Dims?[dims] DefaultValue?[default] ';' -> ElementDeclaration
AnnotationInterfaceElementModifier: Annotation | ("public" | "abstract") -> Modifier
DefaultValue: "default" ElementValue

Annotation: NormalAnnotation | MarkerAnnotation | SingleElementAnnotation
NormalAnnotation: '@' TypeName[name] '(' ElementValuePairList?[values] ')' -> Annotation
ElementValuePairList: sep1(ElementValuePair, ',')
ElementValuePair: IDENTIFIER[name] '=' ElementValue[value] -> ElementValuePair
ElementValue: ConditionalExpression | ElementValueArrayInitializer | Annotation
ElementValueArrayInitializer: '{' ElementValueList?[elements] ','? '}' -> ArrayInitializer
ElementValueList: sep1(ElementValue, ',')
MarkerAnnotation: '@' TypeName[name] -> Annotation
SingleElementAnnotation: '@' TypeName[name] '(' ElementValue[values] ')' -> Annotation

/* Arrays */

ArrayInitializer: '{' VariableInitializerList?[elements] ','? '}' -> ArrayInitializer
VariableInitializerList: sep1(VariableInitializer, ',')

/* Blocks, statements and patterns */

Block: '{' BlockStatements?[statements] '}' -> Block
BlockStatements: BlockStatement+
BlockStatement: LocalClassOrInterfaceDeclaration | LocalVariableDeclarationStatement | Statement
LocalClassOrInterfaceDeclaration: ClassDeclaration | NormalInterfaceDeclaration
LocalVariableDeclarationStatement: LocalVariableDeclaration[declaration] ';' -> DeclarationStatement
LocalVariableDeclaration: VariableModifier*[modifiers] LocalVariableType[type] VariableDeclaratorList[variables] -> LocalVariables
LocalVariableType: UnannType | "var" -> VarType

Statement:
	StatementWithoutTrailingSubstatement | LabeledStatement | IfThenStatement | IfThenElseStatement | WhileStatement | ForStatement
StatementNoShortIf:
	StatementWithoutTrailingSubstatement | LabeledStatementNoShortIf | IfThenElseStatementNoShortIf
|	WhileStatementNoShortIf | ForStatementNoShortIf
StatementWithoutTrailingSubstatement:
	Block | EmptyStatement | ExpressionStatement | AssertStatement | SwitchStatement | DoStatement | BreakStatement
|	ContinueStatement | ReturnStatement | SynchronizedStatement | ThrowStatement | TryStatement | YieldStatement

EmptyStatement: ';' -> EmptyStatement
LabeledStatement: IDENTIFIER[label] ':' Statement[body] -> LabeledStatement
LabeledStatementNoShortIf: IDENTIFIER[label] ':' StatementNoShortIf[body] -> LabeledStatement
ExpressionStatement: StatementExpression[expression] ';' -> ExpressionStatement
StatementExpression:
	Assignment | PreIncrementExpression | PreDecrementExpression | PostIncrementExpression | PostDecrementExpression
|	MethodInvocation | ClassInstanceCreationExpression

IfThenStatement: "if" '(' Expression[condition] ')' Statement[then] -> IfStatement
IfThenElseStatement: "if" '(' Expression[condition] ')' StatementNoShortIf[then] "else" Statement[else] -> IfStatement
IfThenElseStatementNoShortIf:
	"if" '(' Expression[condition] ')' StatementNoShortIf[then] "else" StatementNoShortIf[else] -> IfStatement
AssertStatement: "assert" Expression[condition] (':' Expression[detail])? ';' -> AssertStatement

SwitchStatement: "switch" '(' Expression[selector] ')' SwitchBlock[cases] -> SwitchStatement
SwitchBlock: '{' SwitchRule+ '}' | '{' SwitchBlockStatementGroup* (SwitchLabel[labels] ':' -> SwitchGroup)* '}'
SwitchRule: SwitchLabel[label] "->" (Expression[body] ';' | Block[body] | ThrowStatement[body]) -> SwitchRule
SwitchBlockStatementGroup: (SwitchLabel[labels] ':')+ BlockStatements[statements] -> SwitchGroup
SwitchLabel:
	"case" sep1(CaseConstant, ',')[values]                              -> SwitchLabel
|	"case" ("null"[value] -> Literal)[values] (',' "default"[default])? -> SwitchLabel
|	"case" CasePattern[values] Guard?[guard]                            -> SwitchLabel
|	"default"[default]                                                  -> SwitchLabel
CaseConstant: ConditionalExpression
CasePattern: Pattern
Guard: "when" Expression

WhileStatement: "while" '(' Expression[condition] ')' Statement[body] -> WhileStatement
WhileStatementNoShortIf: "while" '(' Expression[condition] ')' StatementNoShortIf[body] -> WhileStatement
DoStatement: "do" Statement[body] "while" '(' Expression[condition] ')' ';' -> DoStatement

ForStatement: BasicForStatement | EnhancedForStatement
ForStatementNoShortIf: BasicForStatementNoShortIf | EnhancedForStatementNoShortIf
BasicForStatement: "for" '(' ForInit?[init] ';' Expression?[condition] ';' ForUpdate?[update] ')' Statement[body] -> ForStatement
BasicForStatementNoShortIf:
	"for" '(' ForInit?[init] ';' Expression?[condition] ';' ForUpdate?[update] ')' StatementNoShortIf[body] -> ForStatement
ForInit: StatementExpressionList | LocalVariableDeclaration
ForUpdate: StatementExpressionList
StatementExpressionList: sep1(StatementExpression, ',')
EnhancedForStatement: "for" '(' LocalVariableDeclaration[variable] ':' Expression[items] ')' Statement[body] -> EnhancedForStatement
EnhancedForStatementNoShortIf:
	"for" '(' LocalVariableDeclaration[variable] ':' Expression[items] ')' StatementNoShortIf[body] -> EnhancedForStatement

BreakStatement: "break" IDENTIFIER?[label] ';' -> BreakStatement
YieldStatement: "yield" Expression[value] ';' -> YieldStatement
ContinueStatement: "continue" IDENTIFIER?[label] ';' -> ContinueStatement
ReturnStatement: "return" Expression?[value] ';' -> ReturnStatement
ThrowStatement: "throw" Expression[value] ';' -> ThrowStatement
SynchronizedStatement: "synchronized" '(' Expression[lock] ')' Block[body] -> SynchronizedStatement

TryStatement:
	"try" Block[body] Catches[catches]                   -> TryStatement
|	"try" Block[body] Catches?[catches] Finally[finally] -> TryStatement
|	TryWithResourcesStatement
Catches: CatchClause+
CatchClause: "catch" '(' CatchFormalParameter[parameter] ')' Block[body] -> CatchClause
CatchFormalParameter: VariableModifier*[modifiers] CatchType[types] VariableDeclaratorId -> CatchParameter
CatchType: UnannClassType ('|' ClassType)*
Finally: "finally" Block
TryWithResourcesStatement: "try" ResourceSpecification[resources] Block[body] Catches?[catches] Finally?[finally] -> TryStatement
ResourceSpecification: '(' ResourceList ';'? ')'
ResourceList: sep1(Resource, ';')
Resource: LocalVariableDeclaration | VariableAccess
VariableAccess: ExpressionName | FieldAccess

/* The specification's TypePattern is a LocalVariableDeclaration, of which its text allows only one name and no value. */
Pattern: TypePattern | RecordPattern
TypePattern: VariableModifier*[modifiers] LocalVariableType[type] IDENTIFIER[name] -> TypePattern
RecordPattern: ReferenceType[type] '(' PatternList?[components] ')' -> RecordPattern
PatternList: sep1(Pattern, ',')

/* Expressions */

Primary: PrimaryNoNewArray | ArrayCreationExpression
PrimaryNoNewArray:
	Literal
|	ClassLiteral
|	"this"                         -> This
|	TypeName[scope] '.' "this"     -> This
|	'(' Expression[expression] ')' -> Parenthesized
|	ClassInstanceCreationExpression
|	FieldAccess
|	ArrayAccess
|	MethodInvocation
|	MethodReference
ClassLiteral:
	(TypeName | ((NumericType | "boolean")[name] -> PrimitiveType))[type] ('[' ']' -> Dim)*[dims] '.' "class" -> ClassLiteral
|	("void" -> VoidType)[type] '.' "class" -> ClassLiteral

ClassInstanceCreationExpression:
	UnqualifiedClassInstanceCreationExpression -> New
|	(ExpressionName | Primary)[outer] '.' UnqualifiedClassInstanceCreationExpression -> New
UnqualifiedClassInstanceCreationExpression:
	"new" TypeArguments?[type_arguments] ClassOrInterfaceTypeToInstantiate[type] '(' ArgumentList?[arguments] ')' ClassBody?[body]
ClassOrInterfaceTypeToInstantiate:
	Annotation*[annotations] IDENTIFIER[names] ('.' Annotation*[annotations] IDENTIFIER[names])* TypeArgumentsOrDiamond? -> InstantiatedType
TypeArgumentsOrDiamond: TypeArguments[arguments] | '<'[diamond] '>'

ArrayCreationExpression: ArrayCreationExpressionWithoutInitializer | ArrayCreationExpressionWithInitializer
ArrayCreationExpressionWithoutInitializer: "new" (PrimitiveType | ClassOrInterfaceType)[element] DimExprs[dims] Dims?[dims] -> NewArray
ArrayCreationExpressionWithInitializer: "new" (PrimitiveType | ClassOrInterfaceType)[element] Dims[dims] ArrayInitializer[value] -> NewArray
DimExprs: DimExpr+
DimExpr: Annotation*[annotations] '[' Expression[size] ']' -> Dim
ArrayAccess:
	(ExpressionName | PrimaryNoNewArray | ArrayCreationExpressionWithInitializer)[array] '[' Expression[index] ']' -> ArrayAccess

%inline Super: ("super" -> Super) | (TypeName[scope] '.' "super" -> Super)
FieldAccess: (Primary | Super)[object] '.' IDENTIFIER[name] -> FieldAccess
MethodInvocation:
	MethodName[name] '(' ArgumentList?[arguments] ')' -> MethodInvocation
|	(TypeName | ExpressionName | Primary | Super)[object] '.' TypeArguments?[type_arguments] IDENTIFIER[name]
		'(' ArgumentList?[arguments] ')' -> MethodInvocation
ArgumentList: sep1(Expression, ',')
MethodReference:
	(ExpressionName | Primary | ReferenceType | Super)[object] "::" TypeArguments?[type_arguments] IDENTIFIER[name] -> MethodReference
|	ClassType[object] "::" TypeArguments?[type_arguments] "new"[name] -> MethodReference
|	ArrayType[object] "::" "new"[name]                                -> MethodReference

Expression: LambdaExpression | AssignmentExpression
LambdaExpression: LambdaParameters[parameters] "->" LambdaBody[body] -> Lambda
LambdaParameters: '(' LambdaParameterList? ')' | (IDENTIFIER[name] -> Parameter)
LambdaParameterList: sep1(LambdaParameter, ',') | sep1((IDENTIFIER[name] -> Parameter), ',')
LambdaParameter: VariableModifier*[modifiers] LambdaParameterType[type] VariableDeclaratorId -> Parameter | VariableArityParameter
LambdaParameterType: UnannType | "var" -> VarType
LambdaBody: Expression | Block

AssignmentExpression: ConditionalExpression | Assignment
Assignment: LeftHandSide[left] AssignmentOperator[operator] Expression[right] -> Assignment
LeftHandSide: ExpressionName | FieldAccess | ArrayAccess
AssignmentOperator: '=' | "*=" | "/=" | "%=" | "+=" | "-=" | "<<=" | ">>=" | ">>>=" | "&=" | "^=" | "|="

ConditionalExpression:
	ConditionalOrExpression
|	ConditionalOrExpression[condition] '?' Expression[then] ':' (ConditionalExpression | LambdaExpression)[else] -> Conditional
ConditionalOrExpression: ConditionalAndExpression | ConditionalOrExpression[left] "||"[operator] ConditionalAndExpression[right] -> Binary
ConditionalAndExpression: InclusiveOrExpression | ConditionalAndExpression[left] "&&"[operator] InclusiveOrExpression[right] -> Binary
InclusiveOrExpression: ExclusiveOrExpression | InclusiveOrExpression[left] '|'[operator] ExclusiveOrExpression[right] -> Binary
ExclusiveOrExpression: AndExpression | ExclusiveOrExpression[left] '^'[operator] AndExpression[right] -> Binary
AndExpression: EqualityExpression | AndExpression[left] '&'[operator] EqualityExpression[right] -> Binary
EqualityExpression: RelationalExpression | EqualityExpression[left] ("==" | "!=")[operator] RelationalExpression[right] -> Binary
RelationalExpression:
	ShiftExpression
|	RelationalExpression[left] ('<' | '>' | "<=" | ">=")[operator] ShiftExpression[right] -> Binary
|	InstanceofExpression
InstanceofExpression: RelationalExpression[expression] "instanceof" (ReferenceType | Pattern)[target] -> Instanceof
ShiftExpression: AdditiveExpression | ShiftExpression[left] ("<<" | ">>" | ">>>")[operator] AdditiveExpression[right] -> Binary
AdditiveExpression: MultiplicativeExpression | AdditiveExpression[left] ('+' | '-')[operator] MultiplicativeExpression[right] -> Binary
MultiplicativeExpression: UnaryExpression | MultiplicativeExpression[left] ('*' | '/' | '%')[operator] UnaryExpression[right] -> Binary

UnaryExpression:
	PreIncrementExpression
|	PreDecrementExpression
|	('+' | '-')[operator] UnaryExpression[operand] -> Unary
|	UnaryExpressionNotPlusMinus
PreIncrementExpression: "++"[operator] UnaryExpression[operand] -> Unary
PreDecrementExpression: "--"[operator] UnaryExpression[operand] -> Unary
UnaryExpressionNotPlusMinus:
	PostfixExpression
|	('~' | '!')[operator] UnaryExpression[operand] -> Unary
|	CastExpression
|	SwitchExpression
PostfixExpression: Primary | ExpressionName | PostIncrementExpression | PostDecrementExpression
PostIncrementExpression: PostfixExpression[operand] "++"[operator] -> Postfix
PostDecrementExpression: PostfixExpression[operand] "--"[operator] -> Postfix
CastExpression:
	'(' PrimitiveType[types] ')' UnaryExpression[operand] -> Cast
|	'(' ReferenceType[types] AdditionalBound*[types] ')' (UnaryExpressionNotPlusMinus | LambdaExpression)[operand] -> Cast
SwitchExpression: "switch" '(' Expression[selector] ')' SwitchBlock[cases] -> SwitchExpression
