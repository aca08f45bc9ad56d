package lsp_test

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/weft-lr/weft/internal/driver/lsp"
	"github.com/weft-lr/weft/internal/driver/lsp/protocol"
	"github.com/weft-lr/weft/internal/driver/testkit/lsptest"
	"github.com/weft-lr/weft/internal/driver/testkit/testenv"
)

type files = map[string]string

// An editor holds the files of a folder, and drives a server through the protocol.
// It counts positions in its own way, in arrays of UTF-16 units.
type editor struct {
	*lsptest.Client
	t        testing.TB
	dir      string
	texts    files
	versions map[string]int // of those that are open
}

// failOnWrite is the server's log, which only its own faults reach.
type failOnWrite struct{ testing.TB }

func (f failOnWrite) Write(text []byte) (int, error) {
	f.Errorf("%s", text)
	return len(text), nil
}

// start saves some files in a folder whose name needs escapes, and starts a server.
func start(t testing.TB, saved files) *editor {
	t.Helper()
	var can protocol.Capabilities
	can.TextDocument.Hover.ContentFormat = []string{protocol.Markdown}
	can.TextDocument.DocumentSymbol.HierarchicalDocumentSymbolSupport = true
	can.TextDocument.CodeAction.CodeActionLiteralSupport = &struct{}{}
	return startWith(t, can, saved)
}

// startWith is start for an editor with other abilities.
func startWith(t testing.TB, can protocol.Capabilities, saved files) *editor {
	t.Helper()
	const folder = "my grammars #1 100% é"
	e := &editor{t: t, texts: files{}, versions: map[string]int{}}
	inFolder := files{folder + "/README": ""}
	for name, text := range saved {
		inFolder[folder+"/"+name], e.texts[name] = text, text
	}
	e.dir = filepath.Join(testenv.WriteFiles(t, inFolder), folder)

	serverIn, toServer, err := os.Pipe()
	e.must(err)
	fromServer, serverOut := io.Pipe()
	ended := make(chan error)
	go func() { ended <- lsp.Serve(serverIn, serverOut, failOnWrite{t}, "test") }()
	e.Client, err = lsptest.Connect(fromServer, toServer, can)
	e.must(err)
	t.Cleanup(func() {
		e.must(e.Close())
		e.must(cmp.Or(<-ended, serverOut.Close(), serverIn.Close()))
	})
	return e
}

func (e *editor) must(err error) {
	e.t.Helper()
	if err != nil {
		e.t.Fatal(err)
	}
}

func (e *editor) uri(name string) string { return lsptest.URI(filepath.Join(e.dir, name)) }

func (e *editor) nameOf(uri string) string {
	for name := range e.texts {
		if e.uri(name) == uri {
			return name
		}
	}
	e.t.Fatalf("no file has the URI %s", uri)
	return ""
}

func (e *editor) open(names ...string) *editor {
	for _, name := range names {
		e.versions[name] = 1
		e.must(e.Open(e.uri(name), e.texts[name]))
	}
	return e
}

func lines(text string) (all []string) {
	for end := strings.IndexAny(text, "\r\n"); end >= 0; end = strings.IndexAny(text, "\r\n") {
		if strings.HasPrefix(text[end:], "\r\n") {
			end++
		}
		all, text = append(all, text[:end+1]), text[end+1:]
	}
	return append(all, text)
}

func positionAt(text string, offset int) protocol.Position {
	before := lines(text[:offset] + ".")
	return protocol.Position{Line: len(before) - 1, Character: len(utf16.Encode([]rune(before[len(before)-1]))) - 1}
}

func offsetAt(text string, p protocol.Position) int {
	all := lines(text + ".")
	return len(strings.Join(all[:p.Line], "") + string(utf16.Decode(utf16.Encode([]rune(all[p.Line]))[:p.Character])))
}

