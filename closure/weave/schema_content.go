package weave

import (
	"cmp"
	"maps"
	"slices"

	"github.com/weft-lr/weft/closure/lower"
	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/parser/ast"
)

// A rank says how much a symbol can hold. The content of a rule is its symbols of the highest rank.
type rank uint8

const (
	holdsNothing rank = iota
	isQuoted
	holdsQuoted // a nonterminal such as op: '+' | '-'
	holdsUnquoted
	holdsNodes
)

func tokenSymbol(part lower.Part) *shapedSymbol {
	token := &shapedSymbol{rank: holdsUnquoted, holds: holdings{ownContent: {Least: 1, Most: 1, Token: part.Span}}}
	if ast.IsLiteral(part.Text) {
		token.rank = isQuoted
	}
	return token
}

func raiseRank(r *shapedRule) (changed bool) {
	before := r.left.rank
	for i, symbol := range r.right {
		if symbol.rank == holdsNodes || symbol.rank > holdsNothing && !r.Rule.Parts()[i].Separator {
			r.left.rank = max(r.left.rank, symbol.rank, holdsQuoted)
		}
	}
	if r.Kind != NoKind {
		r.left.rank = holdsNodes
	}
	return r.left.rank != before
}

// findContent marks the symbols of a rule without a node that a name on its left side would reach.
func (r *shapedRule) findContent() {
	if r.Kind != NoKind {
		return
	}
	var rivals []int
	for i, symbol := range r.right {
		switch {
		case r.Rule.Parts()[i].Separator:
		case i == 0 && r.isList, symbol == r.left && symbol.rank == holdsQuoted:
			r.Shape.Parts[i].IsContent = true // the list so far, which must not put the next item in the shade
		default:
			rivals = append(rivals, i)
		}
	}
	for _, i := range r.highest(rivals) {
		r.Shape.Parts[i].IsContent = true
	}
}

// highest returns those of some symbols of the rule that have the highest rank.
func (r *shapedRule) highest(parts []int) []int {
	best := isQuoted
	for _, i := range parts {
		best = max(best, r.right[i].rank)
	}
	return slices.DeleteFunc(parts, func(i int) bool { return r.right[i].rank != best })
}

// findFields gives the named symbols of a rule their fields. A name on a group goes to the group's content.
func (s *shaper) findFields(r *shapedRule, fields map[string]FieldID) {
	under := map[diag.Span][]int{}
	for i, part := range r.Rule.Parts() {
		if name := part.Field; name.Text != "" {
			if fields[name.Text] == NoField {
				fields[name.Text], s.Fields = FieldID(len(s.Fields)), append(s.Fields, name.Text)
			}
			under[name.Span], r.Shape.Parts[i].IsContent = append(under[name.Span], i), false
		}
	}
	for _, parts := range under {
		for _, i := range r.highest(parts) {
			r.Shape.Parts[i].Field = fields[r.Rule.Parts()[i].Field.Text]
		}
	}
}

// holdings are what a symbol hands outward, by field. Two keys are no fields.
type holdings map[FieldID]Content

const (
	ownContent FieldID = -1 - iota
	allNodes
)

// then returns the content of c followed by d.
func (c Content) then(d Content) Content {
	both := c.or(d)
	both.Least, both.Most = min(c.Least+d.Least, Many), min(c.Most+d.Most, Many)
	return both
}

// or returns the content that is either c or d.
func (c Content) or(d Content) Content {
	kind := c.Kind
	if !c.Node.IsValid() {
		kind = d.Kind
	} else if d.Node.IsValid() && d.Kind != c.Kind {
		kind = NoKind
	}
	return Content{
		Least: min(c.Least, d.Least), Most: max(c.Most, d.Most), Kind: kind,
		Token: cmp.Or(c.Token, d.Token), Node: cmp.Or(c.Node, d.Node), Named: cmp.Or(c.Named, d.Named),
	}
}

// or returns what either of two rules holds. Nil stands for no rule.
func (h holdings) or(other holdings) holdings {
	if h == nil {
		return other
	}
	either := maps.Clone(h)
	if other != nil {
		maps.Copy(either, other)
		for field := range either {
			either[field] = h[field].or(other[field])
		}
	}
	return either
}

// covers reports whether h.or(other) is h, without making it. Most rules add nothing.
func (h holdings) covers(other holdings) bool {
	for field, content := range h {
		if content.or(other[field]) != content {
			return false
		}
	}
	for field := range other {
		if _, known := h[field]; !known {
			return false
		}
	}
	return true
}

