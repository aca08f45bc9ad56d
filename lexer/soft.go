package lexer

import (
	"slices"

	"github.com/weft-lr/weft/lexer/internal/dfa"
)

// Namesakes returns, for each soft token, the other tokens that can match the very same text, as a name does a keyword's.
func (l *Lexer) Namesakes() map[int][]int {
	namesakes := map[int][]int{}
	for _, rules := range dfa.Ties(l.DFA) {
		tokens := l.readingsOf(rules)
		for _, soft := range tokens {
			for _, other := range tokens {
				if l.Tokens[soft].Soft && other != soft && !slices.Contains(namesakes[soft], other) {
					namesakes[soft] = append(namesakes[soft], other)
				}
			}
		}
	}
	return namesakes
}

// OtherReadings returns the other tokens that can match a soft token's text, or the start of it.
func (l *Lexer) OtherReadings(soft int) []int {
	rules := dfa.RulesOnTheWay(l.DFA, func(rule int32) bool { return slices.Contains(l.tokensOf(l.Rules[rule].Action), soft) })
	return slices.DeleteFunc(l.readingsOf(rules), func(token int) bool { return token == soft })
}

func (l *Lexer) readingsOf(rules []int32) (tokens []int) {
	for _, number := range rules {
		if rule := &l.Rules[number]; rule.Produces() {
			tokens = append(tokens, l.tokensOf(rule.Action)...)
		}
	}
	return tokens
}
