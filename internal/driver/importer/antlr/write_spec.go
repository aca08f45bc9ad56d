package antlr

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/internal/driver/importer/pattern"
	"github.com/weft-lr/weft/lexer"
	"github.com/weft-lr/weft/lexer/spec"
)

// A specLine is a rule of the token spec. A nil pattern is <<EOF>>.
type specLine struct {
	modes   []string
	pattern *pattern.Pattern
	unless  *pattern.Pattern // the class in (?!...), or nil
	action  string

	isOpener bool // it starts a token that uses itself
}

// A specWriter turns the lexer rules into a token spec.
type specWriter struct {
	*ruleSet
	automata
	modeNames       *namespace
	definitionNames *namespace
	declaredModes   []string
	lines           map[*rule][]specLine
	levels          map[string][]string // the definitions that unrolling one has added
	produced        map[string]bool     // the tokens that reach the parser
	spelledOut      map[string]bool     // the literals that need a rule
	endPriorities   map[*rule]string    // as words of an action
	hasWords        bool                // see withCaselessWords; the fragments for letters are then kept only where they are used
	exits           map[string]*exit    // by mode
	mayEndOpen      bool                // the input may end in a pushed mode, or after more()
	depth           int                 // to which a recursion is written out
	notes           map[*rule][]comment // of what is left out
}

// writeSpec returns the token spec. A recursion that modes cannot follow is written out four deep,
// or less if that gives the lexer too many states.
func (set *ruleSet) writeSpec() string {
	earlier := *set.diags
	for depth := 4; ; depth /= 2 {
		*set.diags = slices.Clip(earlier)
		w := newSpecWriter(set, depth)
		text := w.write()
		if len(w.levels) == 0 || depth == 1 || set.diags.HasErrors() {
			return text
		}
		if _, diags := lexer.Compile(diag.NewFile("", text)); !diags.HasErrors() {
			return text
		}
	}
}

func newSpecWriter(set *ruleSet, depth int) *specWriter {
	w := &specWriter{
		ruleSet:         set,
		depth:           depth,
		notes:           map[*rule][]comment{},
		spelledOut:      map[string]bool{},
		endPriorities:   map[*rule]string{},
		exits:           map[string]*exit{},
		modeNames:       newNamespace(itself, "INITIAL"),
		definitionNames: newNamespace(itself, slices.Collect(maps.Keys(set.byName))...),
		lines:           map[*rule][]specLine{},
		levels:          map[string][]string{},
		produced:        map[string]bool{},
	}
	w.definitions = &definitions{patterns: map[string]*pattern.Pattern{}, recursive: map[string]bool{}}
	w.sets, w.foldsCase = map[string]spec.Set{}, set.lexer.isCaseless
	w.modeNames.given[""] = "INITIAL"
	for _, mode := range set.modes {
		if modeName(mode) != "" {
			w.declaredModes = append(w.declaredModes, w.modeNames.of(mode))
		}
	}
	return w
}

func (w *specWriter) write() string {
	for _, areFragments := range []bool{true, false} { // a token's spelling depends on those of its fragments
		for _, r := range w.lexerRules {
			if r.isFragment == areFragments {
				w.patterns[r.name] = w.patternOf(r)
			}
		}
	}
	for _, r := range w.lexerRules {
		w.solve(r.name)
	}
	// Modes come first, since unrolling a definition for one token would hide its shape from the others.
	tokens := slices.DeleteFunc(slices.Clone(w.lexerRules), func(r *rule) bool { return r.isFragment })
	w.findExits(tokens)
	w.rankEnds(tokens)
	for _, r := range tokens {
		if w.lines[r] = w.nestedLines(r); w.lines[r] != nil && !w.isTrial {
			w.tryNested(r)
		}
	}
	for _, r := range tokens {
		if w.lines[r] == nil {
			w.lines[r] = w.plainLines(r, w.regular(r))
		}
	}
	for _, r := range tokens {
		w.lines[r] = slices.DeleteFunc(w.lines[r], func(l specLine) bool { return l.pattern != nil && w.live(l.pattern) == nil })
		w.finishToken(r)
	}
	if w.inlined > maxInlined {
		w.diags.Errorf(w.lexer.name, "bad-import", "written out, the lexer rules are too large")
		return ""
	}
	return w.text()
}

