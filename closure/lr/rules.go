package lr

import (
	"strconv"

	"github.com/weft-lr/weft/closure/lower"
	"github.com/weft-lr/weft/parser/ast"
)

// declareInRules enters the terminals that rules bring in by using them.
func (r *resolver) declareInRules() {
	if r.plain.Rules == nil {
		for i := range r.Source.Rules {
			rule := &r.Source.Rules[i]
			for j := range rule.Parts {
				r.declareImplied(rule.Parts[j].Symbol)
			}
			r.declarePrec(rule.Prec)
		}
	}
	for i := range r.plain.Rules {
		rule := &r.plain.Rules[i]
		for _, part := range rule.Parts {
			switch part.Kind {
			case lower.Token:
				r.declareImplied(part.Name())
			case lower.Candidate:
				r.declareCandidate(part.Term)
			case lower.Condition:
				r.declareTested(part.Term)
			}
		}
		r.declarePrec(rule.Prec)
	}
}

func (r *resolver) resolveRules() {
	count := max(len(r.Source.Rules), len(r.plain.Rules))
	r.Rules = make([]Rule, 1, 1+count+count/16) // with some room for mid-rule actions
	if r.plain.Rules == nil {
		r.addWrittenRules()
	} else {
		r.addLoweredRules()
	}
	for i := range r.Source.Rules {
		rule := &r.Source.Rules[i]
		if !rule.IsFirst() {
			continue
		}
		if s, known := r.byName[rule.LHS.Text]; known && r.IsTerminal(s) {
			r.ruleForTerminal(rule.LHS, s)
		}
	}
}

// addWrittenRules adds the rules of a grammar that has no notation.
func (r *resolver) addWrittenRules() {
	rules := lowerOnDemand(r.Source)
	for i := range r.Source.Rules {
		source := &r.Source.Rules[i]
		rule := r.newRule(r.use(source.LHS), source, len(source.Parts), lowered{rules: rules, index: int32(i)})
		for dot := range source.Parts {
			if part := &source.Parts[dot]; part.Action != nil {
				rule.RHS[dot] = r.addMidRule(part.Action, &rule, dot)
			} else {
				rule.RHS[dot] = orUnknown(r.use(part.Symbol))
			}
		}
		r.addRule(&rule, source.Prec, source.Node)
	}
}

func (r *resolver) addLoweredRules() {
	all := r.plain.Rules
	rules := func() []lower.Rule { return all }
	midRules := map[*lower.Term]Sym{} // the ways through an alternative can share one
	for i := range all {
		plain := &all[i]
		rule := r.newRule(r.symbolOf(plain.LHS), plain.Written.Taken.Source, len(plain.Parts), lowered{rules: rules, index: int32(i)})
		for dot, part := range plain.Parts {
			if part.Kind != lower.Action {
				rule.RHS[dot] = orUnknown(r.symbolOf(part.Term))
				continue
			}
			if _, known := midRules[part.Term]; !known {
				midRules[part.Term] = r.addMidRule(part.Action, &rule, dot)
			}
			rule.RHS[dot] = midRules[part.Term]
		}
		r.addRule(&rule, plain.Prec, plain.Node)
	}
}

// newRule returns a rule whose right side is yet to be filled in.
func (r *resolver) newRule(lhs Sym, source *ast.Rule, length int, from lowered) Rule {
	return Rule{
		LHS: lhs, RHS: r.rightSides.Make(length), Prec: NoSym,
		Span: source.Span, Head: source.Head, Action: source.Action, Depth: length, lowered: from,
	}
}

// addMidRule adds the rule for an action after depth symbols of host, and returns its symbol.
func (r *resolver) addMidRule(action *ast.Action, host *Rule, depth int) Sym {
	name := "$$" + strconv.Itoa(len(r.Rules)) // as in goyacc, whose reports a grammar that it can read must match
	if len(r.Source.Notation) > 0 {
		name = (&ast.Part{Action: action}).String()
	}
	s := r.addHidden(Symbol{Name: name, Type: action.Type, Span: action.Span})
	rule := Rule{LHS: s, Prec: NoSym, Span: action.Span, Head: host.Head, Action: action, Depth: depth, lowered: host.lowered}
	rule.lowered.isMidRule = true
	r.Rules = append(r.Rules, rule)
	return s
}

// addRule gives a rule its precedence, and adds it as the host of the mid-rule actions just before it.
func (r *resolver) addRule(rule *Rule, prec, node ast.Name) {
	rule.Node = node
	for _, s := range rule.RHS {
		// A call stands where one grammar would have a nonterminal, so it counts only if given a level.
		if r.IsTerminal(s) && (r.Symbols[s].Kind == Token || r.Symbols[s].Level > 0) {
			rule.Prec = s
		}
	}
	if prec.Text != "" {
		rule.Prec = r.use(prec)
		if !r.IsTerminal(rule.Prec) && !r.misused[prec.Span] {
			r.misused[prec.Span] = true
			r.diags.Errorf(prec.Span, "bad-prec", "%%prec needs a token, and %s is a nonterminal", prec.Text)
		}
	}
	for id := len(r.Rules) - 1; r.Rules[id].lowered.isMidRule; id-- {
		r.Rules[id].Host = RuleID(len(r.Rules))
	}
	r.Rules = append(r.Rules, *rule)
}

func (r *resolver) ruleForTerminal(lhs ast.Name, s Sym) {
	if r.undeclared[lhs.Text] {
		return
	}
	r.undeclared[lhs.Text] = true
	what := "a token"
	if r.Symbols[s].Kind == Thread {
		what = "an imported thread"
	}
	d := r.diags.Errorf(lhs.Span, "rule-for-token", "%s is %s, so it cannot have rules", lhs.Text, what)
	if declared := r.Symbols[s].Span; declared.IsValid() {
		d.Notef(declared, "it is declared here")
	}
}
