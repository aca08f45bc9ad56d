package dfa

import (
	"hash/maphash"
	"slices"

	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/lexer/spec"
)

// A record is how a rule fares in the states of the DFA.
type record struct {
	wins, tied bool
	skippedBy  *spec.Rule // for an implied rule: one that matches its text too, and skips it along with more
	lostIn     state      // the first state in which it matches and loses, or 0
}

// check reports rules that tie at a stated priority, and rules that never win.
// The states were made breadth first, so each fault is shown with a shortest text.
func (d *determiniser) check() (diags diag.List) {
	s := d.nfa.Spec
	records := make([]record, len(s.Rules))
	scanning := make([]bool, len(d.subsets)) // false in the automata that only serve HEAD
	for _, entry := range d.entries[:len(d.nfa.Starts)] {
		scanning[entry] = true
	}
	for at := range state(len(d.subsets)) {
		scanning[at] = scanning[at] || scanning[d.origins[at]]
		if !scanning[at] {
			continue
		}
		open := true // no better rule is sure to take the text
		for _, number := range d.accepts[at] {
			r, rule := &records[number], &s.Rules[number]
			r.wins = r.wins || open
			if !open && r.lostIn == 0 {
				r.lostIn = at
			}
			if best := d.accepts[at][0]; s.Rules[best].Origin == spec.Implied && rule.Skip && !rule.InputStart && rule.Head.MaxLen == spec.Unbounded {
				records[best].skippedBy = rule
			}
			open = open && (rule.Unless != nil || rule.Produces() && s.Tokens[rule.Token].Soft)
		}
		diags.Merge(d.checkTies(at, records))
	}
	for i, r := range records {
		rule := &s.Rules[i]
		if r.skippedBy != nil && (s.Terminator == nil || s.Terminator.Token != rule.Token) {
			diags.Warnf(rule.Span, "skipped-literal", "%s is lost wherever it is part of a longer text that is skipped", s.Name(rule.Action)).
				Notef(r.skippedBy.Span, "this rule skips it").
				Fixf("take it out of that rule's pattern")
		}
		if rule.HasEnd() {
			r.wins = r.wins || records[i+1].wins
		}
		if !r.wins && !r.tied && rule.Head.MaxLen > 0 && (rule.Origin == spec.Written || rule.Origin == spec.Implied) {
			d.explainLoss(diags.Warnf(rule.Span, "unreachable-rule", "the rule for %s can never win", s.Name(rule.Action)), r.lostIn)
		}
	}
	return diags
}

func (d *determiniser) checkTies(at state, records []record) (diags diag.List) {
	s := d.nfa.Spec
	var rival *spec.Rule // the best rule so far that states the present priority
	for _, number := range d.accepts[at] {
		switch rule := &s.Rules[number]; {
		case !rule.StatesPriority || rule.Origin != spec.Written:
		case rival == nil || rival.Priority != rule.Priority:
			rival = rule
		case s.Name(rival.Action) != s.Name(rule.Action) && !records[number].tied:
			records[number].tied = true
			diags.Errorf(rule.Span, "ambiguous-rules", "%s and %s both match %q at priority %d",
				s.Name(rule.Action), s.Name(rival.Action), d.example(at), rule.Priority).
				Notef(rival.Span, "the rule for %s", s.Name(rival.Action)).
				Fixf("give one of them a higher priority")
		}
	}
	return diags
}

// explainLoss says what a rule that never wins loses to.
func (d *determiniser) explainLoss(warning *diag.Diagnostic, lostIn state) {
	if lostIn == 0 {
		warning.Fixf("a rule with stop ends every scan before this one matches; narrow that rule, or remove this one")
		return
	}
	s, rules := d.nfa.Spec, d.accepts[lostIn]
	winner := &s.Rules[rules[slices.IndexFunc(rules, func(rule int32) bool { return s.Rules[rule].Unless == nil })]]
	if name := s.Name(winner.Action); winner.Origin == spec.Implied {
		warning.Notef(winner.Span, "%q goes to this token, which no rule produces, so it matches its own text", d.example(lostIn)).
			Fixf("make the rule produce %s, or remove it", name)
	} else {
		warning.Notef(winner.Span, "%q goes to this rule for %s", d.example(lostIn), name).
			Fixf("move it above that rule, give it a higher priority, or remove it")
	}
}

// example returns a shortest text that leads to a state, readable where there is a choice.
func (d *determiniser) example(s state) []byte {
	var text []byte
	for ; d.origins[s] != 0; s = d.origins[s] {
		b := byte('a') // try the letters first, and the control characters late
		for d.step(d.origins[s], b) != s {
			b++
			switch b {
			case 0x7F:
				b = ' '
			case 'a':
				b = 0x80
			case ' ':
				b = 0x7F
			}
		}
		text = append(text, b)
	}
	slices.Reverse(text)
	return text
}

// blame reports the rule behind a DFA that grew too large: the one whose
// own instructions appear in the most different combinations.
func (d *determiniser) blame() (diags diag.List) {
	rules := d.nfa.Spec.Rules
	combinations := make([]int, len(rules))
	seen, seed := map[uint64]bool{}, maphash.MakeSeed()
	for _, subset := range d.subsets {
		for len(subset) > 0 && len(seen) < 20*MaxStates {
			rule, n := d.nfa.Insts[subset[0]].Rule, 1
			for n < len(subset) && d.nfa.Insts[subset[n]].Rule == rule {
				n++
			}
			d.key = appendKey(d.key[:0], subset[:n])
			if hash := maphash.Bytes(seed, d.key); !seen[hash] {
				seen[hash] = true
				combinations[rule]++
			}
			subset = subset[n:]
		}
	}
	worst := rules[slices.Index(combinations, slices.Max(combinations))]
	diags.Errorf(worst.Span, "lexer-too-large", "the rule for %s makes the DFA too large", d.nfa.Spec.Name(worst.Action)).
		Notef(diag.Span{}, "the limit is %d states, or fewer if each stands for very many positions in the patterns", MaxStates).
		Fixf("look for a count such as {20} after a * or + over the same characters; match more loosely, and check the text in the parser")
	return diags
}
