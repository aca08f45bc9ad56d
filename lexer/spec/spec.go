// Package spec reads token specs: lex files whose actions only name tokens.
//
// The parser is written by hand, because the toolchain's other scanners are generated through it.
package spec

import "github.com/weft-lr/weft/diag"

// A Spec is a parsed token spec.
type Spec struct {
	Modes  []Mode  // the first is INITIAL
	Tokens []Token // in the order of their first rules
	Rules  []Rule
	Bytes  bool // %option bytes
}

// A Mode is a set of rules that apply together; lex calls it a start condition.
type Mode struct {
	Name      string
	Span      diag.Span // zero for INITIAL
	Exclusive bool      // rules that name no mode do not apply in it
}

// A Token is a kind of token that some rule produces.
type Token struct {
	Name    string    // as a grammar spells it: NAME, '+' or "->", quoted as Go quotes
	Char    rune      // the character of a token such as '+', else 0
	Span    diag.Span // the name in its first rule
	Literal string    // its text, if each of its rules is that same literal
}

// A Rule says what to do with the text that a pattern matches.
type Rule struct {
	Span      diag.Span // the pattern
	Modes     []int     // where it applies, in ascending order
	LineStart bool      // ^
	Head      *Pattern  // the token's text
	Tail      *Pattern  // the trailing context, or nil
	Action

	Priority       int
	StatesPriority bool
}

// An Action is the effect of a rule.
type Action struct {
	Token  int // an index into Spec.Tokens, or Skip
	Change Change
	Mode   int // the target of Push and Begin
}

// Skip is the Token of a rule whose text is dropped.
const Skip = -1

// A Change is what a rule does to the mode.
type Change uint8

// The changes of mode.
const (
	Stay  Change = iota
	Push         // enter a mode and remember the present one
	Pop          // return to the mode remembered last
	Begin        // replace the present mode
)

// TokenName returns the name of a token, or "skip".
func (s *Spec) TokenName(token int) string {
	if token == Skip {
		return "skip"
	}
	return s.Tokens[token].Name
}

// Describe spells an action as a spec does.
func (s *Spec) Describe(a Action) string {
	name := s.TokenName(a.Token)
	switch a.Change {
	case Push:
		return name + " push(" + s.Modes[a.Mode].Name + ")"
	case Begin:
		return name + " begin(" + s.Modes[a.Mode].Name + ")"
	case Pop:
		return name + " pop"
	}
	return name
}
