package table

import (
	"slices"

	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/closure/weave"
	"github.com/weft-lr/weft/rt"
)

// maxSentence is the most tokens that a repair invents to finish one rule.
const maxSentence = 100

// A sentence is the shortest text found for some symbols. It is absent if they have none that can be written.
type sentence struct {
	tokens    []int32
	isPresent bool
}

// An ender finds for each state the rules that are quickest to finish, and the tokens that they lack.
type ender struct {
	*rt.Words
	set      *weave.Set
	shortest map[setSymbol]sentence // of the nonterminals
	offsets  offsets                // in Endings
}

// addEndings lists the endings of each state, in the layout that [rt.EndingRule] gives.
func (m *Linked) addEndings(w *rt.Words) {
	e := &ender{Words: w, set: m.Set, shortest: map[setSymbol]sentence{}, offsets: offsets{}}
	e.findShortest()
	w.EndingBase, w.Endings = make([]int32, len(m.States)), []int32{0}
	add := func(state int, list []int32) { w.EndingBase[state] = e.offsets.store(&w.Endings, append(list, 0)) }
	for i, g := range m.Set.Grammars {
		for state := range g.States {
			add(m.State(weave.GrammarID(i), lr.StateID(state)), e.endingsOf(g, &g.States[state], m.Rule(weave.GrammarID(i), 0)))
		}
	}
	for _, call := range m.Calls {
		thread, finish := m.Set.Threads[call.Thread], int32(call.Rule+1)
		add(call.Accept, []int32{finish, 2, e.store(sentence{})})
		add(call.Start, []int32{finish, 1, e.store(e.shortest[setSymbol{m.Set.Grammars[thread.Grammar], thread.Symbol}])})
	}
}

// endingsOf lists the quickest rule to finish of which more than the first symbol is there.
// To finish any other leaves the stack as high as it was. Of those that are quicker still, it lists the quickest for each left side.
func (e *ender) endingsOf(g *weave.Grammar, state *lr.State, firstRule int) (list []int32) {
	type ending struct {
		lr.Item
		rest sentence
	}
	var endings []ending
	for _, item := range state.Kernel {
		rule := &g.Rules[item.Rule]
		rest := e.sentenceOf(g, rule.RHS[item.Dot:])
		if rest.isPresent && !g.IsAccept(item.Rule) && (item.Dot > 1 || item.Dot == 1 && rule.RHS[0] != rule.LHS) {
			endings = append(endings, ending{item, rest})
		}
	}
	slices.SortStableFunc(endings, func(a, b ending) int { return len(a.rest.tokens) - len(b.rest.tokens) })
	if i := slices.IndexFunc(endings, func(option ending) bool { return option.Dot > 1 }); i >= 0 {
		endings = endings[:i+1]
	}
	isListed := map[lr.Sym]bool{}
	for _, option := range endings {
		if lhs := g.Rules[option.Rule].LHS; !isListed[lhs] || option.Dot > 1 {
			list, isListed[lhs] = append(list, int32(firstRule)+int32(option.Rule), option.Dot, e.store(option.rest)), true
		}
	}
	return list
}

func (e *ender) store(s sentence) int32 {
	return e.offsets.store(&e.Endings, slices.Concat(s.tokens, []int32{int32(weave.End)}))
}

// findShortest tries each rule, and again whenever one of its symbols gets a shorter sentence.
func (e *ender) findShortest() {
	type setRule struct {
		grammar *weave.Grammar
		*lr.Rule
	}
	var pending []setRule
	users := map[setSymbol][]setRule{}
	for _, g := range e.set.Grammars {
		for id := range g.Rules {
			rule := setRule{g, &g.Rules[id]}
			pending = append(pending, rule)
			for _, s := range rule.RHS {
				if used := (setSymbol{g, s}).resolved(e.set); !used.grammar.IsTerminal(used.symbol) && len(rule.RHS) <= maxSentence {
					users[used] = append(users[used], rule)
				}
			}
		}
	}
	for ; len(pending) > 0; pending = pending[1:] {
		rule := pending[0]
		lhs, found := setSymbol{rule.grammar, rule.LHS}, e.sentenceOf(rule.grammar, rule.RHS)
		if old := e.shortest[lhs]; found.isPresent && (!old.isPresent || len(found.tokens) < len(old.tokens)) {
			e.shortest[lhs], pending = found, append(pending, users[lhs]...)
		}
	}
}

func (e *ender) sentenceOf(g *weave.Grammar, symbols []lr.Sym) sentence {
	var tokens []int32
	for _, s := range symbols {
		part := e.ofSymbol(setSymbol{g, s}.resolved(e.set))
		tokens = append(tokens, part.tokens...)
		if !part.isPresent || len(tokens) > maxSentence {
			return sentence{}
		}
	}
	return sentence{tokens, true}
}

func (e *ender) ofSymbol(s setSymbol) sentence {
	g := s.grammar
	if c := g.Symbols[s.symbol].Condition; c != nil && c.Kind == lr.Newline && !c.IsNegated {
		return sentence{[]int32{rt.Invalid}, true}
	}
	if !g.IsTerminal(s.symbol) {
		return e.shortest[s]
	}
	token := g.TokenOf[s.symbol]
	switch kind := g.Symbols[s.symbol].Kind; {
	case kind == lr.Invisible || token == weave.End:
		return sentence{isPresent: true}
	case kind == lr.Any:
		token = weave.Token(slices.IndexFunc(e.Samples, func(sample string) bool { return sample != "" }))
	}
	isWritable := token != weave.NoToken && (e.Samples[token] != "" || e.Classes[token]&rt.IsLayout != 0)
	return sentence{[]int32{int32(token)}, isWritable}
}
