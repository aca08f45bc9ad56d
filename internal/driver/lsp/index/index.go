// Package index knows what each name in a family of files stands for. It works on syntax trees
// alone, so it serves files that are half typed, of which the later stages make nothing.
package index

import (
	"cmp"
	"slices"
	"sort"

	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/internal/driver/lsp/workspace"
	"github.com/weft-lr/weft/parser/ast"
)

// A Kind says what a symbol is. Its value is the word for that.
type Kind string

// The kinds of symbol.
const (
	Token       Kind = "token"
	Nonterminal Kind = "nonterminal"
	Thread      Kind = "thread"
	Parameter   Kind = "parameter"
	Node        Kind = "kind of node"
	Field       Kind = "named part"
	Member      Kind = "field of %union"
	Flag        Kind = "flag"
	Mode        Kind = "mode"
	Pattern     Kind = "definition"
	Group       Kind = "group"
	Terminal    Kind = "terminal"
	File        Kind = "file"
)

// A Symbol is one thing that has a name.
type Symbol struct {
	Name     string
	Kind     Kind
	Home     *diag.File // the file that it belongs to, or that defines a thread; nil for what the family shares
	Mentions []*Mention // by file, then by position

	Type  string      // between < and >
	Rules []*ast.Rule // the alternatives of a nonterminal, a thread's start or a kind of node
	Part  *ast.Part   // what a field names, where it is first written
}

// A Mention is a place where a symbol is written, under its name or its alias.
type Mention struct {
	Span   diag.Span
	Symbol *Symbol
	Role   Role
}

// A Role says what a mention does.
type Role uint8

// The roles, from the weakest.
const (
	Points    Role = iota // $2 leads to a symbol, but does not name it
	Resembles             // an identifier in code is spelled as a token is; only package gocode knows what it means
	Uses                  // any other mention
	Implies               // %left or %layout, which make a token that nothing else defines
	Defines
)

// An Index holds the symbols of a family.
type Index struct {
	Family  *workspace.Family
	Symbols []*Symbol // those that are mentioned, in the order of their first mentions

	mentions map[*diag.File][]*Mention // by position
	scopes   map[*diag.File][]Scope
	byKey    map[key]*Symbol
}

// A key tells symbols apart. Its scope is zero for one that the whole family shares.
type key struct {
	kind  Kind
	name  string
	scope diag.Span
}

// A Scope is a stretch of text with names of its own.
type Scope struct {
	Span   diag.Span
	IsCode bool      // Go or C, in which only $ and @ come before a name
	Rule   *ast.Rule // the alternative that it is, or whose action it is; nil for other code
}

// New indexes the files of a family.
func New(family *workspace.Family) *Index {
	x := &Index{Family: family, mentions: map[*diag.File][]*Mention{}, scopes: map[*diag.File][]Scope{}, byKey: map[key]*Symbol{}}
	x.addLanguage()
	x.addLinkSet()
	for _, f := range family.Files {
		mentions := x.mentions[f.File]
		slices.SortStableFunc(mentions, func(a, b *Mention) int { return cmp.Compare(a.Span.Start, b.Span.Start) })
		mentions = slices.CompactFunc(mentions, func(a, b *Mention) bool { return a.Span == b.Span })
		x.mentions[f.File] = mentions
		for _, m := range mentions {
			if m.Role < Uses {
				continue
			}
			if m.Symbol.Mentions == nil {
				x.Symbols = append(x.Symbols, m.Symbol)
			}
			m.Symbol.Mentions = append(m.Symbol.Mentions, m)
		}
	}
	return x
}

// symbol returns the symbol of a key, and makes it if it is new.
func (x *Index) symbol(kind Kind, name string, scope diag.Span) *Symbol {
	k := key{kind, name, scope}
	if x.byKey[k] == nil {
		x.byKey[k] = &Symbol{Name: name, Kind: kind, Home: scope.File}
	}
	return x.byKey[k]
}

// shared is symbol for one that the whole family shares.
func (x *Index) shared(kind Kind, name string) *Symbol { return x.symbol(kind, name, diag.Span{}) }

// mention records a symbol at a span, if that was written.
func (x *Index) mention(at diag.Span, symbol *Symbol, role Role) *Mention {
	m := &Mention{at, symbol, role}
	if at.IsValid() && symbol.Name != "" {
		x.mentions[at.File] = append(x.mentions[at.File], m)
	}
	return m
}

// In returns the mentions in a file, by position.
func (x *Index) In(file *diag.File) []*Mention { return x.mentions[file] }

// At returns the mention that a cursor is in, or else right behind. It returns nil if there is none.
func (x *Index) At(file *diag.File, offset int) *Mention {
	mentions := x.mentions[file]
	after := sort.Search(len(mentions), func(i int) bool { return mentions[i].Span.Start > offset })
	if after == 0 || mentions[after-1].Span.End < offset {
		return nil
	}
	return mentions[after-1]
}

// ScopeAt returns the innermost scope around a cursor, or the zero Scope.
func (x *Index) ScopeAt(file *diag.File, offset int) (inner Scope) {
	for _, s := range x.scopes[file] {
		if s.Span.Start <= offset && offset <= s.Span.End && s.Span.Start >= inner.Span.Start {
			inner = s
		}
	}
	return inner
}

// Definitions returns the places that make a symbol.
func (s *Symbol) Definitions() (places []diag.Span) {
	strongest := Implies
	for _, m := range s.Mentions {
		if m.Role > strongest {
			strongest, places = m.Role, nil
		}
		if m.Role == strongest {
			places = append(places, m.Span)
		}
	}
	return places
}

// inside returns the span of a name that starts at an offset in a wider one.
func inside(span diag.Span, start int, name string) diag.Span {
	return span.File.Span(span.Start+start, span.Start+start+len(name))
}
