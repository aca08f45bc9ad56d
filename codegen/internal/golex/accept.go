package golex

import (
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/weft-lr/weft/internal/leaf/digraph"
	"github.com/weft-lr/weft/lexer/spec"
	"github.com/weft-lr/weft/rt"
)

// plainAction returns the action of a state that has only to store its token, or to forget its text.
func (g *generator) plainAction(s state) (action spec.Action, ok bool) {
	if g.rows[s].rules == nil {
		return action, false
	}
	rule := &g.lexer.Rules[g.rows[s].rules[0]]
	return rule.Action, g.isPlain(rule) && !g.isSoft(rule)
}

func (g *generator) isPlain(rule *spec.Rule) bool { return !g.needsTables(rule) && g.isBare(rule) }

// isBare reports whether a rule has nothing but a pattern, and a token or skip.
func (g *generator) isBare(rule *spec.Rule) bool {
	named := rule.Skip && rule.Token != spec.None
	return !g.hasRareParts(rule) && rule.Unless == nil && rule.Change == spec.Stay && !named && !g.endsLine(rule.Action) && g.nests(rule) == 0
}

// plainKind returns the kind of the token that a state stores with nothing else to do.
func (g *generator) plainKind(s state) (kind int32, ok bool) {
	kind, ok = g.plainKindOrBracket(s)
	return kind, ok && g.brackets[kind] == 0
}

func (g *generator) plainKindOrBracket(s state) (kind int32, ok bool) {
	if action, plain := g.plainAction(s); plain && !action.Skip {
		return g.kinds.Tokens[action.Token], true
	}
	return 0, false
}

func (g *generator) needsTables(rule *spec.Rule) bool {
	return g.hasRareParts(rule) || g.isSoft(rule) && !g.canBe(g.softNumber(rule), rt.Sure)
}

func (g *generator) hasRareParts(rule *spec.Rule) bool {
	return rule.Tail != nil || rule.Closer != nil || rule.Keeps || rule.Pops > 0 || rule.Error != "" || rule.Hook != spec.None
}

// nests returns what the token of a rule adds to [rt.ScanCursor.Nesting].
func (g *generator) nests(rule *spec.Rule) int8 {
	if !rule.Produces() {
		return 0
	}
	return g.kinds.Nesting.Changes[g.kinds.Tokens[rule.Token]]
}

// endsLine reports whether an action gives the NEWLINE of %layout.
func (g *generator) endsLine(action spec.Action) bool {
	return g.hasLayout && action.Produces() && g.kinds.Tokens[action.Token] == g.kinds.Tokens[g.lexer.Layout.Newline]
}

// surveyStates works out what the fast path has to know of the text before and after each state.
func (g *generator) surveyStates() {
	var accepting, onNewline []int32
	g.onReturn = make([]bool, len(g.rows))
	for s := range g.rows {
		row := &g.rows[s]
		if slices.ContainsFunc(row.rules, func(rule int32) bool { return !g.needsTables(&g.lexer.Rules[rule]) }) {
			accepting = append(accepting, int32(s))
		}
		onNewline, g.onReturn[row.next['\r']] = append(onNewline, int32(row.next['\n'])), true
	}
	leadsTo := g.graph()
	g.worthCoding, g.afterNewline = digraph.Reached(accepting, leadsTo.Reverse()), digraph.Reached(onNewline, leadsTo)
	g.modeOf = make([]int, len(g.rows))
	isSeen := make([]bool, len(g.rows))
	for mode := 0; g.hasModes && mode < len(g.lexer.Modes); mode++ {
		for s, isReached := range digraph.Reached([]int32{int32(g.entry(mode, false))}, leadsTo) {
			if isReached && isSeen[s] {
				g.modeOf[s] = anyMode
			} else if isReached {
				g.modeOf[s], isSeen[s] = mode, true
			}
		}
	}
}

// accept returns the code that ends a token at p in s.
func (f *fastPath) accept(s state) string {
	if code := f.acceptTwins(s); code != "" {
		return code
	}
	code, hasContext, seesNext := "", false, false
	for _, number := range f.rows[s].rules {
		rule := &f.lexer.Rules[number]
		if f.isSoft(rule) {
			if !hasContext {
				code, hasContext = code+updateContext, true
			}
			code += f.acceptSoft(s, rule)
			continue
		}
		if rule.Unless == nil {
			return code + f.act(s, rule)
		}
		if !seesNext {
			seesNext = true
			code += fmt.Sprintf("if int(p) >= len(src) || src[p] >= 0x80 {\n%s\n}\n", stop)
		}
		var allowed byteSet
		for b := range utf8.RuneSelf {
			allowed[b] = !rule.Unless.Starts([]byte{byte(b)})
		}
		if allowed.len() > 0 {
			code += fmt.Sprintf("if c = src[p]; %s {\n%s\n}\n", f.test(allowed), f.act(s, rule))
		}
	}
	return code + stop
}

