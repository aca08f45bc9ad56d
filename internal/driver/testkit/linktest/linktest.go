// Package linktest makes link sets for tests, from one line for each grammar.
package linktest

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/weft-lr/weft/closure/link"
	"github.com/weft-lr/weft/parser/ast"
)

// Alphabet returns the constants followed by the terminals.
func Alphabet(terminals ...string) *ast.Alphabet {
	alphabet := &ast.Alphabet{}
	for _, name := range append(link.ConstantNames(), terminals...) {
		alphabet.Terminals = append(alphabet.Terminals, ast.Name{Text: name})
	}
	return alphabet
}

// Files reads lines of the form "NAME: NATIVE... > CALLED FIRST... > CALLED LATER...".
// A "!" before the name makes a grammar monolithic, and thread x is in namespace NS_x.
func Files(lines ...string) (files []*ast.FirstSet) {
	for _, line := range lines {
		head, body, _ := strings.Cut(line, ":")
		name, monolithic := strings.CutPrefix(head, "!")
		file := &ast.FirstSet{ThreadName: ast.Name{Text: name}, Namespace: ast.Name{Text: "NS_" + name}, Monolithic: ast.Flag{Value: monolithic}}
		lists := []*ast.ThreadList{nil, &file.Calls, &file.Uses}
		for word := range strings.FieldsSeq(body) {
			switch name := (ast.Name{Text: word}); {
			case word == ">":
				lists = lists[1:]
			case lists[0] == nil:
				file.Native.Terminals = append(file.Native.Terminals, name)
			default:
				lists[0].Threads = append(lists[0].Threads, ast.ThreadRef{Name: name})
			}
		}
		files = append(files, file)
	}
	return files
}

// Link links a set that must have no errors.
func Link(t testing.TB, alphabet *ast.Alphabet, files []*ast.FirstSet) *link.Set {
	t.Helper()
	set, diags := link.Link(alphabet, files)
	if set == nil {
		t.Fatal(diags.Err())
	}
	return set
}

// Random returns a set, in no order, with cycles, a monolithic grammar and now and then a constant.
func Random(seed uint64, threads, terminals int) (*ast.Alphabet, []*ast.FirstSet) {
	random := rand.New(rand.NewPCG(seed, 0))
	var ordinary, lines []string
	for t := range terminals {
		ordinary = append(ordinary, fmt.Sprint("t", t))
	}
	for _, n := range random.Perm(threads + 1) {
		words := []string{fmt.Sprintf("g%d:", n)}
		if n == threads {
			words[0] = "!main:"
		}
		for range min(terminals, random.IntN(3)) {
			words = append(words, ordinary[random.IntN(terminals)])
		}
		if random.IntN(20) == 0 {
			words = append(words, link.ConstantNames()[random.IntN(link.FirstOrdinary)])
		}
		for range 2 {
			words = append(words, ">")
			for range min(threads, random.IntN(3)) {
				words = append(words, fmt.Sprint("g", random.IntN(threads)))
			}
		}
		lines = append(lines, strings.Join(words, " "))
	}
	return Alphabet(ordinary...), Files(lines...)
}

// First returns the names in a grammar's first set.
func First(set *link.Set, grammar string) (names []string) {
	for t := range set.Grammars[slices.Index(link.Names(set.Grammars), grammar)].First.All() {
		names = append(names, set.Terminals[t])
	}
	return names
}
