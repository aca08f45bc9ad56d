package table

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"unicode"

	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/closure/weave"
	"github.com/weft-lr/weft/internal/leaf/bitset"
	"github.com/weft-lr/weft/parser/ast"
	"github.com/weft-lr/weft/rt"
)

// words returns what the run time's messages and repairs need, given the names of the tokens.
func (m *Linked) words(v Vocabulary, names []string) rt.Words {
	set, l, texts := m.Set, v.Lexer, spellingsOf(names, v)
	w := rt.Words{Samples: make([]string, len(names)), Classes: make([]int32, len(names)), Labels: labelsOf(set), Closers: texts.closersOf(set), NonAssoc: m.nonAssoc()}
	for i, t := range v.TokenOf {
		if w.Samples[t] = l.Sample(i); l.IsGreedy(i) {
			w.Classes[t] = rt.IsGreedy
		}
	}
	pairInterpolations(set, &w)
	for t := rt.Invalid + 1; t < len(names); t++ {
		if l == nil { // only the grammar can tell how a token is spelled
			w.Samples[t] = texts[t]
		}
		w.Classes[t] |= classOf(names[t], texts[t], w.Samples[t])
		if closer := w.Closers[t]; closer != 0 {
			w.Classes[t] |= rt.IsOpener
			w.Classes[closer] |= rt.IsCloser
		}
	}
	markAlike(set, w.Classes)
	for _, b := range m.Branches {
		w.HasGapTests = w.HasGapTests || b.Kind == rt.TestNewline || b.Kind == rt.TestAdjacent
		if b.Kind == rt.TestNewline {
			w.Samples[rt.Invalid] = "\n"
		}
		for _, sequence := range b.Sequences {
			w.Ahead = max(w.Ahead, int32(len(sequence)-1))
		}
	}
	if l == nil {
		return w
	}
	if l.SkipsSpace() {
		w.Space = " "
	}
	if l.Terminator != nil {
		t := v.TokenOf[l.Terminator.Token]
		w.Samples[t], w.Classes[t] = cmp.Or(w.Samples[t], "\n"), w.Classes[t]|rt.IsTerminator
	}
	if layout := l.Layout; layout != nil {
		w.Classes[v.TokenOf[layout.Newline]], w.Classes[v.TokenOf[layout.Indent]], w.Classes[v.TokenOf[layout.Dedent]] = rt.IsNewline, rt.IsIndent, rt.IsDedent
	}
	m.addEndings(&w)
	return w
}

// markAlike finds the operators and keywords that can stand wherever an earlier one can, such as '-' for '+'. A repair need try only one.
func markAlike(set *weave.Set, classes []int32) {
	places := make([][]uint64, len(classes)) // by token, a hash of each rule around it
	for i, g := range set.Grammars {
		for _, rule := range g.Rules {
			terms, sum := make([]uint64, len(rule.RHS)), mix(i, -1, int(rule.LHS))
			for at, s := range rule.RHS {
				terms[at] = mix(i, at, int(s))
				sum += terms[at]
			}
			for at, s := range rule.RHS {
				if t := tokenOf(g, s); t != weave.NoToken {
					places[t] = append(places[t], sum-terms[at])
				}
			}
		}
	}
	seen := map[string]bool{}
	for t, class := range classes {
		slices.Sort(places[t])
		key := fmt.Sprint(class, places[t])
		if seen[key] && class&^rt.IsWord == rt.IsLiteral {
			classes[t] |= rt.IsLikeAnother
		}
		seen[key] = true
	}
}

// mix hashes a symbol at a place in a rule of a grammar.
func mix(grammar, at, symbol int) uint64 {
	return rand.NewPCG(uint64(grammar)<<32|uint64(uint32(at)), uint64(symbol)).Uint64()
}

// classOf says what a token's name, its spelling and a sample of its text show of it.
func classOf(name, spelling, sample string) (class int32) {
	if name[0] == '\'' || sample != "" && strings.EqualFold(cmp.Or(spelling, name), sample) {
		class |= rt.IsLiteral
	}
	isWordRune := func(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }
	if runes := []rune(sample); sample != "" && isWordRune(runes[0]) && !unicode.IsDigit(runes[0]) && isWordRune(runes[len(runes)-1]) {
		class |= rt.IsWord
	}
	if sample == "," || sample == ";" || sample == ":" {
		class |= rt.IsSeparator
	}
	return class
}

// nonAssoc lists the errors that %nonassoc makes.
func (m *Linked) nonAssoc() (errors []int32) {
	for i, g := range m.Set.Grammars {
		for s := range g.States {
			for _, d := range g.States[s].Decisions {
				if token := g.TokenOf[d.Terminal]; d.Winner.Kind == lr.Reject && token != weave.NoToken {
					errors = append(errors, int32(m.State(weave.GrammarID(i), lr.StateID(s))*m.Tokens+int(token)))
				}
			}
		}
	}
	return errors
}

// A setSymbol is a symbol of one of a set's grammars.
type setSymbol struct {
	grammar *weave.Grammar
	symbol  lr.Sym
}

// resolved returns the start symbol of the thread that s calls, or else s.
func (s setSymbol) resolved(set *weave.Set) setSymbol {
	if s.grammar.IsTerminal(s.symbol) && s.grammar.ThreadOf[s.symbol] != weave.NoThread {
		thread := set.Threads[s.grammar.ThreadOf[s.symbol]]
		return setSymbol{set.Grammars[thread.Grammar], thread.Symbol}
	}
	return s
}

// labelsOf lists the distinct labels of a set, those with the most tokens first.
func labelsOf(set *weave.Set) (labels []rt.Label) {
	empty := map[*weave.Grammar][]bool{}
	add := func(words string, g *weave.Grammar, starts ...lr.Sym) {
		label := rt.Label{Words: words}
		for t := range firstTokens(set, g, starts, empty).All() {
			label.Tokens = append(label.Tokens, int32(t))
		}
		isKnown := func(other rt.Label) bool {
			return other.Words == label.Words && slices.Equal(other.Tokens, label.Tokens)
		}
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
	slices.SortStableFunc(labels, func(a, b rt.Label) int { return len(b.Tokens) - len(a.Tokens) })
	return labels
}

func emptySymbols(set *weave.Set, g *weave.Grammar) []bool {
	return g.Derives(func(s lr.Sym) bool {
		return g.Symbols[s].Kind == lr.Invisible || g.ThreadOf[s] != weave.NoThread && set.Threads[g.ThreadOf[s]].CanBeEmpty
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
		if t := tokenOf(g, s.symbol); t != weave.NoToken {
			tokens.Add(int(t))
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
