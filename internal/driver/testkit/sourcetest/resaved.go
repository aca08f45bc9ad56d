package sourcetest

import (
	"fmt"
	"iter"
	"strings"
	"testing"
)

// A node is that of any generated language.
type node[N, Kind, Token any] interface {
	FieldName() string
	Kind() Kind
	Text() string
	Preorder() iter.Seq[N]
	Comments() iter.Seq[Token]
}

// CheckResaved requires that each form of [Resaved] has the nodes and comments of the clean source.
func CheckResaved[Tree interface{ Root() N }, N node[N, Kind, Token], Kind, Token any](
	t *testing.T, clean string, parse func(src []byte) (Tree, error), textOf func(comment Token) string,
) {
	t.Helper()
	outline := func(src string) (parts []string) {
		tree, err := parse([]byte(src))
		if err != nil {
			return []string{err.Error()}
		}
		for n := range tree.Root().Preorder() {
			parts = append(parts, fmt.Sprint(n.FieldName(), n.Kind(), strings.Fields(strings.TrimPrefix(n.Text(), "\uFEFF"))))
		}
		for comment := range tree.Root().Comments() {
			parts = append(parts, textOf(comment))
		}
		return parts
	}
	want := outline(clean)
	for name, src := range Resaved(clean) {
		if difference := Difference(outline(src), want); difference != nil {
			t.Errorf("%s: %.100q", name, difference)
		}
	}
}
