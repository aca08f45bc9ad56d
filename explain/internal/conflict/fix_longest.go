package conflict

import (
	"slices"
	"strconv"

	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/closure/table"
	"github.com/weft-lr/weft/closure/weave"
	"github.com/weft-lr/weft/explain/internal/example"
	"github.com/weft-lr/weft/explain/internal/rewrite"
	"github.com/weft-lr/weft/explain/internal/trace"
	"github.com/weft-lr/weft/parser/ast"
)

const (
	// maxCandidates bounds the alternatives of a contest that is worth offering.
	maxCandidates = 6

	// maxCallDepth bounds the calls that are followed to turn a thread into tokens.
	maxCallDepth = 8
)

// tryLongest holds a contest between the alternatives at which the two examples of a conflict part.
func (f *fixer) tryLongest(g *Group) {
	x, y := g.Best.Examples[g.Best.Pair[0]], g.Best.Examples[g.Best.Pair[1]]
	one, other := f.topRule(x), f.topRule(y)
	if f.Source.IsForGoyacc() || f.IsHelper(x.Root) || f.Rules[one].Alternative() == f.Rules[other].Alternative() {
		return
	}
	var candidates []rewrite.Candidate
	for _, rule := range f.startingAlike(x.Root, one, other) {
		c := rewrite.Candidate{Rule: rule, Name: f.loneSymbol(rule)}
		c.IsNew = c.Name == ""
		if c.IsNew {
			c.Name = f.unusedName(f.name(x.Root) + "_" + strconv.Itoa(len(candidates)+1))
		}
		candidates = append(candidates, c)
	}
	if len(candidates) < 2 || len(candidates) > maxCandidates {
		return
	}
	if steps := rewrite.Longest(f.Source, candidates, f.Symbols[x.Root].Type.Text); steps != nil {
		f.tryRewrite(g, &Fix{
			Kind: ByLongest, Steps: steps,
			Purpose: "let the parser try each of these alternatives, and keep the longest match. weft build takes this; goyacc and weft yacc do not.",
		})
	}
}

// topRule returns the rule at the root of an example.
func (f *fixer) topRule(e *example.Example) lr.RuleID {
	var rhs []lr.Sym
	for _, child := range e.Tree.Children {
		if !child.IsDot {
			rhs = append(rhs, f.examples().Symbol(child.Symbol))
		}
	}
	rules := f.RulesOf[e.Root]
	return rules[max(slices.IndexFunc(rules, func(id lr.RuleID) bool { return slices.Equal(f.Rules[id].RHS, rhs) }), 0)]
}

// startingAlike returns the alternatives of some rules, and all others of their nonterminal that share a
// first token with those. Any that were left out of the contest would overlap with it.
func (f *fixer) startingAlike(lhs lr.Sym, rules ...lr.RuleID) (alternatives []*ast.Rule) {
	for i := 0; i < len(rules) && len(alternatives) <= maxCandidates; i++ {
		written, first := f.Rules[rules[i]].Alternative(), f.firsts.Of(f.Rules[rules[i]].RHS)
		if rhs := f.Rules[rules[i]].RHS; written == nil || len(rhs) > 0 && rhs[0] == lhs {
			return nil
		}
		if !slices.Contains(alternatives, written) {
			alternatives = append(alternatives, written)
		}
		for _, id := range f.RulesOf[lhs] {
			rhs := f.Rules[id].RHS
			isAlike := f.Rules[id].Alternative() == written || len(rhs) > 0 && rhs[0] != lhs && f.firsts.Of(rhs).Overlaps(first)
			if isAlike && !slices.Contains(rules, id) {
				rules = append(rules, id)
			}
		}
	}
	slices.SortFunc(alternatives, func(a, b *ast.Rule) int { return a.Span.Start - b.Span.Start })
	return alternatives
}

// loneSymbol returns the nonterminal that is all of an alternative, or else "".
func (f *fixer) loneSymbol(rule *ast.Rule) string {
	if len(rule.Parts) != 1 || rule.Action != nil || rule.Node.Text != "" || rule.Prec.Text != "" || rule.Parts[0].Label.Text != "" {
		return ""
	}
	if s := f.Lookup(rule.Parts[0].Symbol.Text); s == lr.NoSym || f.IsTerminal(s) {
		return ""
	}
	return rule.Parts[0].Symbol.Text
}

// compareLinked is [fixer.compare] for a version with a new contest, which only the linked language can run.
func (f *fixer) compareLinked(g *Group, after *version) (accepts func([]lr.Sym) bool, lost []string) {
	old, now := f.link(f.original).set, f.link(after).set
	parses := func(set *weave.Set, sentence []lr.Sym) bool {
		thread := f.Name
		if i := slices.IndexFunc(f.Starts, func(s lr.Start) bool { return len(sentence) > 0 && s.Marker == sentence[0] }); i >= 0 {
			thread, sentence = f.Starts[i].Name, sentence[1:]
		}
		words, ok := f.words(f.Automaton, sentence, maxCallDepth)
		return ok && runs(set, thread, words)
	}
	accepts = func(sentence []lr.Sym) bool { return parses(now, sentence) }
	for sentence := range f.baseline(g).Sentences() {
		if !parses(now, sentence) && parses(old, sentence) {
			lost, _ = f.words(f.Automaton, sentence, maxCallDepth)
			break
		}
	}
	return accepts, lost
}

// threadNamed returns the automaton that has a thread, and the thread's symbol; or nil.
func (w *workshop) threadNamed(name string) (*lr.Automaton, lr.Sym) {
	for _, a := range append(slices.Clip(w.others), w.original.Automaton) {
		if i := slices.IndexFunc(a.Starts, func(s lr.Start) bool { return s.IsThread && s.Name == name }); i >= 0 {
			return a, a.Starts[i].Symbol
		}
	}
	return nil, lr.NoSym
}

// words returns the names of a sentence's tokens, with a shortest sentence of each thread that it calls.
func (f *fixer) words(a *lr.Automaton, sentence []lr.Sym, depth int) (words []string, ok bool) {
	words = []string{}
	for _, t := range sentence {
		if a.Symbols[t].Kind != lr.Thread {
			words = append(words, a.Symbols[t].Name)
			continue
		}
		callee, start := f.threadNamed(a.Symbols[t].Callee)
		if callee == nil || depth == 0 {
			return nil, false
		}
		tokens, hasTokens := f.finderOf(callee).Tokens([]lr.Sym{start})
		inner, hasWords := f.words(callee, tokens, depth-1)
		if !hasTokens || !hasWords {
			return nil, false
		}
		words = append(words, inner...)
	}
	return words, true
}

// runs reports whether the grammar with a name, in a set that may be nil, accepts some tokens.
func runs(set *weave.Set, entry string, words []string) bool {
	if set == nil {
		return false
	}
	id := slices.IndexFunc(set.Threads, func(thread weave.Thread) bool { return thread.Name == entry })
	if id < 0 {
		return false
	}
	tokens := make([]weave.Token, len(words))
	for i, word := range words {
		tokens[i] = max(set.Token(word), weave.Invalid)
	}
	return trace.NewTracer(set, table.Vocabulary{}).Run(weave.ThreadID(id), trace.SourceOf(tokens)).Outcome == trace.Accepted
}
