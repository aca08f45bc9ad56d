package api_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/weft-lr/weft"
	"github.com/weft-lr/weft/rt/api"
)

const (
	words    = "[a-z0-9]+ WORD\n`[^`]*` RAW\n#.* COMMENT skip\n\"/*\"[^*]*\"*/\" COMMENT skip\n"
	freeSpec = "%%\n" + words + "[ \\t\\r\\n]+ skip\n"
	itemRule = "\nitem: (WORD | RAW) -> Item | '<' sep(item, ',')[inner] '>' -> Item\n"
)

func load(t *testing.T, rules, spec string) *api.Language {
	t.Helper()
	l, err := weft.Load(fstest.MapFS{"g.y": {Data: []byte("%token WORD RAW\n%%\n" + rules)}, "t.l": {Data: []byte(spec)}})
	if err != nil {
		t.Fatalf("%s: %v", rules, err)
	}
	return l
}

func parse(t *testing.T, l *api.Language, src string) *api.Tree {
	t.Helper()
	tree, err := l.Parse([]byte(src))
	if err != nil {
		t.Fatalf("%q: %v", src, err)
	}
	return tree
}

func listsOf(tree *api.Tree) []api.Node {
	return slices.DeleteFunc(slices.Collect(tree.Root().Preorder()), func(n api.Node) bool { return n.Kind() != "List" })
}

// edit takes steps such as -1, which deletes an item of the first list, and 2x, which inserts x before an item.
func edit(l *api.Language, tree *api.Tree, steps ...string) string {
	editor, list := tree.Edit(), listsOf(tree)[0]
	for _, step := range steps {
		if step[0] == '-' {
			remove(editor, list.FieldAt("items", int(step[1]-'0')))
		} else {
			editor.Insert(list, "items", int(step[0]-'0'), step[1:])
		}
	}
	changed, err := editor.Apply(l.Parse)
	if err != nil {
		return err.Error()
	}
	return changed.Text()
}

func remove(editor *api.TreeEditor, item api.NodeOrToken) {
	if item.IsNode {
		editor.Delete(item.Node)
	} else {
		editor.DeleteToken(item.Token)
	}
}

func TestEditsKeepTheLayout(t *testing.T) {
	brackets := load(t, "list: '[' (sep1(item, ',')[items] ','?)? ']' -> List"+itemRule, freeSpec)
	lines := load(t, "list: (item[items] %newline)* -> List"+itemRule, freeSpec)
	group := load(t, "list: \"use\" (item[items] | '(' (item[items] ';')* item?[items] ')') -> List"+itemRule, freeSpec)
	some := load(t, "list: item+[items] -> List"+itemRule, freeSpec)
	for _, test := range []struct {
		language         *api.Language
		src, steps, want string
	}{
		{brackets, "[a, b, c]", "-0", "[b, c]"},
		{brackets, "[a, b, c]", "-1", "[a, c]"},
		{brackets, "[ a, b, c ]", "-1 -2", "[ a ]"},
		{brackets, "[a, b,]", "-0 -1", "[]"},
		{brackets, "[/* 1 */ a, /* 2 */ b /* 3 */, c]", "-1", "[/* 1 */ a, c]"},
		{brackets, "[a,b]", "0x 1y 2z", "[x,a,y,b,z]"},
		{brackets, "[a]", "1x", "[a, x]"},
		{brackets, "[]", "0x 0y", "[x, y]"},
		{brackets, "[a, b]", "-0 0x", "[x, b]"},
		{brackets, "[\n  a, # 1\n  # 2\n  b # 3\n]", "-1", "[\n  a # 1\n]"},
		{brackets, "[\n  a, # 1\n  b,\n]", "-1", "[\n  a, # 1\n]"},
		{brackets, "[\n  a # 1\n]", "1x", "[\n  a, # 1\n  x\n]"},
		{brackets, "[\n  # 1\n  a,\n]", "0x 1y", "[\n  x,\n  # 1\n  a,\n  y,\n]"},
		{brackets, "[\n]", "0x", "[\n\tx\n]"},
		{brackets, "[\r\n  a\r\n]", "1<\n\t`1\n2`\n>", "[\r\n  a,\r\n  <\r\n  \t`1\r\n2`\r\n  >\r\n]"},
		{lines, "# head\n\n# 1\na # 2\nb\n", "-0", "# head\n\nb\n"},
		{lines, "a\n\nb\n\nc\n", "-1", "a\n\nc\n"},
		{lines, "a\n\nb\n", "2x", "a\n\nb\n\nx\n"},
		{lines, "\uFEFFa # 1", "0x 1y", "\uFEFFx\na # 1\ny"},
		{lines, "\uFEFFa\rb\r", "-0 2x", "\uFEFFb\rx\r"},
		{lines, "", "0x 0y", "x\ny\n"},
		{lines, "# head\n", "0x", "# head\nx\n"},
		{group, "use a # 1", "1x", "use (a; x) # 1"},
		{group, "use a", "0x", "use (x; a)"},
		{some, "a", "-0", "1:1: this cannot be deleted from its List"},
		{some, "a", "1?", `1:1: ["?"] cannot be inserted into this List`},
		{some, "a", "2x", "1:1: the field items has 1 items, so none can be inserted at 2"},
	} {
		if got := edit(test.language, parse(t, test.language, test.src), strings.Split(test.steps, " ")...); got != test.want {
			t.Errorf("%q with %q: got %q, want %q", test.src, test.steps, got, test.want)
		}
	}
}

