package control

import (
	"strings"

	"github.com/weft-lr/weft/parser/internal/scan"
)

var keywords = []scan.Keyword{
	{Text: "file-of-T-alphabet", Kind: FILE_OF_T_ALPHABET},
	{Text: "emitfile", Kind: EMITFILE},
	{Text: "preamble", Kind: PREAMBLE},
	{Text: "end-preamble", Kind: END_PREAMBLE},
}

type scanner struct {
	scan.Cursor
	previous int // the kind of the last token
}

func newScanner(text string) scanner { return scanner{Cursor: scan.Cursor{Text: text}} }

// next returns the kind and place of the next token. The kind is 0 at the end of the text.
func (s *scanner) next() (kind, start, end int) {
	if s.previous == PREAMBLE {
		start, s.previous = s.Offset, RAW_TEXT
		s.rawText()
	} else {
		s.SkipBlanks()
		start = s.Offset
		s.previous = s.token()
	}
	return s.previous, start, s.Offset
}

func (s *scanner) token() int {
	if word := s.Word(); word != "" {
		return scan.Lookup(word, keywords, ILLEGAL)
	}
	switch rest := s.Rest(); {
	case rest == "":
		return 0
	case rest[0] != '"':
		s.Stray()
	case s.Quoted(0): // a backslash is a separator, and escapes nothing
		return STRING
	}
	return ILLEGAL
}

// rawText moves to the line that holds only end-preamble.
func (s *scanner) rawText() {
	for line := range strings.Lines(s.Rest()) {
		if strings.EqualFold(strings.TrimSpace(line), "end-preamble") {
			return
		}
		s.Offset += len(line)
	}
}
