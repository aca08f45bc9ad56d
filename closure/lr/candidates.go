package lr

import "github.com/weft-lr/weft/closure/lower"

// A candidate is one of those in a %longest or %choose.
type candidate struct {
	term   *lower.Term
	call   Sym // the terminal that stands for it in rules
	target Sym // the nonterminal or imported thread that it runs
}

// declareCandidate enters the terminal that calls a candidate. Each contest has terminals
// of its own, so that it allows no overlap anywhere else.
func (r *resolver) declareCandidate(t *lower.Term) {
	if _, known := r.byKey[t.Key()]; known {
		return
	}
	s := Sym(len(r.Symbols))
	if r.contests[t.Contest.Key()] == 0 {
		r.contests[t.Contest.Key()] = len(r.contests) + 1
	}
	r.Symbols = append(r.Symbols, Symbol{Name: t.Text, Kind: Thread, Code: NoCode, Span: t.Span, Contest: r.contests[t.Contest.Key()], Rank: t.Rank})
	r.byKey[t.Key()], r.candidates = s, append(r.candidates, candidate{term: t, call: s})
	if target := t.Operands[0]; target.Kind != lower.Thread {
		r.declareMarker(target.Key(), target.Text, t.Span)
	}
	if f := t.Contest.Chooser; f.Text != "" {
		r.Chooser[s] = Chooser{Name: f.Text, Span: f.Span, Index: t.Rank}
	}
}

// resolveCandidates finds what each candidate runs. The thread of a nonterminal is named as in "python.statement".
func (r *resolver) resolveCandidates() {
	for i := range r.candidates {
		c := &r.candidates[i]
		c.target = orUnknown(r.symbolOf(c.term.Operands[0]))
		target := &r.Symbols[c.target]
		r.Symbols[c.call].Callee = target.Callee
		if target.Kind == Nonterminal {
			r.Symbols[c.call].Callee = r.Name + "." + target.Name
		}
	}
}

// targets returns the symbols that candidates run.
func (r *resolver) targets() map[Sym]Sym {
	targets := make(map[Sym]Sym, len(r.candidates))
	for _, c := range r.candidates {
		targets[c.call] = c.target
	}
	return targets
}
