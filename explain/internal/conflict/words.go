package conflict

import (
	"fmt"
	"slices"
	"strings"

	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/explain/internal/example"
	"github.com/weft-lr/weft/internal/leaf/english"
)

// This file has the sentences that the text, the JSON and the HTML page all use.

// Summary counts the states, the conflicts and their causes.
func (an *Analysis) Summary() string {
	states := english.Count(an.Listed(), "state")
	if len(an.Conflicts) == 0 {
		return states + ", no conflicts"
	}
	var counts []string
	t := an.tallyChoices()
	choices := t.Ambiguous + t.Decided + t.Undecided
	if conflicts := len(an.Conflicts) - choices; conflicts > 0 {
		counts = append(counts, english.Count(conflicts, "conflict"))
	}
	if choices > 0 {
		counts = append(counts, fmt.Sprintf("%s (%s)", english.Count(choices, "choice"), t))
	}
	text := states + ", " + english.List(counts, "and")
	if len(an.Conflicts) > 1 {
		text += " with " + english.Count(len(an.Groups), "cause")
	}
	return text
}

// Omissions says what the report that an automaton was read from leaves out. It is empty for a grammar.
func (an *Analysis) Omissions() string {
	if an.Report == nil {
		return ""
	}
	text := fmt.Sprintf("This report, in %s's layout, leaves out: %s.", an.Report.Tool, strings.Join(an.Report.Omits, "; "))
	if an.Impossible > 0 {
		text += fmt.Sprintf(" Not shown: %s with an action that no input calls for.", english.Count(an.Impossible, "listed conflict"))
	}
	if len(an.Conflicts) > 0 {
		text += " To have fixes tested, explain the grammar itself."
	}
	return text
}

// Title names the cause of a group.
func (an *Analysis) Title(g *Group) string {
	var finished []string
	for _, i := range g.Best.Pair {
		if action := g.Best.Examples[i].Action; action.Kind == lr.Reduce {
			finished = append(finished, an.name(an.Rules[action.Rule].LHS))
		}
	}
	var question string
	switch {
	case g.Operand != lr.NoSym:
		question = "how operators on " + english.List(english.Abridge(an.operands(g), maxNamedOperands), "and") + " group"
	case an.midRule(g.Best) != lr.NoRule:
		question = fmt.Sprintf("whether to run the mid-rule action on line %d", an.Line(an.midRule(g.Best)))
		if g.Best.HasShift() {
			question += " or read on"
		}
	case len(finished) == 1:
		question = "whether to reduce to " + finished[0] + " or read on"
	case finished[0] == finished[1]:
		question = "which rule for " + finished[0] + " applies"
	default:
		question = "whether to reduce to " + finished[0] + " or to " + finished[1]
	}
	switch {
	case g.Cause == Undecided:
		return "Undecided: " + question
	case g.Best.IsChoice && g.Cause == Ambiguity:
		return "Two trees: " + question
	case g.Best.IsChoice:
		return "Later tokens decide: " + question
	case g.Cause == Ambiguity:
		return "Ambiguous: " + question
	case g.Cause == Merging:
		return "LALR merging, not ambiguous: " + question
	}
	return "More lookahead needed, not ambiguous: " + question
}

// maxNamedOperands keeps a title short.
const maxNamedOperands = 4

// operands names the nonterminals whose operators a group is about.
func (an *Analysis) operands(g *Group) []string {
	var operands []lr.Sym
	for _, c := range g.Conflicts {
		if s := an.operand(c); s != lr.NoSym && !slices.Contains(operands, s) {
			operands = append(operands, s)
		}
	}
	return an.names(operands)
}

// midRule returns the mid-rule action that is at stake in a conflict that is no ambiguity, or NoRule.
func (an *Analysis) midRule(c *Conflict) lr.RuleID {
	for _, id := range c.Rules() {
		if c.Cause != Ambiguity && an.Report == nil && an.IsMidRule(id) {
			return id
		}
	}
	return lr.NoRule
}

// Size counts the conflicts of a group.
func (g *Group) Size() string { return size(g.Conflicts) }

func size(conflicts []*Conflict) string {
	if conflicts[0].IsChoice {
		return english.Count(len(conflicts), "choice")
	}
	kind := conflicts[0].Kind()
	if slices.ContainsFunc(conflicts, func(c *Conflict) bool { return c.Kind() != kind }) {
		return english.Count(len(conflicts), "conflict")
	}
	return english.Count(len(conflicts), kind+" conflict")
}

