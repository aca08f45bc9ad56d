package lsp

import (
	"slices"
	"strings"

	"github.com/weft-lr/weft/internal/driver/lsp/index"
	"github.com/weft-lr/weft/internal/driver/lsp/protocol"
	"github.com/weft-lr/weft/internal/driver/lsp/workspace"
	"github.com/weft-lr/weft/parser"
	"github.com/weft-lr/weft/parser/ast"
)

// A completer gathers the words that could stand at the cursor. The editor filters them by what is typed.
type completer struct {
	*query
	before string         // the line up to the word at the cursor
	word   protocol.Range // that word, up to the cursor
	items  []protocol.CompletionItem
	seen   map[string]bool
}

func (q *query) completion() (any, error) {
	line := q.file.Text[lineAround(q.file.Span(q.cursor, q.cursor)).Start:q.cursor]
	c := &completer{query: q, before: strings.TrimRightFunc(line, index.IsLetter), items: []protocol.CompletionItem{}, seen: map[string]bool{}}
	start := q.cursor - (len(line) - len(c.before))
	if strings.HasSuffix(c.before, "%") {
		start--
	}
	c.word = q.rangeOf(q.file.Span(start, q.cursor))
	switch q.file.Kind {
	case workspace.Grammar:
		c.inGrammar()
	case workspace.TokenSpec:
		c.inSpec()
	case workspace.FirstSet:
		c.inFirstSet()
	}
	return c.items, nil
}

func (c *completer) follows(marks ...string) bool {
	return slices.ContainsFunc(marks, func(mark string) bool { return strings.HasSuffix(c.before, mark) })
}

func (c *completer) inGrammar() {
	scope := c.index.ScopeAt(c.file.File, c.cursor)
	words := append([]string{""}, strings.Fields(c.before)...)
	switch directive := words[min(1, len(words)-1)]; {
	case scope.IsCode && scope.Rule != nil && c.follows("$", "@", "$["):
		c.addValues(scope.Rule)
	case scope.IsCode || c.follows("$", "@", "["):
	case c.follows("%"):
		c.addWords(protocol.ItemKeyword, parser.Directives()...)
	case strings.HasSuffix(words[len(words)-1], "->"):
		c.addSymbols(index.Node)
	case directive == "%import" || directive == "%contest":
		c.addSymbols(index.Thread)
	case words[len(words)-1] == "%prec" || slices.Contains([]string{"%token", "%soft", "%boundary"}, directive):
		c.addSymbols(index.Token)
	default:
		if scope.Rule != nil {
			for _, param := range scope.Rule.Params {
				c.addWords(protocol.ItemTypeParameter, param.Text)
			}
			c.addWords(protocol.ItemKeyword, "error", "sep", "sep1")
		}
		for _, name := range c.file.Grammar.Imports {
			c.addWords(protocol.ItemModule, name.Text)
		}
		c.addSymbols(index.Nonterminal, index.Token)
	}
}

// addValues adds what an action can call the parts that come before it.
func (c *completer) addValues(rule *ast.Rule) {
	for part := range rule.AllParts() {
		switch {
		case part.Span.End > c.cursor:
		case part.Label.Text != "":
			c.add(part.Label.Text, protocol.ItemField, part.String())
		case strings.TrimFunc(part.Symbol.Text, index.IsLetter) == "":
			c.add(part.Symbol.Text, protocol.ItemVariable, "")
		}
	}
	c.add(rule.Label.Text, protocol.ItemField, rule.LHS.Text)
}

func (c *completer) inSpec() {
	isAfterPattern := strings.ContainsAny(strings.TrimLeft(c.before, " \t"), " \t")
	switch {
	case strings.TrimSpace(c.before) == "%":
		c.addWords(protocol.ItemKeyword, "%option", "%x", "%s", "%terminator", "%layout")
	case c.follows("%"):
	case strings.HasPrefix(c.before, "%option"):
		c.addWords(protocol.ItemKeyword, "case-insensitive", "bytes")
	case strings.HasPrefix(c.before, "%"):
		c.addSymbols(index.Token)
	case c.follows("{"):
		c.addSymbols(index.Pattern)
	case c.follows("push(", "begin(") || strings.HasPrefix(c.before, "<") && !strings.Contains(c.before, ">"):
		c.addWords(protocol.ItemEnum, "INITIAL")
		c.addSymbols(index.Mode)
	case isAfterPattern && c.follows(" ", "\t"):
		c.addSymbols(index.Token)
		c.addWords(protocol.ItemKeyword, "skip", "push", "pop", "begin", "error", "call", "priority", "stop")
	}
}

func (c *completer) inFirstSet() {
	if c.follows("::") {
		c.addSymbols(index.Thread)
	} else {
		c.addSymbols(index.Terminal)
	}
}

// addSymbols adds those of some kinds that something defines, other than the word that is being typed.
func (c *completer) addSymbols(kinds ...index.Kind) {
	for _, s := range c.index.Symbols {
		isBeingTyped := c.mention != nil && c.mention.Symbol == s && len(s.Mentions) == 1
		isOutOfReach := s.Kind == index.Nonterminal && (s.Home != c.file.File || s.Rules == nil)
		if slices.Contains(kinds, s.Kind) && !isBeingTyped && !isOutOfReach && !strings.ContainsAny(s.Name[:1], `'"%`) {
			item, _ := iconsOf(s.Kind)
			c.add(s.Name, item, describe(s))
		}
	}
}

func (c *completer) addWords(kind protocol.ItemKind, words ...string) {
	for _, word := range words {
		c.add(word, kind, "")
	}
}

func (c *completer) add(word string, kind protocol.ItemKind, detail string) {
	if word != "" && !c.seen[word] {
		c.seen[word] = true
		c.items = append(c.items, protocol.CompletionItem{Label: word, Kind: kind, Detail: detail, TextEdit: protocol.TextEdit{Range: c.word, NewText: word}})
	}
}

func iconsOf(kind index.Kind) (protocol.ItemKind, protocol.SymbolKind) {
	switch kind {
	case index.Nonterminal:
		return protocol.ItemFunction, protocol.SymbolFunction
	case index.Thread:
		return protocol.ItemModule, protocol.SymbolModule
	case index.Node:
		return protocol.ItemStruct, protocol.SymbolStruct
	case index.Mode:
		return protocol.ItemEnum, protocol.SymbolEnum
	case index.Pattern:
		return protocol.ItemVariable, protocol.SymbolVariable
	case index.File:
		return protocol.ItemFile, protocol.SymbolFile
	}
	return protocol.ItemConstant, protocol.SymbolConstant
}
