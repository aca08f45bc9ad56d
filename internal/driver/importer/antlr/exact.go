package antlr

import (
	"fmt"
	"slices"

	"github.com/weft-lr/weft/internal/driver/importer/pattern"
)

// plainLines returns the rules for a pattern that needs no modes.
func (w *specWriter) plainLines(r *rule, p *pattern.Pattern) []specLine {
	modes, action := []string{w.modeNames.of(r.mode)}, w.actionText(r.action)
	if !w.reaches(p, isEnd) {
		return append(w.leavingLines(r, p), linesOf(modes, w.exactly(r, p), action)...)
	}
	priority := w.endPriorities[r]
	if priority == "" && w.agree(p, []*pattern.Pattern{p}, whole) {
		return linesOf(modes, []*pattern.Pattern{p}, action)
	}
	end := &pattern.Pattern{Op: pattern.OpEnd}
	last := w.upToEnd(p)
	if !w.agree(p, []*pattern.Pattern{pattern.Sequence(last, end)}, onlyAtEnd) {
		last = w.withoutLazy(r, p, onlyAtEnd, last)
	}
	lines := linesOf(modes, w.exactly(r, w.without(p, isEnd)), action)
	if last.IsEmpty() { // ANTLR's lexer stops at the end of input, so no token starts there
		return lines
	}
	return append(lines, linesOf(modes, []*pattern.Pattern{pattern.Sequence(last, end)}, action+priority)...)
}

func linesOf(modes []string, patterns []*pattern.Pattern, action string) (lines []specLine) {
	for _, p := range patterns {
		if p != nil && !p.IsEmpty() {
			lines = append(lines, specLine{modes: modes, pattern: p, action: action})
		}
	}
	return lines
}

// exactly returns patterns that together match in weft what p does in ANTLR. It keeps as much of p's spelling as it can.
func (w *specWriter) exactly(r *rule, p *pattern.Pattern) []*pattern.Pattern {
	if !w.reaches(p, isLazy) || w.agree(p, []*pattern.Pattern{p}, whole) {
		return []*pattern.Pattern{p}
	}
	if apart := []*pattern.Pattern{w.without(p, isLazy), w.onlyLazy(p)}; w.agree(p, apart, whole) {
		return apart
	}
	return []*pattern.Pattern{w.withoutLazy(r, p, whole, p)}
}

// A view is the part of a verdict that counts.
type view func(verdict) verdict

func whole(v verdict) verdict     { return verdict{matches: v.matches, matchesAtEnd: v.matchesAtEnd} }
func onlyAtEnd(v verdict) verdict { return verdict{matchesAtEnd: v.matchesAtEnd} }

// agree reports whether a spec can hold some patterns, and they are known to match together what p does in ANTLR.
func (w *specWriter) agree(p *pattern.Pattern, ours []*pattern.Pattern, counts view) bool {
	machines := []*machine{w.asInANTLR(p)}
	for _, q := range ours {
		if !w.canWrite(q) {
			return false
		}
		machines = append(machines, w.asInWeft(q))
	}
	dfa, isWhole := w.explore(whileFirstLives, machines...)
	return isWhole && !slices.ContainsFunc(dfa[1:], func(s *state) bool {
		var all verdict
		for _, v := range s.verdicts[1:] {
			all = verdict{all.isAlive || v.isAlive, all.matches || v.matches, all.matchesAtEnd || v.matchesAtEnd}
		}
		return counts(all) != counts(s.verdicts[0]) || all.isAlive && !s.verdicts[0].isAlive
	})
}

func (w *specWriter) canWrite(p *pattern.Pattern) bool {
	beforeEnd, _, isLast := w.splitLast(p, isEnd)
	return isLast && !beforeEnd.IsEmpty() && (!w.reaches(p, isLazy) || !w.canBeEmpty(p))
}

// withoutLazy spells the texts that p matches in ANTLR anew, from its automaton. If that is too large, it warns and returns a guess.
func (w *specWriter) withoutLazy(r *rule, p *pattern.Pattern, counts view, guess *pattern.Pattern) *pattern.Pattern {
	// A recursion that is cut short has a warning already, and is easier to finish in its own spelling.
	isUnrolled := w.reaches(p, func(part *pattern.Pattern) bool { return part.Op == pattern.OpUse && w.levels[part.Text] != nil })
	if (isUnrolled || w.levels[r.name] != nil) && w.canWrite(guess) {
		return guess
	}
	if dfa, isWhole := w.explore(whileFirstLives, w.asInANTLR(p)); isWhole {
		if exact, ok := dfa.pattern(func(s *state) bool { return counts(s.verdicts[0]) != verdict{} }); ok {
			if exact != nil {
				w.keepAsComment(r)
			}
			return pattern.WithFlags(caseFlag(false, w.lexer.isCaseless), exact)
		}
	}
	w.diags.Warnf(r.span(r.Name().Span), "not-imported", "%s may end elsewhere than in ANTLR, where a lazy repeat does not stop the other ways through its rule", r.name).
		Fixf(`repeat a class that leaves out what ends the token, as in [^\n]*`)
	if !w.canWrite(guess) {
		return nil
	}
	return guess
}

// rankEnds gives a priority to each rule that needs one for its ways to the end of input. To ANTLR that is
// one more character, so those ways win a tie, and of several such rules the first does.
func (w *specWriter) rankEnds(tokens []*rule) {
	for i, r := range slices.Backward(tokens) {
		p := pattern.Use(r.name)
		if !w.reaches(p, isEnd) {
			continue
		}
		ties := w.spellOutLiterals(r, p, func(own, literal verdict) bool { return own.matchesAtEnd && literal.matches })
		for j, other := range tokens {
			ties = ties || other.mode == r.mode && (j < i || w.endPriorities[other] != "") && w.someText(p, pattern.Use(other.name), func(own, theirs verdict) bool {
				return own.matchesAtEnd && (j < i && theirs.matches && !theirs.matchesAtEnd || j > i && theirs.matchesAtEnd)
			})
		}
		if ties {
			w.endPriorities[r] = fmt.Sprintf(" priority(%d)", len(w.endPriorities)+2) // above that of an opener
		}
	}
}

// spellOutLiterals gives a rule to each quoted token that ties with p, since one without a rule beats every priority.
// It reports whether there are any.
func (w *specWriter) spellOutLiterals(r *rule, p *pattern.Pattern, tie func(own, literal verdict) bool) (found bool) {
	for _, text := range w.literals {
		if r.mode == "" && w.someText(p, pattern.Text(text), tie) {
			w.spelledOut[text], found = true, true
		}
	}
	return found
}
