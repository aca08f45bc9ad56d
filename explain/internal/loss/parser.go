package loss

import (
	"slices"

	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/closure/weave"
	"github.com/weft-lr/weft/explain/internal/pairmap"
)

// A stackID indexes the cells of a parser. Equal stacks have equal ids.
type stackID int32

const (
	dead     stackID = iota // the parser has rejected its input
	accepted                // it has taken $end
	bottom                  // the start state alone
)

// A cell is the top of a stack.
type cell struct {
	state   lr.StateID
	below   stackID
	height  int32
	symbols uint64 // a hash of the symbols on the stack, the same in both parsers
}

// A parser runs an automaton without values, on any number of stacks at once.
// It takes the terminals of the old grammar, whichever grammar is its own.
type parser struct {
	*lr.Automaton
	resolver *weave.Resolver
	own      []lr.Sym // by terminal of the old grammar; NoSym if it has no such
	shared   []lr.Sym // by symbol, that of the old grammar, or NoSym
	inputs   []lr.Sym // the terminals of the old grammar that an input can hold
	cells    []cell
	ids      pairmap.Map // by the stack below and the state
	work     int
}

func newParser(a *lr.Automaton, old *lr.Grammar) *parser {
	p := &parser{
		Automaton: a, resolver: weave.NewResolver(a), cells: make([]cell, bottom+1, 1024),
		own: slices.Repeat([]lr.Sym{lr.NoSym}, old.Terminals), shared: slices.Repeat([]lr.Sym{lr.NoSym}, len(a.Symbols)),
	}
	type name struct {
		text    string
		contest int
	}
	named := make(map[name]lr.Sym, len(a.Symbols))
	for s := range a.Symbols {
		named[name{a.Symbols[s].Name, a.Symbols[s].Contest}] = lr.Sym(s)
	}
	for s := range lr.Sym(len(old.Symbols)) {
		symbol := &old.Symbols[s]
		if own, known := named[name{symbol.Name, symbol.Contest}]; known {
			p.shared[own] = s
			if old.IsTerminal(s) {
				p.own[s] = own
			}
		}
		if s >= lr.Unknown && symbol.Kind != lr.Invisible && symbol.Kind != lr.Any && symbol.Kind != lr.Nonterminal {
			p.inputs = append(p.inputs, s)
		}
	}
	return p
}

func (p *parser) move(state lr.StateID, t lr.Sym) weave.Response {
	p.work++
	return p.resolver.Move(state, p.own[t])
}

// take returns a stack after a token. It makes at once the reductions that need no lookahead, so that more stacks are equal.
func (p *parser) take(stack stackID, t lr.Sym) stackID {
	// Reductions that outlast this many are taken to go round for ever.
	moves := min((int(p.cells[stack].height)+2)*len(p.Rules), mostDeepBudget)
	for consumed := false; !consumed; moves-- {
		switch move := p.move(p.cells[stack].state, t); {
		case move.Kind == lr.Accept:
			return accepted
		case move.On == lr.NoSym || move.Kind == lr.Reject || moves == 0: // a default reduction only puts off the error
			return dead
		case move.Kind == lr.Shift:
			stack, consumed = p.push(stack, move.State), move.Consumes
		default:
			stack = p.reduce(stack, move.Rule)
		}
	}
	for ; moves > 0; moves-- {
		state := &p.States[p.cells[stack].state]
		if len(state.Shifts) > 0 || len(state.Reductions) != 1 || state.Accepts {
			break
		}
		p.work++
		stack = p.reduce(stack, state.Reductions[0].Rule)
	}
	return stack
}

// accepts reports whether the parser, from a stack, accepts the rest of an input.
func (p *parser) accepts(stack stackID, rest []lr.Sym) bool {
	for _, t := range rest {
		if stack = p.take(stack, t); stack < bottom {
			return false
		}
	}
	return p.take(stack, lr.End) == accepted
}

func (p *parser) reduce(stack stackID, id lr.RuleID) stackID {
	for range p.Rules[id].RHS {
		stack = p.cells[stack].below
	}
	return p.push(stack, p.States[p.cells[stack].state].Next(p.Rules[id].LHS))
}

func (p *parser) push(below stackID, state lr.StateID) stackID {
	id := p.ids.At(int32(below), int32(state))
	if *id == 0 {
		base := &p.cells[below]
		hash := (base.symbols>>32 ^ base.symbols + uint64(p.shared[p.States[state].Symbol]+2)) * 0x9E3779B97F4A7C15
		*id, p.cells = int32(len(p.cells)), append(p.cells, cell{state, below, base.height + 1, hash})
	}
	return stackID(*id)
}

func (p *parser) symbolsOn(stack stackID) []lr.Sym {
	symbols := make([]lr.Sym, p.cells[stack].height)
	for i := len(symbols) - 1; i >= 0; i-- {
		symbols[i], stack = p.States[p.cells[stack].state].Symbol, p.cells[stack].below
	}
	return symbols
}

// opens reports whether a move shifts a token that can only be the first of a rule.
func (p *parser) opens(move weave.Response) bool {
	return move.Consumes && !slices.ContainsFunc(p.States[move.State].Kernel, func(item lr.Item) bool { return item.Dot > 1 })
}

// phraseLength returns the length of the shortest rule that a token opens in a state.
func (p *parser) phraseLength(state lr.StateID, t lr.Sym) int {
	length := func(item lr.Item) int { return len(p.Rules[item.Rule].RHS) }
	kernel := p.States[p.resolver.Move(state, p.own[t]).State].Kernel
	return length(slices.MinFunc(kernel, func(a, b lr.Item) int { return length(a) - length(b) }))
}
