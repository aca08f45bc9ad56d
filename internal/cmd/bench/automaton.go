package main

// automatonSuite measures the way from a grammar to its settled actions.
func automatonSuite(b *bench) {
}
