package pipeline

import (
	"bytes"
	"fmt"
	"io/fs"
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

	rules *ruleLog // nil unless unused alternatives are to be reported
}

// Verdicts name files of which only the verdict is known. Each is a file, a folder, or a folder and
// a pattern for names, such as valid/*.toml. A folder includes those below it.
type Verdicts struct {
	Valid, Invalid  []string
	AllAlternatives bool // every alternative should be used by some valid input
}

// Test holds the inputs in a language's testdata/*.txtar against the trees and errors stored beside them, and other files
// to their verdicts. With update, the outputs are the archives in which any differ.
func Test(paths []string, options ParseOptions, update bool, verdicts Verdicts) *TestResult {
	parser := NewParser(paths, options)
	r := &TestResult{Result: parser.Result}
	if r.Diagnostics.HasErrors() {
		return r
	}
	if verdicts.AllAlternatives {
		r.rules = parser.newRuleLog()
	}
	for _, path := range Archives(homeOf(paths)) {
		r.testArchive(parser, path, update)
	}
	r.testVerdicts(parser, verdicts.Valid, true)
	r.testVerdicts(parser, verdicts.Invalid, false)
	if r.Cases == 0 && !r.Diagnostics.HasErrors() {
		r.Diagnostics.Errorf(diag.Span{}, "no-cases", "there is no input in %s", filepath.Join(homeOf(paths), "testdata", "*.txtar")).
			Fixf("put inputs in such a file, each after a line like -- name --, and run weft test --update")
	}
	if r.rules != nil && r.Cases > 0 {
		r.Diagnostics.Merge(r.rules.unused())
	}
	r.limitDiagnostics()
	return r
}

// Archives lists the files of cases of the language in a folder.
func Archives(home string) (paths []string) {
	entries, _ := os.ReadDir(filepath.Join(home, "testdata")) // a folder that cannot be listed has none
	for _, entry := range entries {
		if load.HasExtension(entry.Name(), ".txtar") && !strings.HasPrefix(entry.Name(), ".") {
			paths = append(paths, filepath.Join(home, "testdata", entry.Name()))
		}
	}
	return paths
}

func (r *TestResult) testVerdicts(parser *Parser, places []string, areValid bool) {
	for _, place := range places {
		for _, path := range r.filesAt(place) {
			file, _ := r.readStored(path)
			if file == nil {
				continue
			}
			r.Cases++
			parsed := parser.Parse(file)
			r.rules.add(parsed)
			switch faults := parsed.Errors; {
			case areValid && len(faults) > 0:
				r.Diagnostics.Errorf(faults[0].Span, "case-differs", "this file should be valid, but: %s", faults[0].Message)
			case !areValid && len(faults) == 0:
				r.Diagnostics.Errorf(file.Span(0, 0), "case-differs", "this file should be invalid, but it parses")
			}
		}
	}
}

// filesAt lists the files at one place of some [Verdicts], without hidden ones.
func (r *TestResult) filesAt(place string) (paths []string) {
	root, pattern := place, "*"
	if info, err := os.Stat(place); err != nil {
		root, pattern = filepath.Dir(place), filepath.Base(place)
	} else if !info.IsDir() {
		return []string{place}
	}
	err := fs.WalkDir(os.DirFS(root), ".", func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || path == ".":
			return err
		case entry.Name()[0] == '.' && entry.IsDir():
			return fs.SkipDir
		}
		matches, err := filepath.Match(pattern, entry.Name())
		if matches && !entry.IsDir() && entry.Name()[0] != '.' {
			paths = append(paths, filepath.Join(root, path))
		}
		return err
	})
	if err != nil {
		r.Diagnostics.Errorf(diag.Span{}, "unreadable-file", "cannot list %s: %v", place, err)
	} else if paths == nil {
		r.Diagnostics.Errorf(diag.Span{}, "no-cases", "there is no input in %s", place)
	}
	return paths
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
		r.rules.add(parsed)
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
