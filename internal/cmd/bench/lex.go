package main

// lexSuite measures generated lexers, and generating them.
func lexSuite(b *bench) {
}
