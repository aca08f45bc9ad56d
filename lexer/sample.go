package lexer

import (
	"slices"

	"github.com/weft-lr/weft/lexer/bytecode"
	"github.com/weft-lr/weft/lexer/internal/dfa"
	"github.com/weft-lr/weft/lexer/spec"
)

// Sample returns a short, natural text that scans as a token in one of its modes,
// or "" for a token that no rule produces, such as INDENT.
func (l *Lexer) Sample(token int) string { return l.samples()[token] }

// findSamples prefers a token's literal, then a text on which it wins, and then one of which it is another reading.
func (l *Lexer) findSamples() []string {
	samples, wins := make([]string, len(l.Tokens)), make([]bool, len(l.Tokens))
	for i, token := range l.Tokens {
		samples[i], wins[i] = token.Literal, token.Literal != ""
	}
	kept := map[int]string{} // by mode: the text before it, if no token starts in it
	for i, entry := range l.DFA.Starts {
		if slices.Index(l.DFA.Starts, entry) < i {
			continue
		}
		for example := range dfa.Examples(l.DFA, entry) {
			rule := &l.Rules[example.Rule]
			if rule.Keeps && example.Wins && kept[rule.Mode] == "" && l.IsInsideTokens(rule.Mode) {
				kept[rule.Mode] = kept[i/bytecode.StartsPerMode] + string(example.Text())
			}
			for _, token := range l.tokensOf(rule.Action) {
				if wins[token] || samples[token] != "" && !example.Wins {
					continue
				}
				text := example.Text()
				if rule.Tail != nil && example.Wins {
					text = text[:dfa.NewMachine(l.DFA, text).Match(entry, 0).End]
				}
				samples[token], wins[token] = kept[i/bytecode.StartsPerMode]+string(text)+l.closerOf(rule.Closer, text), example.Wins && rule.Tail == nil
			}
		}
	}
	return samples
}

// closerOf returns the text that closes an opener, which is none if the closer is nil.
func (l *Lexer) closerOf(closer *spec.Closer, opener []byte) string {
	if closer == nil {
		return ""
	}
	var lineEnd string
	if closer.StartsLine && opener[len(opener)-1] != '\n' {
		lineEnd = "\n"
	}
	if !closer.Repeats {
		return lineEnd + closer.Before
	}
	machine, group := dfa.NewMachine(l.DFA, nil), opener
	if rule := closer.Cuts[0]; rule != spec.None {
		group = group[machine.HeadLength(l.DFA.Heads[int32(rule)], group):]
	}
	if rule := closer.Cuts[1]; rule != spec.None {
		group = group[:machine.HeadLength(l.DFA.Heads[int32(rule)], group)]
	}
	return lineEnd + closer.Before + string(group) + closer.After
}

// tokensOf returns the tokens that an action can give.
func (l *Lexer) tokensOf(action spec.Action) []int {
	switch {
	case action.Hook != spec.None:
		return l.Hooks[action.Hook].Tokens
	case action.Token != spec.None:
		return []int{action.Token}
	}
	return nil
}

// IsGreedy reports whether the sample of a token takes in the words after it, as a comment does.
func (l *Lexer) IsGreedy(token int) bool {
	text := l.Sample(token) + " x x"
	match := l.firstMatch(text)
	return match.Rule != bytecode.NoRule && l.Rules[match.Rule].Token == token && match.End == len(text)
}

// firstMatch scans a text in the mode in which scanning starts.
func (l *Lexer) firstMatch(text string) bytecode.Match {
	return dfa.NewMachine(l.DFA, []byte(text)).Match(l.DFA.Starts[bytecode.StartIndex(0, false)], 0)
}

// SkipsSpace reports whether a space between two tokens is skipped, in the mode in which scanning starts.
func (l *Lexer) SkipsSpace() bool {
	match := l.firstMatch(" ")
	return match.Rule != bytecode.NoRule && l.Rules[match.Rule].Skip && l.Rules[match.Rule].Change == spec.Stay
}
