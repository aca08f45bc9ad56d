package trace

import (
	"fmt"
	"strings"

	"github.com/weft-lr/weft/closure/lr"
)

// Decision says why the action of a state on a terminal beat its rivals. It is empty if there were none.
func Decision(a *lr.Automaton, state lr.StateID, t lr.Sym) string {
	d := a.States[state].Decision(t)
	if d == nil {
		return ""
	}
	var reasons []string
	for _, loss := range d.Losses {
		// Under %nonassoc the shift and the reduction beat each other, which is one reason.
		if d.Winner.Kind != lr.Reject || loss.Action.Kind != lr.Shift {
			reasons = append(reasons, reason(a, state, t, loss))
		}
	}
	return strings.Join(reasons, "; ")
}

func reason(a *lr.Automaton, state lr.StateID, t lr.Sym, loss lr.Loss) string {
	token, rule := a.Symbols[t].Name, loss.Action.Rule
	rejected := a.States[state].Action(t).Kind == lr.Reject
	outcome := fmt.Sprintf("shift rather than reduce %d", rule)
	switch {
	case loss.Reason == lr.ByCondition:
		return fmt.Sprintf("conditions on %s: %s, or elsewhere %s", token, loss.To, loss.Action)
	case loss.Reason.IsConflict() && a.IsGLR:
		return fmt.Sprintf("choice on %s: the parser follows both %s and %s", token, loss.To, loss.Action)
	case loss.Reason == lr.ByOrder:
		return fmt.Sprintf("conflict on %s: reduce %d rather than reduce %d, as yacc prefers the earlier rule", token, loss.To.Rule, rule)
	case loss.Reason == lr.ByOperators:
		return fmt.Sprintf("the order of operators in %s drops %s on %s", a.Symbols[a.States[state].Symbol].Name, loss.Action, token)
	case loss.Reason == lr.ByShift:
		return fmt.Sprintf("conflict on %s: %s, as yacc prefers to shift", token, outcome)
	case loss.Action.Kind != lr.Reduce:
		rule = loss.To.Rule
		outcome = fmt.Sprintf("reduce %d rather than shift", rule)
	case rejected && loss.To.Kind != lr.Shift:
		return fmt.Sprintf("the error also hides reduce %d", rule)
	case rejected:
		outcome = fmt.Sprintf("neither shift nor reduce %d", rule)
	}

	if loss.Reason == lr.ByPrecedence {
		if verdict, known := a.Report.Verdicts[lr.Choice{State: state, Terminal: t, Rule: rule}]; known {
			return fmt.Sprintf("precedence on %s: %s (%s)", token, outcome, verdict)
		}
		return fmt.Sprintf("precedence on %s: %s; the report leaves out the levels", token, outcome)
	}
	if a.IsCondition(rule) || a.IsCondition(loss.Action.Rule) {
		return fmt.Sprintf("precedence on %s: %s rather than %s", token, loss.To, loss.Action)
	}
	other := a.Symbols[a.Rules[rule].Prec].Name
	directive := [...]string{lr.NoAssoc: "%precedence", lr.Left: "%left", lr.Right: "%right", lr.Nonassoc: "%nonassoc"}[a.Symbols[t].Assoc]
	var why string
	switch {
	case loss.Reason == lr.ByLevel && loss.Action.Kind == lr.Reduce:
		why = fmt.Sprintf("%s binds tighter than %s", token, other)
	case loss.Reason == lr.ByLevel:
		why = fmt.Sprintf("%s binds tighter than %s", other, token)
	case other == token:
		why = fmt.Sprintf("%s is %s", token, directive)
	default:
		why = fmt.Sprintf("%s and %s are on one %s level", other, token, directive)
	}
	return fmt.Sprintf("precedence: %s, so %s", why, outcome)
}
