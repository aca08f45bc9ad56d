package conflict

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/explain/internal/rewrite"
	"github.com/weft-lr/weft/internal/leaf/english"
	"github.com/weft-lr/weft/parser/ast"
)

// A plan is a change of precedence in terms of the automaton. Its pseudo-token, if it needs one, is played by $unk.
type plan struct {
	joined map[lr.Sym]lr.Sym    // tokens that join the level of another
	precs  map[*ast.Rule]lr.Sym // alternatives that get a %prec
	tokens []lr.Sym             // for a new tightest level
	assoc  lr.Assoc             // of that level
}

// looserThanAll is the level of a pseudo-token that is not on the tightest.
const looserThanAll = -1

// tryPrecedence first gives the group what follows from the levels that the grammar has. What is
// then left either groups from the left, or goes on shifting.
func (f *fixer) tryPrecedence(g *Group) {
	if !g.Best.HasShift() {
		return
	}
	declared, ok := f.declaredLevels(g)
	if !ok {
		return
	}
	ranked := declared.apply(f.Grammar)
	left, shifting := declared.leftToRight(ranked, g), declared.keepShifting(ranked, g)
	if !declared.isEmpty() && len(shifting.tokens) == 0 && len(shifting.precs) == len(declared.precs) {
		f.tryPlan(g, declared, func(changed int) string { return "keep to the declared levels." + changes(g, changed) })
		return
	}

	preface := ""
	if !declared.isEmpty() {
		preface = "keep to the declared levels, and for the rest "
	}
	if g.Operand != lr.NoSym {
		f.tryPlan(g, left, func(changed int) string {
			if changed == 0 {
				return ""
			}
			return preface + f.leftPurpose(g, left, changed)
		})
	}
	f.tryPlan(g, shifting, func(changed int) string {
		if changed > 0 && declared.isEmpty() {
			return ""
		}
		return preface + "declare the shift that the parser makes now." + changes(g, changed)
	})
}

func (f *fixer) leftPurpose(g *Group, p plan, changed int) string {
	text := "group from the left"
	if rewrite.Levels(f.Source) != nil {
		text += ", tighter than all other operators"
	}
	if changed < len(g.Conflicts) {
		text += fmt.Sprintf(". The parser then reduces in %d of the %d cases.", changed, len(g.Conflicts))
	} else {
		text += ". The parser then reduces."
	}
	if len(p.tokens) > 1 && len(p.precs) == 0 {
		text += " To rank these operators, give each level a line of its own, from the loosest."
	}
	return text
}

// changes says how many conflicts of a group a fix turns the other way.
func changes(g *Group, changed int) string {
	if changed == 0 {
		return ""
	}
	return fmt.Sprintf(" That changes the parser's action in %d of %s.", changed, english.Count(len(g.Conflicts), "case"))
}

// declaredLevels returns what the grammar's own levels imply for a group: an operator has the level of its rule,
// and a rule that of its operator. It reports false if some rule has operators of different levels.
func (f *fixer) declaredLevels(g *Group) (p plan, ok bool) {
	p = plan{joined: map[lr.Sym]lr.Sym{}, precs: map[*ast.Rule]lr.Sym{}}
	for _, c := range g.Conflicts {
		if _, known := p.joined[c.Token]; !known && f.Symbols[c.Token].Level == 0 {
			if prec := f.precOfOperator(c); prec != lr.NoSym {
				p.joined[c.Token] = prec
			}
		}
	}
	for _, id := range g.rules() {
		if f.RuleLevel(id) != 0 || g.Operand == lr.NoSym {
			continue
		}
		operators, _ := f.operatorsOf(id)
		if slices.ContainsFunc(operators, func(t lr.Sym) bool { return f.Symbols[t].Level != f.Symbols[operators[0]].Level }) {
			return p, false
		}
		if len(operators) == 0 || f.Symbols[operators[0]].Level == 0 {
			continue
		}
		// An alternative with a group stands for several rules, and has one %prec for them all.
		written := f.Rules[id].Alternative()
		if other, seen := p.precs[written]; seen && f.Symbols[other].Level != f.Symbols[operators[0]].Level {
			return p, false
		}
		p.precs[written] = operators[0]
	}
	return p, true
}

