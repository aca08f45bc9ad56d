package pipeline

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/tools/txtar"

	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/internal/driver/load"
	"github.com/weft-lr/weft/lexer"
)

// In an archive of cases, the files with these endings hold what is expected of the input with the rest of the name.
const treeEnding, errorsEnding = ".tree", ".errors"

// A TestResult counts the cases that [Test] ran.
type TestResult struct {
	Result
	Cases, Changed int
}

// Test holds the inputs in a language's testdata/*.txtar against the trees and errors stored beside them.
// With update, the outputs are the archives in which any differ.
func Test(paths []string, options ParseOptions, update bool) *TestResult {
	parser := NewParser(paths, options)
	r := &TestResult{Result: parser.Result}
	if r.Diagnostics.HasErrors() {
		return r
	}
	folder := filepath.Join(homeOf(paths), "testdata")
	entries, _ := os.ReadDir(folder) // a folder that cannot be listed has no cases, which is an error below
	for _, entry := range entries {
		if load.HasExtension(entry.Name(), ".txtar") && !strings.HasPrefix(entry.Name(), ".") {
			r.testArchive(parser, filepath.Join(folder, entry.Name()), update)
		}
	}
	if r.Cases == 0 && !r.Diagnostics.HasErrors() {
		r.Diagnostics.Errorf(diag.Span{}, "no-cases", "there is no input in %s", filepath.Join(folder, "*.txtar")).
			Fixf("put inputs in such a file, each after a line like -- name --, and run weft test --update")
	}
	r.limitDiagnostics()
	return r
}

func (r *TestResult) testArchive(parser *Parser, path string, update bool) {
	var reading Result // the archive is no input that has to be kept from being written
	_, stored := reading.readStored(path)
	if !r.Diagnostics.Merge(reading.Diagnostics) {
		return
	}
	a := readArchive(path, stored)
	if a.Files == nil && bytes.Contains(stored, []byte("-\x00-\x00")) {
		r.Diagnostics.Errorf(diag.Span{}, "bad-case", "%s is in UTF-16, and its inputs are parsed as they are stored", path).Fixf("save it as UTF-8")
		return
	}
	if !r.Diagnostics.Merge(a.checkNames()) {
		return
	}
	fresh, changedBefore := &txtar.Archive{Comment: a.Comment}, r.Changed
	for _, input := range a.Files {
		if isExpectation(input.Name) {
			continue
		}
		parsed := parser.Parse(diag.NewFile(input.Name, string(input.Data)))
		var outline bytes.Buffer
		_ = parsed.WriteOutline(&outline) // a buffer takes all
		tree := txtar.File{Name: input.Name + treeEnding, Data: outline.Bytes()}
		faults := txtar.File{Name: input.Name + errorsEnding, Data: parsed.errorLines()}
		fresh.Files = append(fresh.Files, input)
		if faults.Data != nil {
			fresh.Files = append(fresh.Files, faults)
		}
		fresh.Files = append(fresh.Files, tree)

		r.Cases++
		diags := a.compare(input.Name, faults)
		if diags == nil {
			diags = a.compare(input.Name, tree)
		}
		if diags != nil {
			r.Changed++
		}
		if !update {
			r.Diagnostics.Merge(diags)
		}
	}
	if update && r.Changed > changedBefore {
		r.Outputs = append(r.Outputs, Output{Path: path, Data: a.asStored(txtar.Format(fresh))})
	}
}

func isExpectation(name string) bool {
	return strings.HasSuffix(name, treeEnding) || strings.HasSuffix(name, errorsEnding)
}

func (p *Parsed) errorLines() (lines []byte) {
	for _, d := range p.Errors {
		line, column := p.File.Position(d.Span.Start)
		lines = fmt.Appendf(lines, "%d:%d: %s\n", line, column, strings.ReplaceAll(d.Message, "\n", `\n`))
	}
	return lines
}

// An archive is a txtar file with the places of its parts.
type archive struct {
	*txtar.Archive
	file    *diag.File
	markers []diag.Span    // by file
	index   map[string]int // of the first file with each name
	hasMark bool
	lineEnd []byte // as it is stored
}

