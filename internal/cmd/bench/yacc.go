package main

// yaccSuite measures weft yacc and its parsers.
func yaccSuite(b *bench) {
}
