package rewrite

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/parser/ast"
)

// WriteOut does in the text of a grammar for goyacc what %inline does: it puts the alternatives of some
// nonterminals in the place of their uses, with their actions. typeOf gives a symbol's field of the %union.
// It returns nil if the rules are not plain enough for that, as with mid-rule actions or $0.
//
//	sum: sum sign sum { $$ = apply($1, $2, $3) }
//	sign: '+' { $$ = add }
//
// becomes
//
//	sum: sum '+' sum { sign2 := $<op>2; { sign2 = add }; $$ = apply($1, sign2, $3) }
func WriteOut(g *ast.Grammar, names []string, typeOf func(symbol string) string) (steps []Step) {
	w := &writer{Grammar: g, typeOf: typeOf, inlined: map[string][]*ast.Rule{}}
	for i := range g.Rules {
		if rule := &g.Rules[i]; slices.Contains(names, rule.LHS.Text) {
			w.inlined[rule.LHS.Text] = append(w.inlined[rule.LHS.Text], rule)
		}
	}
	var users []*ast.Rule
	for i := range g.Rules {
		rule := &g.Rules[i]
		isInlined := w.inlined[rule.LHS.Text] != nil
		usesInlined := slices.ContainsFunc(rule.Parts, func(p ast.Part) bool { return w.inlined[p.Symbol.Text] != nil })
		if isInlined && usesInlined || (isInlined || usesInlined) && !isPlain(rule) || looksBelow(rule) {
			return nil
		}
		if usesInlined {
			users = append(users, rule)
		}
	}
	for _, rule := range users {
		steps = append(steps, w.replace(rule))
	}
	if w.failed {
		return nil
	}
	return append(steps, w.deletion(names))
}

// isPlain reports whether a rule is only symbols, with an action that refers to them by number and runs to its end.
func isPlain(rule *ast.Rule) bool {
	if !isSelfContained(rule) || slices.ContainsFunc(rule.Parts, func(p ast.Part) bool { return p.Symbol.Text == "" || p.Label.Text != "" }) {
		return false
	}
	if rule.Action == nil {
		return true
	}
	code := rule.Action.Span.Text()
	isOdd := func(ref ast.Ref) bool { return ref.Location || ref.Name != "" || ref.Index > len(rule.Parts) }
	return code[0] == '{' && !strings.Contains(code, "break") && !slices.ContainsFunc(rule.Action.Refs, isOdd)
}

// looksBelow reports whether an action of a rule reads the stack below it, and so depends on how the rules around it are written.
func looksBelow(rule *ast.Rule) bool {
	reads := func(action *ast.Action) bool {
		return action != nil && slices.ContainsFunc(action.Refs, func(ref ast.Ref) bool { return ref.Name == "" && !ref.Result && ref.Index <= 0 })
	}
	return reads(rule.Action) || slices.ContainsFunc(rule.Parts, func(p ast.Part) bool { return reads(p.Action) })
}

type writer struct {
	*ast.Grammar
	typeOf  func(string) string
	inlined map[string][]*ast.Rule
	failed  bool
}

// A way is an alternative with one choice made for each nonterminal that is written out in it.
type way struct {
	symbols    []string
	prec       string
	values     []value  // by part of the alternative
	statements []string // the actions of the choices
}

// A value is where that of a part now is.
type value struct {
	index    int    // of its first symbol, from 1; 0 if it has none
	variable string // that an action has set, if any
	field    string
}

func (w *writer) replace(rule *ast.Rule) Step {
	ways := []way{{}}
	for i, part := range rule.Parts {
		var longer []way
		for _, old := range ways {
			if w.inlined[part.Symbol.Text] == nil {
				old.values = append(slices.Clip(old.values), value{index: len(old.symbols) + 1})
				old.symbols = append(slices.Clip(old.symbols), part.Symbol.Text)
				longer = append(longer, old)
			}
			for _, inner := range w.inlined[part.Symbol.Text] {
				longer = append(longer, w.extend(old, inner, i+1))
			}
		}
		ways = longer
	}

	step := Step{Where: fmt.Sprintf("In the place of the alternative on line %d", rule.Span.Line())}
	var bodies []string
	for _, way := range ways {
		words := slices.Clip(way.symbols)
		if prec := cmp.Or(rule.Prec.Text, way.prec); prec != "" {
			words = append(words, "%prec", prec)
		}
		if action := w.action(rule, way); action != "" {
			words = append(words, action)
		}
		bodies = append(bodies, strings.Join(words, " "))
		step.Lines = append(step.Lines, strings.TrimSpace(rule.LHS.Text+": "+bodies[len(bodies)-1]))
	}
	step.Edits = []diag.Edit{{Span: rule.Body(), Text: strings.Join(bodies, "\n\t| ")}}
	return step
}

