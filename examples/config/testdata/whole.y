// Settings and checks in one grammar, with the least of expressions.
%token NAME NUMBER
%%
line:   names '=' expr | values '<' expr
names:  NAME | names ',' NAME
values: expr | values ',' expr
expr:   NAME | NUMBER