// at returns the parameters for a cursor, which is the ‸ in some text that the file has once.
func (e *editor) at(name, around string) protocol.DocumentParams {
	e.t.Helper()
	before, after, _ := strings.Cut(around, "‸")
	text := e.texts[name]
	if n := strings.Count(text, before+after); n != 1 {
		e.t.Fatalf("%s has %q %d times", name, before+after, n)
	}
	return protocol.DocumentParams{TextDocument: protocol.TextDocument{URI: e.uri(name)}, Position: positionAt(text, strings.Index(text, before+after)+len(before))}
}

// replace edits the one place that has some text.
func (e *editor) replace(name, old, text string) {
	e.t.Helper()
	e.edit(name, protocol.TextEdit{Range: protocol.Range{Start: e.at(name, "‸"+old).Position, End: e.at(name, old+"‸").Position}, NewText: text})
}

// edit makes edits that all refer to the present text. It opens the file if need be.
func (e *editor) edit(name string, edits ...protocol.TextEdit) {
	if e.versions[name] == 0 {
		e.open(name)
	}
	e.texts[name] = edited(e.texts[name], edits)
	var changes []protocol.ContentChange
	for _, edit := range slices.Backward(edits) {
		changes = append(changes, protocol.ContentChange{Range: &edit.Range, Text: edit.NewText})
	}
	e.versions[name]++
	e.must(e.Change(e.uri(name), e.versions[name], changes...))
}

// edited sorts some edits, and returns a text after them.
func edited(text string, edits []protocol.TextEdit) string {
	slices.SortStableFunc(edits, func(a, b protocol.TextEdit) int { return offsetAt(text, a.Range.Start) - offsetAt(text, b.Range.Start) })
	for _, edit := range slices.Backward(edits) {
		text = text[:offsetAt(text, edit.Range.Start)] + edit.NewText + text[offsetAt(text, edit.Range.End):]
	}
	return text
}

func (e *editor) apply(edit protocol.WorkspaceEdit) {
	for uri, edits := range edit.Changes {
		e.edit(e.nameOf(uri), edits...)
	}
}

func (e *editor) textIn(name string, r protocol.Range) string {
	text := e.texts[name]
	return text[offsetAt(text, r.Start):offsetAt(text, r.End)]
}

// fixes returns all the code actions of a file.
func (e *editor) fixes(name string) []protocol.CodeAction {
	e.t.Helper()
	actions, err := e.Fixes(e.uri(name), protocol.Range{End: protocol.Position{Line: math.MaxInt32}})
	e.must(err)
	return actions
}

// diagnostics waits for the last word on all files, and gives each diagnostic as "file: severity code «text»".
func (e *editor) diagnostics() (all []string) {
	e.t.Helper()
	for name := range e.texts {
		e.fixes(name)
	}
	for name := range e.texts {
		for _, d := range e.Shown(e.uri(name)) {
			all = append(all, fmt.Sprintf("%s: %s %s «%s»", name, []string{1: "error", "warning", "note"}[d.Severity], d.Code, e.textIn(name, d.Range)))
		}
	}
	slices.Sort(all)
	return all
}

func (e *editor) wantDiagnostics(want ...string) {
	e.t.Helper()
	if got := e.diagnostics(); !slices.Equal(got, want) {
		e.t.Errorf("the diagnostics are\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

// places asks for locations, and gives each as "file:line «text»".
func (e *editor) places(method string, params protocol.DocumentParams) string {
	e.t.Helper()
	var locations []protocol.Location
	e.must(e.Call("textDocument/"+method, params, &locations))
	var all []string
	for _, l := range locations {
		name := e.nameOf(l.URI)
		all = append(all, fmt.Sprintf("%s:%d «%s»", name, l.Range.Start.Line+1, e.textIn(name, l.Range)))
	}
	return strings.Join(all, " ")
}

func (e *editor) rename(name, around, newName string) (edit protocol.WorkspaceEdit, err error) {
	e.t.Helper()
	params := e.at(name, around)
	params.NewName = newName
	err = e.Call("textDocument/rename", params, &edit)
	return edit, err
}
