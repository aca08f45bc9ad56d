package lsp

import (
	"slices"

	"github.com/weft-lr/weft/closure/link"
	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/internal/driver/load"
	"github.com/weft-lr/weft/internal/driver/lsp/index"
	"github.com/weft-lr/weft/parser/ast"
)

// linkedFirstSet returns the first set that the linker gives the grammar of a first-set file.
func linkedFirstSet(loader load.Loader, control, path string) (terminals []string, ok bool) {
	files := loader.LinkerFiles(control)
	if files.Diagnostics.HasErrors() {
		return nil, false
	}
	set, diags := link.Link(files.Alphabet, files.FirstSets)
	if diags.HasErrors() {
		return nil, false
	}
	for _, g := range set.Grammars {
		if g.Source.ThreadName.Span.File.Name == path {
			for terminal := range g.First.All() {
				terminals = append(terminals, set.Terminals[terminal])
			}
		}
	}
	return terminals, true
}

// firstSetIn returns the first set of a thread or a nonterminal. That of a rule with parameters is that of all its uses.
func firstSetIn(sources []*ast.Grammar, s *index.Symbol) (tokens []string, ok bool) {
	grammars := resolved(sources)
	whole, numbers := join(grammars)
	var wanted []lr.Sym
	for _, g := range grammars {
		for i, symbol := range g.Symbols {
			isNamed := symbol.Name == s.Name || symbol.Helper != nil && symbol.Helper.Rule == s.Name
			isWanted := s.Kind == index.Nonterminal && isNamed || s.Kind == index.Thread && lr.Sym(i) == g.Start()
			if isWanted && g.Source.File == s.Home {
				wanted = append(wanted, numbers[g][i])
			}
		}
	}
	sets := lr.NewFirstSets(whole)
	for _, symbol := range wanted {
		for t := range sets.Of([]lr.Sym{symbol}).All() {
			tokens = append(tokens, whole.Symbols[t].Name)
		}
		if whole.Nullable[symbol] {
			tokens = append(tokens, "%empty")
		}
	}
	slices.Sort(tokens)
	return slices.Compact(tokens), wanted != nil
}

// resolved returns the grammars that have no errors. An %inline rule stays a symbol.
func resolved(sources []*ast.Grammar) (grammars []*lr.Grammar) {
	for _, source := range sources {
		plain := *source
		plain.Inline = nil
		if g, diags := lr.NewGrammar(&plain); !diags.HasErrors() {
			grammars = append(grammars, g)
		}
	}
	return grammars
}

// join makes one grammar of the rules of several, in which a call of a thread derives that thread's start symbol.
// It also returns the new numbers of their symbols. A thread that is missing stays a terminal.
func join(grammars []*lr.Grammar) (whole *lr.Grammar, numbers map[*lr.Grammar][]lr.Sym) {
	type thread struct {
		*lr.Grammar
		symbol lr.Sym
	}
	threads := map[string]*thread{}
	for _, g := range grammars {
		for _, start := range g.Starts {
			if start.IsThread {
				threads[start.Name] = &thread{g, start.Symbol}
			}
		}
	}
	whole, numbers = &lr.Grammar{}, map[*lr.Grammar][]lr.Sym{}
	for _, g := range grammars {
		numbers[g] = make([]lr.Sym, len(g.Symbols))
	}
	number := func(terminals bool) {
		for _, g := range grammars {
			for i, s := range g.Symbols {
				if isTerminal := s.Kind != lr.Nonterminal && threads[s.Callee] == nil; isTerminal == terminals {
					numbers[g][i], whole.Symbols = lr.Sym(len(whole.Symbols)), append(whole.Symbols, s)
				}
			}
		}
	}
	number(true)
	whole.Terminals = len(whole.Symbols)
	number(false)

	for _, g := range grammars {
		for _, rule := range g.Rules {
			joined := lr.Rule{LHS: numbers[g][rule.LHS]}
			for _, s := range rule.RHS {
				joined.RHS = append(joined.RHS, numbers[g][s])
			}
			whole.Rules = append(whole.Rules, joined)
		}
		for i, s := range g.Symbols {
			if callee := threads[s.Callee]; callee != nil {
				whole.Rules = append(whole.Rules, lr.Rule{LHS: numbers[g][i], RHS: []lr.Sym{numbers[callee.Grammar][callee.symbol]}})
			}
		}
	}
	whole.Nullable = whole.Derives(func(lr.Sym) bool { return false })
	return whole, numbers
}
