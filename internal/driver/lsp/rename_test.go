package lsp_test

import (
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/weft-lr/weft/internal/driver/lsp/protocol"
)

var (
	raised     = regexp.MustCompile(`⁻?[⁰¹²³⁴⁵⁶⁷⁸⁹]+`)
	markedName = regexp.MustCompile(`(\w+)(⁻?)([⁰¹²³⁴⁵⁶⁷⁸⁹]+)`)
)

// TestRename reads languages in which all the places that name one thing carry one mark, as in x¹.
// They must lead to one definition, a renaming must change them and no others, and the commands must still find no fault.
func TestRename(t *testing.T) {
	archive, err := txtar.ParseFile("testdata/rename.txtar")
	if err != nil {
		t.Fatal(err)
	}
	folders := map[string]files{}
	for _, f := range archive.Files {
		folder, name, _ := strings.Cut(f.Name, "/")
		if folders[folder] == nil {
			folders[folder] = files{}
		}
		folders[folder][name] = string(f.Data)
	}
	for folder, marked := range folders {
		t.Run(folder, func(t *testing.T) {
			t.Parallel()
			testRenames(t, marked, folder != "half")
		})
	}
}

func testRenames(t *testing.T, marked files, isSound bool) {
	saved := files{}
	for name, text := range marked {
		saved[name] = raised.ReplaceAllString(text, "")
	}
	e := start(t, saved)
	cursors := map[string][]protocol.DocumentParams{} // by marked name
	for name, text := range marked {
		for _, at := range markedName.FindAllStringSubmatchIndex(text, -1) {
			if key := text[at[0]:at[1]]; at[4] == at[5] {
				p := positionAt(saved[name], len(raised.ReplaceAllString(text[:at[0]], "")))
				cursors[key] = append(cursors[key], protocol.DocumentParams{TextDocument: protocol.TextDocument{URI: e.uri(name)}, Position: p})
			}
		}
	}

	all := map[string][]protocol.TextEdit{}
	for n, key := range slices.Sorted(maps.Keys(cursors)) {
		if testing.Short() && n%8 > 0 { // each has the language generated three times
			continue
		}
		fresh, places := fmt.Sprint("Fresh", n), cursors[key]
		var edit protocol.WorkspaceEdit
		cursor := places[n%len(places)]
		cursor.NewName = fresh
		err := e.Call("textDocument/rename", cursor, &edit)
		for name, text := range marked {
			edits := edit.Changes[e.uri(name)]
			if got, want := edited(saved[name], edits), renamed(text, key, fresh); got != want {
				t.Fatalf("renaming %s at %v (%v) makes %s\n%s\nwant\n%s", key, cursor.Position, err, name, got, want)
			}
			if ext := filepath.Ext(name); ext != ".go" && ext != ".mod" {
				all[e.uri(name)] = append(all[e.uri(name)], edits...)
			}
		}
		for _, other := range places {
			if got, want := e.places("definition", other), e.places("definition", cursor); other.TextDocument == cursor.TextDocument && got != want {
				t.Errorf("%s at %v is defined at %s, want %s", key, other.Position, got, want)
			}
		}
	}
	if isSound {
		e.apply(protocol.WorkspaceEdit{Changes: all})
		e.wantDiagnostics()
	}
}

// renamed returns a marked text as it must be after a renaming. A name of Go's ends with the grammar's, in some case.
func renamed(marked, key, fresh string) string {
	old := markedName.FindStringSubmatch(key)
	tail := regexp.MustCompile(`^((?:My)?(?:Token|Kind|As|Parse)|)(` + old[1] + `|` + camelCase(old[1]) + `)$`)
	return markedName.ReplaceAllStringFunc(marked, func(text string) string {
		m := markedName.FindStringSubmatch(text)
		if parts := tail.FindStringSubmatch(m[1]); text == key || m[2] != "" && m[3] == old[3] && parts != nil {
			return parts[1] + fresh
		}
		return m[1]
	})
}

func camelCase(name string) (camel string) {
	for word := range strings.SplitSeq(name, "_") {
		camel += strings.ToUpper(word[:1]) + word[1:]
	}
	return camel
}

