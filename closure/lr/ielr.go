package lr

import (
	"cmp"
	"slices"

	"github.com/weft-lr/weft/internal/leaf/bitset"
)

// IELR(1), after Denny and Malloy, "The IELR(1) algorithm for generating minimal LR(1) parser tables
// for non-LR(1) grammars with conflict resolution" (2010). LALR(1) has one state for each kernel, and so
// mixes the lookaheads of all the ways into it. That can make a conflict, or let precedence pick an action
// that is wrong for one of those ways. IELR(1) keeps the ways apart just where it would:
//
//  1. Build the LALR(1) automaton.
//  2. Follow each terminal with several actions back from its state, and annotate the states on
//     the way with the kernel items that can bring it there (ielr_annotate.go, ielr_origins.go).
//  3. Go through the edges once more, carrying only those lookaheads. An edge leads to a copy
//     of its target in which every annotation has the same winner, or else to a new copy.
//  4. Find the lookaheads of the result as for LALR(1), and settle its actions.
//
// We depart from the paper in dropping the copies that no edge leads to in the end,
// and in taking care of terminals that stand for other tokens.

// IsIELR reports whether the grammar asks for IELR(1) tables.
func (g *Grammar) IsIELR() bool {
	if g.Source == nil {
		return false
	}
	table, _ := g.Source.Define("lr.type")
	return table == "ielr"
}

// A stateCopy is one of the states that have the kernel of an LALR(1) state, its core.
// The first copy of each core has the core's number.
type stateCopy struct {
	core       StateID
	nextCopy   StateID      // of the same core; they form a ring
	targets    []StateID    // of the core's watched edges
	lookaheads []bitset.Set // by kernel item; nil until an edge has come here
	followed   int          // how many of its edges have been given a target
}

type splitter struct {
	*annotator
	copies  []*stateCopy
	watched [][]Edge       // by core, its edges to annotated states; no others can change
	filters [][]bitset.Set // by core and kernel item, the terminals that its annotations ask about
}

// splitStates turns a settled LALR(1) automaton into a settled IELR(1) one, and reports whether it stayed within the limits.
func (b *builder) splitStates() bool {
	s := &splitter{annotator: newOrigins(b).annotate()}
	order := s.prepare()
	for i := 0; i < len(s.copies) && b.spend(0); i++ {
		from := s.copies[i]
		if i < len(order) {
			from = s.copies[order[i]]
		}
		for from.followed < len(from.targets) {
			from.followed++
			s.follow(from, from.followed-1)
		}
	}
	switch {
	case !b.spend(0):
		return false
	case len(s.copies) == len(b.States):
		return true
	}
	b.States = s.states()
	return b.findLookaheads() && b.settle(b.spend)
}

// prepare makes the first copy of each core. It returns them breadth first, with each state's edges
// in the order in which the grammar defines their symbols. Which ways share a copy depends
// on which came first, and this is the order that Bison takes.
func (s *splitter) prepare() (order []StateID) {
	s.copies, s.watched, s.filters = make([]*stateCopy, len(s.States)), make([][]Edge, len(s.States)), make([][]bitset.Set, len(s.States))
	meet := func(core StateID) {
		s.copies[core], order = &stateCopy{core: core, nextCopy: core}, append(order, core)
		s.filters[core] = s.filter(core)
	}
	meet(0)
	for i := 0; i < len(order); i++ {
		core := order[i]
		gotos := slices.Clone(s.States[core].Gotos)
		slices.SortFunc(gotos, func(a, b Edge) int { return cmp.Compare(s.RulesOf[a.Sym][0], s.RulesOf[b.Sym][0]) })
		for _, edges := range [...][]Edge{s.States[core].Shifts, gotos} {
			for _, e := range edges {
				if s.copies[e.To] == nil {
					meet(e.To)
				}
				if s.filters[e.To] != nil {
					s.watched[core] = append(s.watched[core], e)
					s.copies[core].targets = append(s.copies[core].targets, e.To)
				}
			}
		}
	}
	return order
}

func (s *splitter) filter(core StateID) []bitset.Set {
	if s.annotations[core] == nil {
		return nil
	}
	filter := make([]bitset.Set, len(s.States[core].Kernel))
	for _, a := range s.annotations[core] {
		for _, source := range a.sources {
			if source.item == everyItem {
				continue
			}
			if filter[source.item] == nil {
				filter[source.item] = bitset.New(s.Terminals)
			}
			filter[source.item].Add(int(a.terminal))
		}
	}
	return filter
}

// follow leads a copy's watched edge to a copy that can take the lookaheads that it carries.
func (s *splitter) follow(from *stateCopy, edge int) {
	if !s.spend(0) {
		return
	}
	first := from.targets[edge]
	carried := s.carry(from, s.copies[first].core)
	id := first
	for !s.isCompatible(s.copies[id], carried) {
		if s.copies[id].nextCopy == first {
			s.addCopyAfter(s.copies[id], s.copies[first])
		}
		id = s.copies[id].nextCopy
	}
	from.targets[edge] = id
	if to := s.copies[id]; to.takeIn(carried) {
		for next := range to.followed {
			s.follow(to, next)
		}
	}
}

