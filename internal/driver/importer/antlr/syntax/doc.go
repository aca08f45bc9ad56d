// Package syntax parses ANTLR 4's grammar files. It is generated from grammars/antlr.
package syntax