func TestEditsThatOverlapAreRefused(t *testing.T) {
	l := load(t, "list: item*[items] -> List"+itemRule, freeSpec)
	tree := parse(t, l, "a <b> <>")
	for i, inside := range []func(*api.TreeEditor){
		func(e *api.TreeEditor) { e.Replace(tree.NodeAt(3).Span(), "x") },
		func(e *api.TreeEditor) { e.Delete(tree.NodeAt(3)) },
		func(e *api.TreeEditor) { e.Insert(tree.NodeAt(2), "inner", 1, "x") },
		func(e *api.TreeEditor) { e.Insert(tree.NodeAt(6), "inner", 0, "x") },
	} {
		editor := tree.Edit()
		editor.Delete(tree.NodeAt(2))
		editor.Delete(tree.NodeAt(6))
		inside(editor)
		if changed, err := editor.Apply(l.Parse); changed != nil || err == nil || !strings.Contains(err.Error(), "two edits overlap") {
			t.Errorf("%d: got %v", i, err)
		}
	}
}

// A listSyntax is one way to write a list. Its items are words, which may be put in brackets or need an end.
type listSyntax struct {
	rule, spec                 string
	open, before, after, close string // the first and last are left out of an empty list, if isOptional
	between                    string
	isOptional, hasBrackets    bool
	isOnLines, mayEndInBetween bool
}

var listSyntaxes = []listSyntax{
	{rule: "item*[items]"},
	{rule: "sep(item, ',')[items]", between: ","},
	{rule: "sep(WORD, '.')[items]", between: "."},
	{rule: "'[' (sep1(item, ',')[items] ','?)? ']'", open: "[", between: ",", close: "]", mayEndInBetween: true},
	{rule: "'(' sep(operand, ',')[items] ')'", open: "(", between: ",", close: ")", hasBrackets: true},
	{rule: "'{' (item[items] ';')* '}'", open: "{", after: ";", close: "}"},
	{rule: "('-' item[items])*", before: "-"},
	{rule: "('[' item[items] ']')*", before: "[", after: "]"},
	{rule: `("with" '(' chain[items] ')')?`, open: "with (", between: "and also", close: ")", isOptional: true},
	{rule: "(item[items] %newline)*", isOnLines: true},
	{rule: "'{' (item[items] ';')* '}'", spec: "%terminator ';' WORD '>'\n" + freeSpec, open: "{", close: "}", isOnLines: true},
	{rule: "(item?[items] '\\n')*", spec: "%%\n" + words + "[ \\t\\r]+ skip\n", isOnLines: true},
}

// A listWriter writes lists with comments that say which item they belong to.
type listWriter struct {
	*rand.Rand
	listSyntax
	count int
}

