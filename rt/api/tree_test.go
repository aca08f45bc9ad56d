package api_test

import (
	"iter"
	"slices"
	"strings"
	"testing"

	"github.com/weft-lr/weft/rt/api"
)

func texts(tokens iter.Seq[api.Token]) (all string) {
	for token := range tokens {
		all += strings.Trim(token.Text, "#/* \r")
	}
	return all
}

func TestCommentsBelongToNodes(t *testing.T) {
	free := load(t, "list: '[' (item[items] ','?)* ']' -> List"+itemRule, freeSpec)
	lines := load(t, "list: (line[items] | '\\n')* -> List\nline: WORD '\\n' -> Item", "%%\n"+words+"[ \\t\\r]+ skip\n")
	for _, test := range []struct {
		language  *api.Language
		src, want string // each item, with its leading comments before it and its trailing ones after it
	}{
		{free, "[\n#1\n#2\na #3\n#4\nb]", "12a3 4b"},
		{free, "[ #1\n#2\n\n#3\na\n#4\n\nb\n#5\n]", "3a b"},
		{free, "[a, #1\nb /*2*/, /*3*/ #4\nc] #5", "a1 b234 c"},
		{free, "[/*1*/ a /*2*/, /*3*/ b /*4*/ c /*5*/]", "1a2 3b 4c5"},
		{free, "[a /*1\n*/ #2\n/*3*/ b]", "a12 3b"},
		{lines, "#1\n\n#2\na #3\n#4\nb\n", "2a3 4b"},
	} {
		for _, end := range []string{"\n", "\r\n"} {
			var got []string
			for item := range parse(t, test.language, strings.ReplaceAll(test.src, "\n", end)).Root().Children() {
				got = append(got, texts(item.LeadingComments())+item.Text()[:1]+texts(item.TrailingComments()))
			}
			if got := strings.ReplaceAll(strings.Join(got, " "), end, ""); got != test.want {
				t.Errorf("%q: got %q, want %q", test.src, got, test.want)
			}
		}
	}
}

func TestMovingAbout(t *testing.T) {
	l := load(t, "list: item*[items] ';' hole[hole] ';' -> List\nhole: %empty -> Hole"+itemRule, freeSpec)
	tree := parse(t, l, "a\n <b, #1\n  c> d;\n;")
	pair := tree.Root().FieldAt("items", 1).Node
	if lines := pair.LineSpan(); tree.Text()[lines.Start:lines.End] != " <b, #1\n  c> d;\n" {
		t.Errorf("the lines are %v", lines)
	}
	if hole := tree.Root().FieldAt("hole", 0).Node; hole.Kind() != "Hole" || tree.Enclosing(hole.Span()) != hole {
		t.Errorf("%v is not found", hole)
	}
	var leaves []string
	for token, parent := range pair.Leaves() {
		gap := tree.GapBefore(token)
		leaves = append(leaves, tree.Text()[gap.Start:gap.End]+token.Text+" in "+parent.FieldName())
	}
	if want := []string{"\n < in items", "b in inner", ", in items", " #1 in items", "\n  c in inner", "> in items"}; !slices.Equal(leaves, want) {
		t.Errorf("got %q, want %q", leaves, want)
	}
	allocations := testing.AllocsPerRun(1, func() {
		for token, n := range tree.Root().Leaves() {
			n.NextSibling()
			n.PrevSibling()
			n.FieldAt("inner", n.FieldLen("inner")-1)
			tree.Enclosing(tree.GapBefore(token)).HasError()
			for range n.LeadingComments() {
			}
			for range n.TrailingComments() {
			}
			for range n.ChildrenWithTokens() {
			}
		}
	})
	if allocations > 0 {
		t.Errorf("reading takes %v allocations", allocations)
	}
}
