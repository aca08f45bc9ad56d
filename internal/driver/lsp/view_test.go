package lsp_test

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/internal/driver/lsp/protocol"
	"github.com/weft-lr/weft/internal/driver/pipeline"
	"github.com/weft-lr/weft/parser"
)

// colours returns the semantic tokens of a file, each as "type«text»", with a ! if it declares. They must be in order, and within lines.
func (e *editor) colours(name string) string {
	e.t.Helper()
	var tokens protocol.SemanticTokens
	e.must(e.Call("textDocument/semanticTokens/full", protocol.DocumentParams{TextDocument: protocol.TextDocument{URI: e.uri(name)}}, &tokens))
	var all []string
	var at protocol.Range
	for t := range slices.Chunk(tokens.Data, 5) {
		previous := at
		if at.Start.Line += t[0]; t[0] > 0 {
			at.Start.Character = 0
		}
		at.Start.Character += t[1]
		at.End = protocol.Position{Line: at.Start.Line, Character: at.Start.Character + t[2]}
		text := e.textIn(name, at)
		if t[0] < 0 || t[0] == 0 && at.Start.Character < previous.End.Character || text == "" || strings.ContainsAny(text, "\r\n") {
			e.t.Errorf("the token %q at %v follows one at %v", text, at, previous)
		}
		all = append(all, fmt.Sprintf("%s%s«%s»", e.Offers.SemanticTokensProvider.Legend.TokenTypes[t[3]], strings.Repeat("!", t[4]), text))
	}
	return strings.Join(all, " ")
}

func TestColours(t *testing.T) {
	for _, c := range []struct{ file, text, want string }{
		{"a.y", "/* 😀\r\n\r\n%x */ %token <n> A 3 \"//\"\r\n%union { n int }\r\n%%\r\na: A?[x] '😀' { if $x > $1 { $$ = `}\r\n` } } // end", `
			comment«/* 😀» comment«%x */» keyword«%token» property«n» enumMember!«A» number«3» string«"//"» keyword«%union» property!«n» keyword«%%»
			function!«a» operator«:» enumMember«A» operator«?» property!«x» string«'😀'»
			keyword«if» variable«$» property«x» variable«$1» variable«$$» string«` + "`}» string«`» comment«// end»"},
		{"b.y", "%type <map[k]T> p(k)\n%%\np(k): k->K | %any 'half\n/* open", `
			keyword«%type» type«map[» parameter«k» type«]T» function«p» parameter!«k» keyword«%%»
			function!«p» parameter!«k» operator«:» parameter«k» operator«->» struct!«K» operator«|» keyword«%any» string«'half» comment«/* open»`},
		{"c.l", "d [0-9 ] // digit\n%x M\n%%\n\"/* \"{d}+ A push(M)\n<M>[^[:alpha:] ]\\ /x '/' pop\n<M><<EOF>> error(\"open\")\n", `
			macro!«d» regexp«[0-9 ]» comment«// digit» keyword«%x» enum!«M» keyword«%%»
			regexp«"/* "{» macro«d» regexp«}+» enumMember!«A» keyword«push» enum«M»
			enum«M» regexp«[^[:alpha:] ]\ /x» string!«'/'» keyword«pop» enum«M» keyword«<<EOF>>» keyword«error» string«"open"»`},
		{"e.l", "%%\nr(?<n>#*)\\\" RAW until(\\\"\\k<n>) // raw\n", `
			keyword«%%» regexp«r(?<» parameter!«n» regexp«>#*)\"» enumMember!«RAW» keyword«until» regexp«\"\k<» parameter«n» regexp«>» comment«// raw»`},
		{"d.fsc", "T-alphabet a // b\nend-T-alphabet", "keyword«T-alphabet» enumMember!«a» comment«// b» keyword«end-T-alphabet»"},
	} {
		got := start(t, files{c.file: c.text}).open(c.file).colours(c.file)
		if want := strings.ReplaceAll(strings.TrimSpace(c.want), "\n\t\t\t", " "); got != want {
			t.Errorf("%s has\n%s\nwant\n%s", c.file, got, want)
		}
	}
}

