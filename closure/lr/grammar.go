// Package lr builds LALR(1) automata and reads first sets off them. It does no I/O.
//
// A terminal is a symbol that the automaton shifts: a token, a called thread, %invisible
// or %any. An item is a rule with a dot in it, and a state is known by its kernel, the
// items whose dot is not at the start. A decision settles a state and a terminal that have
// several actions; a conflict is a decision that precedence could not make.
//
// [Build] and [FromReport] give the same kind of [Automaton], so the later stages
// need not care whether the input was a grammar or a y.output.
package lr

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/weft-lr/weft/closure/lower"
	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/internal/leaf/bitset"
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

// AcceptRule is "$accept: start $end", the rule of the first [Start]. NoRule stands for no rule.
const (
	AcceptRule RuleID = 0
	NoRule     RuleID = -1
)

// A Kind says what a symbol stands for.
type Kind uint8

// The kinds of symbol. All but Nonterminal are terminals.
const (
	Token     Kind = iota
	Thread         // named by %import, or a candidate of %longest or %choose
	Invisible      // %invisible
	Any            // %any
	Marker         // picks one of several starts; see [Start]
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
	Code  int // what a goyacc lexer returns for this token; NoCode for other terminals
	Level int // precedence, from 1 for the loosest; 0 for none
	Assoc Assoc
	Type  ast.Name  // the text between < and >
	Span  diag.Span // a terminal's declaration or first use; a nonterminal's first rule

	LevelSpan diag.Span // where it is given its precedence
	Label     string    // the words of its %label

	// Helper is the first use of a nonterminal that the notation implies, such as stmt+, and else nil.
	Helper *lower.Term

	// Condition is what a helper such as %newline or &x tests, and else nil. The helper has one rule, which is empty.
	Condition *Condition

	// Only for a Thread. A candidate has the number of its contest, from 1, and its index in that.
	Callee        string // the name of the grammar that it calls
	Contest, Rank int
}

// A Chooser is the function of a %choose, and the index by which it picks one candidate.
type Chooser struct {
	Name  string
	Span  diag.Span
	Index int
}

// NoCode is the code of a terminal that no lexer returns.
const NoCode = -1

// A Rule is one alternative of a nonterminal.
type Rule struct {
	LHS  Sym
	RHS  []Sym
	Prec Sym // its %prec or else its last token, whether or not that has a level; or NoSym

	Operator Operator // zero unless its left side has > between alternatives

	// These are zero for AcceptRule and in a report.
	Span   diag.Span // the alternative as it is written; several rules can come from one
	Head   diag.Span // the name or the | before that
	Node   ast.Name  // the kind after ->
	Action *ast.Action

	lowered lowered

	// A mid-rule action is an empty rule of its own, with the Head of its Host.
	Host  RuleID // the first rule that holds it, which comes later; zero for any other rule
	Depth int    // how many symbols of the host, or of this rule, are on the stack when Action runs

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
	Starts    []Start
	Boundary  []Sym
	Contest   []Sym
	Soft      []Sym
	Chooser   map[Sym]Chooser // by the terminal of each candidate of a %choose
	EndName   ast.Name        // the token declared with the number 0, which is another name for End

	// AsGoyacc says that conflicts are settled and counted as by goyacc, not Bison. See [Grammar.Settle].
	AsGoyacc bool

	// IsGLR says that the parser follows every action that precedence leaves, as %glr-parser asks.
	IsGLR bool

	conditions []Sym
	failing    bitset.Set // the conditions that do not hold; see [Automaton.Where]
}

// NameOf returns the name of a grammar that has no %thread: that of its file, without the extension.
func NameOf(file *diag.File) string {
	return strings.TrimSuffix(filepath.Base(file.Name), filepath.Ext(file.Name))
}

// IsTerminal reports whether the automaton shifts s.
func (g *Grammar) IsTerminal(s Sym) bool { return int(s) < g.Terminals }

// OwnTerminals returns the terminals without the three that every grammar has.
func (g *Grammar) OwnTerminals() []Symbol { return g.Symbols[Unknown+1 : g.Terminals] }

// Start returns the symbol of the first of the Starts.
func (g *Grammar) Start() Sym { return g.Rules[AcceptRule].RHS[0] }

// IsThread reports whether other grammars may call g.
func (g *Grammar) IsThread() bool { return g.Source != nil && g.Source.Thread.Text != "" }