// readArchive undoes what an editor or git may have done to the whole file. A carriage return in one input stays.
func readArchive(path string, stored []byte) *archive {
	a := &archive{index: map[string]int{}, lineEnd: []byte("\n")}
	stored, a.hasMark = bytes.CutPrefix(stored, []byte(lexer.ByteOrderMark))
	if marker := regexp.MustCompile(`-- [^\r\n]* --(\r\n?)`).FindSubmatch(stored); marker != nil {
		a.lineEnd = marker[1]
		stored = bytes.ReplaceAll(stored, a.lineEnd, []byte("\n"))
	}
	a.Archive, a.file = txtar.Parse(stored), diag.NewFile(path, string(stored))
	offset := len(a.Comment)
	for i, f := range a.Files {
		marker, _, _ := strings.Cut(a.file.Text[offset:], "\n")
		a.markers = append(a.markers, a.file.Span(offset, offset+len(marker)))
		offset += len(marker) + 1 + len(f.Data)
		if _, seen := a.index[f.Name]; !seen {
			a.index[f.Name] = i
		}
	}
	return a
}

func (a *archive) asStored(text []byte) []byte {
	text = bytes.ReplaceAll(text, []byte("\n"), a.lineEnd)
	if a.hasMark {
		text = slices.Concat([]byte(lexer.ByteOrderMark), text)
	}
	return text
}

// checkNames refuses what an update would lose.
func (a *archive) checkNames() (diags diag.List) {
	diags = a.checkMarkers(0, a.Comment)
	for i, f := range a.Files {
		if isExpectation(f.Name) {
			diags.Merge(a.checkMarkers(a.markers[i].End+1, f.Data))
		}
		input := strings.TrimSuffix(f.Name, filepath.Ext(f.Name))
		_, hasInput := a.index[input]
		if first := a.index[f.Name]; first != i {
			diags.Errorf(a.markers[i], "bad-case", "there are two files called %s", f.Name).Notef(a.markers[first], "the first is here")
		} else if isExpectation(f.Name) && (!hasInput || isExpectation(input)) {
			diags.Errorf(a.markers[i], "bad-case", "%s says what is expected of %s, but there is no such input", f.Name, input).
				Fixf("remove it, or rename it")
		}
	}
	return diags
}

// checkMarkers reports a line that would start a file but for some blanks, in a part that is no input.
func (a *archive) checkMarkers(offset int, part []byte) (diags diag.List) {
	for line := range strings.Lines(string(part)) {
		if marker := strings.TrimSpace(line); strings.HasPrefix(marker, "-- ") && strings.HasSuffix(marker, " --") {
			start := offset + strings.Index(line, marker)
			diags.Errorf(a.file.Span(start, start+len(marker)), "bad-case", "this line starts no file, because there are blanks around it").Fixf("remove them")
		}
		offset += len(line)
	}
	return diags
}

// compare reports the first line in which a stored file differs from what the language gives now. An absent file is an empty one.
func (a *archive) compare(input string, now txtar.File) (diags diag.List) {
	const fix = "if the change is meant, run weft test --update"
	i, isStored := a.index[now.Name]
	if !isStored {
		if first, _, _ := strings.Cut(string(now.Data), "\n"); first != "" {
			diags.Errorf(a.markers[a.index[input]], "case-differs", "there is no %s, which would start: %s", now.Name, first).Fixf(fix)
		}
		return diags
	}
	// Blank lines may set one case apart from the next.
	lines := func(data []byte) []string {
		return append(strings.Split(strings.TrimRight(string(data), " \t\n"), "\n"), "")
	}
	stored, actual, offset := lines(a.Files[i].Data), lines(now.Data), a.markers[i].End+1
	for n := range min(len(stored), len(actual)) {
		if strings.TrimRight(stored[n], " \t") != actual[n] {
			offset = min(offset, len(a.file.Text))
			d := diags.Errorf(a.file.Span(offset, offset+len(stored[n])), "case-differs", "%s has changed", now.Name).Fixf(fix)
			if actual[n] == "" {
				d.Notef(diag.Span{}, "it now ends before this line")
			} else {
				d.Notef(diag.Span{}, "this line is now %q", actual[n])
			}
			break
		}
		offset += len(stored[n]) + 1
	}
	return diags
}
