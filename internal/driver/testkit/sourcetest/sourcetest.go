// Package sourcetest finds real source files for the example languages, and makes mistakes in them.
package sourcetest

import (
	"bytes"
	"fmt"
	"go/scanner"
	"go/token"
	"io/fs"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
)

// Files returns the path of every nth file below root whose name has an extension. Other people's packages are left out.
func Files(root, extension string, nth int) (paths []string, err error) {
	seen := 0
	err = filepath.WalkDir(root+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.Name() == "site-packages":
			return fs.SkipDir
		case entry.Type().IsRegular() && filepath.Ext(path) == extension:
			seen++
			if seen%nth == 0 {
				paths = append(paths, path)
			}
		}
		return nil
	})
	return paths, err
}

// A Span is the bytes [Start, End) of a source.
type Span struct{ Start, End int }

// GoTokens returns the tokens that are written in Go source, without its comments.
func GoTokens(src []byte) (tokens []Span) {
	var s scanner.Scanner
	file := token.NewFileSet().AddFile("", -1, len(src))
	s.Init(file, src, nil, 0)
	for {
		position, kind, text := s.Scan()
		switch start := file.Offset(position); {
		case kind == token.EOF:
			return tokens
		case text == "":
			tokens = append(tokens, Span{start, start + len(kind.String())})
		case text != "\n":
			tokens = append(tokens, Span{start, start + len(text)})
		}
	}
}

// A Mutant is a source with one mistake.
type Mutant struct {
	Source  []byte
	Removed Span // from the original
	Added   string
}

// Mutate deletes, inserts or replaces one of the tokens of src. A new token is another of them.
func Mutate(random *rand.Rand, src []byte, tokens []Span) Mutant {
	at, other := tokens[random.IntN(len(tokens))], tokens[random.IntN(len(tokens))]
	m := Mutant{Removed: at, Added: " " + string(src[other.Start:other.End]) + " "}
	switch random.IntN(3) {
	case 0:
		m.Added = " "
	case 1:
		m.Removed.End = at.Start
	}
	if before := src[:at.Start]; len(bytes.TrimSpace(before[bytes.LastIndexByte(before, '\n')+1:])) == 0 {
		m.Added = m.Added[1:] // the line keeps its indentation
	}
	m.Source = slices.Concat(src[:at.Start], []byte(m.Added), src[m.Removed.End:])
	return m
}

// String shows the line with the mistake.
func (m Mutant) String() string {
	before := m.Source[:m.Removed.Start]
	line, _, _ := bytes.Cut(m.Source[bytes.LastIndexByte(before, '\n')+1:], []byte("\n"))
	return fmt.Sprintf("line %d: %.200s", bytes.Count(before, []byte("\n"))+1, bytes.TrimSpace(line))
}

// Resaved returns other ways in which an editor may save a source, by name. Its lines must be indented by tabs or by fours.
func Resaved(src string) map[string]string {
	return map[string]string{
		"CRLF":             strings.ReplaceAll(src, "\n", "\r\n"),
		"byte-order mark":  "\uFEFF" + src,
		"tabs":             strings.ReplaceAll(src, "    ", "\t"),
		"spaces":           strings.ReplaceAll(src, "\t", "    "),
		"no last line end": strings.TrimRight(src, "\n"),
	}
}

// Difference returns the first few strings that are more often in one list than in the other, marked - for want and + for got.
func Difference(got, want []string) (marked []string) {
	surplus := map[string]int{}
	for _, s := range got {
		surplus[s]++
	}
	for _, s := range want {
		surplus[s]--
	}
	for _, s := range slices.Concat(want, got) {
		if surplus[s] < 0 {
			marked = append(marked, "-"+s)
		} else if surplus[s] > 0 {
			marked = append(marked, "+"+s)
		}
	}
	return marked[:min(len(marked), 6)]
}
