package main

import (
	"fmt"
	"os"
	"path/filepath"
)

// treeSitter compiles a C program against tree-sitter and one of its languages, such as "go", and returns its path.
// The program gets the language from LANGUAGE(). If a part is missing, it says how to get it.
func (b *bench) treeSitter(language, name, source string) (program string, ok bool) {
	home := os.Getenv("WEFT_TREE_SITTER")
	library, parser := filepath.Join(home, "lib", "libtree-sitter.a"), filepath.Join(home, "tree-sitter-"+language, "src", "parser.c")
	for _, path := range []string{library, parser} {
		if _, err := os.Stat(path); err != nil {
			fmt.Printf("skipped: set WEFT_TREE_SITTER to the full path of a folder with include/ and lib/ of tree-sitter 0.26, and the sources of its grammar in tree-sitter-%s/\n", language)
			return "", false
		}
	}
	if _, ok := b.program("gcc"); !ok {
		return "", false
	}
	program = filepath.Join(b.scratch, name+"-"+language)
	b.run(cmd("gcc", "-O2", "-DLANGUAGE=tree_sitter_"+language, "-I", filepath.Join(home, "include"), "-o", program, b.write(name+".c", source), parser, library))
	return program, true
}