func TestRenameIsRefused(t *testing.T) {
	e := start(t, files{
		"a/a.y": "%token A B\n%%\ntop: pair(A, 'x')[p] other error sep(B, A) { _ = $p + $other + $1 }\nother: A\npair(k, v): k v other\n",
		"a/a.l": "%x M\n%%\na A begin(INITIAL)\nb B\n",
		"b/b.y": "%token A\n%%\na: A\n/* A",
	})
	cases := []struct{ file, at, name, want string }{
		{"a/a.y", "‸top", "other", "other is taken"},
		{"a/a.y", "‸top", "A", "A is taken"},
		{"a/a.y", "%token ‸A", "B", "B is taken"},
		{"a/a.y", "(‸k", "v", "v is taken"},
		{"a/a.y", "(‸k", "other", "other is taken"},
		{"a/a.y", "[‸p]", "other", "other is taken"},
		{"a/a.y", "‸other: A", "sep", "sep is built in"},
		{"a/a.y", "%token ‸A", "skip", "skip has another meaning in a.l"},
		{"a/a.y", "%token ‸A", "func", "func is a keyword of Go"},
		{"a/a.y", "‸top", "error", "error is built in"},
		{"a/a.y", "‸top", "two words", "is not a name"},
		{"a/a.y", "‸error", "x", "error is built in"},
		{"a/a.y", "‸sep", "x", "sep is built in"},
		{"a/a.y", "‸'x'", "x", "stands for its own text"},
		{"a/a.y", "‸$1", "x", "$1 is not a name"},
		{"a/a.y", "%‸token", "x", "there is no name here"},
		{"a/a.l", "‸INITIAL", "x", "INITIAL is built in"},
		{"b/b.y", "a: ‸A", "x", "the error at b.y:4 may hide a use of A"},
	}
	for _, c := range cases {
		if _, err := e.rename(c.file, c.at, c.name); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("renaming %s to %s gives %v, want %q", c.at, c.name, err, c.want)
		}
	}
}

func TestRenameIsRefusedWhereGoCouldBreak(t *testing.T) {
	const (
		yacc = "%{\npackage p\n%}\n%union { n int }\n%token <n> Name\n%%\ntop: Name { ACTION }\n"
		tree = "%{\npackage p\n%}\n%token Name\n%%\ntop: Name -> Top\n"
	)
	for _, c := range []struct{ grammar, action, code, at, name, want string }{
		{yacc, "_ = other.T{Name: 1}", "", "> ‸Name", "Word", "cannot tell whether Name at g.y:7 comes from Name"},
		{yacc, "Word := 1; _ = Word + Name", "", "> ‸Name", "Word", "Word would mean something else at g.y:7"},
		{yacc, "_ = Name", "", "> ‸Name", "yylex", "yylex would mean something else at g.y:7"},
		{yacc, "Name := 1; _ = Name", "", "_ = ‸Name", "Word", "this Name is not the token"},
		{yacc, "", "func Word() {}", "> ‸Name", "Word", "Word is taken in the Go of package p"},
		{yacc, "", `import "fmt"`, "> ‸Name", "fmt", "fmt is taken"},
		{yacc, "", "var _ = min(1, 2)", "> ‸Name", "min", "min is taken"},
		{yacc, "", "", "> ‸Name", "len", "would hide Go's len"},
		{yacc, "", "", "> ‸Name", "_", "_ is taken"},
		{yacc, "", "func f() { return Name", "> ‸Name", "Word", "cannot tell whether Name at p.go:2"},
		{yacc, "_ = $2", "var _ = Name", "> ‸Name", "Word", "Name at p.go:2 comes from Name until this is mended"},
		{yacc, "", "func f(v *mySymType) { v.n = 1 }", "<‸n>", "m", "cannot tell whether n at p.go:2"},
		{yacc, "", "func (yySymType) m() {}", "<‸n>", "m", "m is taken"},
		{yacc, "", "type w struct{ yySymType; m int }; var _ = w{}.n", "<‸n>", "m", "m is taken"},
		{strings.Replace(yacc, "package p", "#include <stdio.h>", 1), "f(Name);", "", "> ‸Name", "Word", "it generates no Go from this grammar"},
		{strings.Replace(yacc, "%union { n int }", "", 1), "_ = Name", "", "> ‸Name", "Word", "cannot tell whether Name at g.y:7"},
		{tree, "", "var _ = myTokenName", "n ‸Name", "Word", "cannot tell whether myTokenName at p.go:2"},
		{tree, "", "var _ = other.Find().AsTop()", "‸Top", "All", "cannot tell whether AsTop at p.go:2"},
		{tree, "", "type top interface{ AsTop() }", "‸Top", "All", "an interface may need the method AsTop, at p.go:2"},
		{tree + "top: item[item] -> All\nitem: 'a' Name[word] -> A | 'b' Name[word] -> B\n", "", "func f(i Item) { i.Word() }", "‸word] -> A", "other", "is used at p.go:2"},
		{tree, "", "", "‸Top", "Token", "would declare Token twice"},
	} {
		grammar := strings.Replace(c.grammar, "ACTION", c.action, 1)
		e := start(t, files{"g.y": grammar, "p.go": "package p\n" + c.code + "\n"})
		if edit, err := e.rename("g.y", c.at, c.name); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("with %q, renaming %s to %s gives %v and %v, want %q", c.action+c.code, c.at, c.name, edit, err, c.want)
		}
	}
}

