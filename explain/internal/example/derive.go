package example

import (
	"slices"

	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/explain/internal/tree"
)

// A spine holds the cheapest derivations of an action on one given stack: a chain
// of rules from the action's own up to each nonterminal that can enclose it.
type spine struct {
	*graph
	look   *lookahead
	stack  []lr.Sym
	path   []lr.StateID // the states of stack
	open   queue[step]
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

// climb derives an action on a stack.
func (l *lookahead) climb(stack []lr.Sym, action lr.Action) *spine {
	s := l.newSpine(stack)
	s.look, s.action = l, action
	height := int32(len(stack))
	if action.Kind == lr.Reduce {
		s.rise(step{item: l.Finished(action.Rule), isFirst: true}, height, false, 0)
	} else {
		for _, item := range l.users(s.path[height], l.t) {
			item.Dot--
			s.rise(step{item: item, isFirst: true}, height, true, l.price(l.ahead(item)...))
		}
	}
	s.grow()
	return s
}

func (g *graph) newSpine(stack []lr.Sym) *spine {
	s := &spine{graph: g, stack: stack, path: []lr.StateID{0}, steps: map[rung]step{}}
	for i, sym := range stack {
		s.path = append(s.path, g.next(s.path[i], sym))
	}
	return s
}

// rise offers a step whose item covers the stack up to the given height.
func (s *spine) rise(up step, height int32, hasAhead bool, price int) {
	up.rung = rung{s.lhs(up.item), height - up.item.Dot, hasAhead}
	if _, seen := s.steps[up.rung]; !seen {
		up.price += price + rulePrice + s.price(s.behind(up.item)...)
		s.open.push(up.price, up)
	}
}

func (s *spine) grow() {
	for !s.open.isEmpty() {
		_, here := s.open.pop()
		at := here.rung
		if _, seen := s.steps[at]; seen {
			continue
		}
		s.steps[at] = here
		if at.hasAhead {
			s.roots = append(s.roots, at)
		}
		for _, item := range s.users(s.path[at.start], at.sym) {
			up, rest := step{below: at, item: item, price: here.price - s.price(at.sym)}, s.ahead(item)
			if at.hasAhead {
				s.rise(up, at.start+1, true, s.price(rest...))
				continue
			}
			if price, _ := s.look.leading(rest); price < impossible {
				s.rise(up, at.start+1, true, price)
			}
			if s.allNullable(rest) {
				s.rise(up, at.start+1, false, len(rest)*rulePrice)
			}
		}
	}
}

// chain returns the steps from the first up to a root.
func (s *spine) chain(root rung) []step {
	chain := []step{s.steps[root]}
	for last := chain[0]; !last.isFirst; last = chain[len(chain)-1] {
		chain = append(chain, s.steps[last.below])
	}
	slices.Reverse(chain)
	return chain
}

func (s *spine) example(root rung) *Example {
	chain, node := s.chain(root), tree.Dot()
	for _, up := range chain {
		left, rest := s.behind(up.item), s.ahead(up.item)
		if !up.isFirst {
			left = left[:len(left)-1]
		}
		var right []*tree.Node
		switch {
		case up.isFirst || up.below.hasAhead:
			right = s.leaves(rest)
		case up.rung.hasAhead:
			right = s.look.led(rest)
		default:
			right = s.look.erased(rest)
		}
		node = s.branch(up.rung.sym, slices.Concat(s.leaves(left), []*tree.Node{node}, right))
	}
	return &Example{Action: s.action, Item: chain[0].item, Context: s.stack[:root.start:root.start], Root: root.sym, Tree: node}
}

func (g *graph) branch(sym lr.Sym, children []*tree.Node) *tree.Node {
	return &tree.Node{Symbol: g.Symbols[sym].Name, ID: sym, Expanded: true, Children: children}
}

func (g *graph) leaves(symbols []lr.Sym) []*tree.Node {
	nodes := make([]*tree.Node, len(symbols))
	for i, sym := range symbols {
		nodes[i] = &tree.Node{Symbol: g.Symbols[sym].Name, ID: sym}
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
