package load

import (
	"slices"

	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/closure/weave"
	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/lexer"
	"github.com/weft-lr/weft/lexer/spec"
)

// markSoft tells the spec which of its tokens some grammar declares %soft.
func (l *Language) markSoft(s *spec.Spec) {
	soft := map[string]bool{}
	for _, a := range l.Automata {
		for _, symbol := range a.Soft {
			soft[weave.TokenName(a.Symbols[symbol].Name)] = true
		}
	}
	for i, name := range l.produced {
		s.Tokens[i].Soft = soft[name.Text]
	}
}

// otherReadings returns the names of the tokens that the lexer can read in the place of a soft one.
func (l *Language) otherReadings(soft string) (names []string) {
	for i, name := range l.produced {
		if name.Text != soft {
			continue
		}
		for _, other := range l.Lexer().OtherReadings(i) {
			names = append(names, l.produced[other].Text)
		}
	}
	return names
}

// checkSoft warns of each soft token that the lexer could never read in another way,
// and of the first place where the parser could go on with either reading.
func (l *Language) checkSoft(compiled *lexer.Lexer) {
	if !compiled.Pauses() {
		return
	}
	namesakes := compiled.Namesakes()
	for i, token := range compiled.Tokens {
		if token.Soft && namesakes[i] == nil && len(compiled.OtherReadings(i)) == 0 {
			l.Diagnostics.Warnf(token.Span, "useless-soft", "%s is %%soft, but no other token matches its text or the start of it", token.Name).
				Fixf("take it out of %%soft, or give the token spec a rule for its other reading")
		}
	}
	for _, a := range l.Automata {
		symbols := l.symbolsIn(a)
		for soft := range compiled.Tokens {
			namesakes[soft] = slices.DeleteFunc(namesakes[soft], func(other int) bool { return l.warnIfHidden(a, symbols[soft], symbols[other]) })
		}
	}
}

// symbolsIn returns a grammar's symbol for each of the lexer's tokens, or NoSym.
func (l *Language) symbolsIn(a *lr.Automaton) (symbols []lr.Sym) {
	byName := map[string]lr.Sym{}
	for s, symbol := range a.Symbols[:a.Terminals] {
		if symbol.Kind == lr.Token {
			byName[weave.TokenName(symbol.Name)] = lr.Sym(s)
		}
	}
	for _, name := range l.produced {
		s, known := byName[name.Text]
		if !known {
			s = lr.NoSym
		}
		symbols = append(symbols, s)
	}
	return symbols
}

// warnIfHidden looks for a state that shifts a soft token and can go on with another reading of the same text too.
// Shorter readings are left alone: that ">>" hides '>' where both would do is the longest match at work.
func (l *Language) warnIfHidden(a *lr.Automaton, soft, other lr.Sym) (warned bool) {
	if soft == lr.NoSym || other == lr.NoSym {
		return false
	}
	for i := range a.States {
		state := &a.States[i]
		taken := state.Action(soft)
		if state.IsCutOff || taken.Kind != lr.Shift {
			continue
		}
		hidden := state.Action(other)
		if hidden.Kind != lr.Reduce && (hidden.Kind != lr.Shift || standInFor(a, taken.State, hidden.State)) {
			continue
		}
		warnHidden(&l.Diagnostics, a, taken.State, a.Symbols[soft].Name, a.Symbols[other].Name)
		return true
	}
	return false
}

// warnHidden warns at the symbol that takes a soft token, which is the last of a state's.
func warnHidden(diags *diag.List, a *lr.Automaton, after lr.StateID, soft, other string) {
	item := a.States[after].Kernel[0]
	diags.Warnf(a.Rules[item.Rule].Parts()[item.Dot-1].Span, "soft-always-wins",
		"%s could come here too, but the text of %s is never read as %[1]s here", other, soft).
		Fixf("put the two alternatives in a %%longest, so that each reads it in its own way; or take %s out of %%soft if it is reserved", soft)
}

// checkSoftCalls is the part of checkSoft that needs the plans: one of the two readings starts a thread.
func (l *Language) checkSoftCalls() (diags diag.List) {
	if l.Lexer() == nil || !l.Lexer().Pauses() {
		return nil
	}
	for soft, others := range l.Lexer().Namesakes() {
		for _, other := range others {
			if g, after := hidingCall(l.Set, l.TokenOf[soft], l.TokenOf[other]); g != nil {
				warnHidden(&diags, g.Automaton, after, l.produced[soft].Text, l.produced[other].Text)
			}
		}
	}
	return diags
}

// hidingCall finds a state that takes a soft token, and has a call or a shift that only another reading selects.
// It returns the state after the soft token or its thread. A rival in a contest is selected by the soft token too.
func hidingCall(set *weave.Set, soft, other weave.Token) (*weave.Grammar, lr.StateID) {
	for _, g := range set.Grammars {
		for state := range g.Rows {
			taken, hidden := g.Rows[state].Plan(soft), g.Rows[state].Plan(other)
			hidesCall := slices.ContainsFunc(hidden.Starts, func(call weave.Call) bool { return !slices.Contains(taken.Starts, call) })
			switch shifts := taken.Else.Kind == weave.Shift; {
			case g.States[state].IsCutOff:
			case shifts && hidesCall:
				return g, taken.Else.State
			case !shifts && len(taken.Starts) > 0 && (hidesCall || hidden.Else.Kind == weave.Shift):
				return g, taken.Starts[0].Then
			}
		}
	}
	return nil, lr.NoState
}

// standInFor reports whether two states each end a rule of one token for the same
// nonterminal, as in name: NAME | "let". The grammar then takes the keyword for a name by itself.
func standInFor(a *lr.Automaton, first, second lr.StateID) bool {
	return slices.ContainsFunc(a.States[first].Kernel, func(x lr.Item) bool {
		return slices.ContainsFunc(a.States[second].Kernel, func(y lr.Item) bool {
			one, another := &a.Rules[x.Rule], &a.Rules[y.Rule]
			return one.LHS == another.LHS && len(one.RHS) == 1 && len(another.RHS) == 1
		})
	})
}
