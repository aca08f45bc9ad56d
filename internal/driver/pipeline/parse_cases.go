package pipeline

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/txtar"

	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/internal/driver/load"
)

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
	if a.parts == nil && bytes.Contains(stored, []byte("-\x00-\x00")) {
		r.Diagnostics.Errorf(diag.Span{}, "bad-case", "%s is in UTF-16, and its inputs are parsed as they are stored", path).Fixf("save it as UTF-8")
		return
	}
	if !r.Diagnostics.Merge(a.checkNames()) {
		return
	}
	fresh, changedBefore := slices.Clone(a.head), r.Changed
	for i, input := range a.parts {
		if isExpectation(input.Name) || a.cutsNewline(i) {
			continue
		}
		text, kept := string(input.Data), input.stored
		if a.cutsNewline(i + 1) {
			text, kept = strings.TrimSuffix(text, "\n"), slices.Concat(kept, a.parts[i+1].stored)
		}
		parsed := parser.Parse(diag.NewFile(input.Name, text))
		var outline bytes.Buffer
		_ = parsed.WriteOutline(&outline) // a buffer takes all
		tree := txtar.File{Name: input.Name + treeEnding, Data: outline.Bytes()}
		faults := txtar.File{Name: input.Name + errorsEnding, Data: parsed.errorLines()}
		expected := &txtar.Archive{Files: []txtar.File{tree}}
		if faults.Data != nil {
			expected.Files = []txtar.File{faults, tree}
		}
		fresh = append(append(fresh, kept...), bytes.ReplaceAll(txtar.Format(expected), []byte("\n"), input.lineEnd)...)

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
		r.Outputs = append(r.Outputs, Output{Path: path, Data: fresh})
	}
}

func (p *Parsed) errorLines() (lines []byte) {
	for _, d := range p.Errors {
		line, column := p.File.Position(d.Span.Start)
		lines = fmt.Appendf(lines, "%d:%d: %s\n", line, column, strings.ReplaceAll(d.Message, "\n", `\n`))
	}
	return lines
}
