package table

import (
	"cmp"
	"slices"
	"unicode"

	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/closure/weave"
	"github.com/weft-lr/weft/internal/leaf/bitset"
	"github.com/weft-lr/weft/parser/ast"
)

// Words is what a run time's messages and repairs know of a language. Its yyWords explains the fields.
type Words struct {
	Names   []string
	Kinds   []int32
	Samples []string
	Space   string
	Labels  []Label
	Closers []int32

	Terminator, Newline, Indent, Dedent weave.Token

	EndingBase, Endings, Sentences []int32
}

// A Label is the words of a %label, and the tokens that start its symbol.
type Label struct {
	Words  string
	Tokens []int32
}

// FirstNamedKind is what is added to the number of a token that is no character to give its kind.
const FirstNamedKind = unicode.MaxRune + 1

// Words describes the set of a machine. The lexer may be nil; tokenOf has the set's token for each of its own.
func (m *Linked) Words(v Vocabulary) *Words {
	set, l, tokenOf := m.Set, v.Lexer, v.TokenOf
	w := &Words{Names: []string{"end of input", ""}, Kinds: []int32{0, -1}, Samples: make([]string, len(set.Tokens))}
	for t, token := range set.Tokens[weave.Invalid+1:] {
		kind, isCharacter := ast.Character(token.Name)
		if !isCharacter {
			kind = FirstNamedKind + rune(weave.Invalid+1) + rune(t)
		}
		w.Names, w.Kinds = append(w.Names, cmp.Or(token.Alias, token.Name)), append(w.Kinds, kind)
	}
	w.Labels, w.Closers = labelsOf(set), closersOf(set)
	if l == nil {
		return w
	}
	for i, t := range tokenOf {
		w.Samples[t] = l.Sample(i)
	}
	if l.SkipsSpace() {
		w.Space = " "
	}
	if l.Terminator != nil {
		w.Terminator = tokenOf[l.Terminator.Token]
		w.Samples[w.Terminator] = cmp.Or(w.Samples[w.Terminator], "\n")
	}
	if l.Layout != nil {
		w.Newline, w.Indent, w.Dedent = tokenOf[l.Layout.Newline], tokenOf[l.Layout.Indent], tokenOf[l.Layout.Dedent]
	}
	w.findEndings(m, set)
	return w
}

// Closes returns, by token, whether it closes a bracket.
func (w *Words) Closes() []bool {
	closes := make([]bool, len(w.Closers))
	for _, closer := range w.Closers {
		closes[closer] = closer != 0
	}
	return closes
}

// A setSymbol is a symbol of one of a set's grammars.
type setSymbol struct {
	grammar *weave.Grammar
	symbol  lr.Sym
}

// resolved returns the start symbol of the thread that s calls, or else s.
func (s setSymbol) resolved(set *weave.Set) setSymbol {
	if s.grammar.IsTerminal(s.symbol) && s.grammar.CalleeOf[s.symbol] != weave.NoGrammar {
		callee := set.Grammars[s.grammar.CalleeOf[s.symbol]]
		return setSymbol{callee, callee.Start()}
	}
	return s
}

// labelsOf lists the distinct labels of a set, those with the most tokens first.
func labelsOf(set *weave.Set) (labels []Label) {
	empty := map[*weave.Grammar][]bool{}
	add := func(words string, g *weave.Grammar, starts ...lr.Sym) {
		label := Label{Words: words}
		for t := range firstTokens(set, g, starts, empty).All() {
			label.Tokens = append(label.Tokens, int32(t))
		}
		isKnown := func(other Label) bool { return other.Words == label.Words && slices.Equal(other.Tokens, label.Tokens) }
		if label.Tokens != nil && !slices.ContainsFunc(labels, isKnown) {
			labels = append(labels, label)
		}
	}
	for _, g := range set.Grammars {
		for s, symbol := range g.Symbols {
			if symbol.Label != "" {
				add(symbol.Label, g, lr.Sym(s))
			}
		}
		for _, d := range g.Source.Descriptions {
			if slices.ContainsFunc(g.Source.Inline, func(name ast.Name) bool { return name.Text == d.Symbol.Text }) {
				add(d.Words.Text, g, g.InlineStarts(d.Symbol.Text)...)
			}
		}
	}
	slices.SortStableFunc(labels, func(a, b Label) int { return len(b.Tokens) - len(a.Tokens) })
	return labels
}

func emptySymbols(set *weave.Set, g *weave.Grammar) []bool {
	return g.Derives(func(s lr.Sym) bool {
		return g.Symbols[s].Kind == lr.Invisible || g.CalleeOf[s] != weave.NoGrammar && set.Grammars[g.CalleeOf[s]].CanBeEmpty
	})
}

// firstTokens returns the tokens that can start some symbols of a grammar. It adds to empty the emptySymbols of the grammars that it enters.
func firstTokens(set *weave.Set, owner *weave.Grammar, starts []lr.Sym, empty map[*weave.Grammar][]bool) bitset.Set {
	tokens, seen := bitset.New(len(set.Tokens)), map[setSymbol]bool{}
	var pending []setSymbol
	for _, s := range starts {
		pending = append(pending, setSymbol{owner, s})
	}
	for ; len(pending) > 0; pending = pending[1:] {
		s := pending[0].resolved(set)
		g := s.grammar
		if seen[s] {
			continue
		}
		seen[s] = true
		if g.IsTerminal(s.symbol) && g.TokenOf[s.symbol] != weave.NoToken {
			tokens.Add(int(g.TokenOf[s.symbol]))
		}
		if empty[g] == nil {
			empty[g] = emptySymbols(set, g)
		}
		for _, id := range g.RulesOf[s.symbol] {
			for _, part := range g.Rules[id].RHS {
				pending = append(pending, setSymbol{g, part})
				if !empty[g][part] {
					break
				}
			}
		}
	}
	return tokens
}
