package index

import (
	"fmt"
	"go/token"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/internal/driver/load"
	"github.com/weft-lr/weft/internal/driver/lsp/gocode"
	"github.com/weft-lr/weft/internal/driver/lsp/workspace"
	"github.com/weft-lr/weft/parser/ast"
)

// CheckRename says why a mention cannot be renamed, or returns nil.
func (m *Mention) CheckRename() error {
	s := m.Symbol
	switch {
	case m.Role == Points:
		return fmt.Errorf("%s is not a name", m.Span.Text())
	case s.Kind == File:
		return fmt.Errorf("%s is a file", m.Span.Text())
	case ast.IsLiteral(m.Span.Text()):
		return fmt.Errorf("%s stands for its own text, and is not a name", m.Span.Text())
	case s.IsBuiltIn():
		return fmt.Errorf("%s is built in", s.Name)
	case s.Kind == Member && s.Definitions() == nil:
		return fmt.Errorf("no %%union in Go declares %s", s.Name)
	}
	return nil
}

// IsBuiltIn reports whether the symbol is one of weft's own.
func (s *Symbol) IsBuiltIn() bool {
	switch s.Kind {
	case Token:
		return s.Name == "error" || s.Name[0] == '%' || s.Name == "$end"
	case Nonterminal:
		return s.Rules == nil && (s.Name == "sep" || s.Name == "sep1")
	case Mode:
		return s.Name == "INITIAL"
	}
	return false
}

// Rename returns the edits that give the symbol of a mention another name. It refuses one that would change
// what any name means, which it finds out by indexing the edited files.
func (x *Index) Rename(loader load.Loader, at *Mention, name string) ([]diag.Edit, error) {
	if err := at.CheckRename(); err != nil {
		return nil, err
	}
	if !token.IsIdentifier(name) && !token.IsKeyword(name) {
		return nil, fmt.Errorf("%.40q is not a name: use letters, digits and _, with no digit first", name)
	}
	old := at.Symbol
	if token.IsKeyword(name) && (old.Kind == Token || old.Kind == Member || old.Kind == Parameter) {
		return nil, fmt.Errorf("%s is a keyword of Go, where a %s may stand", name, old.Kind)
	}
	if renamed := (Symbol{Name: name, Kind: old.Kind}); renamed.IsBuiltIn() || name == "error" {
		return nil, fmt.Errorf("%s is built in", name)
	}
	edits := old.respell(name)
	after := &workspace.Family{Options: x.Family.Options}
	for _, f := range x.Family.Files {
		if err := x.checkUnread(f, old.Name); err != nil {
			return nil, err
		}
		if text := f.Apply(edits); text != f.Text {
			f = workspace.Parse(diag.NewFile(f.Name, text), f.Kind)
		}
		after.Files = append(after.Files, f)
	}
	if err := x.checkAlike(New(after), name); err != nil {
		return nil, err
	}
	inCode, err := x.followIntoCode(loader, old, name)
	if err != nil {
		return nil, err
	}
	if at.Role == Resembles && name != old.Name && !slices.ContainsFunc(inCode, func(e diag.Edit) bool { return e.Span == at.Span }) {
		return nil, fmt.Errorf("this %s is not the token, but a name of Go's", old.Name)
	}
	return append(edits, inCode...), nil
}

func (s *Symbol) respell(name string) (edits []diag.Edit) {
	for _, m := range s.Mentions {
		if m.Span.Text() == s.Name { // and not its alias
			edits = append(edits, diag.Edit{Span: m.Span, Text: name})
		}
	}
	return edits
}

// UsesInCode returns the identifiers of Go that come from a symbol, or none if that is not sure.
func (x *Index) UsesInCode(loader load.Loader, s *Symbol) (places []diag.Span) {
	edits, _ := x.followIntoCode(loader, s, "NoOneCallsAnythingThis")
	for _, e := range edits {
		places = append(places, e.Span)
	}
	return places
}

// followIntoCode returns the edits of Go that go with a renaming, in each language that has the symbol.
func (x *Index) followIntoCode(loader load.Loader, s *Symbol, name string) (edits []diag.Edit, err error) {
	if kind := x.Family.Files[0].Kind; kind != workspace.Grammar && kind != workspace.TokenSpec || slices.Contains([]Kind{Parameter, Pattern, Group}, s.Kind) {
		return nil, nil
	}
	renaming := gocode.Renaming{Old: s.Name, New: name, Edits: s.respell(name), IsSpelledOut: s.Kind == Token || s.Kind == Member}
	languages := x.Family.Languages
	if languages == nil {
		languages = []*workspace.Family{x.Family}
	}
	type place struct {
		path   string
		offset int
	}
	written := map[place]string{} // a borrowed file is in several languages
	for _, family := range languages {
		if !slices.ContainsFunc(renaming.Edits, func(e diag.Edit) bool { return family.File(e.Span.File.Name) != nil }) {
			continue
		}
		language := gocode.Language{Family: &workspace.Family{Options: family.Options}, Loader: loader}
		for _, f := range family.Files {
			f = x.Family.File(f.Name)
			language.Files, language.Identifiers = append(language.Files, f), append(language.Identifiers, x.IdentifiersIn(f.File)...)
		}
		more, err := language.Follow(renaming)
		if err != nil {
			return nil, err
		}
		for _, e := range more {
			at := place{e.Span.File.Name, e.Span.Start}
			if written[at] == "" {
				written[at], edits = e.Text, append(edits, e)
			} else if written[at] != e.Text {
				return nil, fmt.Errorf("two languages need different names at %s", workspace.Place(e.Span))
			}
		}
	}
	return edits, nil
}

// checkUnread refuses a file with a syntax error if the name stands in a part of it that may not have been read.
func (x *Index) checkUnread(f *workspace.File, name string) error {
	i := slices.IndexFunc(f.Faults, func(d *diag.Diagnostic) bool { return d.Code == "syntax-error" || d.Code == "too-large" })
	if i < 0 {
		return nil
	}
	written := 0
	for word := range strings.FieldsFuncSeq(f.Text, func(r rune) bool { return !IsLetter(r) }) {
		if word == name {
			written++
		}
	}
	for _, m := range x.In(f.File) {
		if m.Span.Text() == name && m.Role != Resembles {
			written--
		}
	}
	if written > 0 {
		return fmt.Errorf("the error at %s may hide a use of %s; mend that first", workspace.Place(f.Faults[i].Span), name)
	}
	return nil
}

// IsLetter reports whether a character can be part of a name in every kind of file.
func IsLetter(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }

// checkAlike holds the index after a renaming against x. The same places must share a symbol.
func (x *Index) checkAlike(after *Index, name string) error {
	was, becomes := map[*Symbol]*Symbol{}, map[*Symbol]*Symbol{}
	for i, f := range x.Family.Files {
		isInCode := func(m *Mention) bool { return m.Role == Resembles }
		before := slices.DeleteFunc(slices.Clone(x.In(f.File)), isInCode)
		now := slices.DeleteFunc(after.In(after.Family.Files[i].File), isInCode)
		if len(before) != len(now) {
			return fmt.Errorf("%s has another meaning in %s", name, filepath.Base(f.Name))
		}
		for j, m := range before {
			s := now[j].Symbol
			if was[s] == nil && becomes[m.Symbol] == nil {
				was[s], becomes[m.Symbol] = m.Symbol, s
			}
			if was[s] != m.Symbol {
				return fmt.Errorf("%s is taken: the two would clash at %s", name, workspace.Place(m.Span))
			}
		}
	}
	return nil
}
