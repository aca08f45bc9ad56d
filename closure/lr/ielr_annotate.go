package lr

import (
	"slices"

	"github.com/weft-lr/weft/internal/leaf/bitset"
)

// A dispute is a terminal on which an LALR(1) state has several actions, whether or not
// precedence settles it. The paper calls it an inadequacy.
type dispute struct {
	terminal Sym
	shift    Action // or the zero Action
	rules    []RuleID

	// isOpen says that the one rule has its rivals on other terminals, which linking may
	// show to stand for the same token. So it always matters whether the rule takes part.
	isOpen bool
}

// An annotation says how the lookaheads of a state's kernel bear on a dispute that lies ahead.
type annotation struct {
	*dispute
	sources []source // sorted
}

// A source is a reason for a rule to take part in a dispute: a kernel item has the terminal in its lookahead.
type source struct {
	rule RuleID
	item int32 // an index in the kernel, or everyItem
}

// everyItem says that a rule takes part however the state was reached.
const everyItem = -1

type annotator struct {
	*origins
	annotations [][]annotation // by state
	sources     []source       // scratch space
	rules       []RuleID       // scratch space
}

// annotate marks each state from which the outcome of some dispute depends on the way that led there.
// It stops early past the limits.
func (o *origins) annotate() *annotator {
	an := &annotator{origins: o, annotations: make([][]annotation, len(o.States))}
	var isShared []bool
	if !o.IsIELR() {
		isShared = o.sharedStates()
	}
	for q := range StateID(len(o.States)) {
		if isShared != nil && !isShared[q] { // LALR(1) was asked for, and only one start brings lookaheads here
			continue
		}
		for _, d := range o.disputes(&o.States[q]) {
			an.trace(q, d)
			if !o.spend(0) {
				return an
			}
		}
	}
	return an
}

func (o *origins) disputes(s *State) (disputes []*dispute) {
	for _, decision := range s.Decisions {
		if o.allowsMixing() && !slices.ContainsFunc(decision.Losses, func(l Loss) bool { return !l.Reason.IsConflict() }) {
			continue
		}
		t := decision.Terminal
		disputes = append(disputes, &dispute{terminal: t, shift: s.shift(t), rules: appendRulesOn(nil, s.Reductions, t)})
	}
	for _, r := range s.Reductions {
		for t := range o.openTerminals(s, r).All() {
			disputes = append(disputes, &dispute{terminal: Sym(t), rules: []RuleID{r.Rule}, isOpen: true})
		}
	}
	return disputes
}

// allowsMixing reports whether states may mix the lookaheads of several starts where that only adds a choice.
func (g *Grammar) allowsMixing() bool { return g.IsGLR && !g.IsIELR() }

// openTerminals returns those on which r might come to beat an action that s has on another terminal.
// This goes beyond the paper: a thread, %any and %invisible stand for tokens that are not known yet.
func (o *origins) openTerminals(s *State, r Reduction) bitset.Set {
	if o.standIns == nil {
		return nil
	}
	isFallback := func(e Edge) bool { return o.Symbols[e.Sym].Kind == Any || o.Symbols[e.Sym].Kind == Invisible }
	isRival := func(other Reduction) bool { return other.Rule != r.Rule && other.Lookahead.Overlaps(o.standIns) }
	switch {
	case slices.ContainsFunc(s.Shifts, isFallback) || slices.ContainsFunc(s.Reductions, isRival):
		return r.Lookahead
	case len(s.Reductions) > 1 || len(s.Shifts) > 0 && o.RuleLevel(r.Rule) > 0:
		open := r.Lookahead.Clone()
		open.Intersect(o.standIns)
		return open
	}
	return nil
}

// findStandIns returns the terminals that stand for tokens other than themselves, or nil if there are none.
// A thread's $end is whatever may follow the thread.
func (g *Grammar) findStandIns() bitset.Set {
	standIns := bitset.New(g.Terminals)
	for t := range g.Terminals {
		if g.Symbols[t].Kind != Token && g.Symbols[t].Kind != Marker || Sym(t) == End && g.IsThread() {
			standIns.Add(t)
		}
	}
	if standIns.IsEmpty() {
		return nil
	}
	return standIns
}

