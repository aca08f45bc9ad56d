package table

import (
	"slices"

	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/closure/weave"
	"github.com/weft-lr/weft/lexer"
)

// nesting finds the soft tokens that can come only inside a pair of others, as the middle and the tail of a template
// come only after its head. A scanner that counts the open pairs need not ask the parser about each '}'.
//
// A pair is the first and the last token of a rule, if their texts are brackets, and the last is soft and ends only such rules.
func (m *Linked) nesting(v Vocabulary) (n lexer.Nesting) {
	if m.recovers() || slices.ContainsFunc(m.Set.Grammars, hasWildcard) { // those can pass over a closer
		return n
	}
	isCloser, samples := make([]bool, len(m.Set.Tokens)), map[weave.Token]string{}
	for i, t := range v.TokenOf {
		isCloser[t] = v.Lexer.Tokens[i].Soft
	}
	if !slices.Contains(isCloser, true) {
		return n
	}
	for i, t := range v.TokenOf {
		if terminator := v.Lexer.Terminator; terminator == nil || terminator.Token != i { // one that is inserted would not be counted
			samples[t] = v.Lexer.Sample(i)
		}
	}
	for _, g := range m.Set.Grammars {
		for _, rule := range g.Rules {
			for at, s := range rule.RHS {
				if t := tokenOf(g, s); t != weave.NoToken && (at < len(rule.RHS)-1 || !isInterpolation(samples[tokenOf(g, rule.RHS[0])], samples[t]) || at == 0) {
					isCloser[t] = false
				}
			}
		}
	}

	n = lexer.Nesting{Changes: map[int32]int8{}, IsOutside: map[int32]bool{}}
	for _, b := range m.Branches {
		for _, t := range slices.Concat(b.Sequences...) {
			n.IsOutside[t] = true
		}
	}
	var pending []setSymbol
	for _, thread := range m.Set.Threads {
		pending = append(pending, setSymbol{m.Set.Grammars[thread.Grammar], thread.Symbol})
	}
	for seen := map[setSymbol]bool{}; len(pending) > 0; pending = pending[1:] {
		g, s := pending[0].grammar, pending[0].symbol
		if t := tokenOf(g, s); t != weave.NoToken {
			n.IsOutside[int32(t)] = true
		}
		if seen[pending[0]] || g.IsTerminal(s) {
			continue
		}
		seen[pending[0]] = true
		for _, id := range g.RulesOf[s] {
			symbols := g.Rules[id].RHS
			if endsWith(g, symbols, isCloser) {
				symbols = symbols[:1]
			}
			for _, part := range symbols {
				pending = append(pending, setSymbol{g, part})
			}
		}
	}
	for _, g := range m.Set.Grammars {
		for _, rule := range g.Rules {
			if endsWith(g, rule.RHS, isCloser) {
				n.Changes[int32(g.TokenOf[rule.RHS[0]])], n.Changes[int32(g.TokenOf[rule.RHS[len(rule.RHS)-1]])] = 1, -1
			}
		}
	}
	return n
}

func hasWildcard(g *weave.Grammar) bool {
	return slices.ContainsFunc(g.Rules, func(rule lr.Rule) bool {
		return slices.ContainsFunc(rule.RHS, func(s lr.Sym) bool { return g.Symbols[s].Kind == lr.Any })
	})
}

func endsWith(g *weave.Grammar, symbols []lr.Sym, isToken []bool) bool {
	if len(symbols) == 0 {
		return false
	}
	last := tokenOf(g, symbols[len(symbols)-1])
	return last != weave.NoToken && isToken[last]
}

// tokenOf returns the token that a symbol is, or NoToken.
func tokenOf(g *weave.Grammar, s lr.Sym) weave.Token {
	if !g.IsTerminal(s) {
		return weave.NoToken
	}
	return g.TokenOf[s]
}
