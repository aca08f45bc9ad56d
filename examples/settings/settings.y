// Lines of key = value.
%token WORD STRING
%%
file: (pair[pairs] %newline)* -> File
pair: WORD[key] '=' %sameline (WORD | STRING)[value] -> Pair
