package load

import (
	"iter"
	"slices"
	"strconv"

	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/closure/weave"
	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/lexer"
	"github.com/weft-lr/weft/lexer/spec"
	"github.com/weft-lr/weft/parser/ast"
)

// A SpecFile is a token spec, with what was made of it.
type SpecFile struct {
	File   *diag.File
	Syntax *spec.Spec   // what could be read, even after errors, and the quoted tokens that the grammars add
	Lexer  *lexer.Lexer // nil after errors
}

// Lexer returns the compiled token spec, or nil if there is none or it has errors.
func (l *Language) Lexer() *lexer.Lexer {
	if l.Spec == nil {
		return nil
	}
	return l.Spec.Lexer
}

// addSpec loads the token spec. The grammars are loaded by now.
func (l *Language) addSpec(path string) {
	file := l.read(l.loader, path, diag.Span{})
	if file == nil {
		return
	}
	syntax, diags := spec.Read(file)
	l.Spec = &SpecFile{File: file, Syntax: syntax}
	if !l.Diagnostics.Merge(blameKind(tokenSpecKind, file, diags)) {
		return
	}
	if len(l.Automata) > 0 {
		l.joinTokens(syntax)
		l.checkBeginnings(syntax)
	}
	l.Spec.Lexer, diags = lexer.Build(syntax)
	if l.Diagnostics.Merge(diags) {
		l.checkSoft(l.Spec.Lexer)
	}
}

// joinTokens finds the grammars' name for each token of the spec. A token that their rules need and
// the spec lacks is added to it if it is quoted, and else reported.
func (l *Language) joinTokens(s *spec.Spec) {
	nameOf := tokenSpellings(l.Automata)
	produced := map[string]bool{}
	var spare []string // no grammar has them, so they are the likely misspellings
	for _, token := range s.Tokens {
		name, known := nameOf[Spelling(token.Name)]
		if !known {
			name = weave.TokenName(token.Name)
			spare = append(spare, token.Name)
		} else if name == "" {
			l.Diagnostics.Errorf(token.Span, "reserved-name", "%s is the parser's own, so no rule can produce it", token.Name).
				Fixf("leave the rule out: the parser sees the end of input, and text that no rule matches, by itself")
			name = token.Name
		}
		produced[name] = produced[name] || !token.Skipped
		l.produced = append(l.produced, ast.Name{Text: name, Span: token.Span})
	}
	// An alias may only describe its token, as "number" does, so it counts as quoted where a rule writes it.
	for symbol, at := range tokenUses(l.Automata) {
		name, quoted := weave.TokenName(symbol.Name), symbol.Name
		if !ast.IsLiteral(quoted) {
			quoted = at.Text()
		}
		if _, inSpec := produced[name]; !inSpec && ast.IsLiteral(quoted) && s.AddLiteral(weave.TokenName(quoted), at) {
			produced[name] = true
			l.produced = append(l.produced, ast.Name{Text: name, Span: at})
		}
	}
	l.checkProduced(produced, spare)
	l.markSoft(s)
}

// checkBeginnings reports each name in %begin that is no start symbol.
func (l *Language) checkBeginnings(s *spec.Spec) {
	var starts []string
	for _, a := range l.Automata {
		for _, start := range a.Starts {
			starts = append(starts, a.Symbols[start.Symbol].Name)
		}
	}
	for _, b := range s.Beginnings {
		if name := b.Start.Text(); !slices.Contains(starts, name) {
			l.Diagnostics.Errorf(b.Start, "unknown-start", "%s is not a start symbol, so no parse begins with it", name).
				Fixf("name it in a grammar's %%start").Suggest(name, starts)
		}
	}
}

// tokenUses yields the tokens in the rules of some grammars, with their places.
func tokenUses(automata []*lr.Automaton) iter.Seq2[*lr.Symbol, diag.Span] {
	return func(yield func(*lr.Symbol, diag.Span) bool) {
		for _, a := range automata {
			for _, rule := range a.Rules {
				for dot, s := range rule.RHS {
					if s > lr.Unknown && a.Symbols[s].Kind == lr.Token && !yield(&a.Symbols[s], rule.Parts()[dot].Span) {
						return
					}
				}
			}
			for t, at := range a.TestedTokens() {
				if !yield(&a.Symbols[t], at) {
					return
				}
			}
		}
	}
}

// Spelling is the same for all the ways of quoting one character or string.
func Spelling(name string) string {
	if text, err := strconv.Unquote(name); err == nil {
		name = strconv.Quote(text)
	}
	return weave.TokenName(name)
}

// tokenSpellings maps names and aliases to the token's name, or to nothing for error and the end of input.
func tokenSpellings(automata []*lr.Automaton) map[string]string {
	nameOf := map[string]string{"error": ""}
	for _, a := range automata {
		nameOf[a.EndName.Text] = ""
		for _, symbol := range a.OwnTerminals() {
			if symbol.Kind != lr.Token {
				continue
			}
			name := weave.TokenName(symbol.Name)
			if _, taken := nameOf[Spelling(symbol.Alias)]; !taken {
				nameOf[Spelling(symbol.Alias)] = name
			}
			nameOf[Spelling(symbol.Name)] = name
		}
	}
	return nameOf
}

// checkProduced reports each token that a rule needs and the spec lacks or skips, once, where it is first used.
func (l *Language) checkProduced(produced map[string]bool, spare []string) {
	reported := map[string]bool{}
	for symbol, at := range tokenUses(l.Automata) {
		name := weave.TokenName(symbol.Name)
		reachesParser, inSpec := produced[name]
		if reachesParser || reported[name] {
			continue
		}
		d := l.Diagnostics.Errorf(at, "token-never-produced", "the token spec never produces %s", name).
			Fixf("give the token spec a rule for %s", name)
		reported[name] = true
		if inSpec {
			d.Fixf("the spec skips %s, so no parser sees it; take skip off its rule, or %[1]s out of this one", name)
		} else if len(reported) <= diag.MaxSuggestions && !ast.IsLiteral(name) {
			d.Suggest(name, spare).Edits = nil // either file may have the misspelling
		}
	}
}
