// Settings is an example of editing through a tree. It copies lines of key = value from standard input to standard
// output, with their comments and layout. An argument key=value sets or adds a key, and key= deletes it.
package main

//go:generate go run github.com/weft-lr/weft/cmd/weft build --strict --editing

import (
	"fmt"
	"io"
	"os"
	"strings"
)

func main() {
	if err := run(os.Stdin, os.Stdout, os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(in io.Reader, out io.Writer, arguments []string) error {
	src, err := io.ReadAll(in)
	if err != nil {
		return err
	}
	tree, err := Parse(src)
	for ; err == nil && len(arguments) > 0; arguments = arguments[1:] {
		key, value, ok := strings.Cut(arguments[0], "=")
		if !ok {
			return fmt.Errorf("%s has no =", key)
		}
		tree, err = set(tree, key, value)
	}
	if err == nil {
		_, err = io.WriteString(out, tree.Text())
	}
	return err
}

func set(tree *Tree, key, value string) (*Tree, error) {
	file, _ := tree.Root().AsFile()
	editor, isNew := tree.Edit(), true
	for pair := range file.Pairs() {
		if pair.Key().Text != key {
			continue
		}
		if isNew = false; value == "" {
			editor.Delete(pair.Node)
		} else {
			editor.Replace(pair.Value().Span, value)
		}
	}
	if isNew && value != "" {
		editor.Insert(file.Node, "pairs", file.NumPairs(), key+" = "+value)
	}
	return editor.Apply(Parse)
}
