package api_test

import (
	"maps"
	"slices"

	"testing"

	"github.com/weft-lr/weft/rt/api"
)

// What can start after a prefix is what does start there in the trees of all short sentences.
func TestExpectedNodesAreThoseOfSomeSentence(t *testing.T) {
	const prefixes, rest = 2, 5 // tokens
	for _, test := range []struct{ rules, tokens string }{
		{"file: e[value] -> File\ne: e[left] '+'[op] t[right] -> Sum | t\nt: WORD[name] -> Name | '(' e ')'", "a+()"},
		{"file: list[these] '=' list[those] -> Both | list[only] -> One\nlist: item | list ',' item\nitem: WORD -> Name | '-' -> Dash", "a-,="},
		{"file: mark[mark] names[names] -> File | '=' names[others] -> Other\nmark: '!'? -> Mark\nnames: WORD | names ',' WORD", "a!,="},
		{"file: %longest(p | q)[first] tail?[tail] -> File\np: WORD[x] -> P\nq: WORD[y] '-' -> Q\ntail: '=' %longest(p | q)", "a-="},
	} {
		l := load(t, test.rules, freeSpec)
		starting := map[string]map[string]bool{} // by prefix
		for pending := []string{""}; len(pending) > 0; pending = pending[1:] {
			src := pending[0]
			for _, token := range test.tokens {
				if len(src) < 2*(prefixes+rest) {
					pending = append(pending, src+string(token)+" ")
				}
			}
			tree, err := l.ParseWith([]byte(src), api.ParseOptions{FailFast: true})
			if err != nil {
				continue
			}
			note := func(tokensBefore int, what string) {
				prefix := src[:2*tokensBefore]
				if starting[prefix] == nil {
					starting[prefix] = map[string]bool{}
				}
				starting[prefix][what] = true
			}
			note(0, string(tree.Root().Kind()))
			for n := range tree.Root().Preorder() {
				for child := range n.ChildrenWithTokens() {
					before := (child.Node.Span().Start + child.Token.Span.Start + 1) / 2
					if child.IsNode {
						note(before, string(child.Node.Kind()))
					}
					if child.FieldName != "" {
						note(before, child.FieldName)
					}
				}
			}
		}
		for prefix, want := range starting {
			if len(prefix) > 2*prefixes {
				continue
			}
			kinds, got := l.ExpectedNodes([]byte(prefix+"?"), len(prefix))
			for _, kind := range kinds {
				got = append(got, string(kind))
			}
			if slices.Sort(got); !slices.Equal(got, slices.Sorted(maps.Keys(want))) {
				t.Errorf("%s\nafter %q: got %v, want %v", test.rules, prefix, got, slices.Sorted(maps.Keys(want)))
			}
		}
		if len(starting) < 3 {
			t.Errorf("%s has only %d prefixes", test.rules, len(starting))
		}
	}
}
