package fsc

import (
	"strings"

	"github.com/weft-lr/weft/parser/internal/scan"
)

var keywords = []scan.Keyword{
	{Text: "transitive", Kind: TRANSITIVE},
	{Text: "monolithic", Kind: MONOLITHIC},
	{Text: "grammar-name", Kind: GRAMMAR_NAME},
	{Text: "name-space", Kind: NAME_SPACE},
	{Text: "thread-name", Kind: THREAD_NAME},
	{Text: "file-name", Kind: FILE_NAME},
	{Text: "no-of-T", Kind: NO_OF_T},
	{Text: "fsm-comments", Kind: FSM_COMMENTS},
	{Text: nativeList, Kind: NATIVE_LIST},
	{Text: transitiveList, Kind: TRANSITIVE_LIST},
	{Text: usedList, Kind: USED_LIST},
	{Text: "end-" + nativeList, Kind: END_NATIVE_LIST},
	{Text: "end-" + transitiveList, Kind: END_TRANSITIVE_LIST},
	{Text: "end-" + usedList, Kind: END_USED_LIST},
}

type scanner struct {
	scan.Cursor
	previous int // the kind of the last token
}

func newScanner(text string) scanner { return scanner{Cursor: scan.Cursor{Text: text}} }

// next returns the kind and place of the next token. The kind is 0 at the end of the text.
func (s *scanner) next() (kind, start, end int) {
	s.SkipBlanks()
	start = s.Offset
	s.previous = s.token()
	return s.previous, start, s.Offset
}

func (s *scanner) token() int {
	switch word := s.Word(); {
	case scan.IsName(word):
		return scan.Lookup(word, keywords, NAME)
	case word != "" && strings.Trim(word, "0123456789") == "":
		return NUMBER
	case word != "":
		return ILLEGAL
	}
	switch rest := s.Rest(); {
	case rest == "":
		return 0
	case rest[0] == '"' && s.previous == FSM_COMMENTS:
		return s.quoted(STRING, scan.Escapes|scan.Multiline)
	case rest[0] == '"':
		return s.quoted(STRING, scan.Escapes)
	case rest[0] == '\'':
		return s.quoted(CHARACTER, scan.Escapes)
	case strings.HasPrefix(rest, "::"):
		s.Offset += len("::")
		return SCOPE
	}
	s.Stray()
	return ILLEGAL
}

func (s *scanner) quoted(kind int, how scan.Quoting) int {
	if !s.Quoted(how) {
		return ILLEGAL
	}
	return kind
}
