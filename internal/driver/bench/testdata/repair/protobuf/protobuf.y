// Protocol Buffers, on which repair is measured.
%token NAME NUMBER TEXT
%soft "message" "enum" "option" "optional" "required" "repeated" "extensions" "reserved" "syntax" "package" "import" "public" "service" "rpc" "returns" "stream" "map" "to" "max"
%%
file: ("syntax" '=' TEXT ';')? (definition | ';')* -> File
definition:
	option | message | enum | extend
|	"package" path ';'                        -> Package
|	"import" "public"? TEXT ';'               -> Import
|	"service" NAME '{' (option | method)* '}' -> Service
path: sep1(NAME, '.') -> Path
type: '.'? path -> Type
option: "option" setting ';' -> Option
setting: sep1(NAME | '(' type ')', '.') '=' value -> Setting
value: (NAME | '-'? NUMBER | TEXT+) -> Scalar | '[' sep(value, ',') ']' -> List | '{' (entry ','?)* '}' -> Record
entry: NAME ':'? value -> Entry
settings: '[' sep1(setting, ',') ']' -> Settings
message: "message" NAME '{' (member | ';')* '}' -> Message
member:
	option | message | enum | extend | field | reserved
|	"oneof" NAME '{' (option | field)* '}'      -> Oneof
|	"extensions" sep1(range, ',') settings? ';' -> Extensions
field: (("optional" | "required" | "repeated")? type | "map" '<' type ',' type '>') NAME '=' NUMBER settings? ';' -> Field
reserved: "reserved" (sep1(range, ',') | sep1(TEXT, ',')) ';' -> Reserved
range: NUMBER ("to" (NUMBER | "max"))? -> Range
enum: "enum" NAME '{' (option | reserved | constant)* '}' -> Enum
constant: NAME '=' '-'? NUMBER settings? ';' -> Constant
extend: "extend" type '{' field* '}' -> Extend
method: "rpc" NAME payload "returns" payload (';' | '{' option* '}' ';'?) -> Method
payload: '(' "stream"? type ')' -> Payload