func TestFolds(t *testing.T) {
	e := start(t, files{"a.y": `// one
// two

/* three
*/
%{
package p
%}
%%
a: 'x' // not
	// a run
b: 'x' {
}
| 'y' {
	// in
	// code
}
`})
	var folds []protocol.FoldingRange
	e.must(e.Call("textDocument/foldingRange", e.at("a.y", "%%"), &folds))
	if got, want := fmt.Sprint(folds), "[{0 1 comment} {3 4 comment} {5 6 } {11 16 } {13 16 } {14 15 comment}]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestHighlights(t *testing.T) {
	e := start(t, shapes())
	var marks []protocol.DocumentHighlight
	e.must(e.Call("textDocument/documentHighlight", e.at("main.y", `| ‸"**"`), &marks))
	var got []string
	for _, m := range marks {
		got = append(got, fmt.Sprint(m.Range.Start.Line+1, e.textIn("main.y", m.Range), m.Kind))
	}
	if want := []string{"1POWER3", `1"**"2`, `7"**"2`}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestWorkspaceSymbols(t *testing.T) {
	e := start(t, files{
		"a/a.y": "%%\nif_stmt: 'i' -> IfStatement\nother: 'o'\n", "a/a.l": "%%\nx IFS\n", ".git/old.y": "%%\nif_stmt: 'i'\n",
		"b/t.fsc": "T-alphabet T_ifs end-T-alphabet", "b/notes.txt": "%%\nif_stmt: 'i'\n",
	})
	search := func(event string) (got []string) {
		e.must(e.Notify("workspace/didChangeWorkspaceFolders", map[string]any{"event": map[string]any{event: []protocol.WorkspaceFolder{{URI: e.uri("")}}}}))
		var found []protocol.SymbolInformation
		e.must(e.Call("workspace/symbol", protocol.WorkspaceSymbolParams{Query: "ifS"}, &found))
		for _, s := range found {
			got = append(got, e.nameOf(s.Location.URI)+":"+s.ContainerName+":"+s.Name)
		}
		return got
	}
	e.replace("a/a.y", "other", "elif_stmt")
	unsaved := []string{"a/a.y::if_stmt", "a/a.y:if_stmt:IfStatement", "a/a.y::elif_stmt"}
	if got, want := search("added"), slices.Concat([]string{"a/a.l::IFS"}, unsaved, []string{"b/t.fsc::T_ifs"}); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if got := search("removed"); !slices.Equal(got, unsaved) {
		t.Errorf("without a folder there is %v, want %v", got, unsaved)
	}
}

func TestAPlainEditorGetsOnlyWhatAllCanTake(t *testing.T) {
	e := startWith(t, protocol.Capabilities{}, files{"if.y": danglingElse}).open("if.y")
	var hover protocol.Hover
	var outline []protocol.SymbolInformation
	e.must(e.Call("textDocument/hover", e.at("if.y", "‸stmt:"), &hover))
	e.must(e.Call("textDocument/documentSymbol", e.at("if.y", "%%"), &outline))
	if hover.Contents.Kind != protocol.PlainText || !strings.HasPrefix(hover.Contents.Value, "// nonterminal stmt") {
		t.Errorf("the hover is %v", hover)
	}
	if len(outline) == 0 || outline[0].Location.URI != e.uri("if.y") {
		t.Errorf("the outline is %v", outline)
	}
	if fixes := e.fixes("if.y"); len(fixes) > 0 {
		t.Errorf("the fixes are %v", fixes)
	}
}

func TestEveryWordOfTheNotationHasAHover(t *testing.T) {
	// Those are other names of some directive, or are refused.
	words := slices.DeleteFunc(parser.Directives(), func(word string) bool {
		return slices.Contains(strings.Fields("%term %binary %nterm %struct %merge"), word)
	})
	for file, words := range map[string][]string{
		"a.y": append(words, strings.Fields("%glr-parser %define error sep sep1 $end ? * + & ! ~ > ->")...),
		"a.l": strings.Fields("skip push(M) pop begin(M) error(\"x\") call(f) priority(1) more() until(x) stop"),
	} {
		e := start(t, files{file: "%%\na: here 'x'\n"})
		last := "here"
		for _, word := range words {
			e.replace(file, " "+last+" ", " "+word+" ")
			last = word
			var hover protocol.Hover
			e.must(e.Call("textDocument/hover", e.at(file, " ‸"+word+" "), &hover))
			if name, _, _ := strings.Cut(word, "("); !strings.HasPrefix(hover.Contents.Value, name+" ") {
				t.Errorf("in %s the hover of %s is %q", file, word, hover.Contents.Value)
			}
		}
	}
}

func TestFormattingIsThatOfTheCommand(t *testing.T) {
	const grammar = "%token   A /* 😀 */\n%left '+'\n\n\n\n%%\na :A   ->  X\n  | a '+'   a\n\n\n"
	for name, text := range (files{"a.y": grammar, "a.l": "%%\na   A\nbbb B", "bad.y": "%%\na:   (\n", "a.fsc": "T-alphabet   a end-T-alphabet"}) {
		want, diags := pipeline.Format(diag.NewFile(name, text))
		if diags.HasErrors() != (want == "") || want == text {
			t.Fatalf("%s tests nothing", name)
		}
		for _, save := range []func(string) string{strings.Clone, func(s string) string { return "\uFEFF" + strings.ReplaceAll(s, "\n", "\r\n") }} {
			e := start(t, files{name: save(text)}).open(name)
			var edits []protocol.TextEdit
			e.must(e.Call("textDocument/formatting", protocol.DocumentParams{TextDocument: protocol.TextDocument{URI: e.uri(name)}}, &edits))
			if got := edited(save(text), edits); got != save(cmp.Or(want, text)) {
				t.Errorf("%s becomes %q, want %q", name, got, want)
			}
			if slices.ContainsFunc(edits, func(edit protocol.TextEdit) bool { return strings.Contains(edit.NewText, "%left") }) {
				t.Errorf("a line that stays is replaced: %v", edits)
			}
		}
	}
}
