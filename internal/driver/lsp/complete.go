package lsp

import (
	"maps"
	"slices"
	"sort"
	"strings"

	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/internal/driver/lsp/index"
	"github.com/weft-lr/weft/internal/driver/lsp/protocol"
	"github.com/weft-lr/weft/internal/driver/lsp/workspace"
	"github.com/weft-lr/weft/parser/ast"
)

// A completer gathers the words that could stand at the cursor. The editor filters them by what is typed.
type completer struct {
	*query
	earlier []index.Word // those before the one at the cursor, without comments
	typed   diag.Span    // what a completion replaces
	before  string       // the line up to that
	items   []protocol.CompletionItem
	seen    map[string]bool
}

func (q *query) completion() (any, error) {
	c := &completer{query: q, items: []protocol.CompletionItem{}, seen: map[string]bool{}}
	if !c.findTyped() {
		return c.items, nil
	}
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

// findTyped finds the word that is being typed. It reports false in a comment, a string of code, or right after a string.
func (c *completer) findTyped() bool {
	text, words := c.file.Text, c.index.Words(c.file)
	words = words[:sort.Search(len(words), func(i int) bool { return words[i].Start >= c.cursor })]
	c.typed = c.file.Span(len(strings.TrimRightFunc(text[:c.cursor], index.IsLetter)), c.cursor)
	if n := len(words); n > 0 && words[n-1].End >= c.cursor {
		switch w := words[n-1]; w.Class {
		case index.Comment:
			if c.cursor < w.End || !strings.HasPrefix(w.Text(), "/*") || !strings.HasSuffix(w.Text(), "*/") {
				return false
			}
		case index.Quoted:
			isClosed := w.End-w.Start > 1 && text[w.End-1] == text[w.Start]
			if w.InCode || isClosed && w.End == c.cursor {
				return false
			}
			c.typed.Start = w.Start
			if isClosed {
				c.typed.End = w.End // editors close a quote as it is opened
			}
		case index.Keyword, index.Name:
			c.typed.Start = w.Start
		}
	}
	c.before = text[lineAround(c.typed).Start:c.typed.Start]
	c.earlier = slices.DeleteFunc(words, func(w index.Word) bool { return w.Class == index.Comment || w.Start >= c.typed.Start })
	return true
}

func (c *completer) follows(marks ...string) bool {
	return slices.ContainsFunc(marks, func(mark string) bool { return strings.HasSuffix(c.before, mark) })
}

// directive returns the last one before the cursor, with the words after it. It is empty if a rule has started since.
func (c *completer) directive() (name string, operands []index.Word) {
	for i, w := range slices.Backward(c.earlier) {
		switch {
		case w.InCode:
		case w.Class == index.Operator && w.Text() == ":":
			return "", nil
		case w.Class == index.Keyword && w.Text()[0] == '%':
			return w.Text(), c.earlier[i+1:]
		}
	}
	return "", nil
}

func (c *completer) inGrammar() {
	scope := c.index.ScopeAt(c.file.File, c.cursor)
	directive, operands := c.directive()
	switch {
	case c.follows("$<") || c.follows("<") && !scope.IsCode:
		c.addSymbols(index.Member)
	case scope.IsCode && scope.Rule != nil && c.follows("$", "@", "$["):
		c.addValues(scope.Rule)
	case !scope.IsCode && c.follows("[+", "[~", ", +", ", ~"):
		c.addSymbols(index.Flag)
	case scope.IsCode || c.follows("$", "@", "["):
	case strings.HasPrefix(c.typed.Text(), "%"):
		c.addKeywords("%")
	case len(c.earlier) > 0 && c.earlier[len(c.earlier)-1].Text() == "->":
		c.addSymbols(index.Node)
	case directive == "%define":
		c.inDefine(operands)
	case directive == "%assoc" && len(operands) == 0:
		c.addWords(protocol.ItemKeyword, "left", "right")
	case directive == "%dprec" && len(operands) == 0, directive == "%label" && len(operands) > 0:
	case slices.Contains([]string{"%comment", "%expect", "%expect-rr", "%thread"}, directive):
	case directive == "%import" || directive == "%contest":
		c.addSymbols(index.Thread)
	case directive == "%start":
		c.addSymbols(index.Nonterminal)
	case directive == "%prec" && len(operands) == 0, slices.Contains([]string{"%token", "%soft", "%boundary"}, directive):
		c.addSymbols(index.Token)
	default:
		c.inRule(scope.Rule)
	}
}

// inRule adds the symbols. Among the declarations the rule is nil.
func (c *completer) inRule(rule *ast.Rule) {
	if rule != nil {
		for _, param := range rule.Params {
			c.addWords(protocol.ItemVariable, param.Text)
		}
		c.addKeywords("error", "sep", "$")
	}
	for _, name := range c.file.Grammar.Imports {
		c.addWords(protocol.ItemModule, name.Text)
	}
	c.addSymbols(index.Nonterminal, index.Token)
}

func (c *completer) inDefine(operands []index.Word) {
	values := map[string][]string{
		"api.node.types": {"all", "with-fields"}, "lr.type": {"lalr", "ielr"}, "parse.error": {"simple", "verbose"},
		"lr.keep-unreachable-state": nil, "parse.max-depth": nil, "parse.max-errors": nil,
	}
	switch len(operands) {
	case 0:
		c.addKeywords(slices.Sorted(maps.Keys(values))...)
	case 1:
		c.addWords(protocol.ItemValue, values[operands[0].Text()]...)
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
	case strings.HasPrefix(c.typed.Text(), "%"):
		c.addKeywords("%")
	case strings.HasPrefix(c.before, "%option"):
		c.addKeywords("case-insensitive", "bytes")
	case strings.HasPrefix(c.before, "%"):
		c.addSymbols(index.Token)
	case c.follows(`\k<`):
		c.addSymbols(index.Group)
	case c.follows("{"):
		c.addSymbols(index.Pattern)
	case c.follows("push(", "begin(") || strings.HasPrefix(c.before, "<") && !strings.Contains(c.before, ">"):
		c.addWords(protocol.ItemEnum, "INITIAL")
		c.addSymbols(index.Mode)
	case isAfterPattern && c.follows(" ", "\t"):
		c.addSymbols(index.Token)
		c.addKeywords("skip", "push", "pop", "begin", "error", "call", "more", "until", "priority", "stop")
	}
}

func (c *completer) inFirstSet() {
	if c.follows("::") {
		c.addSymbols(index.Thread)
	} else {
		c.addSymbols(index.Terminal)
	}
}

// addSymbols adds those of some kinds that something defines, under each of their spellings but the one that is being typed.
func (c *completer) addSymbols(kinds ...index.Kind) {
	for _, s := range c.index.Symbols {
		isOutOfReach := s.Kind == index.Nonterminal && (s.Home != c.file.File || s.Rules == nil)
		if !slices.Contains(kinds, s.Kind) || isOutOfReach || s.Name[0] == '%' {
			continue
		}
		for _, m := range s.Mentions {
			if m != c.mention && !c.seen[m.Span.Text()] {
				c.add(m.Span.Text(), styleOf(s.Kind).item, describe(s))
			}
		}
	}
}

// addKeywords adds those of the glossary that start in any of some ways.
func (c *completer) addKeywords(starts ...string) {
	for word, meaning := range glossary(c.file.Kind) {
		if slices.ContainsFunc(starts, func(start string) bool { return strings.HasPrefix(word, start) }) {
			c.add(word, protocol.ItemKeyword, meaning)
		}
	}
}

func (c *completer) addWords(kind protocol.ItemKind, words ...string) {
	for _, word := range words {
		c.add(word, kind, "")
	}
}

func (c *completer) add(word string, kind protocol.ItemKind, detail string) {
	// Inside quotes only a token with those quotes can stand.
	if word == "" || c.seen[word] || ast.IsLiteral(c.typed.Text()) && word[0] != c.typed.Text()[0] {
		return
	}
	c.seen[word] = true
	c.items = append(c.items, protocol.CompletionItem{Label: word, Kind: kind, Detail: detail, TextEdit: protocol.TextEdit{Range: c.rangeOf(c.typed), NewText: word}})
}
