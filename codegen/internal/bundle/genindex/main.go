// Genindex marks the run time for package bundle.
//
// Usage:
//
//	genindex FOLDER-OF-RT OUTPUT
package main

import (
	"log"
	"os"

	"github.com/weft-lr/weft/codegen/internal/bundle/index"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 3 {
		log.Fatal("usage: genindex FOLDER-OF-RT OUTPUT")
	}
	text, err := index.Make(os.DirFS(os.Args[1]))
	if err == nil {
		err = os.WriteFile(os.Args[2], []byte(text), 0o666)
	}
	if err != nil {
		log.Fatal(err)
	}
}
