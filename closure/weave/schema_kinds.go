package weave

import (
	"slices"

	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/internal/leaf/bitset"
	"github.com/weft-lr/weft/internal/leaf/digraph"
)

// A Supertype is a nonterminal such as expr, which fills some field and gives one node, of several kinds.
type Supertype struct {
	Name   string
	Kinds  []KindID
	Fields []Field // those that all its kinds have
}

// A kindFinder works out which kinds and supertypes each field can hold.
type kindFinder struct {
	*shaper
	number  map[*shapedSymbol]int32
	kindsOf bitset.Matrix            // of its content, by symbol
	nameOf  map[*shapedSymbol]string // of the nonterminals that the author named
}

func (s *shaper) findKinds() {
	f := kindFinder{shaper: s, number: map[*shapedSymbol]int32{}, nameOf: map[*shapedSymbol]string{}}
	for id, g := range s.set.Grammars {
		for sym, symbol := range g.Symbols {
			if shaped := s.symbols[id][sym]; symbol.Kind == lr.Nonterminal {
				f.number[shaped] = int32(len(f.number))
				if symbol.Helper == nil && len(shaped.rules) > 0 && shaped.rules[0].Alternative() != nil {
					f.nameOf[shaped] = symbol.Name
				}
			}
		}
	}
	f.kindsOf = bitset.NewMatrix(len(f.number), len(s.Kinds))
	takes, rulesOf := make(digraph.Graph, len(f.number)), make([][]*shapedRule, len(s.Kinds))
	for _, r := range s.rules {
		left := f.number[r.left]
		if r.Kind != NoKind {
			f.kindsOf.Row(int(left)).Add(int(r.Kind))
			rulesOf[r.Kind] = append(rulesOf[r.Kind], r)
		}
		for i, symbol := range r.right {
			if r.Shape.Parts[i].IsContent && symbol.rank == holdsNodes {
				takes[left] = append(takes[left], f.number[symbol])
			}
		}
	}
	takes.Close(f.kindsOf)

	for id := range s.Kinds {
		if kind := &s.Kinds[id]; slices.ContainsFunc(kind.Fields, func(field Field) bool { return field.Node.IsValid() }) {
			f.fillFields(kind, rulesOf[id])
		}
	}
	for i := range s.Supertypes {
		s.Supertypes[i].Fields = s.sharedFields(s.Supertypes[i].Kinds)
	}
}

// fillFields goes over the rules of a kind, and over those without a node that hand it their fields.
func (f *kindFinder) fillFields(kind *NodeKind, rules []*shapedRule) {
	type use struct {
		symbol *shapedSymbol
		field  FieldID
	}
	isSeen, isTaken := map[*shapedSymbol]bool{}, map[use]bool{}
	for rules = slices.Clone(rules); len(rules) > 0; rules = rules[1:] {
		for i, symbol := range rules[0].right {
			if symbol.rank != holdsNodes {
				continue
			}
			id := rules[0].Shape.Parts[i].Field
			if at := slices.IndexFunc(kind.Fields, func(field Field) bool { return field.ID == id }); at >= 0 && !isTaken[use{symbol, id}] {
				field := &kind.Fields[at]
				field.Kinds, isTaken[use{symbol, id}] = union(field.Kinds, f.kinds(symbol)), true
				f.addSupertypes(field, symbol, map[*shapedSymbol]bool{})
			}
			if !isSeen[symbol] && len(symbol.holds.fields()) > 0 {
				isSeen[symbol] = true
				rules = append(rules, slices.DeleteFunc(slices.Clone(symbol.rules), func(r *shapedRule) bool { return r.Kind != NoKind })...)
			}
		}
	}
}

func (f *kindFinder) kinds(symbol *shapedSymbol) (kinds []KindID) {
	for kind := range f.kindsOf.Row(int(f.number[symbol])).All() {
		kinds = append(kinds, KindID(kind))
	}
	return kinds
}

func union[Item ~int | ~int32](a, b []Item) []Item {
	both := slices.Concat(a, b)
	slices.Sort(both)
	return slices.Compact(both)
}

// addSupertypes looks through lists and groups for the nonterminals that give a field its nodes.
func (f *kindFinder) addSupertypes(field *Field, symbol *shapedSymbol, isSeen map[*shapedSymbol]bool) {
	content := symbol.holds[ownContent]
	if isSeen[symbol] || !content.Node.IsValid() || content.Kind != NoKind {
		return
	}
	isSeen[symbol] = true
	if name := f.nameOf[symbol]; name != "" && content.IsOne() && !content.Token.IsValid() {
		kinds := f.kinds(symbol)
		i := slices.IndexFunc(f.Supertypes, func(known Supertype) bool { return known.Name == name && slices.Equal(known.Kinds, kinds) })
		if i < 0 {
			i, f.Supertypes = len(f.Supertypes), append(f.Supertypes, Supertype{Name: name, Kinds: kinds})
		}
		field.Supertypes = union(field.Supertypes, []int{i})
		return
	}
	for _, r := range symbol.rules {
		for i, inner := range r.right {
			if r.Shape.Parts[i].IsContent {
				f.addSupertypes(field, inner, isSeen)
			}
		}
	}
}

// sharedFields returns those that some kinds all have, unless one has tokens there and another nodes.
func (s *shaper) sharedFields(kinds []KindID) (shared []Field) {
	for _, field := range s.Kinds[kinds[0]].Fields {
		isShared := true
		for _, kind := range kinds[1:] {
			i := slices.IndexFunc(s.Kinds[kind].Fields, func(other Field) bool { return other.ID == field.ID })
			if isShared = isShared && i >= 0; isShared {
				other := s.Kinds[kind].Fields[i]
				field = Field{field.ID, field.or(other.Content), union(field.Kinds, other.Kinds), union(field.Supertypes, other.Supertypes)}
			}
		}
		if isShared && field.Token.IsValid() != field.Node.IsValid() {
			shared = append(shared, field)
		}
	}
	return shared
}
