package goparse

import (
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/weft-lr/weft/closure/lower"
	"github.com/weft-lr/weft/codegen/internal/action"
	"github.com/weft-lr/weft/codegen/internal/backend"
)

// A place is a piece of a rule, with the index of its first symbol.
type place struct {
	*lower.Piece
	from int
}

// inside yields the pieces that a piece is made of.
func (p place) inside() iter.Seq2[int, place] {
	return func(yield func(int, place) bool) {
		from := p.from
		for i := range p.Pieces {
			if !yield(i, place{&p.Pieces[i], from}) {
				return
			}
			from += p.Pieces[i].Length
		}
	}
}

// find returns the piece in p for one of some terms. If all are absent, it is an empty one for the first.
func (p place) find(terms []*lower.Term) (found place, ok bool) {
	for _, inner := range p.inside() {
		if slices.Contains(terms, inner.Term) {
			return inner, true
		}
		if found, ok := inner.find(terms); ok {
			return found, true
		}
	}
	return place{&lower.Piece{Term: terms[0]}, p.from}, false
}

// A layout is what all the actions of one plain rule need to know of it.
type layout struct {
	parts     []place     // as they are written
	midRuleAt map[int]int // the index in parts, by the index of the symbol

	// A mid-rule action works on values that stay in the stack, which moves and is reused. So the
	// first that may keep a pointer to one moves it to the heap, and later actions find it there.
	boxedBy map[int][]place // by the index of that action in parts
	boxedAt map[int]int     // the index of that action, by the index of the symbol
}

func (b *ruleBinder) layoutOf(whole *lower.Piece) *layout {
	if len(whole.Pieces) == 0 {
		return &layout{}
	}
	if known := b.layouts[&whole.Pieces[0]]; known != nil {
		return known
	}
	l := &layout{}
	b.layout = l
	for i, part := range (place{whole, 0}).inside() {
		l.parts = append(l.parts, part)
		if part.Kind != lower.Action {
			continue
		}
		if l.midRuleAt == nil {
			l.midRuleAt, l.boxedBy, l.boxedAt = map[int]int{}, map[int][]place{}, map[int]int{}
			b.layouts[&whole.Pieces[0]] = l
		}
		l.midRuleAt[part.from] = i
		b.findBoxes(place{whole, 0}, i)
	}
	return l
}

func (b *ruleBinder) findBoxes(whole place, midRule int) {
	code := b.code(whole, midRule)
	if code == nil {
		return
	}
	for i := range code.Uses {
		use := &code.Uses[i]
		if own := b.parts[midRule]; use.IsResult && !use.Location && mayLend(use, b.typeOf(own.Term)) {
			b.boxedAt[own.from] = midRule
		}
		if use.IsResult || use.Location {
			continue
		}
		at := b.source(b.target(whole, use))
		_, isBoxed := b.boxedAt[at.from]
		if at.IsSymbol() && at.Length > 0 && at.Kind != lower.Token && !isBoxed && mayLend(use, b.typeOf(at.Term)) {
			b.boxedAt[at.from], b.boxedBy[midRule] = midRule, append(b.boxedBy[midRule], at)
		}
	}
}

// mayLend reports whether a use of a value can leave a pointer to it, or to a part of it.
func mayLend(use *action.Use, goType string) bool {
	isIndirect := goType == "string" || strings.HasPrefix(goType, "*") || strings.HasPrefix(goType, "[]") || strings.HasPrefix(goType, "map[")
	goesBeyondElements := slices.ContainsFunc(use.Path, func(step string) bool { return step != action.Element })
	return use.StartsWith(action.Address) || use.InClosure || !isIndirect && goesBeyondElements
}

func (b *ruleBinder) boxField(t *lower.Term) string { return b.field(b.unify("*"+b.typeOf(t), t.Span)) }

// part returns one of the pieces of p.
func (b *ruleBinder) part(p place, index int) (part place) {
	if p.Piece == b.rule.Written() {
		return b.parts[index] // a rule can be long
	}
	for i, inner := range p.inside() {
		if i == index {
			part = inner
		}
	}
	return part
}

// target returns the piece that a reference in the action of p means.
func (b *ruleBinder) target(p place, use *action.Use) place {
	part := b.part(p, use.Part-1)
	if use.Inside != nil {
		part, _ = part.find(use.Inside)
	}
	return part
}

// source returns the piece that gives p its value: a symbol, one with an action, or one that gives zero.
func (b *ruleBinder) source(p place) place {
	for p.Taken != nil && p.Taken.Source.Action == nil && b.startsAs(p) >= 0 {
		p = b.part(p, b.startsAs(p))
	}
	return p
}

// startsAs returns the index of the part whose value an alternative has unless its action gives another, or -1.
// Where a type is declared that is yacc's $$ = $1, and otherwise it is the part from which the type is worked out.
func (b *ruleBinder) startsAs(p place) int {
	index := 0
	if p.Type.Text == "" && p.Taken.Source.Action == nil {
		index = p.Taken.Content()
	}
	if goType := b.typeOf(p.Term); goType == "" || index < 0 || index == len(p.Pieces) || b.typeOf(p.Pieces[index].Term) != goType {
		return -1
	}
	return index
}

func (b *ruleBinder) isCarried(p place) bool { return b.startsAs(p) == 0 }

// A value is how the code of a rule gets at something.
type value struct {
	goType  string
	expr    string // empty for zero
	token   string // its position, if it is a token that is still in the input
	isBoxed bool
	isCopy  bool // expr is a call, which gives a token's own value
}