// extend goes on with a way by an alternative of the part at a position.
func (w *writer) extend(old way, inner *ast.Rule, position int) way {
	next := way{slices.Clip(old.symbols), cmp.Or(inner.Prec.Text, old.prec), slices.Clip(old.values), slices.Clip(old.statements)}
	var values []value
	for _, part := range inner.Parts {
		next.symbols = append(next.symbols, part.Symbol.Text)
		values = append(values, value{index: len(next.symbols)})
	}
	result := value{field: w.typeOf(inner.LHS.Text)}
	start := "$" // as in yacc, the value starts as that of the first symbol
	if len(values) > 0 {
		result.index, start = values[0].index, strconv.Itoa(values[0].index)
	}
	if inner.Action != nil && result.field != "" {
		result.variable = strings.Map(identifierRune, inner.LHS.Text) + strconv.Itoa(position)
		w.failed = w.failed || strings.Contains(w.File.Text, result.variable)
		next.statements = append(next.statements, fmt.Sprintf("%s := $<%s>%s", result.variable, result.field, start))
	}
	if inner.Action != nil {
		next.statements = append(next.statements, "{"+w.code(inner.Action, values, &result)+"}")
	}
	next.values = append(next.values, result)
	return next
}

func identifierRune(r rune) rune {
	if r == '.' || r == '-' || r == '$' {
		return '_'
	}
	return r
}

// action returns the action of a rule on one way, or "" if it needs none.
func (w *writer) action(rule *ast.Rule, way way) string {
	statements := slices.Clip(way.statements)
	for i, v := range way.values {
		isUsed := rule.Action != nil && slices.ContainsFunc(rule.Action.Refs, func(ref ast.Ref) bool { return !ref.Result && ref.Index == i+1 })
		switch isResult := i == 0 && v.field != "" && v.field == w.typeOf(rule.LHS.Text); {
		case isResult && v.variable != "":
			statements = append(statements, "$$ = "+v.variable)
		case isResult && v.index == 0:
			w.failed = true
		case v.variable != "" && !isUsed:
			statements = append(statements, "_ = "+v.variable)
		}
	}
	switch {
	case rule.Action == nil && statements == nil:
		return ""
	case rule.Action == nil:
		return "{ " + strings.Join(statements, "; ") + " }"
	case statements == nil:
		return "{" + w.code(rule.Action, way.values, nil) + "}"
	}
	return "{ " + strings.Join(statements, "; ") + ";" + w.code(rule.Action, way.values, nil) + "}"
}

// code returns the inside of an action, with its references led to where the values now are. A nil result leaves $$ alone.
func (w *writer) code(action *ast.Action, values []value, result *value) string {
	var text strings.Builder
	copied := action.Span.Start + len("{")
	for _, ref := range action.Refs {
		if ref.Result && result == nil {
			continue
		}
		v := result
		if !ref.Result {
			v = &values[ref.Index-1]
		}
		text.WriteString(w.File.Text[copied:ref.Span.Start])
		copied = ref.Span.End
		switch {
		case v.variable != "" && cmp.Or(ref.Field.Text, v.field) == v.field:
			text.WriteString(v.variable)
		case v.variable != "" || v.index == 0 || ref.Result:
			w.failed = true
		case ref.Field.Text != "":
			fmt.Fprintf(&text, "$<%s>%d", ref.Field.Text, v.index)
		default:
			fmt.Fprintf(&text, "$%d", v.index)
		}
	}
	return text.String() + w.File.Text[copied:action.Span.End-len("}")]
}

// deletion removes the rules of some nonterminals, and their names from %type.
func (w *writer) deletion(names []string) Step {
	step := Step{Where: "Delete the rules and any %type of", Lines: names}
	for _, name := range names {
		rules := w.inlined[name]
		for len(rules) > 0 { // each run of alternatives that share one left side
			n := 1
			for n < len(rules) && rules[n].LHS.Span == rules[0].LHS.Span {
				n++
			}
			span := w.File.Span(rules[0].LHS.Span.Start, pastSemicolon(w.File, rules[n-1].Body().End))
			step.Edits, rules = append(step.Edits, diag.Edit{Span: span}), rules[n:]
		}
	}
	for i := range w.Declarations {
		d := &w.Declarations[i]
		var edits []diag.Edit
		for _, s := range d.Symbols {
			if w.inlined[s.Name.Text] != nil {
				edits = append(edits, diag.Edit{Span: s.Name.Span})
			}
		}
		if len(edits) > 0 && len(edits) == len(d.Symbols) {
			edits = []diag.Edit{{Span: extent(d)}}
		}
		step.Edits = append(step.Edits, edits...)
	}
	return step
}

// isSelfContained reports whether the body of an alternative is all of it, and means the same under another left side.
func isSelfContained(rule *ast.Rule) bool {
	startsEarlier := len(rule.Parts) > 0 && (rule.Parts[0].Action != nil || rule.Prec.Text != "" && rule.Prec.Span.Start < rule.Span.Start)
	if startsEarlier || rule.Label.Text != "" {
		return false
	}
	namesLeftSide := func(ref ast.Ref) bool { return ref.Name == rule.LHS.Text }
	return !looksBelow(rule) && (rule.Action == nil || !slices.ContainsFunc(rule.Action.Refs, namesLeftSide))
}

func pastSemicolon(file *diag.File, offset int) int {
	if rest, found := strings.CutPrefix(strings.TrimLeft(file.Text[offset:], " \t\n"), ";"); found {
		return len(file.Text) - len(rest)
	}
	return offset
}
