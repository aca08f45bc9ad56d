package example

import (
	"cmp"
	"slices"

	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/internal/leaf/bitset"
)

// A graph is an automaton with its edges indexed both ways. It shifts $end and has a goto
// on $accept, so that accepting is no special case in any search.
type graph struct {
	*lr.Grammar
	states []lr.State
	preds  [][]lr.StateID // by state, from the one nearest to the start
	routes []route

	fromReport bool

	gotos     []transition
	firstGoto []int32 // by state: the index in gotos of its first
}

// A transition is a goto. Lookaheads belong to these, not to states.
type transition struct {
	from lr.StateID
	lr.Edge
}

// A route is the last step of the best way from the start to a state.
type route struct {
	from      lr.StateID
	length    int
	overruled bool // it takes a shift that precedence removed
}

func newGraph(a *lr.Automaton) *graph {
	g := &graph{Grammar: a.Grammar, states: withEnding(a), fromReport: a.Report != nil}
	g.findRoutes()
	g.preds = make([][]lr.StateID, len(g.states))
	for id := range g.states {
		s := &g.states[id]
		if !g.isReached(lr.StateID(id)) {
			*s = lr.State{}
		}
		g.firstGoto = append(g.firstGoto, int32(len(g.gotos)))
		for _, e := range s.Shifts {
			g.preds[e.To] = append(g.preds[e.To], lr.StateID(id))
		}
		for _, e := range s.Gotos {
			g.preds[e.To] = append(g.preds[e.To], lr.StateID(id))
			g.gotos = append(g.gotos, transition{lr.StateID(id), e})
		}
	}
	for _, preds := range g.preds {
		slices.SortStableFunc(preds, func(a, b lr.StateID) int { return cmp.Compare(g.routePrice(a), g.routePrice(b)) })
	}
	return g
}

func withEnding(a *lr.Automaton) []lr.State {
	states := slices.Grow(slices.Clone(a.States), 1+len(a.Starts))
	attach := func(edges *[]lr.Edge, sym lr.Sym) {
		*edges = append([]lr.Edge{{Sym: sym, To: lr.StateID(len(states))}}, *edges...)
		states = append(states, lr.State{Symbol: sym})
	}
	attach(&states[0].Gotos, a.Rules[lr.AcceptRule].LHS)
	end := bitset.New(a.Terminals)
	end.Add(int(lr.End))
	for index, start := range a.Starts {
		whole := &states[states[a.StartState(index)].Next(start.Symbol)]
		if whole.Next(lr.End) == lr.NoState {
			attach(&whole.Shifts, lr.End)
		}
		final := &states[whole.Next(lr.End)]
		if finished := a.Finished(start.Rule); !slices.Contains(final.Kernel, finished) {
			final.Kernel = append([]lr.Item{finished}, final.Kernel...)
		}
		final.Reductions = append([]lr.Reduction{{Rule: start.Rule, Lookahead: end}}, final.Reductions...)
	}
	return states
}

// findRoutes searches breadth first, once along the edges that the settled parser
// has and once more, for the states that are left, along all of them.
func (g *graph) findRoutes() {
	g.routes = make([]route, len(g.states))
	reached := []lr.StateID{0}
	for _, overruled := range []bool{false, true} {
		for i := 0; i < len(reached); i++ {
			from := reached[i]
			for _, edges := range [][]lr.Edge{g.states[from].Gotos, g.states[from].Shifts} {
				for _, e := range edges {
					if g.routes[e.To].length == 0 && (overruled || !g.isShiftOverruled(from, e.Sym)) {
						g.routes[e.To] = route{from, g.routes[from].length + 1, overruled}
						reached = append(reached, e.To)
					}
				}
			}
		}
	}
}

// Path returns the shortest sequence of symbols that leads from the start to a state.
// It takes a shift that precedence removed only if there is no other way.
func (g *graph) Path(state lr.StateID) []lr.Sym {
	return g.PathEnd(state, g.routes[state].length)
}

// PathEnd returns at most the last n symbols of a state's path.
func (g *graph) PathEnd(state lr.StateID, n int) []lr.Sym {
	path := make([]lr.Sym, min(n, g.routes[state].length))
	for i := len(path) - 1; i >= 0; i-- {
		path[i], state = g.states[state].Symbol, g.routes[state].from
	}
	return path
}

// isReached is false only for a stray state in a report that has several with the same items.
func (g *graph) isReached(state lr.StateID) bool { return state == 0 || g.routes[state].length > 0 }

// IsCutOff reports whether precedence removed a shift on every way to a state.
func (g *graph) IsCutOff(state lr.StateID) bool { return g.routes[state].overruled }

// isOverruled reports whether precedence removed the reduction by rule, or for NoRule the shift.
func (g *graph) isOverruled(state lr.StateID, t lr.Sym, rule lr.RuleID) bool {
	if len(g.states[state].Decisions) == 0 {
		return false
	}
	d := g.states[state].Decision(t)
	return d != nil && slices.ContainsFunc(d.Losses, func(l lr.Loss) bool {
		return !l.Reason.IsConflict() && ruleOf(l.Action) == rule
	})
}

func (g *graph) isShiftOverruled(state lr.StateID, t lr.Sym) bool {
	return g.isOverruled(state, t, lr.NoRule)
}

func ruleOf(action lr.Action) lr.RuleID {
	if action.Kind == lr.Reduce {
		return action.Rule
	}
	return lr.NoRule
}

func (g *graph) next(state lr.StateID, sym lr.Sym) lr.StateID { return g.states[state].Next(sym) }

// gotoIndex returns the index in g.gotos of an edge that must exist.
func (g *graph) gotoIndex(state lr.StateID, sym lr.Sym) int32 {
	i, _ := slices.BinarySearchFunc(g.states[state].Gotos, sym, func(e lr.Edge, sym lr.Sym) int { return cmp.Compare(e.Sym, sym) })
	return g.firstGoto[state] + int32(i)
}

// users returns the items of a state that have sym after their dot, with the dot moved past it.
func (g *graph) users(state lr.StateID, sym lr.Sym) []lr.Item {
	return g.states[g.next(state, sym)].Kernel
}

func (g *graph) lhs(item lr.Item) lr.Sym      { return g.Rules[item.Rule].LHS }
func (g *graph) behind(item lr.Item) []lr.Sym { return g.Rules[item.Rule].RHS[:item.Dot] }
func (g *graph) ahead(item lr.Item) []lr.Sym  { return g.Rules[item.Rule].RHS[item.Dot:] }

func (g *graph) allNullable(symbols []lr.Sym) bool {
	return !slices.ContainsFunc(symbols, func(s lr.Sym) bool { return !g.Nullable[s] })
}

func (g *graph) price(symbols ...lr.Sym) (price int) {
	for _, s := range symbols {
		switch {
		case g.Nullable[s]:
			price += nullablePrice
		case s == lr.Error:
			price += errorPrice
		default:
			price += symbolPrice
		}
	}
	return price
}

func (g *graph) edgePrice(from lr.StateID, sym lr.Sym) int {
	if g.isShiftOverruled(from, sym) {
		return g.price(sym) + overruledPrice
	}
	return g.price(sym)
}

// routePrice is what it adds to an example that it starts in a state.
func (g *graph) routePrice(state lr.StateID) int {
	price := min(g.routes[state].length*contextPrice, symbolPrice/4)
	if g.IsCutOff(state) {
		price += overruledPrice
	}
	return price
}
