package order

import (
	"slices"

	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/parser/ast"
)

// An alternative never wins if each of its trees has a better one for the same text. No method can always
// decide that, so this is a search for a proof: parse the alternative's own symbols as its left side, and look
// for a tree that comes first. Failing that, put each rule of one of those symbols in its place, and try them all.

const (
	// maxExpansions bounds the nonterminals of an alternative that a proof may write out.
	maxExpansions = 3

	// proofBudget bounds the parser's moves for one rule. The proofs in a grammar of Java take under a thousand.
	proofBudget = 3000
)

// A Loser is an alternative that is in no tree that wins.
type Loser struct {
	Rule    lr.RuleID   // the first of its plain rules
	Winners []lr.RuleID // the rules that take its text instead
}

// Losers returns the alternatives that were proven never to win, in the order of their rules.
func Losers(a *lr.Automaton) (losers []Loser) {
	rulesOf := map[*ast.Rule][]lr.RuleID{}
	for id := range lr.RuleID(len(a.Rules)) {
		if written := a.Rules[id].Alternative(); written != nil {
			rulesOf[written] = append(rulesOf[written], id)
		}
	}
	p := newProver(a)
	for id := range lr.RuleID(len(a.Rules)) {
		rules := rulesOf[a.Rules[id].Alternative()]
		if rules == nil || rules[0] != id || len(a.RulesOf[a.Rules[id].LHS]) == 1 {
			continue
		}
		if p.winners = nil; !slices.ContainsFunc(rules, p.mayWin) {
			slices.Sort(p.winners)
			losers = append(losers, Loser{id, slices.Compact(p.winners)})
		}
	}
	return losers
}

type prover struct {
	*Ranking
	states  []lr.State
	startOf []lr.StateID // by nonterminal, a state in which it can start

	// Precedence takes trees away, so a proof relies on no move that it drops in any state.
	isDropped []bool // by rule
	isFragile []bool // by symbol: it takes such a move to parse some text of it

	budget  int
	winners []lr.RuleID
}

func newProver(a *lr.Automaton) *prover {
	p := &prover{
		Ranking: NewRanking(a.Grammar), states: a.States, startOf: slices.Repeat([]lr.StateID{lr.NoState}, len(a.Symbols)),
		isDropped: make([]bool, len(a.Rules)), isFragile: make([]bool, len(a.Symbols)),
	}
	for id, state := range slices.Backward(a.States) {
		for _, edge := range state.Gotos {
			p.startOf[edge.Sym] = lr.StateID(id)
		}
		for _, d := range state.Decisions {
			for _, loss := range d.Losses {
				switch {
				case a.Keeps(&d, loss.Action):
				case loss.Action.Kind == lr.Reduce:
					p.isDropped[loss.Action.Rule] = true
				default:
					p.isFragile[d.Terminal] = true
				}
			}
		}
	}
	for t, symbol := range a.Symbols[:a.Terminals] {
		p.isFragile[t] = p.isFragile[t] || symbol.Kind == lr.Invisible || symbol.Kind == lr.Any // they yield to other actions
	}
	for isGrowing := true; isGrowing; {
		isGrowing = false
		for id, rule := range slices.Backward(a.Rules) {
			if !p.isFragile[rule.LHS] && (p.isDropped[id] || slices.ContainsFunc(rule.RHS, func(s lr.Sym) bool { return p.isFragile[s] })) {
				p.isFragile[rule.LHS], isGrowing = true, true
			}
		}
	}
	return p
}

func (p *prover) mayWin(id lr.RuleID) bool {
	root := Leaf(p.Rules[id].LHS)
	p.expand(root, id)
	p.budget = proofBudget
	for depth := 0; depth <= maxExpansions && p.startOf[root.Symbol] != lr.NoState; depth++ {
		if p.alwaysLoses(root, depth) {
			return false
		}
	}
	return true
}

