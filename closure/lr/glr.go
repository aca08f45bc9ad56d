package lr

import (
	"slices"

	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/parser/ast"
)

// GLRDirective returns where a grammar says %glr-parser. The span is zero if it does not.
func GLRDirective(source *ast.Grammar) diag.Span { return source.GLRDirective() }

// RefuseMerges reports each %merge, with which Bison would keep several trees.
func (g *Grammar) RefuseMerges() (diags diag.List) {
	if g.Source == nil {
		return nil
	}
	for _, d := range g.Source.Directives {
		if d.Name.Text == "%merge" {
			diags.Errorf(d.Name.Span, "unsupported", "weft cannot honour %%merge: a parse has one tree").
				Fixf("remove it, and write the alternative that should win first, or give it the higher %%dprec")
		}
	}
	return diags
}

// AppendStanding appends the actions that precedence leaves, the winner first. An error made by %nonassoc stands alone.
func (d *Decision) AppendStanding(actions []Action) []Action {
	actions = append(actions, d.Winner)
	for _, loss := range d.Losses {
		if loss.Reason.IsConflict() && d.Winner.Kind != Reject {
			actions = append(actions, loss.Action)
		}
	}
	return actions
}

// Keeps reports whether a parser can take an action that took part in a decision:
// it can win, or else %glr-parser allows the choice and precedence did not drop it.
func (g *Grammar) Keeps(d *Decision, action Action) bool {
	return d.canWin(action) || g.IsGLR && slices.Contains(d.AppendStanding(make([]Action, 0, 8)), action)
}

// checkOperators reports each alternative such as "e: e '+' e" that has a conflict and no level.
// Written order would group it to the right, which is seldom meant, and a long chain would take cubic time.
func (a *Automaton) checkOperators() (diags diag.List) {
	reported := map[diag.Span]bool{}
	for _, c := range a.LiveConflicts() {
		for _, id := range a.LackingLevels(c) {
			if reported[a.RuleSpan(id)] {
				continue
			}
			reported[a.RuleSpan(id)] = true
			diags.Errorf(a.RuleSpan(id), "no-level", "nothing says how this operator groups before %s, and %%glr-parser does not guess", a.Symbols[c.Terminal].Name).
				Fixf("give it a level with %%left, %%right or %%nonassoc")
		}
	}
	return diags
}

// LackingLevels returns the rules of a conflict that %glr-parser does not allow it for, since they are operators without a level.
func (g *Grammar) LackingLevels(d *Decision) (rules []RuleID) {
	if d.Winner.Kind == Reduce && !g.IsCondition(d.Winner.Rule) {
		return nil
	}
	for _, loss := range d.Losses {
		if id := loss.Action.Rule; loss.Reason.IsConflict() && g.isInfix(id) && g.RuleLevel(id) == 0 && g.Rules[id].Operator.Level == 0 {
			rules = append(rules, id)
		}
	}
	return rules
}

// isInfix reports whether a rule starts and ends with its own left side.
func (g *Grammar) isInfix(id RuleID) bool {
	rule := &g.Rules[id]
	return len(rule.RHS) > 1 && rule.RHS[0] == rule.LHS && rule.RHS[len(rule.RHS)-1] == rule.LHS
}