// trace annotates the state that has a dispute, and then its predecessors for as far back as they matter.
func (an *annotator) trace(q StateID, d *dispute) {
	type place struct {
		state   StateID
		sources []source
	}
	var pending []place
	note := func(p StateID) {
		an.size++
		if sources := an.tidySources(); !an.isStable(d, sources) && !an.has(p, d, sources) {
			sources = slices.Clone(sources)
			an.annotations[p] = append(an.annotations[p], annotation{d, sources})
			pending = append(pending, place{p, sources})
			an.size += 4 + len(sources)
		}
	}

	an.sources = an.sources[:0]
	for _, rule := range d.rules {
		an.addSources(q, an.Finished(rule), rule, d.terminal)
	}
	for note(q); len(pending) > 0 && an.spend(0); pending = pending[1:] {
		at := pending[0]
		for _, p := range an.preds[at.state] {
			an.sources = an.sources[:0]
			for _, s := range at.sources {
				if s.item == everyItem {
					an.sources = append(an.sources, s)
					continue
				}
				item := an.States[at.state].Kernel[s.item]
				an.addSources(p, Item{item.Rule, item.Dot - 1}, s.rule, d.terminal)
			}
			note(p)
		}
	}
}

// addSources adds the ways in which t can come into the lookahead of an item of state p, as sources of rule.
func (an *annotator) addSources(p StateID, item Item, rule RuleID, t Sym) {
	add := func(k int) {
		if an.lookahead(p, k).Has(int(t)) {
			an.sources = append(an.sources, source{rule, int32(k)})
		}
	}
	if item.Dot > 0 {
		add(an.States[p].kernelIndex(item))
		return
	}
	always, kernelItems := an.ofGoto(p, an.Rules[item.Rule].LHS)
	if always.Has(int(t)) {
		an.sources = append(an.sources, source{rule, everyItem})
		return
	}
	for k := range kernelItems.All() {
		add(k)
	}
}

// tidySources sorts the scratch list, and keeps only those that add something.
func (an *annotator) tidySources() []source {
	slices.SortFunc(an.sources, func(a, b source) int { return compareItems(Item{a.rule, a.item}, Item{b.rule, b.item}) })
	kept := an.sources[:0]
	for _, s := range an.sources {
		if n := len(kept); n == 0 || kept[n-1] != s && kept[n-1] != (source{s.rule, everyItem}) {
			kept = append(kept, s)
		}
	}
	return kept
}

// has reports whether a state has an annotation already. Those of the dispute in hand are its last.
func (an *annotator) has(p StateID, d *dispute, sources []source) bool {
	for _, old := range slices.Backward(an.annotations[p]) {
		if old.dispute != d {
			break
		}
		an.size++
		if slices.Equal(old.sources, sources) {
			return true
		}
	}
	return false
}

// isStable reports whether a dispute has the same winner whichever of the sources hold.
// It is enough to try them one by one: if two sets of rules have the same winner, so has their union.
func (an *annotator) isStable(d *dispute, sources []source) bool {
	if !slices.ContainsFunc(sources, func(s source) bool { return s.item != everyItem }) {
		return true
	}
	a := annotation{d, sources}
	winner := an.winner(a, func(source) bool { return false })
	for i, tried := range sources {
		if tried.item == everyItem || i > 0 && sources[i-1].rule == tried.rule {
			continue
		}
		an.size += len(sources)
		if an.winner(a, func(s source) bool { return s.rule == tried.rule }) != winner {
			return false
		}
	}
	return true
}

// winner settles a dispute among the rules that have a source that holds. It is the zero Action if nothing takes part.
func (an *annotator) winner(a annotation, holds func(source) bool) Action {
	an.rules = an.rules[:0]
	for _, s := range a.sources {
		if s.item == everyItem || holds(s) {
			an.rules = append(an.rules, s.rule)
		}
	}
	switch {
	case len(an.rules) > 0:
		return an.Settle(a.terminal, a.shift, slices.Compact(an.rules)).Winner
	case a.isOpen:
		return Action{Kind: Shift} // stands for whichever rival there is
	}
	return a.shift
}