// Situation introduces the examples of a conflict.
func (an *Analysis) Situation(c *Conflict) string {
	where := fmt.Sprintf("In state %d, with %s next, ", c.State, an.name(c.Token))
	switch {
	case c.isBarred:
		return where + "the rules give these symbols two trees, but precedence or a condition bars one. Other input may have both."
	case c.IsChoice && c.Cause == Lookahead:
		return where + "only later tokens tell which action is right."
	case c.IsChoice && c.Cause == Undecided:
		return where + "the right action depends on later tokens. The search found no input with two trees, but could not rule one out."
	case c.Cause == Ambiguity:
		return where + "the same symbols can be parsed in two ways."
	case c.Cause == Merging:
		return where + "what came earlier tells which rule is right. But LALR(1) merges the states that would remember it; a canonical LR(1) parser has no conflict here."
	case c.Cause == Lookahead:
		return where + "only later tokens tell which action is right, and the parser cannot see them."
	}
	return where + "the right action depends on later tokens, which the parser cannot see. The search found no sentence that can take both, but could not rule one out."
}

// Heading says what the action of an example is.
func (an *Analysis) Heading(c *Conflict, e *example.Example) string {
	switch e.Action.Kind {
	case lr.Shift:
		return "Shift " + an.name(c.Token)
	case lr.Accept:
		return "Accept"
	}
	return fmt.Sprintf("Reduce by rule %d", e.Action.Rule)
}

// Outcome says which action won a conflict, why, and what follows from that.
func (an *Analysis) Outcome(c *Conflict) string {
	text := an.conflictOutcome(c)
	if c.IsChoice {
		text = an.choiceOutcome(c)
	}
	if c.IsCutOff {
		text += " It never comes to this state, though: precedence has closed every way here."
		if an.Report == nil && !an.AsGoyacc {
			text += " So %expect does not count it."
		}
	}
	return text
}

func (an *Analysis) conflictOutcome(c *Conflict) (text string) {
	if an.IsGLR {
		return "%glr-parser does not guess how an operator groups, so weft build refuses this" + an.missingPrecedence(c) + "."
	}
	switch winner := c.Decision.Winner; winner.Kind {
	case lr.Reject:
		text = "The parser takes neither, as %nonassoc makes " + an.name(c.Token) + " an error here."
	case lr.Reduce:
		text = fmt.Sprintf("The parser reduces by rule %d, as yacc prefers the earlier rule.", winner.Rule)
		if c.HasShift() && an.IsCondition(winner.Rule) {
			text = fmt.Sprintf("Where %s holds, the parser passes it and shifts, as yacc does when precedence does not decide.", an.name(an.Rules[winner.Rule].LHS))
		} else if c.HasShift() {
			text = fmt.Sprintf("The parser reduces by rule %d: a rule that met the shift later took its place by precedence.", winner.Rule)
		}
	case lr.Accept:
		text = "The parser accepts, as yacc prefers that to a reduction."
	default:
		text = "The parser shifts, as yacc does when precedence does not decide" + an.missingPrecedence(c) + "."
	}
	return text
}

func (an *Analysis) missingPrecedence(c *Conflict) string {
	if an.Report != nil {
		return ""
	}
	var lacking []string
	for _, id := range c.Rules() {
		if an.RuleLevel(id) == 0 {
			lacking = append(lacking, fmt.Sprintf("rule %d", id))
		}
	}
	if an.Symbols[c.Token].Level == 0 {
		lacking = append(lacking, an.name(c.Token))
	}
	switch len(lacking) {
	case 0:
		return ": both are on one %precedence level, which has no associativity"
	case 1:
		return ": " + lacking[0] + " has none"
	}
	return ": " + english.List(lacking, "and") + " have none"
}

// Caption introduces the sentence of a trial.
func (t *Trial) Caption() string {
	if t.IsRejected {
		return "It rejects this sentence, which the rules allow:"
	}
	return "A sentence that brings it here:"
}