func (p *prover) expand(t *Tree, id lr.RuleID) {
	t.Rule, t.Children = id, nil
	for _, s := range p.Rules[id].RHS {
		t.Children = append(t.Children, Leaf(s))
	}
}

// alwaysLoses reports whether a tree has a better one whatever its leaves derive, of which it may expand so many.
func (p *prover) alwaysLoses(root *Tree, expansions int) bool {
	form := appendLeaves(nil, root, nil)
	if p.findBetter(root, form, &stack{state: p.startOf[root.Symbol]}) {
		return true
	}
	for _, l := range form {
		if expansions == 0 || p.budget <= 0 || p.IsTerminal(l.Symbol) || p.Symbols[l.Symbol].Condition != nil {
			continue
		}
		known := len(p.winners)
		mayWin := slices.ContainsFunc(p.RulesOf[l.Symbol], func(id lr.RuleID) bool {
			p.expand(l.Tree, id)
			return !p.alwaysLoses(root, expansions-1)
		})
		if *l.Tree = *Leaf(l.Symbol); !mayWin {
			return true
		}
		p.winners = p.winners[:known]
	}
	return false
}

// A leaf is one of a tree, with the symbols that are on a parser's stack when it comes to that.
type leaf struct {
	*Tree
	below []lr.Sym
}

func appendLeaves(leaves []leaf, t *Tree, below []lr.Sym) []leaf {
	if t.Rule == lr.NoRule {
		return append(leaves, leaf{t, below})
	}
	for _, child := range t.Children {
		leaves = appendLeaves(leaves, child, below)
		below = append(slices.Clip(below), child.Symbol)
	}
	return leaves
}

// A stack is the top of a parser's stack. The bottom has no tree.
type stack struct {
	state lr.StateID
	tree  *Tree
	below *stack
}

func (s *stack) holds(symbols []lr.Sym) bool {
	for _, symbol := range slices.Backward(symbols) {
		if s.tree == nil || s.tree.Symbol != symbol {
			return false
		}
		s = s.below
	}
	return s.tree == nil
}

// findBetter parses the rest of a tree's leaves in every way, and reports whether one gives a better tree.
func (p *prover) findBetter(root *Tree, rest []leaf, top *stack) bool {
	if p.budget--; p.budget <= 0 {
		return false
	}
	if len(rest) == 0 && top.holds([]lr.Sym{root.Symbol}) {
		v := p.Compare(top.tree, root)
		if v.IsFirst {
			p.winners = append(p.winners, top.tree.Rule)
		}
		return v.IsFirst
	}
	// On the same stack as in the tree, precedence treats a leaf as it does there.
	if len(rest) > 0 && (!p.isFragile[rest[0].Symbol] || top.holds(rest[0].below)) {
		if next := p.push(top, rest[0].Tree); next != nil && p.findBetter(root, rest[1:], next) {
			return true
		}
	}
	return slices.ContainsFunc(p.states[top.state].Reductions, func(r lr.Reduction) bool {
		// A condition that the tree does not have may fail.
		if p.isDropped[r.Rule] || p.IsCondition(r.Rule) || len(rest) > 0 && p.IsTerminal(rest[0].Symbol) && !r.Lookahead.Has(int(rest[0].Symbol)) {
			return false
		}
		next := p.reduce(top, r.Rule)
		return next != nil && p.findBetter(root, rest, next)
	})
}

func (p *prover) push(top *stack, t *Tree) *stack {
	if to := p.states[top.state].Next(t.Symbol); to != lr.NoState {
		return &stack{to, t, top}
	}
	return nil
}

// reduce returns nil if the rule starts below the bottom.
func (p *prover) reduce(top *stack, id lr.RuleID) *stack {
	children := make([]*Tree, len(p.Rules[id].RHS))
	for i := range slices.Backward(children) {
		if top.tree == nil {
			return nil
		}
		children[i], top = top.tree, top.below
	}
	return p.push(top, &Tree{p.Rules[id].LHS, id, children})
}
