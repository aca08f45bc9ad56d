package goparse

import (
	"maps"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/weft-lr/weft/closure/weave"
	"github.com/weft-lr/weft/codegen/internal/action"
	"github.com/weft-lr/weft/diag"
)

// ownBlocks returns the code whose package clause counts: that of the grammars beside the
// output, or if there are none, beside the entry. Others are borrowed from other packages.
func (p *setParser) ownBlocks(code []*action.Block) []*action.Block {
	folderOf := func(input *diag.File) string { return path.Dir(p.Folder.PathOf(input)) }
	home := "."
	isAtHome := func(g *weave.Grammar) bool { return folderOf(g.Source.File) == home }
	if entries := p.Entries(); len(entries) > 0 && !slices.ContainsFunc(p.Grammars, isAtHome) {
		home = folderOf(p.Grammars[p.Threads[entries[len(entries)-1]].Grammar].Source.File) // exported threads come before the others
	}
	return slices.DeleteFunc(slices.Clone(code), func(b *action.Block) bool {
		return b.Package.IsValid() && folderOf(b.Package.File) != home
	})
}

func (p *setParser) findUsersNames(code []*action.Block) {
	p.isUsers = map[string]bool{}
	maps.Copy(p.isUsers, p.Folder.Declared)
	for _, block := range code {
		for _, name := range block.Declared() {
			p.isUsers[name.Text()] = true
		}
	}
}

// keepShownImports lets the packages that godoc shows keep their names, unless the user may mean something else by one.
func (p *setParser) keepShownImports(code []*action.Block) (kept []string) {
	for _, name := range []string{"context", "errors", "iter"} {
		isOther := func(imported action.Import) bool {
			return imported.Name == name || imported.Path != strconv.Quote(name) && strings.Contains(imported.Path, name)
		}
		if !p.isUsers[name] && !slices.ContainsFunc(code, func(b *action.Block) bool { return slices.ContainsFunc(b.Imports, isOther) }) {
			kept = append(kept, name)
		}
	}
	p.runtime.KeepNames(kept)
	return kept
}

// mergeImports writes each import of the grammars once. Each is a declaration
// of its own, so that the compiler reports it at its line in the grammar.
func (p *setParser) mergeImports(code []*action.Block) {
	version := regexp.MustCompile(`^v\d+$`)
	byName, kept := map[string]action.Import{}, p.keepShownImports(code)
	for _, b := range code {
		for _, imported := range b.Imports {
			if imported.Preamble != "" { // cgo takes any number of these, and the C in each
				p.User.Linef("\n%s\n%s\nimport \"C\"", p.Directive(imported.Span.File, max(1, imported.Span.Line()-strings.Count(imported.Preamble, "\n")-2)), imported.Preamble)
				continue
			}
			unquoted, _ := strconv.Unquote(imported.Path) // the parser has checked it
			name := imported.Name
			if name == "" {
				name = path.Base(unquoted)
			}
			if name == "_" || name == "." || version.MatchString(name) {
				name += imported.Path
			}
			switch first, seen := byName[name]; {
			case slices.Contains(kept, name):
				p.runtime.Import(name)
			case !seen:
				byName[name] = imported
				p.User.Linef("\n%simport %s", p.Directive(imported.Span.File, imported.Span.Line()), strings.TrimSpace(imported.Name+" "+imported.Path))
			case first.Path != imported.Path:
				p.diags.Errorf(imported.Span, "import-clash", "two packages are imported as %s", name).
					Notef(first.Span, "the other is imported here").
					Fixf("give one of them another name: all the code goes into one file")
			}
		}
	}
}