// holdings returns what the right side of a rule holds, or nil if no way to match it is known.
func (r *shapedRule) holdings() holdings {
	all := holdings{}
	for i, symbol := range r.right {
		if symbol.holds == nil {
			return nil
		}
		for field, content := range symbol.holds {
			if field != ownContent {
				all[field] = all[field].then(content)
			}
		}
		switch content, part := symbol.holds[ownContent], r.Shape.Parts[i]; {
		case part.IsContent:
			all[ownContent] = all[ownContent].then(content)
		case part.Field != NoField && content.Most > 0:
			content.Named = r.Rule.Parts()[i].Field.Span
			all[part.Field] = all[part.Field].then(content)
		}
	}
	return all
}

func (s *shaper) widenHoldings(r *shapedRule) (changed bool) {
	if slices.ContainsFunc(r.right, func(symbol *shapedSymbol) bool { return symbol.holds == nil }) {
		return false
	}
	var holds holdings
	if r.Kind == NoKind {
		holds = r.holdings()
	} else { // a node hides what is in it
		node := Content{Least: 1, Most: 1, Kind: r.Kind, Node: cmp.Or(r.Node.Span, r.Span)}
		holds = holdings{ownContent: node, allNodes: node}
	}
	if before := r.left.holds; before != nil && before.covers(holds) {
		return false
	}
	r.left.holds = r.left.holds.or(holds)
	s.checkFieldCount(r, r.left.holds)
	return true
}

// typeFields works out the fields of each kind from all the rules that make it.
func (s *shaper) typeFields() {
	byKind := make([]holdings, len(s.Kinds))
	for _, r := range s.rules {
		if r.Kind != NoKind && !s.hasTooManyFields {
			byKind[r.Kind] = byKind[r.Kind].or(r.holdings())
			s.checkFieldCount(r, byKind[r.Kind])
		}
	}
	for id, holds := range byKind {
		kind := &s.Kinds[id]
		for _, field := range holds.fields() {
			kind.Fields = append(kind.Fields, Field{ID: field, Content: holds[field]})
			s.checkField(kind, field, holds[field])
		}
	}
}

func (h holdings) fields() []FieldID {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(h)), func(field FieldID) bool { return field < 0 })
}

func (s *shaper) findYields() {
	var named []*shapedSymbol
	mark := func(r *shapedRule, isWanted func(PartShape) bool) {
		for i, symbol := range r.right {
			if isWanted(r.Shape.Parts[i]) && !symbol.isNamed {
				symbol.isNamed, named = true, append(named, symbol)
			}
		}
	}
	for _, r := range s.rules {
		mark(r, func(part PartShape) bool { return part.Field != NoField })
	}
	for ; len(named) > 0; named = named[1:] {
		for _, r := range named[0].rules {
			mark(r, func(part PartShape) bool { return part.IsContent })
		}
	}
	s.findSoleFields()
	for _, symbols := range s.symbols {
		yields := make([]Yield, len(symbols))
		for i, symbol := range symbols {
			if symbol != nil {
				yields[i] = Yield{symbol.holds[ownContent], symbol.rank == holdsNodes, symbol.isNamed, max(symbol.soleField, NoField)}
			}
		}
		s.Yields = append(s.Yields, yields)
	}
}

// findSoleFields notes each symbol whose content goes into the same field wherever it is used.
func (s *shaper) findSoleFields() {
	const several FieldID = -1
	var pending []*shapedSymbol
	reach := func(symbol *shapedSymbol, field FieldID) {
		if symbol.soleField != field && symbol.soleField != several {
			if symbol.soleField != NoField {
				field = several
			}
			symbol.soleField, pending = field, append(pending, symbol)
		}
	}
	for _, id := range s.set.Entries() {
		reach(s.startOf(id), several)
	}
	for _, r := range s.rules {
		for i, symbol := range r.right {
			if part := r.Shape.Parts[i]; part.Field != NoField {
				reach(symbol, part.Field)
			} else if !part.IsContent {
				reach(symbol, several)
			}
		}
	}
	for ; len(pending) > 0; pending = pending[1:] {
		for _, r := range pending[0].rules {
			for i, symbol := range r.right {
				if r.Shape.Parts[i].IsContent {
					reach(symbol, pending[0].soleField)
				}
			}
		}
	}
}