// carry returns the lookaheads that an edge gives to the kernel of its target, as far as they matter there.
func (s *splitter) carry(from *stateCopy, to StateID) []bitset.Set {
	carried := make([]bitset.Set, len(s.filters[to]))
	for j, filter := range s.filters[to] {
		if filter == nil {
			continue
		}
		set := bitset.New(s.Terminals)
		inherit := func(k int) {
			if from.lookaheads != nil && from.lookaheads[k] != nil {
				set.Union(from.lookaheads[k])
			}
		}
		if item := s.States[to].Kernel[j]; item.Dot > 1 {
			inherit(s.States[from.core].kernelIndex(Item{item.Rule, item.Dot - 1}))
		} else {
			always, kernelItems := s.ofGoto(from.core, s.Rules[item.Rule].LHS)
			set.Union(always)
			for k := range kernelItems.All() {
				inherit(k)
			}
		}
		set.Intersect(filter)
		carried[j] = set
		s.size += len(set)
	}
	return carried
}

// isCompatible reports whether every dispute ahead of a copy ends the same way with the carried lookaheads, or does not arise.
func (s *splitter) isCompatible(c *stateCopy, carried []bitset.Set) bool {
	if c.lookaheads == nil || slices.EqualFunc(c.lookaheads, carried, slices.Equal) {
		return true
	}
	for _, a := range s.annotations[c.core] {
		s.size++
		under := func(lookaheads []bitset.Set) Action {
			return s.winner(a, func(source source) bool { return lookaheads[source.item].Has(int(a.terminal)) })
		}
		if now, then := under(c.lookaheads), under(carried); now != then && now.Kind != None && then.Kind != None {
			return false
		}
	}
	return true
}

func (s *splitter) addCopyAfter(last, model *stateCopy) {
	s.copies = append(s.copies, &stateCopy{core: model.core, nextCopy: last.nextCopy, targets: slices.Clone(model.targets)})
	last.nextCopy = StateID(len(s.copies) - 1)
	s.size += len(s.States[model.core].Shifts) + len(s.States[model.core].Gotos) + len(model.targets)
}

// takeIn adds to a copy's lookaheads, and reports whether they grew.
func (c *stateCopy) takeIn(carried []bitset.Set) (grew bool) {
	if c.lookaheads == nil {
		c.lookaheads = carried
		return true
	}
	for k, set := range carried {
		before := c.lookaheads[k].Len()
		c.lookaheads[k].Union(set)
		grew = grew || c.lookaheads[k].Len() > before
	}
	return grew
}

// states returns the copies that can be reached from the start, in their order.
func (s *splitter) states() []State {
	isReached := make([]bool, len(s.copies))
	isReached[0] = true
	all := make([]State, len(s.copies))
	for pending := []StateID{0}; len(pending) > 0; pending = pending[1:] {
		state := &all[pending[0]]
		*state = s.stateOf(s.copies[pending[0]])
		for _, edges := range [...][]Edge{state.Shifts, state.Gotos} {
			for _, e := range edges {
				if !isReached[e.To] {
					isReached[e.To], pending = true, append(pending, e.To)
				}
			}
		}
	}
	if !slices.Contains(isReached, false) {
		return all
	}

	numbers, kept := make([]StateID, len(all)), all[:0]
	for id, state := range all {
		if isReached[id] {
			numbers[id], kept = StateID(len(kept)), append(kept, state)
		}
	}
	for i := range kept {
		kept[i].Shifts, kept[i].Gotos = renumbered(kept[i].Shifts, numbers), renumbered(kept[i].Gotos, numbers)
	}
	return kept
}

// stateOf returns the core of a copy with the copy's edges. It shares the lists that are the same.
func (s *splitter) stateOf(c *stateCopy) State {
	core := &s.States[c.core]
	state := State{Symbol: core.Symbol, Kernel: core.Kernel, Accepts: core.Accepts, Reductions: slices.Clone(core.Reductions)}
	redirected := func(shared []Edge) []Edge {
		edges := shared
		for i, e := range s.watched[c.core] {
			at := edgeIndex(edges, e.Sym)
			if c.targets[i] == e.To || at == len(edges) || edges[at].Sym != e.Sym {
				continue
			}
			if &edges[0] == &shared[0] {
				edges = slices.Clone(shared)
			}
			edges[at].To = c.targets[i]
		}
		return edges
	}
	state.Shifts, state.Gotos = redirected(core.Shifts), redirected(core.Gotos)
	return state
}

// renumbered returns a copy of some edges, with new numbers for their targets.
func renumbered(edges []Edge, numbers []StateID) []Edge {
	edges = slices.Clone(edges)
	for i := range edges {
		edges[i].To = numbers[edges[i].To]
	}
	return edges
}
