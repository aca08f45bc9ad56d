// Package gocode follows a name from a grammar into the Go that people wrote: the code in the grammar,
// and the Go files of its module.
//
// It knows nothing of how generated names are spelled. It generates the language before and after a renaming,
// and compares the declarations. go/types then says which identifiers mean those that differ. Where it does not know,
// the renaming is refused.
package gocode

import (
	"cmp"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/internal/driver/load"
	"github.com/weft-lr/weft/internal/driver/lsp/workspace"
	"github.com/weft-lr/weft/internal/driver/pipeline"
)

// A Language is some files that one package is generated from.
type Language struct {
	*workspace.Family
	Loader      load.Loader
	Identifiers []diag.Span // those in the code of its grammars
}

// A Renaming gives a symbol of a language another name.
type Renaming struct {
	Old, New string
	Edits    []diag.Edit // outside the code

	// IsSpelledOut says that the code may have the name as it is, as it has a token under any yacc.
	IsSpelledOut bool
}

// Follow returns the edits of code that must go with a renaming, or says why it cannot be made safely.
func (l Language) Follow(r Renaming) ([]diag.Edit, error) {
	before, err := l.generate(nil)
	if before == nil {
		return nil, l.checkBlind(r, err)
	}
	after, err := l.generate(r.Edits)
	if err != nil {
		return nil, fmt.Errorf("with that name, %w", err)
	}
	if len(before) == 2 && filepath.Dir(before[0].Path) != filepath.Dir(before[1].Path) {
		// The lexer has a package of its own, which holds no code of the grammar.
		edits, err := l.compare(r, before[:1], after[:1])
		l.Identifiers = nil
		more, otherErr := l.compare(r, before[1:], after[1:])
		return append(edits, more...), cmp.Or(err, otherErr)
	}
	return l.compare(r, before, after)
}

// compare follows the names in which two versions of one package's generated files differ.
func (l Language) compare(r Renaming, before, after []pipeline.Output) ([]diag.Edit, error) {
	f := &follower{Language: l, Renaming: r, fset: token.NewFileSet(), becomes: map[string]string{}, parents: map[*ast.Ident]ast.Node{}}
	trees := f.parse(before)
	declarations := r.declarationsIn(trees)
	renamed, ok := r.newNames(declarations, r.declarationsIn(f.parse(after)))
	if !ok {
		return nil, errors.New("the generated code would change in more than its names")
	}
	for i, d := range declarations {
		if d.Name != renamed[i] {
			f.becomes[d.Name] = renamed[i]
		}
	}
	if len(f.becomes) == 0 {
		return nil, nil
	}
	trees, err := f.traceGrammars(trees)
	if err != nil {
		return nil, err
	}
	m := f.readModule(before, trees)
	f.check(m, nil)
	edits, err := f.follow(r.declarationsIn(trees), renamed)
	if errors.Is(err, errUnsure) { // most renamings need no imported package, and compiling those can take long
		f.check(m, compileImports(f.fset, m.home, m.importPath, slices.Concat(m.own, slices.Concat(m.importers...))))
		return f.follow(r.declarationsIn(trees), renamed)
	}
	return edits, err
}

// generate returns the Go files that the language gives after some edits.
func (l Language) generate(edits []diag.Edit) ([]pipeline.Output, error) {
	loader := l.Loader
	loader.Overlay = map[string]string{}
	maps.Copy(loader.Overlay, l.Loader.Overlay)
	for _, f := range l.Files {
		loader.Overlay[f.Name] = f.Apply(edits)
	}
	outputs, fault := l.Review(loader).Code()
	switch {
	case fault == nil:
		return outputs, nil
	case fault.Span.IsValid():
		return nil, fmt.Errorf("%s: %s", workspace.Place(fault.Span), fault.Message)
	}
	return nil, errors.New(fault.Message)
}

// checkBlind is for a language that gives no Go: it has a fault, or else is for another generator.
// Its names can change only where no code seems to have them.
func (l Language) checkBlind(r Renaming, fault error) error {
	seemsUsed := func(name diag.Span) bool { return r.IsSpelledOut && name.Text() == r.Old }
	identifiers := l.Identifiers
	if fault != nil {
		if r.IsSpelledOut || !l.IsForGoyacc() {
			seemsUsed = func(name diag.Span) bool { return strings.HasSuffix(fold(name.Text()), fold(r.Old)) }
		}
		for _, file := range l.writtenIn(filepath.Dir(l.Files[0].Name)) {
			identifiers = slices.Concat(identifiers, slices.Collect(Identifiers(file.Span(0, len(file.Text)))))
		}
	}
	switch i := slices.IndexFunc(identifiers, seemsUsed); {
	case i < 0:
		return nil
	case fault != nil:
		return fmt.Errorf("%w until this is mended: %w", unsure(identifiers[i], r.Old), fault)
	default:
		return fmt.Errorf("%w, since it generates no Go from this grammar", unsure(identifiers[i], r.Old))
	}
}

var errUnsure = errors.New("weft cannot tell")

func unsure(name diag.Span, old string) error {
	return fmt.Errorf("%w whether %s at %s comes from %s", errUnsure, name.Text(), workspace.Place(name), old)
}

// parse returns the trees of generated files, which are valid Go.
func (f *follower) parse(outputs []pipeline.Output) (trees []*ast.File) {
	for _, out := range outputs {
		tree, _ := parser.ParseFile(f.fset, out.Path, out.Data, parser.ParseComments|parser.SkipObjectResolution)
		trees = append(trees, tree)
		tree.Name.Name = trees[0].Name.Name // that of a lexer may be a guess
	}
	return trees
}
