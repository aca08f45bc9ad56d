// Package spec reads token specs: lex files whose actions only name tokens.
//
// The parser is written by hand, because the toolchain's other scanners are generated through it.
package spec

import (
	"slices"
	"strconv"
	"strings"

	"github.com/weft-lr/weft/diag"
)

// A Spec is a parsed token spec.
type Spec struct {
	Modes  []Mode  // the first is INITIAL
	Tokens []Token // in the order in which they are first produced
	Rules  []Rule
	Hooks  []Hook
	Bytes  bool // %option bytes

	Beginnings []Beginning
	Terminator *Terminator // or nil
	Layout     *Layout     // or nil

	Mentions []Mention // for an editor. A definition that is used twice gives those inside it twice

	fold bool // %option case-insensitive
}

// A Mention is a place where a spec writes a name.
type Mention struct {
	Role Role
	Span diag.Span
}

// A Role says what a name does where it is written.
type Role uint8

// The roles.
const (
	ProducesToken Role = iota
	ListsToken         // in %terminator or %layout
	DeclaresMode
	UsesMode
	DefinesPattern
	UsesPattern
	NamesGroup
	RepeatsGroup
)

// A Mode is a set of rules that apply together; lex calls it a start condition.
type Mode struct {
	Name      string
	Span      diag.Span // zero for INITIAL
	Exclusive bool      // rules that name no mode do not apply in it
	End       *Action   // that of its <<EOF>> rule, or nil
}

// A Token is a kind of token that the lexer produces.
type Token struct {
	Name    string    // as a grammar spells it: NAME, '+' or "->", quoted as Go quotes
	Char    rune      // the character of a token such as '+', else 0
	Span    diag.Span // the name, where it is first produced
	Literal string    // its text, if each of its rules is that same literal
	Skipped bool      // all its rules skip it, so no parser sees it

	// Soft is for the caller to set. The lexer pauses before such a token, so that a parser can choose another reading.
	Soft bool
}

// A Rule says what to do with the text that a pattern matches.
type Rule struct {
	Span       diag.Span // the pattern
	Origin     Origin
	Modes      []int    // where it applies, in ascending order
	LineStart  bool     // ^
	InputStart bool     // \A
	Head       *Pattern // the token's text
	Tail       *Pattern // the trailing context, or nil
	Unless     *Pattern // the class in (?!...), or nil
	Stop       bool     // a match ends the scan
	Closer     *Closer  // or nil
	Action

	Priority       int
	StatesPriority bool

	lineEnd bool // $
}

// An Origin says where a rule comes from.
type Origin uint8

// The origins. A rule that ends in $ is written out as three, one for each way in which a line can end.
const (
	Written     Origin = iota
	Implied            // by a quoted token that no rule produces
	BeforeCRLF         // r$ as r/\r\n
	BeforeInput        // r$ at the end of the input
	AtEnd              // it applies in no mode, but takes the matches of the rule before it that end in \z
	Cut                // see Closer.Cuts
)

// HasEnd reports whether the rule has a \z, and so is followed by one whose origin is AtEnd.
func (r *Rule) HasEnd() bool { return r.Head.hasEnd }

// IsLazy reports whether the rule has a lazy repeat, and so matches as package regexp would.
func (r *Rule) IsLazy() bool { return r.Head.hasLazy || r.Tail != nil && r.Tail.hasLazy }

// An Action is the effect of a rule.
type Action struct {
	Token  int    // an index into Spec.Tokens, or None
	Skip   bool   // no parser sees the text
	Keeps  bool   // more(): the text is the start of the next match's
	Error  string // the words of a lexical error, if the text is one
	Hook   int    // an index into Spec.Hooks, or None
	Pops   int    // how many modes it returns from before its Change
	Change Change
	Mode   int // the target of Push and Begin
}

// None stands for no token, or no hook.
const None = -1

// Produces reports whether the action hands a token to the parser.
func (a Action) Produces() bool { return a.Token != None && !a.Skip }

// A Change is what a rule does to the mode.
type Change uint8

// The changes of mode.
const (
	Stay  Change = iota
	Push         // enter a mode and remember the present one
	Pop          // return to the mode remembered last
	Begin        // replace the present mode
)

// A Hook is the call(f) of a rule: a Go function that decides which token a match is, and where it ends.
type Hook struct {
	Name   string
	Span   diag.Span // the name
	Tokens []int     // what it may return; the first is the Token of its rule
}

// A Beginning is the mode in which the parses of one start symbol begin.
type Beginning struct {
	Start diag.Span // the symbol's name
	Mode  int
}

// CanStartIn reports whether an input can start in a mode.
func (s *Spec) CanStartIn(mode int) bool {
	return mode == 0 || slices.ContainsFunc(s.Beginnings, func(b Beginning) bool { return b.Mode == mode })
}

// A Terminator is an empty token that comes at the first line end after certain others.
type Terminator struct {
	Token int
	After []int
}

// A Layout says how tokens are made from line ends and indentation.
type Layout struct {
	Newline, Indent, Dedent int
	Open, Close             []int // the brackets between which line ends are dropped
}

// Pauses reports whether a lexer ever waits for its parser.
func (s *Spec) Pauses() bool {
	return slices.ContainsFunc(s.Rules, func(r Rule) bool { return r.Produces() && (r.Hook != None || s.Tokens[r.Token].Soft) })
}

// IsInsideTokens reports whether only rules with more() enter a mode, so that no token starts in it.
func (s *Spec) IsInsideTokens(mode int) bool {
	enters := func(r Rule) bool { return (r.Change == Push || r.Change == Begin) && r.Mode == mode }
	return !s.CanStartIn(mode) && slices.ContainsFunc(s.Rules, enters) && !slices.ContainsFunc(s.Rules, func(r Rule) bool { return enters(r) && !r.Keeps })
}

// RefuseHooks reports the first call, if there is one, for a command that does not run Go.
func (s *Spec) RefuseHooks(command string) (diags diag.List) {
	if len(s.Hooks) > 0 {
		diags.Errorf(s.Hooks[0].Span, "call-needs-go", "%s cannot call the Go function %s", command, s.Hooks[0].Name).
			Fixf("only a parser from weft build calls it; build one, and run that")
	}
	return diags
}

// Name returns what a message calls the rule of an action: its token, skip, more() or error.
func (s *Spec) Name(a Action) string {
	switch {
	case a.Token != None:
		return s.Tokens[a.Token].Name
	case a.Skip:
		return "skip"
	case a.Keeps:
		return "more()"
	}
	return "error(" + strconv.Quote(a.Error) + ")"
}

// Describe spells an action as a spec does.
func (s *Spec) Describe(a Action) string {
	text := s.Name(a)
	if a.Skip && a.Token != None {
		text += " skip"
	}
	if a.Hook != None {
		for _, token := range s.Hooks[a.Hook].Tokens[1:] {
			text += " " + s.Tokens[token].Name
		}
		text += " call(" + s.Hooks[a.Hook].Name + ")"
	}
	text += strings.Repeat(" pop", a.Pops)
	switch a.Change {
	case Push:
		return text + " push(" + s.Modes[a.Mode].Name + ")"
	case Begin:
		return text + " begin(" + s.Modes[a.Mode].Name + ")"
	case Pop:
		return text + " pop"
	}
	return text
}
