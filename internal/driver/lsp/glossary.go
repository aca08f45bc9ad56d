package lsp

import (
	_ "embed"
	"iter"
	"strings"

	"github.com/weft-lr/weft/internal/driver/lsp/workspace"
)

// glossaryText has a line for each word of weft's own: the extension of its files, the word, and its meaning.
//
//go:embed glossary.txt
var glossaryText string

// glossary yields the directives, keywords and operators of a kind of file, with their meanings.
func glossary(kind workspace.Kind) iter.Seq2[string, string] {
	extension := map[workspace.Kind]string{workspace.Grammar: ".y", workspace.TokenSpec: ".l"}[kind]
	return func(yield func(word, meaning string) bool) {
		for line := range strings.Lines(glossaryText) {
			if fields := strings.Fields(line); len(fields) > 2 && fields[0] == extension && !yield(fields[1], strings.Join(fields[2:], " ")) {
				return
			}
		}
	}
}
