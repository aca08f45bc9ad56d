package antlr

import (
	"maps"
	"slices"
	"unicode/utf8"

	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/internal/driver/importer/pattern"
	"github.com/weft-lr/weft/lexer"
	"github.com/weft-lr/weft/lexer/spec"
	"github.com/weft-lr/weft/rt"
)

// tryNested warns if the rules for a token that uses itself cut some text otherwise than ANTLR does. Modes commit at each piece,
// where ANTLR keeps all ways open. The texts take every arc of its automaton, and run on to the end of the token.
func (w *specWriter) tryNested(r *rule) {
	var rivals []*rule
	var machines []*machine
	for _, other := range w.lexerRules {
		if other == r || !other.isFragment && other.mode == r.mode &&
			w.someText(pattern.Use(r.name), pattern.Use(other.name), func(a, b verdict) bool { return a.isAlive && b.isAlive }) {
			rivals, machines = append(rivals, other), append(machines, w.asInANTLR(pattern.Use(other.name)))
		}
	}
	compiled := w.lexerOf(rivals)
	if compiled == nil {
		return
	}
	// One more machine keeps the texts that start with the opener apart from all others, also once the token has ended.
	own, opener := slices.Index(rivals, r), w.lines[r][slices.IndexFunc(w.lines[r], func(l specLine) bool { return l.isOpener })].pattern
	machines = append(machines, w.asInANTLR(pattern.Sequence(w.without(opener, isLazy), pattern.Repeat(pattern.Any(), 0, pattern.Unbounded, false))))
	dfa, _ := w.explore(func(*state) bool { return true }, machines...)
	for _, text := range dfa.texts(own) {
		winner, length := dfa.longestMatch(text, len(rivals))
		for token := range compiled.Scan([]byte(text), lexer.DFA) {
			isUnclosed := token.Kind < 0 && token.Kind != rt.NoMatch // the manual tells of this difference
			if length > 0 && !isUnclosed && (token.Kind < 0 || compiled.Spec.Tokens[token.Kind].Name != rivals[winner].name || token.End != length) {
				w.diags.Warnf(r.span(r.Name().Span), "not-imported", "%s is matched in pieces, so %q does not start with the %s %q, as it does in ANTLR", r.name, text, rivals[winner].name, text[:length]).
					Fixf("if such text can occur, change the rules for the pieces in the token spec")
				return
			}
			break
		}
	}
}

// lexerOf returns one for some rules alone, without their commands. It is nil if that is too large.
func (w *specWriter) lexerOf(tokens []*rule) *lexer.Lexer {
	set := &ruleSet{diags: new(diag.List), lexer: w.lexer, byName: maps.Clone(w.byName), isTrial: true}
	for _, r := range w.lexerRules {
		bare := *r
		bare.mode, bare.action, bare.isFragment = "", action{token: r.name}, !slices.Contains(tokens, r)
		set.lexerRules, set.byName[r.name] = append(set.lexerRules, &bare), &bare
	}
	trial := newSpecWriter(set, 1)
	trial.work = w.work
	compiled, _ := lexer.Compile(diag.NewFile("", trial.write()))
	w.work = trial.work
	return compiled
}

// texts returns one for each arc, with a shortest way on from there to a match of a machine.
func (dfa automaton) texts(machine int) (texts []string) {
	rests := map[int]string{}
	for found := true; found; {
		found = false
		for i, s := range slices.Backward(dfa) {
			j := slices.IndexFunc(s.arcs, func(a arc) bool { return rests[a.to] != "" || dfa[a.to].verdicts[machine].matches })
			if j >= 0 && rests[i] == "" && !s.verdicts[machine].matches {
				rests[i], found = sample(s.arcs[j].Range)+rests[s.arcs[j].to], true
			}
		}
	}
	for _, s := range dfa {
		seen := map[int]bool{}
		for _, a := range s.arcs {
			if !seen[a.to] {
				texts, seen[a.to] = append(texts, s.text+sample(a.Range)+rests[a.to]), true
			}
		}
	}
	slices.SortStableFunc(texts, func(a, b string) int { return len(a) - len(b) })
	return texts
}

// longestMatch returns which of the first machines gives ANTLR its first token in one of those texts, and its length.
func (dfa automaton) longestMatch(text string, machines int) (winner, length int) {
	s := dfa[0]
	note := func(end int, matches func(verdict) bool) {
		if i := slices.IndexFunc(s.verdicts[:machines], matches); i >= 0 {
			winner, length = i, end
		}
	}
	for at, c := range text {
		s = dfa[s.arcs[indexOf(s.arcs, func(a arc) spec.Range { return a.Range }, c)].to]
		note(at+utf8.RuneLen(c), func(v verdict) bool { return v.matches })
	}
	note(len(text), func(v verdict) bool { return v.matchesAtEnd })
	return winner, length
}