func (w *listWriter) word() string {
	w.count++
	return fmt.Sprint("w", w.count, "w")
}

func (w *listWriter) write() (text string, items []string) {
	isOnLines, hasComments := w.isOnLines || w.IntN(2) == 0, w.before == "" && !strings.Contains(w.between, " ")
	count := w.IntN(5)
	for i := range count {
		item, depth := w.word(), 0
		if w.hasBrackets {
			depth = max(0, w.IntN(5)-2)
		}
		line := strings.TrimSpace(w.before + " " + strings.Repeat("(", depth) + item + strings.Repeat(")", depth) + w.after)
		if i < count-1 || w.mayEndInBetween && w.IntN(2) == 0 {
			line += []string{"", " "}[min(len(w.between)/2, 1)] + w.between
		}
		if items = append(items, item); !isOnLines {
			text += line + " "
			continue
		}
		if hasComments && depth == 0 && w.between != "." {
			line = []string{"", "# " + item + "\n  ", "# free\n\n  "}[w.IntN(3)] + line + []string{"", " # " + item}[w.IntN(2)]
		}
		text += "\n  " + line
	}
	if isOnLines {
		text += "\n"
	}
	if count > 0 || !w.isOptional {
		text = w.open + text + w.close
	}
	return text, items
}

// Any insertions and deletions in several lists give a text whose lists are the slices with those edits,
// and in which a comment is gone just if its item is.
func TestListEditsGiveTheExpectedTree(t *testing.T) {
	for _, syntax := range listSyntaxes {
		rules := "file: list* -> File\nlist: '@' " + syntax.rule + " -> List" + itemRule +
			"operand: item | '(' operand ')'\nchain: item | chain \"and\" \"also\" item\n"
		if syntax.spec == "" {
			syntax.spec = freeSpec
		}
		l := load(t, rules, syntax.spec)
		for seed := range uint64(150) {
			w := &listWriter{Rand: rand.New(rand.NewPCG(seed, 0)), listSyntax: syntax}
			src, lists := "", make([][]string, 1+w.IntN(3))
			for i := range lists {
				var text string
				text, lists[i] = w.write()
				src += "@" + text + "\n"
			}
			src = strings.ReplaceAll(src, "\n", []string{"\n", "\r\n"}[seed%2])
			tree := parse(t, l, src)
			editor, gone, steps := tree.Edit(), map[string]bool{}, ""
			for i, list := range listsOf(tree) {
				var want []string
				for at, item := range append(lists[i], "") {
					for w.IntN(4) == 0 {
						want = append(want, w.word())
						editor.Insert(list, "items", at, want[len(want)-1])
						steps += fmt.Sprintf(" %d:%d+%s", i, at, want[len(want)-1])
					}
					if item != "" && w.IntN(5) < 2 {
						remove(editor, list.FieldAt("items", at))
						gone["# "+item], steps = true, steps+" -"+item
					} else if item != "" {
						want = append(want, item)
					}
				}
				lists[i] = want
			}
			changed, err := editor.Apply(l.Parse)
			if err != nil {
				t.Fatalf("%s: %q with%s: %v", syntax.rule, src, steps, err)
			}
			got, comments := describeLists(parse(t, l, changed.Text()))
			_, before := describeLists(tree)
			before = slices.DeleteFunc(before, func(comment string) bool { return gone[comment] })
			if !slices.EqualFunc(got, lists, slices.Equal) || !slices.Equal(comments, before) {
				t.Fatalf("%s: %q with%s: got %q", syntax.rule, src, steps, changed.Text())
			}
		}
	}
}

func describeLists(tree *api.Tree) (lists [][]string, comments []string) {
	for _, list := range listsOf(tree) {
		var items []string
		for child := range list.ChildrenWithTokens() {
			if child.FieldName == "items" {
				items = append(items, child.Node.Text()+child.Token.Text)
			}
		}
		lists = append(lists, items)
	}
	for comment := range tree.Root().Comments() {
		comments = append(comments, strings.TrimSpace(comment.Text))
	}
	return lists, comments
}
