// Package engine is the run time of generated parsers. Nothing imports it: the generator
// copies its files into each parser, so it is compiled, vetted and linted as ordinary Go here,
// and tested through the parsers that it becomes.
//
// A parser made by weft yacc gets lookup.go and yacc*.go; one made by weft build gets
// lookup.go and thread*.go. The generator supplies what generated.go declares, and makes
// three changes as it copies:
//
//   - "yy" becomes the user's prefix, after an underscore in names that are not goyacc's,
//     and "Yy" the prefix of exported names;
//   - a line "//weft:name" becomes the code for that part of the grammar;
//   - the imports move to the head of the file.
//
// The code lands in the user's package. So it imports under names that nobody else takes,
// keeps to the language of Go 1.13, and avoids the newer built-in functions, which such a
// package may have defined for itself.
//
// Both parsers keep the current state in a variable, and store it in the top slot of the
// stack only when something is pushed above. A reduction therefore writes nothing but
// its value, which takes the place of its first symbol's.
package engine