// IsMidRule reports whether a rule stands for an action in the middle of another.
func (g *Grammar) IsMidRule(id RuleID) bool { return g.Rules[id].Host > id }

// HostOf returns the rule around a mid-rule action, or else the rule itself.
func (g *Grammar) HostOf(id RuleID) *Rule { return &g.Rules[max(id, g.Rules[id].Host)] }

// IsHelper reports whether s is a nonterminal that the notation implies, such as stmt+.
func (g *Grammar) IsHelper(s Sym) bool { return g.Symbols[s].Helper != nil }

// RuleLevel returns a rule's precedence, or 0 if it has none.
func (g *Grammar) RuleLevel(id RuleID) int {
	if prec := g.Rules[id].Prec; prec != NoSym {
		return g.Symbols[prec].Level
	}
	return 0
}

// RuleSpan returns where a rule is written. It is zero for AcceptRule and in a report.
func (g *Grammar) RuleSpan(id RuleID) diag.Span { return g.Rules[id].Span }

// Lookup returns the symbol with a name or an alias, or NoSym. A character may be spelled in any way. It reads every symbol.
func (g *Grammar) Lookup(spelling string) Sym {
	if spelling == "" {
		return NoSym
	}
	if spelling == g.EndName.Text {
		return End
	}
	s := slices.IndexFunc(g.Symbols, func(s Symbol) bool { return s.Name == spelling || s.Alias == spelling })
	if wanted, ok := ast.Character(spelling); ok && s < 0 {
		s = slices.IndexFunc(g.Symbols, func(s Symbol) bool {
			r, ok := ast.Character(s.Name)
			return ok && r == wanted
		})
	}
	return Sym(s)
}

// Finished returns the item whose dot is at the end of a rule.
func (g *Grammar) Finished(id RuleID) Item { return Item{id, int32(len(g.Rules[id].RHS))} }

// After returns the symbol after an item's dot, or NoSym if the item is finished.
func (g *Grammar) After(item Item) Sym {
	if rhs := g.Rules[item.Rule].RHS; int(item.Dot) < len(rhs) {
		return rhs[item.Dot]
	}
	return NoSym
}

// RuleText returns a rule as "sum: sum '+' term", or "list: %empty".
func (g *Grammar) RuleText(id RuleID) string {
	if len(g.Rules[id].RHS) == 0 {
		return g.Symbols[g.Rules[id].LHS].Name + ": %empty"
	}
	return g.ItemText(Item{id, -1})
}

// ItemText returns an item as "sum: sum • '+' term".
func (g *Grammar) ItemText(item Item) string { return strings.Join(g.ItemWords(item), " ") }

// maxAround is more symbols than a real rule has. Each symbol of a rule makes an item,
// so a list of whole items would grow with the square of the rule's length.
const maxAround = 50

// ItemWords returns the words of [Grammar.ItemText], with "…" for the symbols that are far from the dot.
func (g *Grammar) ItemWords(item Item) []string {
	rule, dot := &g.Rules[item.Rule], max(int(item.Dot), 0)
	from, to := max(0, dot-maxAround), min(len(rule.RHS), dot+maxAround)
	words := append(make([]string, 0, to-from+4), g.Symbols[rule.LHS].Name+":")
	if from > 0 {
		words = append(words, "…")
	}
	first := len(words)
	for _, s := range rule.RHS[from:to] {
		words = append(words, g.Symbols[s].Name)
	}
	if item.Dot >= 0 {
		words = slices.Insert(words, first+dot-from, "•")
	}
	if to < len(rule.RHS) {
		words = append(words, "…")
	}
	return words
}

// Closure returns a kernel followed by the items that it implies, in goyacc's order.
func (g *Grammar) Closure(kernel []Item) []Item {
	items := slices.Clone(kernel)
	expanded := bitset.New(len(g.Symbols))
	for i := 0; i < len(items); i++ {
		if s := g.After(items[i]); s != NoSym && !expanded.Has(int(s)) {
			expanded.Add(int(s))
			for _, id := range g.RulesOf[s] {
				items = append(items, Item{Rule: id})
			}
		}
	}
	return items
}

// ShownItems returns those that a listing of a state needs: its kernel, and the empty rules that it can reduce.
// The result may be the kernel itself.
func (g *Grammar) ShownItems(s *State) []Item {
	items := slices.Clip(s.Kernel)
	for _, r := range s.Reductions {
		if len(g.Rules[r.Rule].RHS) == 0 {
			items = append(items, Item{Rule: r.Rule})
		}
	}
	return items
}
