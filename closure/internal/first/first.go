// Package first turns a set of grammars into what the linker takes: their one alphabet, and
// for each grammar its first set. Names keep their positions in the grammars. It does no I/O.
package first

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/weft-lr/weft/closure/link"
	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/parser/ast"
)

// Sets returns the alphabet of a set of grammars, and the first sets of their starts, each as that grammar alone shows it.
func Sets(automata []*lr.Automaton) (alphabet *ast.Alphabet, sets []*ast.FirstSet) {
	alphabet = Alphabet(automata, nil)
	for _, a := range automata {
		for start := range a.Starts {
			sets = append(sets, Set(a, start, a.Opening(start), alphabet))
		}
	}
	return alphabet, sets
}

// TokenName returns the name in the alphabet of a token that a grammar spells in some way.
// A character has only one there: '\012' and "\n" are '\n'.
func TokenName(spelling string) string {
	if r, ok := ast.Character(spelling); ok {
		return strconv.QuoteRune(r)
	}
	return spelling
}

// Namespace returns the namespace that a thread is linked under.
func Namespace(thread string) string { return "NS_" + thread }

func tokenName(symbol *lr.Symbol) ast.Name {
	return ast.Name{Text: TokenName(symbol.Name), Span: symbol.Span}
}

// Alphabet returns the linker's constants, and then the tokens of some grammars
// with any others, such as those that only a lexer names.
func Alphabet(automata []*lr.Automaton, otherTokens []ast.Name) *ast.Alphabet {
	tokens := map[string]diag.Span{}
	add := func(name ast.Name) {
		if _, known := tokens[name.Text]; !known {
			tokens[name.Text] = name.Span
		}
	}
	for _, a := range automata {
		for _, symbol := range a.OwnTerminals() {
			if symbol.Kind == lr.Token {
				add(tokenName(&symbol))
			}
		}
	}
	for _, name := range otherTokens {
		add(ast.Name{Text: TokenName(name.Text), Span: name.Span})
	}
	alphabet := &ast.Alphabet{}
	for _, constant := range link.ConstantNames() {
		alphabet.Terminals = append(alphabet.Terminals, ast.Name{Text: constant})
	}
	for _, name := range slices.Sorted(maps.Keys(tokens)) {
		alphabet.Terminals = append(alphabet.Terminals, ast.Name{Text: name, Span: tokens[name]})
	}
	return alphabet
}

// Tokens returns the terminals of an alphabet that are not the linker's constants.
func Tokens(alphabet *ast.Alphabet) []ast.Name { return alphabet.Terminals[link.FirstOrdinary:] }

func nameOf(start lr.Start) ast.Name { return ast.Name{Text: start.Name, Span: start.Span} }

// Set returns the first set of one of a grammar's starts, which has some opening.
func Set(a *lr.Automaton, index int, opening lr.Opening, alphabet *ast.Alphabet) *ast.FirstSet {
	start := a.Starts[index]
	name := nameOf(start)
	set := &ast.FirstSet{
		GrammarName:   name,
		ThreadName:    name,
		Monolithic:    ast.Flag{Value: !start.IsThread},
		TerminalCount: ast.Number{Value: len(alphabet.Terminals)},
	}
	if index == 0 {
		set.Comment = a.Source.Comment
	}
	if start.IsThread {
		set.Namespace = ast.Name{Text: Namespace(name.Text), Span: name.Span}
	}
	set.Native.Terminals = nativeTerminals(a, index, opening)
	set.Calls.Threads = threads(a, func(t lr.Sym) bool { return opening.Terminals.Has(int(t)) })
	reachable := a.ReachedFrom(start.Symbol)
	set.Uses.Threads = threads(a, func(t lr.Sym) bool { return reachable[t] })

	set.Transitive.Value = len(set.Calls.Threads) > 0
	set.Native.Count.Value = len(set.Native.Terminals)
	set.Calls.Count.Value = len(set.Calls.Threads)
	set.Uses.Count.Value = len(set.Uses.Threads)
	return set
}

// nativeTerminals returns what a start can begin with by itself, in the order of the alphabet.
func nativeTerminals(a *lr.Automaton, index int, opening lr.Opening) (names []ast.Name) {
	var constants [link.FirstOrdinary]bool
	terminals := opening.Terminals.Clone()
	switch {
	case !opening.CanFinish:
	case a.Starts[index].IsThread && (index > 0 || len(a.Source.Boundary) == 0):
		constants[link.AnyTerminal] = true
	default:
		terminals.Add(int(lr.End))
		for _, t := range a.Boundary {
			terminals.Add(int(t))
		}
	}
	var tokens []ast.Name
	for t := range terminals.All() {
		switch symbol := &a.Symbols[t]; {
		case lr.Sym(t) == lr.End:
			constants[link.EndOfInput] = true
		case symbol.Kind == lr.Any:
			constants[link.AllShift] = true
		case symbol.Kind == lr.Token && lr.Sym(t) > lr.Unknown:
			tokens = append(tokens, tokenName(symbol))
		}
	}
	for number, constant := range link.ConstantNames() {
		if constants[number] {
			names = append(names, ast.Name{Text: constant, Span: a.Starts[index].Span})
		}
	}
	slices.SortFunc(tokens, func(a, b ast.Name) int { return strings.Compare(a.Text, b.Text) })
	return append(names, tokens...)
}

// threads returns the chosen ones of a grammar's imported threads, sorted by name.
func threads(a *lr.Automaton, chosen func(lr.Sym) bool) (refs []ast.ThreadRef) {
	for t := range lr.Sym(a.Terminals) {
		if symbol := &a.Symbols[t]; symbol.Kind == lr.Thread && chosen(t) {
			refs = append(refs, ast.ThreadRef{
				Namespace: ast.Name{Text: Namespace(symbol.Callee), Span: symbol.Span},
				Name:      ast.Name{Text: symbol.Callee, Span: symbol.Span},
			})
		}
	}
	slices.SortStableFunc(refs, func(a, b ast.ThreadRef) int { return strings.Compare(a.Name.Text, b.Name.Text) })
	return slices.CompactFunc(refs, func(a, b ast.ThreadRef) bool { return a.Name.Text == b.Name.Text })
}
