package antlr

import (
	"slices"

	"github.com/weft-lr/weft/internal/driver/importer/pattern"
	"github.com/weft-lr/weft/lexer/spec"
)

// An exit is a rule that matches no text and changes the mode, which ANTLR takes where no other of its mode matches.
// No token of weft's is empty, so each rule that leads into that mode looks at the next character and does the change itself.
type exit struct {
	*rule
	stay    *pattern.Pattern // the characters at which some rule of the mode matches
	isTaken bool             // it is carried over
}

// findExits notes the exit of each mode, and warns of those that cannot be taken early.
func (w *specWriter) findExits(tokens []*rule) {
	first := map[string]*rule{}
	for _, r := range tokens {
		if first[r.mode] == nil && w.canBeEmpty(w.without(pattern.Use(r.name), isEnd)) {
			first[r.mode] = r
		}
	}
	for _, r := range tokens {
		if first[r.mode] != r || r.action.changes == nil {
			continue
		}
		stay, ok := w.stayingCharacters(r.mode, tokens)
		if w.exits[r.mode] = (&exit{r, stay, ok && w.canLeaveEarly(r, tokens) && first[r.modeAfter()] == nil}); w.exits[r.mode].isTaken {
			continue
		}
		w.diags.Warnf(r.span(r.Name().Span), "not-imported", "%s changes the mode where it matches no text, which no rule of weft's can", r.name).
			Fixf("change the mode in the rule for the token before or after it")
		w.keepAsComment(r)
	}
}

// unknownMode is the one after a pop.
const unknownMode = "?"

func (r *rule) modeAfter() string {
	switch changes := r.action.changes; {
	case changes == nil:
		return r.mode
	case changes[len(changes)-1].verb == "pop":
		return unknownMode
	default:
		return changes[len(changes)-1].mode
	}
}

// stayingCharacters returns those that start a token of a mode. It fails unless each of them is a token by itself.
func (w *specWriter) stayingCharacters(mode string, tokens []*rule) (stay *pattern.Pattern, ok bool) {
	var all []*pattern.Pattern
	for _, r := range tokens {
		if r.mode == mode {
			all = append(all, pattern.Use(r.name))
		}
	}
	dfa, ok := w.explore(func(s *state) bool { return s.text == "" }, w.asInANTLR(pattern.Choice(all...)))
	if !ok {
		return nil, false
	}
	var set spec.Set
	for _, a := range dfa[0].arcsAmong(slices.Repeat([]int{1}, len(dfa))) {
		set = append(set, a.Range)
	}
	return oneOf(set), !slices.ContainsFunc(dfa[1:], func(s *state) bool { return !s.verdicts[0].matches })
}

// canLeaveEarly reports whether every way into the mode of an exit is a rule that can look ahead, and take on its action.
func (w *specWriter) canLeaveEarly(exit *rule, tokens []*rule) bool {
	return exit.mode != "" && !exit.action.reachesParser() && !slices.ContainsFunc(tokens, func(r *rule) bool {
		use := pattern.Use(r.name)
		comesBack := r.mode == exit.mode && slices.ContainsFunc(r.action.changes, func(c change) bool { return c.verb == "push" })
		return comesBack || r.modeAfter() == exit.mode && (!w.isPlain(use) || w.reaches(use, isLazy) || r.action.then(exit.action).hasLostChange)
	})
}

// then returns one action for a token and the empty one after it.
func (a action) then(next action) action {
	both := a
	if a.isMore {
		both = next
	}
	both.changes = slices.Clone(a.changes)
	for _, c := range next.changes {
		both.changeMode(c.verb, c.mode)
	}
	return both
}

// leavingLines returns the rule for a token after which ANTLR would take an exit, if there is one.
func (w *specWriter) leavingLines(r *rule, p *pattern.Pattern) []specLine {
	exit := w.exits[r.modeAfter()]
	if exit == nil || !exit.isTaken || p == nil || p.IsEmpty() {
		return nil
	}
	return []specLine{{modes: []string{w.modeNames.of(r.mode)}, pattern: p, unless: exit.stay, action: w.actionText(r.action.then(exit.action))}}
}
