package main

// explainSuite measures the search for conflicts' examples.
func explainSuite(b *bench) {
}
