// An ambiguous grammar, for the examples of the root package.
%token NUMBER
%%
sum: NUMBER | sum '+' sum
