package report

import (
	"slices"
	"strings"

	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/parser/ast"
)

// goyacc lists no rules, but each is somewhere as a finished item with its number, or else
// among the rules never reduced. An unfinished item has no number, and its dot takes the place
// of a blank: "ID.'.' ID". Names may have dots too, so such an item can only be read by
// matching it against the rules, once all are known.
type goyaccReader struct {
	*reader
	numbered   map[int32]ast.ReportRule
	notReduced []ast.ReportRule
	unfinished []gluedItem
}

// A gluedItem is an unfinished item that waits for the rules.
type gluedItem struct {
	state    int
	lhs, rhs string
	span     diag.Span
}

func (r *reader) readGoyacc() {
	g := &goyaccReader{reader: r, numbered: map[int32]ast.ReportRule{}}
	r.skipToStates(func() {})
	if r.diags != nil {
		return
	}
	total := r.readClassicStates(g.item, g.aside)
	if r.diags == nil {
		g.collectRules(total)
	}
	if r.diags == nil {
		g.matchItems()
	}
}

// unescape takes out the backslash that goyacc puts before each double quote of an item.
func unescape(item cursor) cursor { return cursor(strings.ReplaceAll(string(item), `\"`, `"`)) }

func (g *goyaccReader) rule(lhs string, rhs cursor) ast.ReportRule {
	return ast.ReportRule{LHS: g.symbol(lhs), RHS: g.symbols(rhs), Span: g.span()}
}

func (g *goyaccReader) item(lhs string, rhs cursor) {
	// Other heirs of the first yacc also start with "state 0", but spell the first item otherwise.
	if first := cursor(g.line); len(g.numbered) == 0 && (!first.take("$accept:") || !first.take(".")) {
		g.fail("the item of $accept")
		return
	}
	rhs, number, finished := cutRuleNumber(unescape(rhs))
	if !finished {
		if _, known := g.numbered[0]; !known && lhs == "$accept" {
			first := rhs
			first.take(".")
			g.numbered[0] = g.rule(lhs, first)
		}
		g.unfinished = append(g.unfinished, gluedItem{len(g.States) - 1, lhs, string(rhs), g.span()})
		return
	}
	rule, known := g.numbered[number]
	if !known {
		rule = g.rule(lhs, cursor(strings.TrimSuffix(string(rhs), ".")))
		g.numbered[number] = rule
	}
	if g.dotIn(string(rhs), rule) != len(rule.RHS) {
		g.fail("a finished item that agrees with its rule")
	}
	g.addItem(number, len(rule.RHS))
}

func (g *goyaccReader) aside() {
	if c := unescape(cursor(g.line)); c.take("Rule not reduced:") {
		if lhs, ok := leftSide(&c); ok {
			g.notReduced = append(g.notReduced, g.rule(lhs, c))
		}
	}
}

// collectRules puts the rules in order. The numbers that no item has belong to nonterminals
// that the start symbol never reaches, whose rules are listed in order as not reduced.
func (g *goyaccReader) collectRules(total int) {
	reached := make([]bool, len(g.Symbols))
	for _, rule := range g.numbered {
		reached[rule.LHS] = true
	}
	unreached := slices.DeleteFunc(g.notReduced, func(rule ast.ReportRule) bool { return reached[rule.LHS] })
	for n := range int32(total) {
		rule, known := g.numbered[n]
		if !known && (n == 0 || len(unreached) == 0) {
			g.diags.Errorf(g.span(), "bad-report", "the report counts %d rules but does not show rule %d", total, n)
			return
		}
		if !known {
			rule, unreached = unreached[0], unreached[1:]
		}
		rule.SourceLine = g.sourceLines[n]
		g.Rules = append(g.Rules, rule)
	}
}

// matchItems finds the rule and the dot of each unfinished item.
func (g *goyaccReader) matchItems() {
	var key []byte
	rulesByLetters := map[string][]int32{}
	for n, rule := range g.Rules {
		key = append(appendLetters(key[:0], g.Symbols[rule.LHS]), ':')
		for _, symbol := range rule.RHS {
			key = appendLetters(key, g.Symbols[symbol])
		}
		rulesByLetters[string(key)] = append(rulesByLetters[string(key)], int32(n))
	}

	enteredOn := g.entrySymbols()
	takenIn := make(map[ast.ReportItem]int) // the latest state that has the item, plus one
	for _, glued := range g.unfinished {
		key = appendLetters(append(appendLetters(key[:0], glued.lhs), ':'), glued.rhs)
		var item ast.ReportItem
		// Several rules fit if a rule is written twice, or if "a.b.c" can be split in two ways.
		fits := func(n int32) bool {
			rule := g.Rules[n]
			dot := g.dotIn(glued.rhs, rule)
			item = ast.ReportItem{Rule: n, Dot: int32(dot)}
			entry := enteredOn[glued.state]
			return dot >= 0 && g.Symbols[rule.LHS] == glued.lhs && takenIn[item] != glued.state+1 &&
				(dot == 0 || entry == ast.DefaultSymbol || rule.RHS[dot-1] == entry)
		}
		if !slices.ContainsFunc(rulesByLetters[string(key)], fits) {
			g.diags.Errorf(glued.span, "bad-report", "this item fits no rule that the report finishes")
			return
		}
		takenIn[item] = glued.state + 1
		if state := &g.States[glued.state]; item.Dot > 0 || item.Rule == 0 {
			state.Kernel = append(state.Kernel, item)
		}
	}
}

// entrySymbols returns, for each state that an action leads to, the symbol of that action.
func (g *goyaccReader) entrySymbols() []ast.ReportSymbol {
	symbols := slices.Repeat([]ast.ReportSymbol{ast.DefaultSymbol}, len(g.States))
	for i := range g.States {
		for _, action := range g.States[i].Actions {
			if action.Verb == ast.VerbShift && int(action.Target) < len(symbols) {
				symbols[action.Target] = action.Symbol
			}
		}
	}
	return symbols
}

// appendLetters appends all of text but its dots and blanks.
func appendLetters(key []byte, text string) []byte {
	for i := range len(text) {
		if text[i] != '.' && !isBlank(text[i]) {
			key = append(key, text[i])
		}
	}
	return key
}

// dotIn returns how many symbols are behind the dot if text is an item of rule, or else -1.
func (g *goyaccReader) dotIn(text string, rule ast.ReportRule) int {
	dot := -1
	for i, symbol := range rule.RHS {
		name, rest := g.Symbols[symbol], strings.TrimLeft(text, " \t")
		switch {
		case dot < 0 && strings.HasPrefix(text, ".") && strings.HasPrefix(text[1:], name):
			dot, text = i, text[1+len(name):]
		case (i == 0 || rest != text) && strings.HasPrefix(rest, name):
			text = rest[len(name):]
		default:
			return -1
		}
	}
	switch {
	case dot < 0 && text == ".":
		return len(rule.RHS)
	case text == "":
		return dot
	}
	return -1
}
