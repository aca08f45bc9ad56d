package alphabet

import "github.com/weft-lr/weft/parser/internal/scan"

var keywords = []scan.Keyword{{Text: beginKeyword, Kind: begin}, {Text: endKeyword, Kind: end}}

type scanner struct{ scan.Cursor }

func newScanner(text string) scanner { return scanner{scan.Cursor{Text: text}} }

// next returns the kind and place of the next token. The kind is 0 at the end of the text.
func (s *scanner) next() (kind, from, to int) {
	s.SkipBlanks()
	from = s.Offset
	kind = s.token()
	return kind, from, s.Offset
}

func (s *scanner) token() int {
	switch word := s.Word(); {
	case scan.IsName(word):
		return scan.Lookup(word, keywords, name)
	case word != "":
		return illegal
	}
	switch rest := s.Rest(); {
	case rest == "":
		return 0
	case rest[0] != '"' && rest[0] != '\'':
		s.Stray()
	case s.Quoted(scan.Escapes):
		return name
	}
	return illegal
}
