package repairtest

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/weft-lr/weft/internal/driver/testkit/sourcetest"
	"github.com/weft-lr/weft/rt/api"
)

// A Mistake is one kind of thing that people do to a source.
type Mistake struct {
	Name string

	// Make returns a source with the mistake at a random place, or false if that place does not lend itself. The result may still be valid.
	Make func(random *rand.Rand, s *Source) (sourcetest.Mutant, bool)
}

// The names of the mistakes that have targets of their own.
const (
	WrongToken   = "a wrong token"
	HalfTyped    = "a half-typed line"
	NoSeparators = "a list without separators"
)

// Mistakes returns all the kinds.
func Mistakes() []Mistake {
	return []Mistake{
		{WrongToken, func(random *rand.Rand, s *Source) (sourcetest.Mutant, bool) {
			return sourcetest.Mutate(random, s.Text, s.Tokens), true
		}},
		{HalfTyped, cutLine},
		{NoSeparators, dropSeparators},
		{"a bracket left out", dropBracket},
		{"a quote left out", dropQuote},
		{"a line pasted twice", repeatLine},
		{"wrong indentation", shiftLine},
	}
}

// A Source is a valid text with its tree.
type Source struct {
	Text   []byte
	Tree   *api.Tree
	Tokens []sourcetest.Span // the written ones
}

// NewSource returns the source that a tree is of.
func NewSource(tree *api.Tree) *Source {
	s := &Source{Text: []byte(tree.Text()), Tree: tree}
	for token := range tree.Root().Tokens() {
		if strings.TrimSpace(token.Text) != "" {
			s.Tokens = append(s.Tokens, sourcetest.Span(token.Span))
		}
	}
	return s
}

func (s *Source) edit(start, end int, text string) sourcetest.Mutant {
	return sourcetest.Mutant{Source: slices.Concat(s.Text[:start], []byte(text), s.Text[end:]), Removed: sourcetest.Span{Start: start, End: end}, Added: text}
}

// pick returns a random token for whose text a test holds.
func (s *Source) pick(random *rand.Rand, suits func(text string) bool) (sourcetest.Span, bool) {
	for range 100 {
		if token := s.Tokens[random.IntN(len(s.Tokens))]; suits(string(s.Text[token.Start:token.End])) {
			return token, true
		}
	}
	return sourcetest.Span{}, false
}

// line returns a random token and its line. It reports false if a token or a comment runs over either end of the line.
func (s *Source) line(random *rand.Rand) (token, line sourcetest.Span, ok bool) {
	token = s.Tokens[random.IntN(len(s.Tokens))]
	line.Start = bytes.LastIndexByte(s.Text[:token.Start], '\n') + 1
	line.End = token.Start + bytes.IndexByte(s.Text[token.Start:], '\n')
	_, startsInside := s.Tree.TokenAt(line.Start - 1)
	_, endsInside := s.Tree.TokenAt(line.End)
	return token, line, line.End >= token.End && !startsInside && !endsInside
}

func cutLine(random *rand.Rand, s *Source) (sourcetest.Mutant, bool) {
	token, line, ok := s.line(random)
	return s.edit(token.End, max(token.End, line.End), ""), ok
}

func repeatLine(random *rand.Rand, s *Source) (sourcetest.Mutant, bool) {
	_, line, ok := s.line(random)
	line.End = max(line.Start, line.End)
	text := string(s.Text[line.Start:line.End])
	return s.edit(line.Start, line.End, text+"\n"+text), ok
}

func shiftLine(random *rand.Rand, s *Source) (sourcetest.Mutant, bool) {
	_, line, ok := s.line(random)
	indent := len(s.Text[line.Start:]) - len(bytes.TrimLeft(s.Text[line.Start:], " \t"))
	return s.edit(line.Start, line.Start+indent, strings.Repeat(" ", max(0, indent+random.IntN(9)-4))), ok
}

// dropSeparators takes out all the commas of one node.
func dropSeparators(random *rand.Rand, s *Source) (sourcetest.Mutant, bool) {
	const longest = 50 // of a list, which must stay well within the limit on errors
	comma, ok := s.pick(random, func(text string) bool { return text == "," })
	list := s.Tree.NodeAt(comma.Start)
	span, text, count := list.Span(), []byte(list.Text()), 0
	for token, parent := range list.Leaves() {
		if parent == list && token.Text == "," {
			text[token.Span.Start-span.Start], count = ' ', count+1
		}
	}
	return s.edit(span.Start, span.End, string(text)), ok && count >= 2 && count <= longest
}

func dropBracket(random *rand.Rand, s *Source) (sourcetest.Mutant, bool) {
	token, ok := s.pick(random, func(text string) bool { return len(text) == 1 && strings.Contains("()[]{}", text) || text == "end" })
	if _, touches := s.Tree.TokenAt(token.Start - 1); touches {
		return s.edit(token.Start, token.End, " "), ok
	}
	return s.edit(token.Start, token.End, ""), ok
}

func dropQuote(random *rand.Rand, s *Source) (sourcetest.Mutant, bool) {
	token, ok := s.pick(random, func(text string) bool {
		return len(text) > 1 && strings.Contains(`"'`, text[:1]) && text[0] == text[len(text)-1]
	})
	length := 1
	if text := string(s.Text[token.Start:token.End]); ok && len(text) >= 6 && text[:3] == strings.Repeat(text[:1], 3) {
		length = 3
	}
	if random.IntN(4) == 0 {
		return s.edit(token.Start, token.Start+length, ""), ok
	}
	return s.edit(max(0, token.End-length), token.End, ""), ok
}

// Try returns a mutant that a language rejects, or false if many tries give none.
func (m Mistake) Try(random *rand.Rand, l *api.Language, s *Source) (sourcetest.Mutant, bool) {
	for range 20 {
		if mutant, ok := m.Make(random, s); ok {
			if _, err := l.ParseWith(mutant.Source, api.ParseOptions{FailFast: true}); err != nil {
				return mutant, true
			}
		}
	}
	return sourcetest.Mutant{}, false
}

// Dropped returns the tokens of a tree that lie in Error nodes. A comment between two of them is not one.
func Dropped(tree *api.Tree) (tokens []api.Token) {
	for node := range tree.Root().Preorder() {
		if node.Kind() == api.KindError {
			tokens = slices.AppendSeq(tokens, node.Tokens())
		}
	}
	return tokens
}
