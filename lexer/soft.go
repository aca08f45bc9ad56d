package lexer

import (
	"slices"

	"github.com/weft-lr/weft/lexer/internal/dfa"
)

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
