package trace

import (
	"slices"
	"strconv"
	"strings"

	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/closure/weave"
	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/rt"
)

// maxUnknownTokens is how many faulty words are reported; more than that means the wrong grammar.
const maxUnknownTokens = 10

// A Sentence is a list of terminals, with the words that named them.
type Sentence struct {
	Tokens []lr.Sym
	Spans  []diag.Span // one for each token, and one for the end
}

// ReadSentence finds the terminal that each word names: by its name, by its alias, or by either
// without the quotes. A word with blanks that names none is taken for several words.
// Positions are in a file called "sentence", which holds the words on one line.
func ReadSentence(g *lr.Grammar, words []string) (s Sentence, diags diag.List) {
	terminals := Spellings(g)
	var split []string
	for _, word := range words {
		if _, known := terminals[word]; known {
			split = append(split, word)
		} else {
			split = append(split, strings.Fields(word)...)
		}
	}

	file := diag.NewFile("sentence", strings.Join(split, " "))
	end := file.Span(len(file.Text), len(file.Text))
	offset := 0
	reported := map[string]bool{}
	for i, word := range split {
		span := file.Span(offset, offset+len(word))
		offset = span.End + 1
		switch token, known := terminals[word]; {
		case known && token != lr.End:
			s.Tokens, s.Spans = append(s.Tokens, token), append(s.Spans, span)
		case known && i == len(split)-1:
			end = span
		case reported[word] || len(reported) == maxUnknownTokens:
		case known:
			reported[word] = true
			diags.Errorf(span, "misplaced-end", "%s can only be the last token", word)
		default:
			reported[word] = true
			reportUnknown(g, span, &diags)
		}
	}
	s.Spans = append(s.Spans, end)
	return s, diags
}

// A Source is the input of a trace, with the file that its tokens lie in.
type Source struct {
	Tokens []rt.Lexeme // unless it IsText; the end of input may be left out
	File   *diag.File
	IsText bool // the file is source text, not the names of tokens
}

// SourceOf returns a source of some tokens.
func SourceOf(sentence []weave.Token) Source {
	source := Source{File: diag.NewFile("sentence", strings.Repeat("_ ", len(sentence))), Tokens: make([]rt.Lexeme, len(sentence))}
	for i, token := range sentence {
		source.Tokens[i] = rt.Lexeme{Kind: int32(token), Start: int32(2 * i), End: int32(2*i + 1)}
	}
	return source
}

// tokenSource returns the tokens for the run time, or nil if its scanner is to find them.
func (s Source) tokenSource() rt.Source {
	if s.IsText {
		return nil
	}
	return func() (kind int32, span rt.Span, err error) {
		if len(s.Tokens) > 0 {
			kind, span, s.Tokens = s.Tokens[0].Kind, rt.Span{Start: int(s.Tokens[0].Start), End: int(s.Tokens[0].End)}, s.Tokens[1:]
		}
		return kind, span, nil
	}
}

// ReadWords is [ReadSentence] for the tokens of a set.
func ReadWords(set *weave.Set, words []string) (Source, diag.List) {
	g, tokenOf := vocabulary(set)
	sentence, diags := ReadSentence(g, words)
	tokens := make([]rt.Lexeme, len(sentence.Tokens))
	for i, token := range sentence.Tokens {
		tokens[i] = rt.Lexeme{Kind: int32(tokenOf[token]), Start: int32(sentence.Spans[i].Start), End: int32(sentence.Spans[i].End)}
	}
	return Source{Tokens: tokens, File: sentence.Spans[0].File}, diags
}

// TokenSpellings is [Spellings] for the tokens of a set.
func TokenSpellings(set *weave.Set) map[string]weave.Token {
	g, tokenOf := vocabulary(set)
	tokens := map[string]weave.Token{}
	for word, terminal := range Spellings(g) {
		tokens[word] = tokenOf[terminal]
	}
	return tokens
}