// actionText spells an action, with its changes of mode.
func (w *specWriter) actionText(a action) string {
	words := []string{a.token}
	switch {
	case a.isMore:
		words = []string{"more()"}
	case a.isSkip:
		words = []string{"skip"}
	case a.isHidden:
		words = append(words, "skip")
	}
	for _, c := range a.changes {
		if c.verb == "pop" {
			words = append(words, "pop")
		} else {
			words = append(words, c.verb+"("+w.modeNames.of(c.mode)+")")
		}
		w.mayEndOpen = w.mayEndOpen || c.verb == "push"
	}
	w.mayEndOpen = w.mayEndOpen || a.isMore
	return strings.Join(words, " ")
}

// regular returns the pattern of a token, once no definition in it uses itself.
func (w *specWriter) regular(r *rule) *pattern.Pattern {
	for name := w.firstRecursive(pattern.Use(r.name)); name != ""; name = w.firstRecursive(pattern.Use(r.name)) {
		recursive := w.byName[name]
		w.levels[name] = w.unroll(name, w.depth, w.definitionNames.fresh)
		w.diags.Warnf(recursive.span(recursive.Name().Span), "not-imported", "%s uses itself in a way that is only written out %d deep", name, w.depth).
			Fixf("for any depth, write a repeat, or match the pieces in a mode with push, pop and more()")
	}
	return w.patterns[r.name]
}

// rivals returns the patterns of the tokens that come before a rule in its mode, and so win a tie.
func (w *specWriter) rivals(r *rule) (patterns []*pattern.Pattern) {
	for _, other := range w.lexerRules[:slices.Index(w.lexerRules, r)] {
		if !other.isFragment && other.mode == r.mode {
			patterns = append(patterns, pattern.Use(other.name))
		}
	}
	return patterns
}

// nestedLines returns the rules for a token that ends in a recursion of a shape that weft has a way to write. For others it returns nil.
func (w *specWriter) nestedLines(r *rule) []specLine {
	whole := pattern.Use(r.name)
	for name := range w.recursions(whole) {
		if opener, closer, ok := w.asCounted(whole, name); ok {
			return []specLine{w.openerLine(r, opener, w.actionText(r.action)+" until("+closer+")"+w.winAtOnce(r, opener))}
		}
		before, rest, isLast := w.splitLast(whole, isUseOf(name))
		if shape, ok := w.asDelimited(name); ok && isLast && w.isPlain(before) && w.firstRecursive(rest) == "" {
			return append(w.plainLines(r, rest), w.modeLines(r, before, shape)...)
		}
	}
	return nil
}

// modeLines returns the rules that match a token in pieces: one mode for its own level, and one for all those inside.
func (w *specWriter) modeLines(r *rule, before *pattern.Pattern, shape delimited) []specLine {
	newMode := func(suffix string) string {
		w.declaredModes = append(w.declaredModes, w.modeNames.fresh(suffix+"_"+r.name))
		return w.declaredModes[len(w.declaredModes)-1]
	}
	// A token that changes the mode does so from the one that it started in, so that one is not kept.
	a, outer, inner := r.action, newMode("IN"), newMode("NESTED")
	a.changes = slices.Clone(a.changes)
	enter, leave := "begin", w.actionText(a)
	if len(a.changes) == 0 || a.changes[0].verb == "push" {
		if enter = "push"; len(a.changes) == 0 {
			a.changes = []change{{verb: "pop"}}
		} else {
			a.changes[0].verb = "begin"
		}
		leave = w.actionText(a)
	}
	opener := pattern.Sequence(before, shape.opener)
	inside := []string{outer, inner}
	lines := append([]specLine{
		w.openerLine(r, opener, "more() "+enter+"("+outer+")"+w.openerTieBreak(r, opener)),
		{modes: inside[:1], pattern: shape.closer, action: leave},
		{modes: inside[1:], pattern: shape.closer, action: "more() pop"},
		{modes: inside, pattern: pattern.Sequence(shape.nested, shape.opener), action: "more() push(" + inner + ")"},
	}, linesOf(inside, w.exactly(r, shape.item), "more()")...)
	if !shape.mayEndInput {
		return append(lines, specLine{modes: inside, action: "error(" + strconv.Quote("this "+r.name+" is not closed") + ")"})
	}
	a.changes = []change{{verb: "pop"}}
	return append(lines, specLine{modes: inside[1:], action: "more() pop"}, specLine{modes: inside[:1], action: w.actionText(a)})
}

