package conflict

import (
	"fmt"
	"slices"
	"strings"

	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/closure/weave"
	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/explain/internal/order"
	"github.com/weft-lr/weft/explain/internal/rewrite"
	"github.com/weft-lr/weft/explain/internal/trace"
	"github.com/weft-lr/weft/internal/leaf/english"
)

// This file is about %glr-parser, which makes a conflict a choice: the parser follows all its actions.

func isChoice(g *lr.Grammar, d *lr.Decision) bool { return g.IsGLR && g.LackingLevels(d) == nil }

// examineChoices makes sure that the parser can make both trees of each ambiguity, and finds the alternatives that never win.
func (an *Analysis) examineChoices() {
	for _, c := range an.Conflicts {
		if c.IsChoice && c.Cause == Ambiguity && !an.examples().AreParsed(c.pair()) {
			c.Cause, c.isBarred = Undecided, true
		}
	}
	if len(an.Conflicts) > 0 && !weave.DerivesItself(an.Automaton) {
		an.Losers = order.Losers(an.Automaton)
	}
}

// verdict says which of the two trees of an ambiguity comes first in written order.
func (an *Analysis) verdict(c *Conflict) order.Verdict {
	if an.ranking == nil {
		an.ranking = order.NewRanking(an.Grammar)
	}
	pair := c.pair()
	return an.ranking.Compare(an.examples().Derivation(pair[0]), an.examples().Derivation(pair[1]))
}

// Winner returns the action that the parser takes in the examples of c. A choice has one only if those are two trees of one text.
func (an *Analysis) Winner(c *Conflict) (winner lr.Action, ok bool) {
	if !c.IsChoice {
		return c.Decision.Winner, true
	}
	if c.Cause != Ambiguity {
		return winner, false
	}
	return an.firstInOrder(c)
}

func (an *Analysis) firstInOrder(c *Conflict) (winner lr.Action, ok bool) {
	switch v := an.verdict(c); {
	case v.Reason == "" || v.Reason == order.Unknown:
		return winner, false
	case v.IsFirst:
		return c.pair()[0].Action, true
	}
	return c.pair()[1].Action, true
}

// decidingRule returns the rule whose text makes a tree win.
func decidingRule(v order.Verdict) lr.RuleID {
	if v.Winner == lr.NoRule {
		return v.Loser
	}
	return v.Winner
}

func (an *Analysis) choiceOutcome(c *Conflict) string {
	switch winner, hasWinner := an.Winner(c); {
	case hasWinner:
		return fmt.Sprintf("The tree that %s wins: %s.", treeThat(winner), an.whyFirst(an.verdict(c)))
	case c.Cause == Lookahead || c.Cause == Merging:
		return "The parser follows each action, and at most one leads to a tree."
	}
	return "The parser follows each action. If several lead to a tree, written order picks one."
}

func treeThat(action lr.Action) string {
	switch action.Kind {
	case lr.Reduce:
		return fmt.Sprintf("reduces by rule %d", action.Rule)
	case lr.Accept:
		return "accepts"
	}
	return "shifts"
}

func (an *Analysis) whyFirst(v order.Verdict) string {
	rule := an.ruleAt(decidingRule(v))
	switch {
	case v.Reason == order.ByOption:
		return "its way through the options and groups of " + rule + " is tried first"
	case v.Reason == order.ByLevel:
		return "the other gives a tighter operator an operand with " + an.ruleAt(v.Loser)
	case v.Reason == order.ByList && v.Winner == lr.NoRule:
		return "it stops before " + rule + ", which is %lazy"
	case v.Reason == order.ByList:
		return "it goes on with " + rule + ", and one more comes before stopping"
	}
	return rule + " is tried before " + an.ruleAt(v.Loser)
}

// ruleAt returns a rule as it is written, with its line.
func (an *Analysis) ruleAt(id lr.RuleID) string {
	return fmt.Sprintf("%s (line %d)", strings.TrimSuffix(an.WrittenItem(an.Finished(id)), " •"), an.Line(id))
}

// A tally counts choices by what decides them.
type tally struct {
	Ambiguous int `json:"ambiguous"`
	Decided   int `json:"decided"`
	Undecided int `json:"undecided"`
}

func (an *Analysis) tallyChoices() (t tally) {
	for _, c := range an.Conflicts {
		switch {
		case !c.IsChoice:
		case c.Cause == Ambiguity:
			t.Ambiguous++
		case c.Cause == Undecided:
			t.Undecided++
		default:
			t.Decided++
		}
	}
	return t
}

func (t tally) String() string {
	var parts []string
	add := func(count int, text string) {
		if count > 0 {
			parts = append(parts, fmt.Sprint(count, " ", text))
		}
	}
	add(t.Ambiguous, "with two trees")
	add(t.Decided, "that later tokens decide")
	add(t.Undecided, "undecided")
	return strings.Join(parts, ", ")
}

// section is where a group stands in the list: what must be mended comes first, and then choices in the order of a tally.
func (g *Group) section() int {
	switch {
	case !g.Best.IsChoice:
		return 0
	case g.Cause == Ambiguity:
		return 1
	case g.Cause == Undecided:
		return 3
	}
	return 2
}

// Warnings reports the alternatives that never win.
func (an *Analysis) Warnings() (diags diag.List) {
	for _, loser := range an.Losers {
		var winners []string
		for _, id := range loser.Winners {
			if text := an.ruleAt(id); an.Rules[id].Alternative() != an.Rules[loser.Rule].Alternative() && !slices.Contains(winners, text) {
				winners = append(winners, text)
			}
		}
		diags.Warnf(an.RuleSpan(loser.Rule), "never-wins", "this alternative never wins: all its text goes to %s", english.List(english.Abridge(winners, 3), "or")).
			Fixf("delete it, or have it tried first by moving it up or with %%dprec")
	}
	return diags
}

// offerGLR makes %glr-parser the first fix of each group that no change of precedence settles without harm.
// It takes no action away, so it loses no sentence.
func (f *fixer) offerGLR() {
	if f.IsGLR || f.Source.IsForGoyacc() || weave.DerivesItself(f.Automaton) {
		return
	}
	lacksLevel := func(c *Conflict) bool { return !c.IsCutOff && f.LackingLevels(c.Decision) != nil }
	if f.expects() && slices.ContainsFunc(f.Conflicts, lacksLevel) { // the directive would make an error of what %expect allows
		return
	}
	for _, g := range f.Groups {
		isSettled := g.Cause == Ambiguity && len(g.Fixes) > 0 && g.Fixes[0].harm() == 0
		if isSettled || slices.ContainsFunc(g.Conflicts, lacksLevel) || g.Best.Decision.Winner.Kind == lr.Reject {
			continue
		}
		purpose := "let the parser follow each action until later tokens decide."
		if g.Cause == Ambiguity {
			purpose = "let the parser follow each action, and pick a tree by written order."
			if winner, ok := f.firstInOrder(g.Best); ok {
				purpose += " Here that is the one that " + treeThat(winner) + "."
			}
		}
		fix := &Fix{Kind: ByGLR, Steps: []rewrite.Step{rewrite.Declare(f.Source, "%glr-parser")}, Purpose: purpose + " weft yacc does not honour this."}
		if trial := f.Trial(g.Best); trial != nil && trial.IsRejected && f.runGLR(trial.sentence).Outcome == trace.Rejected {
			fix.StillRejected = trial.Tokens
		}
		g.Fixes = slices.Insert(g.Fixes, 0, fix)
	}
}