// vocabulary returns a grammar that has the names of a set, and the token that each of its terminals stands for.
func vocabulary(set *weave.Set) (*lr.Grammar, []weave.Token) {
	if set.IsAlone() {
		return set.Grammars[0].Grammar, set.Grammars[0].TokenOf
	}
	g := &lr.Grammar{Terminals: len(set.Tokens) + 1, Symbols: []lr.Symbol{{Name: "$end"}, {Name: "error"}}}
	tokenOf := []weave.Token{weave.End, weave.Invalid}
	for t := weave.Invalid; int(t) < len(set.Tokens); t++ {
		g.Symbols = append(g.Symbols, lr.Symbol{Name: set.Tokens[t].Name, Alias: set.Tokens[t].Alias})
		tokenOf = append(tokenOf, t)
	}
	for _, member := range set.Grammars {
		g.Symbols = append(g.Symbols, lr.Symbol{Name: member.Name, Kind: lr.Nonterminal})
	}
	return g, tokenOf
}

// canBeRead reports whether a terminal can come from a lexer, or stand for a thread's match.
func canBeRead(s *lr.Symbol) bool { return s.Kind == lr.Token || s.Kind == lr.Thread }

// Spellings maps each word that [ReadSentence] knows to its terminal. Where two share one, the more exact keeps it.
func Spellings(g *lr.Grammar) map[string]lr.Sym {
	terminals := map[string]lr.Sym{}
	for _, spell := range []func(string) string{func(name string) string { return name }, bare, unescaped} {
		for _, alias := range []bool{false, true} {
			for t := range lr.Sym(g.Terminals) {
				symbol := &g.Symbols[t]
				word := spell(symbol.Name)
				if alias {
					word = spell(symbol.Alias)
				}
				if _, taken := terminals[word]; !taken && word != "" && canBeRead(symbol) {
					terminals[word] = t
				}
			}
		}
	}
	return terminals
}

// bare turns '\n' into a backslash and an n.
func bare(name string) string {
	if len(name) > 2 && (name[0] == '\'' || name[0] == '"') {
		return name[1 : len(name)-1]
	}
	return ""
}

// unescaped turns '\n' into a line feed.
func unescaped(name string) string {
	text, _ := strconv.Unquote(name) // empty if it is not a literal
	return text
}

func reportUnknown(g *lr.Grammar, span diag.Span, diags *diag.List) {
	word := span.Text()
	if slices.ContainsFunc(g.Symbols[g.Terminals:], func(s lr.Symbol) bool { return s.Name == word }) {
		diags.Errorf(span, "not-a-token", "%s is a nonterminal, and a sentence has only tokens", word).
			Fixf("write tokens that %s derives", word)
		return
	}
	var names, near []string
	hasAny := false
	for t := lr.Unknown + 1; g.IsTerminal(t); t++ {
		symbol := &g.Symbols[t]
		hasAny = hasAny || symbol.Kind == lr.Any
		if canBeRead(symbol) {
			names = append(names, symbol.Name)
			near = append(near, symbol.Name, bare(symbol.Name), bare(symbol.Alias))
		}
	}
	d := diags.Errorf(span, "unknown-token", "the grammar has no token %s", word)
	d.Suggest(word, slices.DeleteFunc(near, func(name string) bool { return name == "" }))
	if d.Fix == "" && len(names) > 0 {
		d.Fixf("use one of %s", abridged(names))
	}
	if hasAny {
		d.Notef(diag.Span{}, "write $unk for a token that only %%any matches")
	}
}

// maxListedTokens keeps a message short when the grammar has hundreds of keywords.
const maxListedTokens = 20

func abridged(names []string) string {
	if len(names) <= maxListedTokens {
		return strings.Join(names, " ")
	}
	return strings.Join(names[:maxListedTokens], " ") + " and " + strconv.Itoa(len(names)-maxListedTokens) + " more"
}

// Diagnose says why the sentence in a file was not accepted. It returns nothing if it was.
func (t *Trace) Diagnose(file *diag.File) (diags diag.List) {
	span, token := file.Span(int(t.Found.Start), int(t.Found.End)), t.nameOf(t.Found)
	if t.lexical != nil {
		return t.lexical
	}
	switch t.Outcome {
	case Rejected:
		if len(t.Expected) == 0 {
			diags.Errorf(span, "rejected-sentence", "unexpected %s; no token can come here", token)
		} else {
			diags.Errorf(span, "rejected-sentence", "unexpected %s; expected %s", token, abridged(t.Expected))
		}
	case Looping:
		diags.Errorf(span, "empty-cycle", "the parser comes back to state %d for ever without consuming %s", t.Last().Stack.State, token).
			Fixf("break the cycle in the rules of the last steps")
	case TooLong:
		diags.Errorf(span, "trace-too-long", "the parse takes more than the limit of %d steps", MaxSteps)
	}
	return diags
}