func (w *specWriter) openerLine(r *rule, opener *pattern.Pattern, action string) specLine {
	return specLine{modes: []string{w.modeNames.of(r.mode)}, pattern: opener, action: action, isOpener: true}
}

// winAtOnce ends the action of an opener, which has to beat matches that only the whole token would.
func (w *specWriter) winAtOnce(r *rule, opener *pattern.Pattern) string {
	w.spellOutLiterals(r, opener, func(own, literal verdict) bool { return own.matches && literal.matches })
	return " stop priority(1)"
}

// openerTieBreak lets an opener win as its whole token would: against all but the earlier tokens that start with the same text.
func (w *specWriter) openerTieBreak(r *rule, opener *pattern.Pattern) string {
	if opener = w.resolve(opener); opener.Op != pattern.OpText {
		return ""
	}
	for _, use := range w.rivals(r) {
		if text := w.leadingText(use); strings.HasPrefix(text, opener.Text) && (text != opener.Text || w.resolve(use).Op != pattern.OpText) {
			return ""
		}
	}
	return w.winAtOnce(r, opener)
}

// finishToken notes what a token's rules give, or that it has none.
func (w *specWriter) finishToken(r *rule) {
	a := r.action
	if a.hasLostChange {
		w.diags.Warnf(r.span(r.Name().Span), "not-imported", "%s enters two modes at once, and only the second is kept", r.name).
			Fixf("let the rule that leaves the second mode begin the first")
		w.keepAsComment(r)
	}
	if len(w.lines[r]) > 0 {
		w.produced[a.token] = w.produced[a.token] || a.reachesParser()
		return
	}
	switch exit := w.exits[r.mode]; {
	case exit != nil && exit.rule == r && exit.isTaken:
		w.notes[r] = append(w.notes[r], comment{text: "// The rules that end in (?!...) do the work of " + r.name + "."})
	case exit == nil || exit.rule != r:
		w.diags.Warnf(r.span(r.Name().Span), "not-imported", "%s matches no text, so it is kept only as a comment", r.name).
			Fixf("for the end of the input, write an <<EOF>> rule; otherwise take it out")
		w.keepAsComment(r)
	}
}

func (w *specWriter) keepAsComment(r *rule) {
	if source := (comment{text: pattern.Comment(r.Text())}); !slices.Contains(w.notes[r], source) {
		w.notes[r] = append(w.notes[r], source)
	}
}

// unproduced returns a rule, in a mode that nothing enters, for each token that the parser names but cannot get.
func (w *specWriter) unproduced() (lines []specLine) {
	var modes []string
	for _, use := range w.tokenUses() {
		if w.produced[use.name] {
			continue
		}
		if modes == nil {
			modes = []string{w.modeNames.fresh("NEVER")}
		}
		w.diags.Warnf(use.rule.source.file.Span(use.start, use.end), "not-imported", "no lexer rule hands %s to the parser", use.name).
			Fixf("if code made it, write %%layout, %%terminator or call(f) in the token spec; otherwise take it out of the rules")
		lines = append(lines, specLine{modes: modes, pattern: pattern.Text(use.name), action: use.name})
	}
	w.declaredModes = append(w.declaredModes, modes...)
	return lines
}