func TestImportedPackagesTellWhatTheirNamesMean(t *testing.T) {
	const code = "package p\nimport \"image\"\nvar _, _ = image.Point{X: X⁻¹}.X, map[image.YCbCrSubsampleRatio]int{X⁻¹: 1}\n"
	testRenames(t, files{"go.mod": "module m\n", "g.y": goyaccHead + "%token X¹\n%%\ntop: X¹\n", "p.go": code}, true)
}

func TestAnImportedNameStaysExported(t *testing.T) {
	e := start(t, files{
		"go.mod": "module m\n", "g.y": goyaccHead + "%token NUM\n%%\ntop: NUM\n",
		"cmd/main.go": "package main\nimport p \"m\"\nvar _ = p.NUM\n",
	})
	if _, err := e.rename("g.y", "n ‸NUM", "num"); err == nil || !strings.Contains(err.Error(), "main.go:3") {
		t.Errorf("got %v", err)
	}
	if got, want := e.places("references", e.at("g.y", "n ‸NUM")), "g.y:7 «NUM» cmd/main.go:3 «NUM»"; got != want {
		t.Errorf("the uses are %s, want %s", got, want)
	}
}

func TestEditsCarryTheirVersions(t *testing.T) {
	var can protocol.Capabilities
	can.Workspace.WorkspaceEdit.DocumentChanges, can.Workspace.WorkspaceEdit.ChangeAnnotationSupport = true, &struct{}{}
	can.TextDocument.CodeAction.CodeActionLiteralSupport = &struct{}{}
	e := startWith(t, can, files{"if.y": danglingElse, "if.l": "%%\nx X\n", "p.go": "package p\nvar _ = X\n"})
	e.replace("if.y", "stmt: X", "stmt:  X")
	describe := func(edit protocol.WorkspaceEdit) (text string) {
		for _, file := range edit.DocumentChanges {
			text += " " + e.nameOf(file.TextDocument.URI)
			if version := file.TextDocument.Version; version != nil {
				text += fmt.Sprint("@", *version)
			}
			if edit.ChangeAnnotations[file.Edits[0].AnnotationID].NeedsConfirmation {
				text += "?"
			}
		}
		return fmt.Sprint(len(edit.Changes), text)
	}
	edit, err := e.rename("if.y", ":  ‸X", "Y")
	if got, want := describe(edit), "0 if.l if.y@2 p.go?"; got != want {
		t.Errorf("the renaming changes %s (%v), want %s", got, err, want)
	}
	if got, want := describe(e.fixes("if.y")[0].Edit), "0 if.y@2"; got != want {
		t.Errorf("the fix changes %s, want %s", got, want)
	}
}
