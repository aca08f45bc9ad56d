package pipeline

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/weft-lr/weft/codegen"
	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/internal/driver/load"
	"github.com/weft-lr/weft/internal/leaf/output"
	"github.com/weft-lr/weft/internal/leaf/source"
	"github.com/weft-lr/weft/parser"
	"github.com/weft-lr/weft/parser/ast"
)

// nameFirstSetFiles sorts the sets by name and returns their paths from the control file.
// Names that a file system could take for one, such as Expr and expr, are numbered.
func nameFirstSetFiles(sets []*ast.FirstSet) (files []string) {
	slices.SortFunc(sets, func(a, b *ast.FirstSet) int {
		return cmp.Or(strings.Compare(a.ThreadName.Text, b.ThreadName.Text), strings.Compare(b.Namespace.Text, a.Namespace.Text))
	})
	taken := map[string]bool{}
	for _, set := range sets {
		stem := strings.Map(func(r rune) rune {
			if unicode.IsLetter(r) || unicode.IsDigit(r) || r == '-' || r == '.' {
				return r
			}
			return '_'
		}, set.GrammarName.Text)
		stem = output.PortableName(stem)
		name := stem + ".fsc"
		for n := 2; taken[strings.ToLower(name)]; n++ {
			name = fmt.Sprintf("%s~%d.fsc", stem, n)
		}
		taken[strings.ToLower(name)] = true
		set.FileName.Text = name
		files = append(files, firstSetFolder+"/"+name)
	}
	return files
}

// emitControl emits the control file, or else checks the one written by hand.
// It returns the paths of the first-set files that are in use.
func (r *Result) emitControl(dir string, files []string) (listed []string) {
	var paths []string
	for _, file := range files {
		paths = append(paths, filepath.Join(dir, file))
	}
	old := r.existing(filepath.Join(dir, controlFile))
	if old == nil || codegen.IsUneditedControl(old.Text) {
		r.emit(filepath.Join(dir, controlFile), codegen.Control(alphabetFile, tablesFile, files))
		return paths
	}
	r.Inputs = append(r.Inputs, old.Name)
	settings, diags := parser.Control(old)
	if diags.HasErrors() {
		r.Diagnostics.Warnf(diags[0].Span, "bad-control-file", "weft compile leaves this control file alone, but weft link will refuse it: %s", diags[0].Message).
			Fixf("mend it, or delete it to get a new one")
		return paths
	}
	isListed := map[string]bool{}
	for _, name := range settings.Files {
		path := load.BesideControl(old.Name, name)
		listed = append(listed, path)
		isListed[fileKey(path)] = true
	}
	for _, path := range paths {
		if !isListed[fileKey(path)] {
			r.Diagnostics.Warnf(old.Span(0, 0), "unlisted-file", "this control file was written by hand, and does not list %s", path).
				Fixf("add that file, or delete the control file to get a new one")
		}
	}
	return append(listed, paths...)
}

// checkLeftovers reports the first-set files of an earlier run that nothing uses any more.
func (r *Result) checkLeftovers(folder string, inUse []string) {
	isUsed := map[string]bool{}
	for _, path := range inUse {
		isUsed[fileKey(path)] = true
	}
	entries, _ := os.ReadDir(folder) // no folder has no leftovers
	for _, entry := range entries {
		path := filepath.Join(folder, entry.Name())
		if filepath.Ext(path) != ".fsc" || isUsed[fileKey(path)] {
			continue
		}
		if old := r.existing(path); old != nil && codegen.IsGenerated(old.Text) {
			r.Diagnostics.Warnf(diag.Span{}, "leftover-file", "%s is left from a grammar that is no longer in the set", old.Name).Fixf("delete it")
		}
	}
}

// fileKey is the same for two spellings of a path. It ignores case, since on some
// file systems a file that is written again keeps the case that it had.
func fileKey(path string) string {
	return strings.ToLower(source.Absolute(path))
}
