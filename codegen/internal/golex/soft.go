package golex

import (
	"fmt"
	"slices"
	"strings"

	"github.com/weft-lr/weft/lexer/spec"
	"github.com/weft-lr/weft/rt"
)

// The fast path takes or passes over a soft token where the token before it settles that: see [rt.ScanTables.Verdicts].

// updateContext brings l.Context up to date. Looking back costs less than noting every token.
const updateContext = "if n > first {\nl.Context = int32(api.scanContexts[tokens[n-1].Kind])\n}\n"

func (g *generator) isSoft(rule *spec.Rule) bool {
	return rule.Produces() && g.lexer.Tokens[rule.Token].Soft
}

// softNumber returns the place of a soft rule's token in a row of verdicts.
func (g *generator) softNumber(rule *spec.Rule) int32 {
	kind := g.kinds.Tokens[rule.Token]
	return g.scan.Actions[slices.IndexFunc(g.scan.Actions, func(a rt.ScanAction) bool { return a.IsSoft && a.Kind == kind })].Soft
}

// canBe reports whether some token gives a verdict on a soft one.
func (g *generator) canBe(soft, verdict int32) bool {
	return slices.ContainsFunc(g.scan.Contexts, func(context int32) bool { return g.scan.Verdicts[context+soft] == verdict })
}

// isNested reports whether a soft token can come only inside a pair of others.
func (g *generator) isNested(soft int32) bool {
	return slices.ContainsFunc(g.scan.Actions, func(a rt.ScanAction) bool { return a.IsNested && a.Soft == soft })
}

// verdict returns an expression for the verdicts on some soft tokens, joined by or.
func (g *generator) verdict(softs ...int32) string {
	var terms []string
	for _, soft := range softs {
		term := fmt.Sprintf("api.scanVerdicts[l.Context+%d]", soft)
		if g.isNested(soft) {
			term += "&uint8(-l.Nesting>>31)" // Never, unless that is above 0
		}
		terms = append(terms, term)
	}
	return strings.Join(terms, "|")
}

// acceptSoft returns the code that takes a soft rule's match if that is sure, and goes on only if the rule is ruled out.
func (f *fastPath) acceptSoft(s state, rule *spec.Rule) (code string) {
	soft := f.softNumber(rule)
	if rule.Unless == nil && !f.needsTables(rule) {
		code = fmt.Sprintf("if %s == rt.Sure {\n%s\n}\n", f.verdict(soft), f.act(s, rule))
	}
	var pause string
	if rule.Unless == nil {
		pause = f.pauseIf(f.verdict(soft) + " == rt.Ask")
	}
	return code + fmt.Sprintf("if %s != rt.Never {\n%s%s\n}\n", f.verdict(soft), pause, stop)
}

// pauseIf returns the code that spares the tables a scan which would end in a pause. It must be followed by a stop.
func (g *generator) pauseIf(condition string) string {
	if g.hasLayout { // that has the first word on every token
		return ""
	}
	return "l.IsPaused = " + condition + "\n"
}

// softsAhead returns the soft tokens that can match from a state on, if no others can.
func (g *generator) softsAhead(s state) (softs []int32) {
	if g.scan.SoftOnly == nil {
		return nil
	}
	for i := g.scan.SoftOnly[s]; g.scan.Lists[i] != 0; i++ {
		softs = append(softs, g.scan.Actions[g.scan.Lists[i]].Soft)
	}
	slices.Sort(softs)
	return slices.Compact(softs)
}

// leavesOnlySoft reports whether a move is the first of a scan after which only soft tokens can match.
func (f *fastPath) leavesOnlySoft(from, to state) bool {
	return f.softsAhead(to) != nil && (f.softsAhead(from) == nil || f.isAtStart)
}

// enterSoft returns the code that takes the byte at p, which leaves only soft tokens, if they are sure.
// If they are all ruled out, the token ends before that byte.
func (f *fastPath) enterSoft(from, s state) string {
	softs := f.verdict(f.softsAhead(s)...)
	code := updateContext
	if onward := f.enter(s); onward != stop {
		code += fmt.Sprintf("if %s == rt.Sure {\n%s\n}\n", softs, onward)
	}
	var pause string
	if _, isReading := f.plainKind(from); isReading || f.isAtStart && f.rows[from].rules == nil {
		pause = f.pauseIf(softs + " == rt.Ask && p-start < rt.MemoStride")
	}
	return code + fmt.Sprintf("if %s != rt.Never {\n%s%s\n}", softs, pause, stop)
}

// softKeyword returns the kind of the soft token that a state offers before one of another kind, if that is all it does.
func (g *generator) softKeyword(s state, other int32) (kind int32, ok bool) {
	rules := g.rows[s].rules
	if len(rules) < 2 {
		return 0, false
	}
	keyword, next := &g.lexer.Rules[rules[0]], &g.lexer.Rules[rules[1]]
	if !g.isSoft(keyword) || !g.isBare(keyword) || g.isSoft(next) || !g.isPlain(next) || next.Skip || g.kinds.Tokens[next.Token] != other {
		return 0, false
	}
	kind = g.kinds.Tokens[keyword.Token]
	return kind, g.brackets[kind] == 0 && !g.isNested(g.softNumber(keyword))
}

// settle returns the code that leaves a soft token in kind, or puts there the plain one that has the same text.
// If only the parser knows, it pauses, and keeps what it has found.
func (f *fastPath) settle(soft string, plain int32) string {
	pause := f.pauseIf("true")
	if pause != "" && !f.hasTerminator {
		pause += fmt.Sprintf("l.Twins = rt.Twins{Soft: rt.Lexeme{Kind: kind, Start: int32(start), End: int32(p)}, Number: %s, Plain: %d}\n", soft, plain)
	}
	return fmt.Sprintf(`%sif c = api.scanVerdicts[l.Context+%s]; c == rt.Ask {
			%s%s
		}
		if c == rt.Never {
			kind = %d
		}`, updateContext, soft, pause, stop, plain)
}

// acceptTwins returns the code that ends a token in a state which offers just a soft one and then a plain one, or "".
func (f *fastPath) acceptTwins(s state) string {
	rules := f.rows[s].rules
	if len(rules) < 2 || !f.lexer.Rules[rules[1]].Produces() {
		return ""
	}
	plain := f.kinds.Tokens[f.lexer.Rules[rules[1]].Token]
	kind, ok := f.softKeyword(s, plain)
	if !ok || f.brackets[plain] != 0 {
		return ""
	}
	f.usesKind, f.usesByte = true, true
	return fmt.Sprintf("kind = %d\n%s\n%s", kind, f.settle(fmt.Sprint(f.softNumber(&f.lexer.Rules[rules[0]])), plain), f.finish("kind"))
}

func (g *generator) softTables() {
	g.table("api.scanContexts", g.scan.Contexts)
	g.table("api.scanVerdicts", g.scan.Verdicts)
	if g.usesSoftNumbers {
		numbers := make([]int32, len(g.scan.Contexts))
		for _, action := range g.scan.Actions {
			numbers[action.Kind] = max(numbers[action.Kind], action.Soft)
		}
		g.table("api.scanSofts", numbers)
	}
}
