package lr

import (
	"slices"

	"github.com/weft-lr/weft/closure/lower"
	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/parser/ast"
)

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

// split returns the file's grammar with a thread for each nonterminal that is a candidate.
// Each has all the terminals, under the same numbers, and only the rules that it reaches.
func (r *resolver) split() *Grammar {
	if len(r.candidates) == 0 {
		return r.Grammar
	}
	main := r.startingAt(r.Start())
	made, size := map[Sym]bool{}, 0
	for _, c := range r.candidates {
		if r.IsTerminal(c.target) || made[c.target] {
			continue
		}
		made[c.target] = true
		thread := r.startingAt(c.target)
		thread.Name, thread.Boundary, thread.Parent = r.Symbols[c.call].Callee, nil, main
		thread.Source = threadSource(r.Source, ast.Name{Text: thread.Name, Span: c.term.Span})
		thread.Starts = []Start{thread.ownStart()}
		main.Threads = append(main.Threads, thread)
		size += len(r.Symbols) + len(r.Rules)
		if size > MaxThreadCopies {
			r.diags.Errorf(c.term.Span, "too-large", "the candidates of this file, times its symbols and rules, pass the limit of %d", MaxThreadCopies).
				Fixf("move some of them to files of their own")
			break
		}
	}
	return main
}

// MaxThreadCopies bounds the symbols and rules of a file, counted once for each thread that is made from it.
const MaxThreadCopies = 1_000_000

// threadSource returns a file as one of its threads sees it. The code, and all
// that says how the file's own grammar is called, stay with that grammar.
func threadSource(file *ast.Grammar, name ast.Name) *ast.Grammar {
	source := *file
	source.Thread, source.Boundary, source.Export, source.Comment = name, nil, diag.Span{}, ast.Name{}
	source.Prologue, source.Epilogue, source.Params, source.Imports = nil, diag.Span{}, nil, nil
	return &source
}

// startingAt returns the part of g that a nonterminal reaches.
func (g *Grammar) startingAt(start Sym) *Grammar {
	reached := g.ReachedFrom(start)
	part := *g
	accept := g.Rules[AcceptRule].LHS
	part.Symbols = slices.Clone(g.Symbols[:accept+1])
	renumbered := make([]Sym, len(g.Symbols))
	for s := range Sym(len(g.Symbols)) {
		renumbered[s] = s
		if s > accept && reached[s] {
			renumbered[s], part.Symbols = Sym(len(part.Symbols)), append(part.Symbols, g.Symbols[s])
		}
	}
	part.Rules = []Rule{{LHS: accept, RHS: []Sym{renumbered[start], End}, Prec: NoSym}}
	for id, rule := range g.Rules {
		if !reached[rule.LHS] {
			continue
		}
		if g.IsMidRule(RuleID(id)) { // it is kept with its host, and so is all between them
			rule.Host += RuleID(len(part.Rules) - id)
		}
		rule.LHS, rule.RHS = renumbered[rule.LHS], slices.Clone(rule.RHS)
		for i, s := range rule.RHS {
			rule.RHS[i] = renumbered[s]
		}
		part.Rules = append(part.Rules, rule)
	}
	part.index()
	return &part
}

// BuildFile is [Build] for a grammar and then each of its Threads. The automata are nil if any would pass a limit.
func BuildFile(g *Grammar) (automata []*Automaton, diags diag.List) {
	for _, grammar := range append([]*Grammar{g}, g.Threads...) {
		a, faults := Build(grammar)
		diags.Merge(faults)
		if a == nil {
			return nil, diags.Distinct()
		}
		automata = append(automata, a)
	}
	automata[0].threads = automata[1:]
	return automata, diags.Distinct()
}

// A conflict is a decision, in the automaton that has it.
type conflict struct {
	*Decision
	in *Automaton
}

// fileConflicts returns the conflicts of an automaton and its threads. Those share rules,
// so a thread counts only for the choices between a rule and a terminal that no grammar before it has.
func (a *Automaton) fileConflicts() (conflicts []conflict) {
	type choice struct {
		rule diag.Span
		on   Sym
	}
	owners := map[choice]*Automaton{}
	for _, member := range append([]*Automaton{a}, a.threads...) {
		for _, d := range member.LiveConflicts() {
			c := choice{member.RuleSpan(d.firstConflict().Action.Rule), d.Terminal}
			if owners[c] == nil || owners[c] == member {
				owners[c], conflicts = member, append(conflicts, conflict{d, member})
			}
		}
	}
	return conflicts
}

func (d *Decision) firstConflict() Loss {
	return d.Losses[slices.IndexFunc(d.Losses, func(l Loss) bool { return l.Reason.IsConflict() })]
}