// precOfOperator returns the token that gives their level to the rules that a conflict's
// token would go on with, after their first operand. It is NoSym unless they agree on one.
func (f *fixer) precOfOperator(c *Conflict) lr.Sym {
	prec := lr.NoSym
	for _, item := range f.States[c.State].Kernel {
		rule := &f.Rules[item.Rule]
		if item.Dot != 1 || f.IsTerminal(rule.RHS[0]) || f.RuleLevel(item.Rule) == 0 || !f.firsts.Of(rule.RHS[1:]).Has(int(c.Token)) {
			continue
		}
		// The last token of "e '[' e ']'" may have a level for another reason.
		if isInfix := !f.IsTerminal(rule.RHS[len(rule.RHS)-1]); !isInfix && rule.Written().Taken.Prec.Text == "" {
			continue
		}
		if prec != lr.NoSym && f.Symbols[prec].Level != f.RuleLevel(item.Rule) {
			return lr.NoSym
		}
		prec = rule.Prec
	}
	return prec
}

// operatorsOf returns the tokens that can come between the first operand of a rule and the rest,
// and the nonterminals that stand for them there. Both are nil unless that place holds just operators.
func (f *fixer) operatorsOf(id lr.RuleID) (tokens, nonterminals []lr.Sym) {
	rhs := f.Rules[id].RHS
	if len(rhs) < 3 || f.IsTerminal(rhs[0]) {
		return nil, nil
	}
	for pending := []lr.Sym{rhs[1]}; len(pending) > 0; pending = pending[1:] {
		switch s := pending[0]; {
		case f.IsTerminal(s):
			tokens = append(tokens, s)
		case f.Nullable[s] || s == f.Rules[id].LHS || s == rhs[0] || s == rhs[len(rhs)-1]:
			return nil, nil
		case !slices.Contains(nonterminals, s):
			nonterminals = append(nonterminals, s)
			for _, inner := range f.RulesOf[s] {
				pending = append(pending, f.Rules[inner].RHS[0])
			}
		}
	}
	return tokens, nonterminals
}

func (p plan) isEmpty() bool { return len(p.joined)+len(p.precs)+len(p.tokens) == 0 }

// unranked returns the tokens of a group that have no precedence.
func unranked(grammar *lr.Grammar, g *Group) (tokens []lr.Sym) {
	for _, c := range g.Conflicts {
		if grammar.Symbols[c.Token].Level == 0 {
			tokens = append(tokens, c.Token)
		}
	}
	slices.Sort(tokens)
	return slices.Compact(tokens)
}

// givePrec gives prec to the rules of a group that have no precedence, and in some conflict do not get a good one from their own token.
func (p *plan) givePrec(grammar *lr.Grammar, g *Group, prec lr.Sym, ownWillDo func(*Conflict, lr.Sym) bool) {
	p.precs = maps.Clone(p.precs)
	for _, c := range g.Conflicts {
		for _, id := range c.Rules() {
			if grammar.RuleLevel(id) == 0 && !ownWillDo(c, grammar.Rules[id].Prec) {
				p.precs[grammar.Rules[id].Alternative()] = prec
			}
		}
	}
}

// leftToRight puts all that lacks a precedence on one new %left level. For implicit multiplication
// that is the rule, by %prec, and each token that can start its right operand.
func (p plan) leftToRight(grammar *lr.Grammar, g *Group) plan {
	p.tokens, p.assoc = unranked(grammar, g), lr.Left
	if p.tokens == nil {
		p.tokens = []lr.Sym{lr.Unknown}
	}
	p.givePrec(grammar, g, p.tokens[0], func(_ *Conflict, own lr.Sym) bool { return slices.Contains(p.tokens, own) })
	return p
}

// keepShifting says with precedence what yacc now does for lack of it.
func (p plan) keepShifting(grammar *lr.Grammar, g *Group) plan {
	p.tokens, p.assoc = unranked(grammar, g), lr.Right
	p.givePrec(grammar, g, lr.Unknown, func(c *Conflict, own lr.Sym) bool {
		return slices.Contains(p.tokens, own) && slices.Contains(p.tokens, c.Token)
	})
	return p
}

// apply returns a copy of a grammar with the precedence of a plan.
func (p plan) apply(original *lr.Grammar) *lr.Grammar {
	g := *original
	g.Symbols, g.Rules = slices.Clone(g.Symbols), slices.Clone(g.Rules)
	tightest := 1
	for t := range g.Terminals {
		tightest = max(tightest, g.Symbols[t].Level+1)
	}
	g.Symbols[lr.Unknown].Level = looserThanAll
	for t, other := range p.joined {
		g.Symbols[t].Level, g.Symbols[t].Assoc = g.Symbols[other].Level, g.Symbols[other].Assoc
	}
	for _, t := range p.tokens {
		g.Symbols[t].Level, g.Symbols[t].Assoc = tightest, p.assoc
	}
	for id := range g.Rules {
		if prec, ok := p.precs[original.Rules[id].Alternative()]; ok {
			g.Rules[id].Prec = prec
		}
	}
	return &g
}

