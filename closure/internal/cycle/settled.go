package cycle

import (
	"slices"

	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/diag"
)

// Check reports the loops of the settled tables: the tokens before which the parser would reduce,
// by default or not, or shift the end of input, for ever. A cyclic grammar whose tables never loop passes.
// Under %glr-parser no action is left out, so it reports just the nonterminals that derive themselves.
func Check(a *lr.Automaton) (diags diag.List) {
	cycles := Find(a, func(t lr.Sym) bool { return t == lr.End })
	if len(cycles) == 0 || a.IsGLR {
		for _, c := range cycles {
			if !c.Grows {
				c.Report(a.Grammar, &diags)
			}
		}
		return diags
	}
	live := findLive(a)
	reported := make([]bool, len(a.Rules))
	for token := range lr.Sym(a.Terminals) {
		if token == lr.Error {
			continue
		}
		run := &simulation{Automaton: a, token: token, known: map[top]outcome{}}
		for _, pair := range live.pairs {
			if live.tokens[pair].Has(int(token)) {
				run.from(pair)
			}
		}
		for _, rules := range run.loops {
			if slices.ContainsFunc(rules, func(id lr.RuleID) bool { return reported[id] }) {
				continue
			}
			for _, id := range rules {
				reported[id] = true
			}
			report(a.Grammar, rules, &diags, "before %s the parser would go round %s for ever without consuming a token", tokenText(a, token), a.RuleText(rules[0])).
				Fixf("make each round consume a token, or use precedence to let another action win")
		}
	}
	diags.Sort()
	return diags
}

func tokenText(a *lr.Automaton, token lr.Sym) string {
	if token == lr.Unknown {
		return "an unexpected token"
	}
	return a.Symbols[token].Name
}

// A top is the two uppermost states of a stack. Until the lower is popped, they and the token decide every move.
type top struct{ lower, upper lr.StateID }

// An outcome says how the lower state of a top comes to be popped: by a reduction
// that pops so many states from there on down. If that is 0, it never is on this token.
type outcome struct {
	rule lr.RuleID
	pops int

	open  bool // it is still being worked out,
	depth int  // since the path had this length
}

// A simulation runs the tables on one token, from each top at most once.
type simulation struct {
	*lr.Automaton
	token lr.Sym
	known map[top]outcome
	path  []lr.RuleID // the rules that led to the top in hand
	loops [][]lr.RuleID
}

func (s *simulation) from(pair top) outcome {
	if known, ok := s.known[pair]; known.open {
		s.loops = append(s.loops, slices.Clone(s.path[known.depth:]))
		return outcome{}
	} else if ok {
		return known
	}
	s.known[pair] = outcome{open: true, depth: len(s.path)}
	result := s.popUpper(pair.upper)
	if result.pops == 1 {
		result = s.via(result.rule, top{pair.lower, s.States[pair.lower].Next(s.Rules[result.rule].LHS)})
	} else if result.pops > 1 {
		result.pops--
	}
	s.known[pair] = result
	return result
}

// popUpper is from for the uppermost state alone.
func (s *simulation) popUpper(q lr.StateID) outcome {
	switch action := s.States[q].ActionOrDefault(s.token); {
	case action.Kind == lr.Shift && s.token == lr.End: // the lexer returns it again
		return s.via(s.States[action.State].Kernel[0].Rule, top{q, action.State})
	case action.Kind != lr.Reduce:
		return outcome{}
	case len(s.Rules[action.Rule].RHS) == 0:
		return s.via(action.Rule, top{q, s.States[q].Next(s.Rules[action.Rule].LHS)})
	default:
		return outcome{rule: action.Rule, pops: len(s.Rules[action.Rule].RHS)}
	}
}

func (s *simulation) via(rule lr.RuleID, next top) outcome {
	s.path = append(s.path, rule)
	result := s.from(next)
	s.path = s.path[:len(s.path)-1]
	return result
}
