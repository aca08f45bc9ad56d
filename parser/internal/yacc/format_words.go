package yacc

import (
	"strings"
	"unicode"

	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/parser/ast"
)

// comment is the kind of a word that the parser never sees: a comment or a #line.
const comment = -2

// A word is a token or a comment, with what the formatter keeps of the white space before it.
type word struct {
	kind    int
	text    string
	breaks  int    // the line ends before it
	touches bool   // nothing at all comes before it
	margin  string // what is before it on its line, if it is the first there
}

func (w *word) isLineComment() bool { return w.kind == comment && !strings.HasPrefix(w.text, "/*") }

// splitWords returns the words of a grammar that has no syntax error. The second %% is one word with all that follows it.
func splitWords(file *diag.File) (words []word) {
	s := &scanner{file: file, text: file.Text}
	headEnd := -1 // the word after the comments of a head
	for {
		var value yySymType
		from := s.pos
		kind := s.Lex(&value)
		words = s.appendSkipped(words, from, s.token.span.Start, word{kind: kind, text: s.text[s.token.span.Start:s.pos]})
		if headEnd >= 0 {
			words[headEnd].breaks, headEnd = max(1, words[headEnd].breaks), -1
		}
		switch last := &words[len(words)-1]; kind {
		case endOfFile:
			return words[:len(words)-1]
		case SETTINGS:
			last.text = ast.SpellSettings(value.settings.list)
		case RULE_NAME:
			last.text = value.head.String()
			if comments := s.headComments(value.head); comments != nil {
				words = append(words, comments...)
				headEnd = len(words)
			}
		}
	}
}

// appendSkipped appends the comments and stray commas between two offsets, and then the word that follows them.
func (s *scanner) appendSkipped(words []word, from, to int, next word) []word {
	for {
		start := to - len(strings.TrimLeftFunc(s.text[from:to], unicode.IsSpace))
		w := next
		switch {
		case start == to:
		case s.text[start] == ',':
			w = word{kind: ',', text: ","}
		default:
			w = word{kind: comment, text: s.commentAt(start)}
		}
		space := s.text[from:start]
		w.breaks, w.touches = strings.Count(space, "\n"), space == ""
		if w.breaks > 0 {
			w.margin = space[strings.LastIndexByte(space, '\n')+1:]
		}
		if words = append(words, w); start == to {
			return words
		}
		from = start + len(w.text)
	}
}

// commentAt returns the comment or #line at i, without blanks at its end.
func (s *scanner) commentAt(i int) string {
	text, _, _ := strings.Cut(s.text[i:], "\n")
	if s.text[i] == '/' {
		text = s.text[i:s.commentEnd(i)]
	}
	return strings.TrimRightFunc(text, unicode.IsSpace)
}

// headComments returns those inside a rule's head. They go after its colon, and end the line.
func (s *scanner) headComments(h *head) (words []word) {
	for i := h.name.Span.End; i < h.colon.Start; i++ {
		if c := s.text[i]; c == '/' || c == '#' {
			text := s.commentAt(i)
			words = append(words, word{kind: comment, text: text})
			i += len(text) - 1
		}
	}
	return words
}

func (h *head) String() string {
	text := h.name.Text
	if h.params != nil {
		var names []string
		for _, param := range h.params {
			names = append(names, param.Text)
		}
		text += "(" + strings.Join(names, ", ") + ")"
	}
	if h.label.Text != "" {
		text += "[" + h.label.Text + "]"
	}
	return text + ":"
}
