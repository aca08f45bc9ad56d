// The symbols of X keyboards, on which repair is measured.
%token NAME KEY_NAME TEXT
%soft "key"
%%
file: section* -> File
section: NAME* "xkb_symbols" TEXT '{' statement* '}' ';' -> Section
statement:
	("include" | "augment") TEXT                              -> Include
|	("replace" | "override" | "augment")? "key" KEY_NAME '{' sep(setting | value, ',') '}' ';' -> Key
|	"modifier_map" NAME '{' sep(NAME | KEY_NAME, ',') '}' ';' -> ModifierMap
|	"virtual_modifiers" sep1(NAME, ',') ';'                   -> Modifiers
|	setting ';'
setting: sep1(NAME, '.') ('[' NAME ']')? '=' value -> Setting
value:
	(('+' | '-')? NAME | TEXT | KEY_NAME) -> Scalar
|	'[' sep(value, ',') ']'               -> List
|	NAME '(' sep(setting | NAME, ',') ')' -> Action
