package load

import (
	"github.com/weft-lr/weft/closure/weave"
	"github.com/weft-lr/weft/lexer"
	"github.com/weft-lr/weft/lexer/spec"
)

// markSoft tells the spec which of its tokens some grammar declares %soft.
func (l *Language) markSoft(s *spec.Spec) {
	soft := map[string]bool{}
	for _, a := range l.Automata {
		for _, symbol := range a.Soft {
			soft[weave.TokenName(a.Symbols[symbol].Name)] = true
		}
	}
	for i, name := range l.produced {
		s.Tokens[i].Soft = soft[name.Text]
	}
}

// otherReadings returns the names of the tokens that the lexer can read in the place of a soft one.
func (l *Language) otherReadings(soft string) (names []string) {
	for i, name := range l.produced {
		if name.Text != soft {
			continue
		}
		for _, other := range l.Lexer().OtherReadings(i) {
			names = append(names, l.produced[other].Text)
		}
	}
	return names
}

// checkSoft warns of each soft token that the lexer could never read in another way.
func (l *Language) checkSoft(compiled *lexer.Lexer) {
	for i, token := range compiled.Tokens {
		if token.Soft && len(compiled.OtherReadings(i)) == 0 {
			l.Diagnostics.Warnf(token.Span, "useless-soft", "%s is %%soft, but no other token matches its text or the start of it", token.Name).
				Fixf("take it out of %%soft, or give the token spec a rule for its other reading")
		}
	}
}