// Advice says what to do about a group that has no tested fix, or has a simpler remedy than those. Otherwise it is empty.
func (an *Analysis) Advice(g *Group) string {
	switch first, second, areTwins := an.twins(g.Best); {
	case g.Best.IsChoice:
		return ""
	case areTwins && first.Span.IsValid() && first.Span == second.Span:
		return "Two ways through the options and groups of this alternative spell the same rule, so nothing in the input tells which was meant. Leave one of them out, as by writing (x x?)? for x? x?."
	case areTwins:
		return "The two alternatives spell the same rule, so the parser can only ever take the first. Delete one, or make them differ."
	case an.midRule(g.Best) != lr.NoRule:
		return "An action in the middle of a rule is an empty rule of its own, which makes the parser choose early. Move the action behind the symbols that tell the rules apart, or give the rules one nonterminal that holds it."
	case len(g.Fixes) > 0 && g.Fixes[0].Lost == nil && (!g.isPastLimit || g.Fixes[0].Kind != ByGLR):
		return ""
	case g.isPastLimit:
		return "The limit for testing fixes was reached before this cause. Mend the earlier ones and run again."
	case g.Cause == Merging:
		return "Use one nonterminal for both and tell them apart later, or write their right sides out in the rules that use them. Precedence cannot help."
	case g.Cause != Ambiguity:
		return "Put off the choice: write the reduced rule's right side out in the rules that use it, or let the lexer tell the cases apart. Precedence would only hide the conflict."
	case !g.Best.HasShift():
		return "Change the rules so that only one of them derives these symbols, as by giving the operands a tighter nonterminal. Precedence does not choose between reductions."
	case an.Report != nil:
		return "Give both the rule and the token a precedence, or change the rules so that only one tree is possible."
	}
	return "Change the rules so that only one tree is possible. No simple change of precedence settles these conflicts, keeps to the declared levels and leaves all else alone."
}

// Lead introduces a fix. Only one that is not known to lose input is called tested.
func (f *Fix) Lead() string {
	if f.Lost != nil {
		return "Fix that loses input: "
	}
	return "Tested fix: "
}

// Title names a fix on one line, for a menu.
func (f *Fix) Title() string {
	var lines []string
	for _, step := range f.Steps {
		if step.Edits != nil || f.Edits() == nil {
			lines = append(lines, step.Lines...)
		}
		if step.Rank != "" {
			lines[len(lines)-1] += " as the " + step.Rank + " level"
		}
	}
	title := "Write " + strings.Join(english.Abridge(lines, 3), ", ")
	if f.Lost != nil {
		title += " (loses the sentence " + strings.Join(spelled(f.Lost), " ") + ")"
	}
	return title
}

// A Caution is a sentence that the parser rejects after a fix, with the words that introduce it.
type Caution struct {
	Caption string   `json:"caption"`
	Tokens  []string `json:"tokens"`
}

// Cautions returns what a fix loses, and what it does not mend.
func (f *Fix) Cautions() (cautions []Caution) {
	if f.Lost != nil {
		cautions = append(cautions, Caution{"The parser then rejects this sentence, which it accepts now:", spelled(f.Lost)})
	}
	if f.StillRejected != nil {
		cautions = append(cautions, Caution{"The parser still rejects this sentence, which the rules allow:", spelled(f.StillRejected)})
	}
	return cautions
}

// spelled returns the words that show a sentence, which may be empty.
func spelled(tokens []string) []string {
	if len(tokens) == 0 {
		return []string{"%empty"}
	}
	return tokens
}

// Line returns the line of the grammar on which a rule is written, or 0 if that is not known.
func (an *Analysis) Line(id lr.RuleID) int {
	return max(an.RuleSpan(id).Line(), an.Rules[id].SourceLine)
}

// Place returns where to find a rule: in the grammar, or else in the report. It may be empty.
func (an *Analysis) Place(id lr.RuleID) string {
	switch span, rule := an.RuleSpan(id), &an.Rules[id]; {
	case span.IsValid():
		return fmt.Sprintf("%s:%d", span.File.Name, span.Line())
	case rule.SourceLine > 0:
		return fmt.Sprintf("line %d of the grammar", rule.SourceLine)
	case rule.ListedAt.IsValid():
		return fmt.Sprintf("%s:%d", rule.ListedAt.File.Name, rule.ListedAt.Line())
	}
	return ""
}

func (an *Analysis) name(s lr.Sym) string { return an.Symbols[s].Name }

func (an *Analysis) names(symbols []lr.Sym) []string { return namesIn(an.Grammar, symbols) }

func namesIn(g *lr.Grammar, symbols []lr.Sym) []string {
	names := make([]string, len(symbols))
	for i, s := range symbols {
		names[i] = g.Symbols[s].Name
	}
	return names
}
