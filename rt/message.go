package rt

import (
	"fmt"
	"slices"
	"strings"
)

// Words is what messages and repairs know of a language, beyond its parse tables.
type Words struct {
	// These are by token.
	Samples []string // some text that it matches, or none. That of Invalid is a line break, if a condition asks for one
	Classes []int32
	Closers []int32 // the token that closes it if it opens a bracket, or 0

	Labels      []Label // those with more tokens first
	Space       string  // what can stand between two tokens
	NonAssoc    []int32 // the errors that %nonassoc makes, each as its state times Columns plus its token
	Ahead       int32   // how many tokens past the next a condition can look
	HasGapTests bool    // a condition asks what lies between two tokens

	EndingBase, Endings []int32 // see [Graph.ending]
}

// The classes of a token. A keyword is a word and a literal, and a name is just a word.
const (
	IsLiteral = 1 << iota // it has only one text, but for the case of letters
	IsWord
	IsOpener
	IsCloser
	IsSeparator   // ',', ';' or ':'
	IsGreedy      // it takes in the rest of its line, as a comment does
	IsLikeAnother // an earlier token has the same place in all the rules

	// The tokens of %layout and %terminator.
	IsNewline
	IsIndent
	IsDedent
	IsTerminator

	IsLayout = IsNewline | IsIndent | IsDedent
)

// A Label is the words of a %label, and the tokens that start its symbol.
type Label struct {
	Words  string
	Tokens []int32
}

// handful is the most that a message lists.
const handful = 6

// is reports whether a token is of one of some classes.
func (w *Words) is(token, classes int32) bool { return w.Classes[token]&classes != 0 }

func (w *Words) isKeyword(token int32) bool { return w.is(token, IsWord) && w.is(token, IsLiteral) }
func (w *Words) isBracket(token int32) bool { return w.is(token, IsOpener|IsCloser) }

// explain says what is known of an error whatever its repair. With isLacking, what was expected comes first.
func (l *Language) explain(text []byte, r *refusal, isLacking bool) string {
	found := l.describe(text, r.found)
	switch {
	case r.isChain:
		return found + " is non-associative, so it cannot be chained with the operator before it"
	case r.wouldFit == nil || r.wouldFit[0] == hasNewline:
	case r.wouldFit[0] == isAdjacent:
		return "no space may come before " + found
	case r.gap&hasNewline != 0:
		return found + " must be on the same line as what comes before it"
	default:
		return "expected a space before " + found
	}
	for _, token := range r.expected {
		if !l.isKeyword(r.found.Kind) && l.isMisspelt(text[r.found.Start:r.found.End], token) {
			return "unexpected " + bare(found) + l.didYouMean(token)
		}
	}
	names, hasLabel := l.namesOf(r)
	switch {
	case len(names) == 0 || len(names) > handful:
		return "unexpected " + bare(found)
	case hasLabel || isLacking:
		return "expected " + join(names, "or") + ", found " + found
	}
	return "unexpected " + bare(found) + ", expected " + join(names, "or")
}

// namesOf returns the words for all that was expected, and whether any are not just the name of a token.
func (l *Language) namesOf(r *refusal) (names []string, hasLabel bool) {
	for _, token := range r.expected {
		name := l.labelOf(token, r.expected)
		if hasLabel = hasLabel || name != ""; name == "" {
			name = l.nameOf(token)
		}
		if token != r.found.Kind && !slices.Contains(names, name) { // a condition may refuse it for what follows
			names = append(names, name)
		}
	}
	if slices.Contains(r.wouldFit, hasNewline) {
		return append(names, l.nameOf(Invalid)), true
	}
	return names, hasLabel
}

// describe names a token that was found, and shows its text unless the name does.
func (l *Language) describe(text []byte, token Lexeme) string {
	kind, isEmpty := token.Kind, token.Start == token.End
	name, quoted := l.Names[kind], fmt.Sprintf("%.40q", text[token.Start:token.End])
	switch {
	case kind == End || isEmpty && int(token.Start) == len(text):
		return l.Names[End]
	case l.is(kind, IsNewline) || l.is(kind, IsTerminator) && isEmpty || !isEmpty && name[0] != '\'' && isLineEnd(text[token.Start]) && text[token.End-1] <= ' ':
		return "end of line"
	case l.is(kind, IsIndent):
		return "an indented line"
	case l.is(kind, IsDedent):
		return l.nameOf(kind)
	case kind == Invalid:
		return quoted
	case name[0] == '\'' || strings.EqualFold(name, quoted):
		return name
	case l.is(kind, IsLiteral) && name[0] != '"':
		return quoted
	case l.nameOf(kind) != name && strings.ContainsAny(quoted[1:len(quoted)-1], "\"'`"):
		return l.nameOf(kind) // "a string" reads better than quotes in quotes
	case len(l.Labels) > 0: // the names of tokens are then not for the reader
		return quoted
	}
	return strings.Trim(name, `"`) + " " + quoted
}