// act returns the code that does what a rule says. Whatever makes it give up comes before any change.
// It calls nothing, so it leaves it to the tables to grow a slice.
func (f *fastPath) act(s state, rule *spec.Rule) string {
	if f.needsTables(rule) {
		return stop
	}
	var checks, effects string
	giveUpIf := func(condition string) { checks += fmt.Sprintf("if %s {\n%s\n}\n", condition, stop) }
	if condition := f.mayHoldLineEnd(s, rule); condition != "" {
		checks += updateArmed + "noted = n\n"
		giveUpIf(condition)
	}
	switch rule.Change {
	case spec.Push:
		giveUpIf("len(l.Pushed) == cap(l.Pushed)")
		effects = fmt.Sprintf(`l.Pushed = l.Pushed[:len(l.Pushed)+1]
			l.Mode, l.Pushed[len(l.Pushed)-1] = %d, rt.ScanFrame{Mode: l.Mode, Start: int32(start), End: int32(p)}
			`, rule.Mode)
	case spec.Pop:
		giveUpIf("len(l.Pushed) == 0")
		effects = "l.Mode, l.Pushed = l.Pushed[len(l.Pushed)-1].Mode, l.Pushed[:len(l.Pushed)-1]\n"
	case spec.Begin:
		effects = fmt.Sprintf("l.Mode = %d\n", rule.Mode)
	}
	switch {
	case !rule.Skip:
		kind := f.kinds.Tokens[rule.Token]
		if role := f.brackets[kind]; role != 0 {
			f.usesDepth = true
			effects += countBrackets(fmt.Sprint(role))
		}
		if change := f.nests(rule); change != 0 {
			effects += fmt.Sprintf("l.Nesting = max(l.Nesting%+d, 0)\n", change)
		}
		if rule.Change == spec.Stay && !f.endsLine(rule.Action) && !f.isAfterRun {
			f.usesKind = true
			return fmt.Sprintf("%s%skind = %d\n%s", checks, effects, kind, f.goTo(f.storeLabel()))
		}
		effects += store(fmt.Sprint(kind)) + "\n"
	case rule.Token != spec.None:
		giveUpIf("l.KeepsSkipped && len(l.Recorded) == cap(l.Recorded)")
		effects += fmt.Sprintf(`if l.KeepsSkipped {
				l.Recorded = l.Recorded[:len(l.Recorded)+1]
				l.Recorded[len(l.Recorded)-1] = rt.Lexeme{Kind: %d, Start: int32(start), End: int32(p)}
			}
			`, f.kinds.Tokens[rule.Token])
	}
	switch {
	case f.endsLine(rule.Action):
		return checks + effects + "start = p\n" + stop
	case rule.Change != spec.Stay:
		return checks + effects + f.goTo("choose")
	}
	return checks + effects + f.next()
}

func store(kind string) string {
	return fmt.Sprintf("tokens[n] = rt.Lexeme{Kind: %s, Start: int32(start), End: int32(p)}\nn++", kind)
}

// mayHoldLineEnd returns the condition under which text that s skips may bring the terminator, or "" if it never does.
func (f *fastPath) mayHoldLineEnd(s state, rule *spec.Rule) string {
	switch {
	case !f.hasTerminator || !rule.Skip:
	case f.afterNewline[s]:
		return "l.IsArmed"
	case f.onReturn[s] && rule.Token == spec.None:
		return `l.IsArmed && src[p-1] == '\r'`
	}
	return ""
}

// updateArmed brings l.IsArmed up to date. Looking back at a line end costs less than noting every token.
const updateArmed = "if n > noted {\nl.IsArmed = api.scanRole(tokens[n-1].Kind) != 0\n}\n"

// countBrackets returns the code that adds to the depth of brackets, which never falls below 0.
func countBrackets(role string) string {
	return fmt.Sprintf("depth = l.Brackets + %s\nl.Brackets = depth &^ (depth >> 31)\n", role)
}
