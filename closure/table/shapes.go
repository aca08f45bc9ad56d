package table

import (
	"cmp"
	"slices"

	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/closure/weave"
	"github.com/weft-lr/weft/rt"
)

// TreeTables describes the trees of a set that has a schema. Newline is left to whoever knows the token spec.
func TreeTables(set *weave.Set) *rt.TreeTables {
	tables := &rt.TreeTables{Fields: set.Schema.Fields}
	for _, kind := range set.Schema.Kinds {
		tables.Kinds = append(tables.Kinds, kind.Name)
	}
	for _, token := range set.Tokens {
		tables.Tokens = append(tables.Tokens, cmp.Or(token.Alias, token.Name))
	}
	tables.Tokens[weave.Invalid] = "invalid text"
	return tables
}

// Shape returns what a reduction by a rule asks of an [rt.Builder], or nil if that is nothing.
func Shape(set *weave.Set, g weave.GrammarID, rule lr.RuleID) []int32 {
	if rule == lr.NoRule || set.Grammars[g].IsAccept(rule) {
		return nil
	}
	grammar := set.Grammars[g]
	r := shapedRule{Rule: &grammar.Rules[rule], grammar: grammar, shape: set.Schema.Shapes[g][rule], yields: set.Schema.Yields[g]}
	for i, part := range r.shape.Parts {
		if part.Field != weave.NoField {
			r.name(i, int32(part.Field))
		}
	}
	left := r.yields[r.LHS]
	inner := slices.IndexFunc(r.RHS, func(s lr.Sym) bool { return r.yields[s].HoldsNodes })
	switch kind := int32(r.shape.Kind); {
	case r.shape.Kind != weave.NoKind && inner < 0:
		r.step(rt.OpAddLeaf, 0, kind)
	case r.shape.Kind != weave.NoKind:
		r.step(rt.OpAdd, inner, kind)
	case left.HoldsNodes && inner < 0:
		r.step(rt.OpNoInner, 0, 0)
	case inner > 0:
		r.step(rt.OpInner, inner, 0)
	}
	if r.shape.Kind == weave.NoKind && left.IsNamed && left.Most > 0 {
		r.gatherContent(left)
	}
	return r.program
}

type shapedRule struct {
	*lr.Rule
	grammar *weave.Grammar
	shape   weave.Shape
	yields  []weave.Yield
	program []int32
}

func (r *shapedRule) step(op int32, symbol int, value int32) {
	r.program = append(r.program, op, int32(symbol), value)
}

func (r *shapedRule) isToken(i int) bool {
	kind := r.grammar.Symbols[r.RHS[i]].Kind
	return (kind == lr.Token || kind == lr.Any) && r.RHS[i] > lr.Error
}

func (r *shapedRule) name(i int, field int32) {
	switch content := r.yields[r.RHS[i]]; {
	case r.isToken(i):
		r.step(rt.OpNameToken, i, field)
	case content.Most == 0:
	case content.Token.IsValid():
		r.step(rt.OpNameTokens, i, field)
	case content.IsOne():
		r.step(rt.OpNameNode, i, field)
	default:
		r.step(rt.OpNameNodes, i, field)
	}
}

func (r *shapedRule) gatherContent(left weave.Yield) {
	var parts []int
	for i, part := range r.shape.Parts {
		switch {
		case !part.IsContent || !r.isToken(i) && r.yields[r.RHS[i]].Most == 0:
		case parts != nil && left.SoleField != weave.NoField: // the items of a list then need no joins
			r.name(i, int32(left.SoleField))
		default:
			parts = append(parts, i)
		}
	}
	if slices.Equal(parts, []int{0}) && !r.isToken(0) { // it is in its place already
		return
	}
	for _, i := range parts {
		if r.isToken(i) {
			r.step(rt.OpJoinToken, i, 0)
		} else {
			r.step(rt.OpJoin, i, 0)
		}
	}
	r.step(rt.OpContent, 0, 0)
}