func (b *ruleBinder) expression(v value) string {
	switch {
	case v.expr != "":
		return v.expr
	case slices.Contains(b.distinct, v.goType):
		return b.User.Sprintf("yyZero.%s", b.field(v.goType))
	}
	name := b.newName("yyNone")
	b.line("var %s %s", name, b.alias(v.goType))
	return name
}

func (b *ruleBinder) defaultValue(p place) value {
	if index := b.startsAs(p); index >= 0 {
		return b.valueOf(b.part(p, index))
	}
	if v, ok := b.mixedValue(p); ok {
		return v
	}
	return value{goType: b.typeOf(p.Term)}
}

func (b *ruleBinder) valueOf(p place) value {
	v := value{goType: b.typeOf(p.Term)}
	p = b.source(p)
	if result, hasRun := b.results[p.Piece]; hasRun {
		return result
	}
	if mixed, ok := b.mixedValue(p); ok {
		return mixed
	}
	switch boxer, isBoxed := b.boxedAt[p.from]; {
	case p.Taken != nil && p.Taken.Source.Action != nil:
		b.diags.Errorf(b.rule.Span, "bad-inline", "this action needs the value of %s, whose own action runs only at the end of the rule", p.Text).
			Fixf("take %%inline off %s", p.Rule)
	case !p.IsSymbol() || p.Length == 0 || v.goType == "":
	case p.Kind == lower.Token && v.goType != b.tokenType():
		v.expr = b.User.Sprintf("api.valueAt[%s](yym, %s)", b.alias(v.goType), b.position(p.from))
		v.isCopy = true
	case p.Kind == lower.Token:
		v.token = b.position(p.from)
		v.expr = b.User.Sprintf("api.tokenAt(yym, %s)", v.token)
	case isBoxed && boxer <= b.index:
		b.read(p.Term)
		v.expr, v.isBoxed = "(*"+b.variable("yyBox", b.slot(p.from)+"."+b.boxField(p.Term))+")", true
	default:
		b.read(p.Term)
		v.expr = b.slot(p.from) + "." + b.field(v.goType)
	}
	return v
}

// listValue starts a list, or adds to the one that is its first part.
func (b *ruleBinder) listValue(list place) value {
	v := value{goType: b.typeOf(list.Term)}
	if v.goType == "" {
		return v
	}
	element := b.expression(b.valueOf(b.parts[len(b.parts)-1]))
	v.expr = b.alias(v.goType) + "{" + element + "}"
	if len(b.parts) > 1 {
		v.expr = "append(" + b.valueOf(b.parts[0]).expr + ", " + element + ")"
	}
	return v
}

// slot returns the expression for the slot of a symbol of the rule.
func (b *ruleBinder) slot(symbol int) string {
	return backend.Slot(b.Naming, "yyvalues", symbol-b.base)
}

// position returns the expression for the first token of a symbol, or for the token after the last.
func (b *ruleBinder) position(symbol int) string {
	if symbol == b.rule.Depth {
		return b.User.Sprintf("yypos")
	}
	return b.User.Sprintf("int(%s.Start)", backend.Slot(b.Naming, "yyslots", symbol-b.base))
}

// extent returns the positions around what the action after some parts of p stands for. A mid-rule action is empty.
func (b *ruleBinder) extent(p place, after int) (from, to string) {
	if after < len(p.Pieces) {
		return b.position(b.base), b.position(b.base)
	}
	return b.position(p.from), b.position(p.from + p.Length)
}

// reference returns what stands for a $n, $name or @ in the action after some parts of p.
func (b *ruleBinder) reference(p place, after int, code *action.Code, use *action.Use) string {
	if use.IsResult {
		from, to := b.extent(p, after)
		return b.named("yyAt", "@$", b.User.Sprintf("api.Span(yym.Span(%s, %s))", from, to))
	}
	target := b.target(p, use)
	if use.Location {
		span := b.User.Sprintf("api.Span(yym.Span(%s, %s))", b.position(target.from), b.position(target.from+target.Length))
		return b.named("yyAt"+strconv.Itoa(use.Part), span, span)
	}
	isSame := func(other action.Use) bool {
		return other.Target == use.Target && !other.Location && slices.Equal(other.Inside, use.Inside)
	}
	first := code.Uses[slices.IndexFunc(code.Uses, isSame)].Span.Text()
	if name, known := b.names[first]; known {
		return name
	}
	v := b.valueOf(target)
	switch isMidRule := after < len(p.Pieces); {
	case v.isBoxed || isMidRule && v.expr != "" && v.token == "" && !v.isCopy:
		b.names[first] = v.expr // it outlives this action, and so does a change to it
		return v.expr
	case v.token != "" && !slices.ContainsFunc(code.Uses, func(u action.Use) bool { return isSame(u) && !u.StartsWith("Text") }):
		v.expr = b.User.Sprintf("struct{ Text string }{yym.Text[yym.Tokens[%s].Start:yym.Tokens[%[1]s].End]}", v.token)
	}
	return b.named("yyDollar"+strconv.Itoa(use.Part), first, b.expression(v))
}

// named returns the variable that the action in hand has for something, and declares it if it is new.
func (b *ruleBinder) named(wanted, key, expr string) string {
	if _, known := b.names[key]; !known {
		b.names[key] = b.variable(wanted, expr)
	}
	return b.names[key]
}