// tryPlan offers a plan if it settles a group and changes no action outside it. The purpose is
// for a count of the conflicts that go the other way, and is empty if the plan has then missed its aim.
func (f *fixer) tryPlan(g *Group, p plan, purpose func(changed int) string) {
	if !f.canWrite(p) {
		return
	}
	changed, ok := resettle(f.Automaton, p.apply(f.Grammar), g.decisions())
	if !ok {
		return
	}
	fix := &Fix{Kind: ByPrecedence, Purpose: purpose(changed), Steps: f.steps(p), Changed: changed}
	switch {
	case fix.Purpose == "":
	case changed == 0 && !f.expects() && len(f.Starts) == 1 && f.Conditions() == nil: // the table is as it was
		fix.StillRejected = f.stillRejected(g, fix, f.Automaton)
		g.Fixes = append(g.Fixes, fix)
	default:
		f.tryRewrite(g, fix)
	}
}

// resettle makes an automaton's decisions again under other precedence, which decides who wins but not who competes.
// It counts the members that get another winner, and reports false unless they are all settled and all others are as they were.
func resettle(a *lr.Automaton, ranked *lr.Grammar, isMember map[*lr.Decision]bool) (changed int, ok bool) {
	for id := range a.States {
		state := &a.States[id]
		for i := range state.Decisions {
			before := &state.Decisions[i]
			if slices.ContainsFunc(before.Losses, func(l lr.Loss) bool { return l.Reason == lr.ByCondition }) {
				continue // only building anew can show what becomes of it
			}
			after := ranked.Resettle(state, before.Terminal)
			switch differs := after.Winner != before.Winner; {
			case isMember[before] && after.IsConflict(), !isMember[before] && (differs || after.IsConflict() && !before.IsConflict()):
				return 0, false
			case differs:
				changed++
			}
		}
	}
	return changed, true
}

// canWrite reports whether a grammar can say what a plan does. No precedence line can name $end, and the level
// of a called thread would change that of the rules that hold it. A line with a type gives that to all its tokens.
func (f *fixer) canWrite(p plan) bool {
	isUndeclarable := func(t lr.Sym) bool { return t == lr.End || f.Symbols[t].Kind != lr.Token }
	for t, other := range p.joined {
		level := f.declarationOf(other)
		if own, given := f.Symbols[t].Type.Text, level.Symbols[len(level.Symbols)-1].Type.Text; isUndeclarable(t) || own != "" && given != "" && own != given {
			return false
		}
	}
	_, lacksRule := p.precs[nil]
	return !lacksRule && !slices.ContainsFunc(p.tokens, isUndeclarable)
}

// declarationOf returns the line that gives a token its level.
func (f *fixer) declarationOf(t lr.Sym) (found *ast.Declaration) {
	for _, level := range rewrite.Levels(f.Source) {
		if level.Span.Start <= f.Symbols[t].LevelSpan.Start {
			found = level
		}
	}
	return found
}

// steps spells a plan out.
func (f *fixer) steps(p plan) (steps []rewrite.Step) {
	joining := map[*ast.Declaration][]string{}
	for _, t := range slices.Sorted(maps.Keys(p.joined)) {
		level := f.declarationOf(p.joined[t])
		joining[level] = append(joining[level], f.name(t))
	}
	for _, level := range rewrite.Levels(f.Source) {
		if tokens := joining[level]; tokens != nil {
			steps = append(steps, rewrite.JoinLevel(level, tokens))
		}
	}

	var loosest, tightest string
	pseudo := f.unusedName("TIGHTEST")
	if !slices.Contains(p.tokens, lr.Unknown) && slices.Contains(slices.Collect(maps.Values(p.precs)), lr.Unknown) {
		pseudo = f.unusedName("LOOSEST")
		loosest = "%nonassoc " + pseudo
	}
	name := func(t lr.Sym) string {
		if t == lr.Unknown {
			return pseudo
		}
		return f.name(t)
	}
	if len(p.tokens) > 0 {
		words := []string{map[lr.Assoc]string{lr.Left: "%left", lr.Right: "%right"}[p.assoc]}
		for _, t := range p.tokens {
			words = append(words, name(t))
		}
		tightest = strings.Join(words, " ")
	}
	steps = append(steps, rewrite.AddLevels(f.Source, loosest, tightest)...)

	for _, rule := range slices.SortedFunc(maps.Keys(p.precs), func(a, b *ast.Rule) int { return a.Span.Start - b.Span.Start }) {
		steps = append(steps, rewrite.SetPrec(rule, name(p.precs[rule])))
	}
	return steps
}

// unusedName returns a name that the file has nowhere, not even in its code.
func (f *fixer) unusedName(stem string) string {
	name := stem
	for n := 2; strings.Contains(f.Source.File.Text, name); n++ {
		name = stem + strconv.Itoa(n)
	}
	return name
}
