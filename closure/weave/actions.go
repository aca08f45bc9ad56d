package weave

import (
	"slices"

	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/internal/leaf/bitset"
)

// A claim holds the lookaheads on which a state reduces a rule for the sake of threads in the rule's lookahead.
type claim struct {
	rule    lr.RuleID
	threads bitset.Set // the terminals
	tokens  bitset.Set
}

// findActions works out what the state does by itself on each lookahead, once threads are replaced by tokens.
func (p *planner) findActions() {
	p.claims = p.claims[:0]
	if p.served == nil {
		for s, action := range p.state.Actions() {
			p.setAction(s, action)
		}
	}
	for _, s := range p.served {
		p.setAction(s, p.state.Action(s))
	}
	var refused []lr.Sym
	for i := range p.state.Decisions {
		d := &p.state.Decisions[i]
		if t := p.m.lookaheads[d.Terminal]; t != NoToken {
			p.disputed.Add(int(t))
		} else if d.Winner.Kind == lr.Reject && p.m.callNames.Has(int(d.Terminal)) {
			refused = append(refused, d.Terminal)
		}
	}
	for _, r := range p.state.Reductions {
		if r.Lookahead.Overlaps(p.m.callNames) {
			p.addClaim(r)
		}
	}
	p.applyClaims()
	for _, s := range refused {
		for t := range p.callee(p.m, s).start.All() {
			p.disputed.Add(t)
			if p.actions[t].Kind == lr.None {
				p.actions[t].Kind = lr.Reject
			}
		}
	}
}

func (p *planner) setAction(s lr.Sym, action lr.Action) {
	if t := p.m.lookaheads[s]; t != NoToken && action.Kind != lr.None {
		p.actions[t] = action
		p.touched.Add(int(t))
	}
}

func (p *planner) addClaim(r lr.Reduction) {
	threads := r.Lookahead.Clone()
	threads.Intersect(p.m.callNames)
	for _, d := range p.state.Decisions {
		if !p.m.Keeps(&d, reduceBy(r.Rule)) {
			threads.Remove(int(d.Terminal))
		}
	}
	terminals := threads
	if threads.Overlaps(p.emptyThreads) {
		// What the automaton's lookahead lacks can only be what comes after those that can be empty.
		terminals = p.hidingLookaheads().Lookahead(p.at, r.Rule).Clone()
		terminals.Subtract(r.Lookahead)
		terminals.Union(threads)
	}
	tokens := p.expanded.get(terminals, func() bitset.Set { return p.expand(p.m, terminals) })
	p.claims = append(p.claims, claim{r.Rule, threads, tokens})
}

// hidingLookaheads is [weaver.pastEmptyThreads] for the grammar in hand, which calls a thread.
func (p *planner) hidingLookaheads() *lr.Follows {
	if _, hasInvisible := p.m.symbolOf[p.invisible]; !hasInvisible {
		return p.m.ahead
	}
	if p.hiding == nil {
		p.hiding = p.pastEmptyThreads(p.m)
	}
	return p.hiding
}

func (p *planner) applyClaims() {
	var clashes []Token
	for _, c := range p.claims {
		p.disputed.Union(c.tokens)
		for t := range c.tokens.All() {
			if p.actions[t].Kind == lr.None {
				p.actions[t] = reduceBy(c.rule)
			} else if p.actions[t] != reduceBy(c.rule) {
				clashes = append(clashes, Token(t))
			}
		}
	}
	slices.Sort(clashes)
	for _, t := range slices.Compact(clashes) {
		p.actions[t] = p.settleAll(t).Winner
		p.noteOverlap(Lookahead, t, p.rivalsOn(t))
	}
}

// settleAll applies yacc's rules to all the actions on a lookahead, as if the claims had been there from the start.
func (p *planner) settleAll(t Token) lr.Decision {
	s := p.symbolFor(t)
	var shift lr.Action
	switch {
	case t == End && p.state.Accepts:
		shift = lr.Action{Kind: lr.Accept}
	case p.state.Next(s) != lr.NoState:
		shift = lr.Action{Kind: lr.Shift, State: p.state.Next(s)}
	}
	var rules []lr.RuleID
	for _, r := range p.state.Reductions {
		if r.Lookahead.Has(int(s)) || slices.ContainsFunc(p.claims, func(c claim) bool { return c.rule == r.Rule && c.tokens.Has(int(t)) }) {
			rules = append(rules, r.Rule)
		}
	}
	return p.m.Settle(s, shift, rules)
}

// symbolFor returns the grammar's terminal for a lookahead, which is $unk if it does not name it.
func (p *planner) symbolFor(t Token) lr.Sym {
	if s, isNamed := p.m.symbolOf[t]; isNamed {
		return s
	}
	return lr.Unknown
}

// rivalsOn returns the state's different actions on a lookahead, calls aside, with the winner first.
func (p *planner) rivalsOn(t Token) (rivals []Rival) {
	s := p.symbolFor(t)
	own := p.state.Action(s)
	if own.Kind != lr.None {
		rivals = append(rivals, p.rival(s, own))
	}
	for _, c := range p.claims {
		if c.tokens.Has(int(t)) && own != reduceBy(c.rule) {
			rivals = append(rivals, p.rival(p.claimant(c, t), reduceBy(c.rule)))
		}
	}
	if i := slices.IndexFunc(rivals, func(r Rival) bool { return r.Action == p.actions[t] }); i > 0 {
		rivals[0], rivals[i] = rivals[i], rivals[0]
	}
	return rivals
}

// claimant returns a thread through which a claim holds t: one that t starts, or else one that can be empty.
func (p *planner) claimant(c claim, t Token) lr.Sym {
	empty := lr.NoSym
	for s := range c.threads.All() {
		if callee := p.callee(p.m, lr.Sym(s)); callee.start.Has(int(t)) {
			return lr.Sym(s)
		} else if callee.CanBeEmpty && empty == lr.NoSym {
			empty = lr.Sym(s)
		}
	}
	return empty
}

func (p *planner) rival(s lr.Sym, action lr.Action) Rival {
	return Rival{Grammar: p.m.id, State: p.at, Terminal: s, Action: action}
}

func reduceBy(rule lr.RuleID) lr.Action { return lr.Action{Kind: lr.Reduce, Rule: rule} }
