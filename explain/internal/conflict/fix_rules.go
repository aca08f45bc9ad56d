package conflict

import (
	"slices"
	"strings"

	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/explain/internal/example"
	"github.com/weft-lr/weft/explain/internal/rewrite"
	"github.com/weft-lr/weft/internal/leaf/english"
)

const (
	// maxWrittenOut bounds the rules that inlining may make. Past it, nobody would want the fix.
	maxWrittenOut = 200

	// maxListed bounds the rules that are shown written out.
	maxListed = 12
)

func (f *fixer) tryIELR(g *Group) {
	if !f.IsIELR() {
		f.tryRewrite(g, &Fix{
			Kind: ByIELR, Steps: []rewrite.Step{rewrite.Define(f.Source, "lr.type", "ielr")},
			Purpose: "ask for IELR(1) tables, which keep such states apart. weft and Bison make them; goyacc does not.",
		})
	}
}

// tryInliningOperators writes out the nonterminals that stand between a rule and the precedence of its operators.
func (f *fixer) tryInliningOperators(g *Group) {
	if g.Operand == lr.NoSym {
		return
	}
	var hiding []lr.Sym
	rest := plan{tokens: unranked(f.Grammar, g), assoc: lr.Left}
	for _, id := range g.rules() {
		switch tokens, nonterminals := f.operatorsOf(id); {
		case f.RuleLevel(id) > 0:
		case len(tokens) > 1:
			hiding = append(hiding, nonterminals...)
		case !slices.Contains(rest.tokens, f.Rules[id].Prec):
			return // it would still have no precedence
		}
	}
	purpose := "so that each operator has its own precedence."
	if rest.tokens != nil {
		purpose += " To rank the operators, give each level a line of its own, from the loosest."
	}
	if f.canWrite(rest) {
		f.tryInlining(g, hiding, purpose, f.steps(rest))
	}
}

// tryInliningEarlyRules writes out the nonterminals that the parser must finish before it has seen enough.
func (f *fixer) tryInliningEarlyRules(g *Group) {
	var early []lr.Sym
	for _, c := range g.Conflicts {
		for _, e := range c.Examples {
			early = append(early, finishedAtDot(e)...)
		}
	}
	f.tryInlining(g, early, "so that the parser need not choose so early.", nil)
}

// finishedAtDot returns the nonterminals that an example finishes between its dot and its next token.
func finishedAtDot(e *example.Example) (finished []lr.Sym) {
	var open []lr.Sym // the nodes above the present one
	isPastDot := false
	for v := range e.Tree.Walk() {
		if isPastDot {
			finished = append(finished, open[v.Depth:]...)
		}
		open = open[:v.Depth]
		switch {
		case v.IsDot:
			isPastDot = true
		case v.Expanded:
			open = append(open, v.ID)
		case isPastDot:
			return finished
		}
	}
	return finished
}

func (f *fixer) tryInlining(g *Group, nonterminals []lr.Sym, aim string, more []rewrite.Step) {
	slices.Sort(nonterminals)
	if nonterminals = slices.Compact(nonterminals); !f.canInline(nonterminals) {
		return
	}
	names := f.names(nonterminals)
	fix := &Fix{
		Kind: ByInline, Purpose: "write " + english.List(names, "and") + " out in place, " + aim,
		Steps: append(more, rewrite.Declare(f.Source, "%inline "+strings.Join(names, " "))),
	}
	if f.Source.IsForGoyacc() {
		typeOf := func(symbol string) string { return f.Symbols[f.Lookup(symbol)].Type.Text }
		if steps := rewrite.WriteOut(f.Source, names, typeOf); steps != nil {
			fix.Steps = slices.Concat(more, steps)
			f.tryRewrite(g, fix)
			return
		}
	}
	after := f.tryRewrite(g, fix)
	if after == nil || len(after.Starts) > 1 {
		return
	}
	byHand := rewrite.Step{
		Where: "goyacc and weft yacc have no %inline. There, write these rules yourself, with the actions of the ones that they replace",
		Lines: english.Abridge(f.newRules(after.Grammar), maxListed),
	}
	if f.Source.IsForGoyacc() {
		// Only its author can merge these actions, and the other edits would be wrong without that.
		byHand.Where = "In the place of the rules that define and use " + english.List(names, "and") + ", and with their actions, write"
		fix.Steps = slices.Delete(fix.Steps, len(more), len(more)+1)
		for i := range fix.Steps {
			fix.Steps[i].Edits = nil
		}
	}
	fix.Steps = append(fix.Steps, byHand)
}

// canInline reports whether nonterminals can be named by %inline, and would make few enough rules. Building finds any other fault.
func (f *fixer) canInline(nonterminals []lr.Sym) bool {
	for _, s := range nonterminals {
		isRecursive := slices.ContainsFunc(f.RulesOf[s], func(id lr.RuleID) bool { return slices.Contains(f.Rules[id].RHS, s) })
		if slices.ContainsFunc(f.Starts, func(start lr.Start) bool { return start.Symbol == s }) || isRecursive || f.IsHelper(s) || f.Rules[f.RulesOf[s][0]].Alternative() == nil {
			return false
		}
	}
	made := 0
	for id := range f.Rules {
		ways := 1
		for _, s := range f.Rules[id].RHS {
			if _, isInlined := slices.BinarySearch(nonterminals, s); isInlined {
				ways = min(ways*len(f.RulesOf[s]), maxWrittenOut+1)
			}
		}
		if ways > 1 {
			made += ways
		}
	}
	return len(nonterminals) > 0 && made <= maxWrittenOut
}

// newRules returns the plain rules of another version that this one lacks.
func (f *fixer) newRules(after *lr.Grammar) (rules []string) {
	old := make(map[string]bool, len(f.Rules))
	for id := range lr.RuleID(len(f.Rules)) {
		old[plainText(f.Grammar, id)] = true
	}
	for id := range lr.RuleID(len(after.Rules)) {
		if text := plainText(after, id); !old[text] && !after.IsMidRule(id) {
			rules = append(rules, text)
		}
	}
	return rules
}

// plainText returns a rule as goyacc would take it, with a %prec unless that is its last token.
func plainText(g *lr.Grammar, id lr.RuleID) string {
	rule, last := &g.Rules[id], lr.NoSym
	words := []string{g.Symbols[rule.LHS].Name + ":"}
	for _, s := range rule.RHS {
		word := g.Symbols[s].Name
		if g.IsTerminal(s) {
			last = s
		} else if g.IsMidRule(g.RulesOf[s][0]) {
			word = "{...}"
		}
		words = append(words, word)
	}
	if rule.Prec != last && rule.Prec != lr.NoSym {
		words = append(words, "%prec", g.Symbols[rule.Prec].Name)
	}
	return strings.Join(words, " ")
}
