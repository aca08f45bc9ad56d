package main

// viewsSuite measures reading y.output, graphs, traces and the explorer.
func viewsSuite(b *bench) {
}
