/* The tokens of ECMAScript 2024. Keywords and punctuators need no rules. */
hex      [0-9a-fA-F]
unicode  \\u({hex}{4}|"{"0*({hex}{1,5}|10{hex}{4})"}")
start    [\p{ID_Start}$_]|{unicode}
part     [\p{ID_Continue}$\u200C\u200D]|{unicode}

digits    [0-9](_?[0-9])*
whole     0|[1-9](_?{digits})?
exponent  [eE][+-]?{digits}
based     0[xX]{hex}(_?{hex})*|0[oO][0-7](_?[0-7])*|0[bB][01](_?[01])*
decimal   (({whole}|0[0-7]*[89][0-9]*)("."{digits}?)?|"."{digits}){exponent}?
number    {decimal}|0[0-7]+|{based}|({whole}|{based})n

escape    \\([^xu]|\r\n|x{hex}{2})|{unicode}
template  ([^`\\$]|\\(?s:.)|\$+([^`\\${]|\\(?s:.)))*\$*
inline    [^\r\n\u2028\u2029]
class     "["({inline}{-}[\]\\]|\\{inline})*"]"
element   {inline}{-}[\[/\\*]|\\{inline}|{class}

space    [\t\v\f\uFEFF\p{Zs}]
newline  [\r\n\u2028\u2029]
text     ([^*]|\*+[^*/])*
comment  "/*"{text}\*+"/"
closer   ({space}|"/*"({inline}{-}[*]|\*+{inline}{-}[*/])*\*+"/")*"-->"{inline}*

%s MODULE
%begin MODULE module
%%
{start}{part}*     NAME
"#"{start}{part}*  PRIVATE_NAME
"?."(?![0-9])      "?."

{number}                    NUMBER
{number}{part}              error("a number cannot run into a letter or a digit")
\"([^"\\\r\n]|{escape})*\"  STRING
\'([^'\\\r\n]|{escape})*\'  STRING

/* The grammar makes those that start with a slash or a brace soft, so it says where they can be. */
"/"{element}({element}|\*)*"/"[\p{ID_Continue}$]*  REGEXP
"`"{template}"`"                                   TEMPLATE
"`"{template}"${"                                  TEMPLATE_HEAD
"}"{template}"${"                                  TEMPLATE_MIDDLE
"}"{template}"`"                                   TEMPLATE_TAIL

[ \t]+|{space}   skip
{newline}[ \t]*  skip
{comment}        COMMENT skip
"/*"{text}\**    error("this comment is not closed")
"//"{inline}*    COMMENT skip
\A"#!"{inline}*  COMMENT skip

/* Only a script has the comments of HTML. "-->" starts one where no token comes before it on its line. */
<INITIAL>"<!--"{inline}*                             COMMENT skip
<INITIAL>{newline}{closer}                           COMMENT skip
<INITIAL>"/*"{text}\**{newline}{text}\*+"/"{closer}  COMMENT skip
<INITIAL>\A{closer}                                  COMMENT skip
