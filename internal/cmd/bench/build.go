package main

// buildSuite measures linked grammars as they run.
func buildSuite(b *bench) {
}
