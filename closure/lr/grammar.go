// Package lr builds LALR(1) automata and reads first sets off them. It does no I/O.
//
// A terminal is a symbol that the automaton shifts: a token, a called thread, %invisible
// or %any. An item is a rule with a dot in it, and a state is known by its kernel, the
// items whose dot is not at the start. A decision settles a state and a terminal that have
// several actions; a conflict is a decision that precedence could not make.
//
// One [Automaton] serves both a grammar and a parsed y.output, so that everything that
// explains or draws one is written once.
package lr

import (
	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/parser/ast"
)

// A Sym indexes [Grammar.Symbols].
type Sym int32

// Every grammar starts with goyacc's three terminals. NoSym stands for no symbol.
const (
	End     Sym = iota // $end
	Error              // error
	Unknown            // $unk, any token that the grammar does not name
	NoSym   Sym = -1
)

// A RuleID indexes [Grammar.Rules].
type RuleID int32

// AcceptRule is "$accept: start $end". NoRule stands for no rule.
const (
	AcceptRule RuleID = 0
	NoRule     RuleID = -1
)

// A Kind says what a symbol stands for.
type Kind uint8

// The kinds of symbol. All but Nonterminal are terminals.
const (
	Token     Kind = iota
	Thread         // named by %import
	Invisible      // %invisible
	Any            // %any
	Nonterminal
)

// An Assoc is the directive that gave a terminal its precedence.
type Assoc uint8

// The associativities.
const (
	NoAssoc  Assoc = iota // %precedence, or none at all
	Left                  // %left
	Right                 // %right
	Nonassoc              // %nonassoc
)

// A Symbol is a terminal or a nonterminal.
type Symbol struct {
	Name  string // as in the grammar: NAME or '+'
	Alias string // with its quotes, or empty
	Kind  Kind
	Code  int // what a goyacc lexer returns for this token
	Level int // precedence, from 1 for the loosest; 0 for none
	Assoc Assoc
	Type  ast.Name  // the text between < and >
	Span  diag.Span // its declaration, or else its first rule or first use
}

// A Rule is one alternative of a nonterminal.
type Rule struct {
	LHS  Sym
	RHS  []Sym
	Prec Sym // the terminal that gives it a precedence, or NoSym

	// Source is nil for AcceptRule and in a report. A mid-rule action is an empty rule
	// of its own, whose Source is the rule around it.
	Source *ast.Rule
	Action *ast.Action
	Depth  int // how many parts of Source are on the stack when Action runs

	// Only in a report: where it lists the rule, and the rule's line in the grammar if it gives that.
	ListedAt   diag.Span
	SourceLine int
}

// A Grammar is a set of rules with every name resolved. Symbols and rules are in
// goyacc's order, so terminal s is goyacc's token s+1 and rules have goyacc's numbers.
type Grammar struct {
	Source    *ast.Grammar // nil in a report
	Name      string       // of the thread, or of the file without its extension
	Symbols   []Symbol     // the terminals, then $accept, then the other nonterminals
	Terminals int
	Rules     []Rule
	RulesOf   [][]RuleID // by symbol; nil for a terminal
	Nullable  []bool     // by symbol: it derives the empty string
	Boundary  []Sym
	Contest   []Sym
}

// IsTerminal reports whether the automaton shifts s.
func (g *Grammar) IsTerminal(s Sym) bool { return int(s) < g.Terminals }

// Start returns the start symbol.
func (g *Grammar) Start() Sym { return g.Rules[AcceptRule].RHS[0] }

// IsThread reports whether other grammars may call g.
func (g *Grammar) IsThread() bool { return g.Source != nil && g.Source.Thread.Text != "" }