// bare takes the article off the words for a token.
func bare(words string) string {
	if article, rest, _ := strings.Cut(words, " "); article == "a" || article == "an" || article == "the" {
		return rest
	}
	return words
}

// nameOf returns the words for one token that is wanted. Invalid stands for a line break.
func (l *Language) nameOf(token int32) string {
	switch label := l.labelOf(token, []int32{token}); {
	case label != "" && !l.is(token, IsOpener|IsCloser):
		return label
	case token == Invalid || l.is(token, IsNewline):
		return "the end of the line"
	case l.is(token, IsIndent):
		return "an indented block"
	case l.is(token, IsDedent):
		return "the end of the block"
	}
	return l.spelled(token)
}

// spelled returns the name of a token, or its text in quotes if it has only one and the name does not show it.
func (l *Language) spelled(token int32) string {
	if name := l.Names[token]; !l.is(token, IsLiteral) || isQuote(name[0]) {
		return name
	}
	return fmt.Sprintf("%q", l.Samples[token])
}

// labelOf returns the words of the widest label that has a token, and whose tokens are all expected, or none.
func (w *Words) labelOf(token int32, expected []int32) string {
	for _, label := range w.Labels {
		if slices.Contains(label.Tokens, token) && !slices.ContainsFunc(label.Tokens, func(t int32) bool { return !slices.Contains(expected, t) }) {
			return label.Words
		}
	}
	return ""
}

func join(names []string, conjunction string) string {
	last := len(names) - 1
	if last == 0 {
		return names[0]
	}
	return strings.Join(names[:last], ", ") + " " + conjunction + " " + names[last]
}

// unclosed returns the index of the innermost bracket that is open after some tokens, or -1.
func (w *Words) unclosed(tokens []Lexeme) int {
	for i, depth := len(tokens)-1, 0; i >= 0; i-- {
		if depth += w.depthChange(tokens[i].Kind); depth > 0 {
			return i
		}
	}
	return -1
}

// depthChange returns 1 for an opener, -1 for a closer, and else 0.
func (w *Words) depthChange(token int32) int {
	return int(w.Classes[token]/IsOpener&1 - w.Classes[token]/IsCloser&1)
}

func (p *Parser) unclosedNote(opener int32, offset int) string {
	line, column := p.position(offset)
	if !p.language.is(opener, IsLiteral) {
		return fmt.Sprintf("; what opens at %d:%d is not closed", line, column)
	}
	return fmt.Sprintf("; the %s at %d:%d is not closed", p.language.spelled(opener), line, column)
}

func (w *Words) didYouMean(token int32) string {
	return fmt.Sprintf("; did you mean %q?", w.Samples[token])
}

// isMisspelt reports whether a word is nearly a keyword.
func (w *Words) isMisspelt(text []byte, token int32) bool {
	const longest = 20
	keyword := w.Samples[token]
	if len(text) < 2 || len(text) > longest || len(keyword) < 2 || !isWordByte(text[0]) || !w.isKeyword(token) || string(text) == keyword {
		return false
	}
	word, lower := strings.ToLower(string(text)), strings.ToLower(keyword)
	switch longer := max(len(word), len(lower)); {
	case longer == 2:
		return word == lower || word == lower[1:]+lower[:1]
	case longer < 6:
		return isNear(word, lower, 1)
	}
	return isNear(word, lower, 2) || len(lower) >= 3 && strings.HasPrefix(word, lower)
}

// isNear reports whether at most so many bytes are to be inserted, deleted, replaced or swapped to make one word of another.
func isNear(a, b string, edits int) bool {
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	if a == "" || b == "" || edits == 0 {
		return len(a)+len(b) <= edits
	}
	edits--
	return isNear(a[1:], b, edits) || isNear(a, b[1:], edits) || isNear(a[1:], b[1:], edits) ||
		len(a) > 1 && len(b) > 1 && a[0] == b[1] && a[1] == b[0] && isNear(a[2:], b[2:], edits)
}

func isWordByte(b byte) bool {
	return b == '_' || b >= 0x80 || '0' <= b && b <= '9' || 'a' <= b|0x20 && b|0x20 <= 'z'
}

func isLineEnd(b byte) bool { return b == '\n' || b == '\r' }
