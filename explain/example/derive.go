package example

import (
	"slices"

	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/explain/tree"
)

// A spine holds the cheapest derivations of an action on one given stack: a chain
// of rules from the action's own up to each nonterminal that can enclose it.
type spine struct {
	*lookahead
	stack  []lr.Sym
	action lr.Action
	steps  map[rung]step
	roots  []rung // those that hold the terminal, from the cheapest
}

// A rung is a nonterminal of the chain, with the height of the stack at which it starts.
type rung struct {
	sym      lr.Sym
	start    int32
	hasAhead bool // the terminal is inside it
}

// A step derives a rung by an item, whose dot stands after the rung below.
type step struct {
	rung, below rung
	item        lr.Item
	price       int
	isFirst     bool
}

func (l *lookahead) climb(stack []lr.Sym, action lr.Action) *spine {
	states := []lr.StateID{0}
	for i, sym := range stack {
		states = append(states, l.next(states[i], sym))
	}
	height := int32(len(stack))

	var open queue[step]
	// rise offers the step in which item covers the stack up to the given height.
	rise := func(s step, height int32, hasAhead bool, price int) {
		s.rung = rung{l.lhs(s.item), height - s.item.Dot, hasAhead}
		s.price += price + rulePrice + l.price(l.behind(s.item)...)
		open.push(s.price, s)
	}
	if action.Kind == lr.Reduce {
		rise(step{item: l.finished(action.Rule), isFirst: true}, height, false, 0)
	} else {
		for _, item := range l.users(states[height], l.t) {
			item.Dot--
			rise(step{item: item, isFirst: true}, height, true, l.price(l.ahead(item)...))
		}
	}

	s := &spine{lookahead: l, stack: stack, action: action, steps: map[rung]step{}}
	for !open.isEmpty() {
		_, here := open.pop()
		at := here.rung
		if _, seen := s.steps[at]; seen {
			continue
		}
		s.steps[at] = here
		if at.hasAhead {
			s.roots = append(s.roots, at)
		}
		for _, item := range l.users(states[at.start], at.sym) {
			up, rest := step{below: at, item: item, price: here.price - l.price(at.sym)}, l.ahead(item)
			if at.hasAhead {
				rise(up, at.start+1, true, l.price(rest...))
				continue
			}
			if price, _ := l.leading(rest); price < impossible {
				rise(up, at.start+1, true, price)
			}
			if l.allNullable(rest) {
				rise(up, at.start+1, false, len(rest)*rulePrice)
			}
		}
	}
	return s
}

func (s *spine) example(root rung) *Example {
	chain := []step{s.steps[root]}
	for last := chain[0]; !last.isFirst; last = chain[len(chain)-1] {
		chain = append(chain, s.steps[last.below])
	}
	node := tree.Dot()
	for _, up := range slices.Backward(chain) {
		left, rest := s.behind(up.item), s.ahead(up.item)
		if !up.isFirst {
			left = left[:len(left)-1]
		}
		var right []*tree.Node
		switch {
		case up.isFirst || up.below.hasAhead:
			right = s.leaves(rest)
		case up.rung.hasAhead:
			right = s.led(rest)
		default:
			right = s.erased(rest)
		}
		node = s.branch(up.rung.sym, slices.Concat(s.leaves(left), []*tree.Node{node}, right))
	}
	return &Example{Action: s.action, Item: chain[len(chain)-1].item, Context: s.stack[:root.start:root.start], Root: root.sym, Tree: node}
}

func (g *graph) branch(sym lr.Sym, children []*tree.Node) *tree.Node {
	return tree.Branch(g.Symbols[sym].Name, children...)
}

func (g *graph) leaves(symbols []lr.Sym) []*tree.Node {
	nodes := make([]*tree.Node, len(symbols))
	for i, sym := range symbols {
		nodes[i] = tree.Leaf(g.Symbols[sym].Name)
	}
	return nodes
}

// led expands symbols just so far that they start with the terminal.
func (l *lookahead) led(symbols []lr.Sym) []*tree.Node {
	_, at := l.leading(symbols)
	return l.ledAt(symbols, at)
}

func (l *lookahead) ledAt(symbols []lr.Sym, at int) []*tree.Node {
	nodes := append(l.erased(symbols[:at]), l.leaves(symbols[at:])...)
	if sym := symbols[at]; sym != l.t {
		item := l.leads[sym].item
		nodes[at] = l.branch(sym, l.ledAt(l.Rules[item.Rule].RHS, int(item.Dot)))
	}
	return nodes
}

// An emptiness is the smallest way in which a symbol derives nothing.
type emptiness struct {
	nodes int // 0 if it cannot
	rule  lr.RuleID
}

// maxEmptyNodes bounds the derivation of nothing, which can double with each rule of a grammar.
// A larger one is shown as its top node alone.
const maxEmptyNodes = 1000

func (g *graph) emptiest() []emptiness {
	empties := make([]emptiness, len(g.Symbols))
	for changed := true; changed; {
		changed = false
		for id, rule := range g.Rules {
			if slices.ContainsFunc(rule.RHS, func(s lr.Sym) bool { return empties[s].nodes == 0 }) {
				continue
			}
			nodes := 1
			for _, sym := range rule.RHS {
				nodes = min(nodes+empties[sym].nodes, maxEmptyNodes)
			}
			if old := empties[rule.LHS].nodes; old == 0 || nodes < old {
				empties[rule.LHS], changed = emptiness{nodes, lr.RuleID(id)}, true
			}
		}
	}
	return empties
}

// erased derives nothing from each of symbols.
func (f *Finder) erased(symbols []lr.Sym) []*tree.Node {
	nodes := make([]*tree.Node, len(symbols))
	for i, sym := range symbols {
		nodes[i] = f.branch(sym, nil)
		if e := f.empties[sym]; e.nodes < maxEmptyNodes {
			nodes[i].Children = f.erased(f.Rules[e.rule].RHS)
		}
	}
	return nodes
}
