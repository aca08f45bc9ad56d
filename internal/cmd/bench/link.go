package main

// linkSuite measures weft link beside reading its inputs.
func linkSuite(b *bench) {
}
