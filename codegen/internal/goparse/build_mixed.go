package goparse

import (
	"slices"

	"github.com/weft-lr/weft/closure/lower"
)

// A group or contest whose alternatives have different types has no one type. But it is written out in place,
// so in each plain rule it has the value of one alternative, which the Go compiler can assign to an interface.

// isMixed reports whether a term is written out, and lacks a type only because those of its alternatives differ.
// Unless mayBeEmpty, each of them must have a value.
func (p *setParser) isMixed(t *lower.Term, mayBeEmpty bool) bool {
	if t.IsSymbol() || p.typeOf(t) != "" || t.Kind == lower.Option && !mayBeEmpty {
		return false
	}
	values := 0
	for _, a := range t.Alternatives {
		if content := a.Content(); content >= 0 && a.Source.Action == nil && (p.typeOf(a.Terms[content]) != "" || p.isMixed(a.Terms[content], mayBeEmpty)) {
			values++
		}
	}
	return values == len(t.Alternatives) || mayBeEmpty && values > 0
}

// holdsMixed reports whether a term that has no type has values inside it all the same.
func (p *setParser) holdsMixed(t *lower.Term, seen map[*lower.Helper]bool) bool {
	if p.typeOf(t) != "" || t.Helper != nil && seen[t.Helper] {
		return false
	}
	seen[t.Helper] = true
	return slices.ContainsFunc(alternativesOf(t), func(a *lower.Alternative) bool {
		content := a.Content()
		return content >= 0 && a.Source.Action == nil && (p.typeOf(a.Terms[content]) != "" && p.hasOwnValue(a.Terms[content]) || p.holdsMixed(a.Terms[content], seen))
	})
}

// takesMixed reports whether an alternative has a declared type, no action, and a first part that is mixed.
func (b *ruleBinder) takesMixed(p place) bool {
	return p.Taken != nil && p.Taken.Source.Action == nil && p.Type.Text != "" && len(p.Pieces) > 0 && b.isMixed(p.Pieces[0].Term, true)
}

// mixedValue returns the value of a piece that is mixed, or that takes such a part. It reports false for any other.
func (b *ruleBinder) mixedValue(p place) (v value, ok bool) {
	if !b.takesMixed(p) {
		if p.Taken == nil || p.Taken.Source.Action != nil || p.Taken.Content() < 0 || !b.isMixed(p.Term, true) {
			return v, false
		}
		return b.valueOf(b.part(p, p.Taken.Content())), true
	}
	v, part := value{goType: b.typeOf(p.Term)}, b.valueOf(b.part(p, 0))
	if part.expr == "" || part.token != "" && v.goType != "any" && v.goType != "interface{}" {
		return v, true
	}
	// If it cannot be assigned, the compiler says so at the rule.
	v.expr = b.newName("yyVAL")
	at := p.Taken.Source.Span
	b.addBody(b.User.Sprintf("%svar %s %s = %s", b.Directive(at.File, at.Line()), v.expr, b.alias(v.goType), part.expr))
	b.line("_ = %s", v.expr)
	return v, true
}
