package rt

import "strconv"

// The faults, which are the kinds of lexical error. Scanning goes on after each.
const (
	NoMatch   = -1 // one character at which no rule matches
	BadPop    = -2 // the text of a rule that pops with nothing pushed
	TooLong   = -3 // the only token, an empty one, of an input of more than MaxInput bytes
	Unclosed  = -4 // the input ends in a pushed mode or after more(), and the mode has no <<EOF>> rule
	BadDedent = -5 // a line is indented less than its block, and more than the one around that
	MixedTabs = -6 // what a line's indentation means depends on the width of a tab
	NoCloser  = -7 // the rest of the input, after an opener that nothing closes

	FirstMessage = -8 // the first of ScanTables.Messages; the others follow it downwards
)

// A ScanFault is what a lexical error does not say of itself.
type ScanFault struct {
	Kind int32

	// Place is the text at which it is to be reported. That is the token, or the part of it at which no rule matches,
	// or for what is open at the end of the input the text that opened it.
	Place Lexeme

	Mode uint8 // in which the last match was tried
	from int32 // and where
}

// fail returns a lexical error from start to end, whose place may be other text.
func (s *Scanner) fail(fault, start, end, placeStart, placeEnd int32) Lexeme {
	token := Lexeme{s.tables.Invalid, start, end}
	if token.Kind == 0 {
		token.Kind = LexemeKind(fault) //nolint:unconvert // see LexemeKind
	}
	// A file of garbage must take no memory, so what the token says by itself is not stored.
	place := Lexeme{token.Kind, placeStart, placeEnd}
	if place == token && (s.tables.Invalid == 0 || fault == NoMatch && s.Mode == s.FirstMode) {
		delete(s.faults, token)
		return token
	}
	if s.faults == nil {
		s.faults = map[Lexeme]ScanFault{}
	}
	s.faults[token] = ScanFault{fault, place, s.Mode, s.Pos}
	return token
}

// Cause returns what is known of a lexical error.
func (s *Scanner) Cause(token Lexeme) ScanFault {
	if fault, isStored := s.faults[token]; isStored {
		return fault
	}
	if s.tables.Invalid == 0 {
		return ScanFault{int32(token.Kind), token, s.FirstMode, token.Start} //nolint:unconvert // see LexemeKind
	}
	return ScanFault{NoMatch, token, s.FirstMode, token.Start}
}

// Place returns the text at which a lexical error is to be reported.
func (s *Scanner) Place(token Lexeme) Lexeme { return s.Cause(token).Place }

// Fault returns the words for a lexical error, which are none for text that is just out of place,
// and whether more input could mend it.
func (s *Scanner) Fault(token Lexeme) (message string, isAtEnd bool) {
	t, fault := s.tables, s.Cause(token)
	if fault.Kind != NoMatch && fault.Kind != BadPop {
		message = s.Words(fault)
	}
	if token.Start == token.End || fault.from == token.End || fault.Kind == NoCloser {
		return message, fault.Kind != TooLong && int(token.End) == len(s.Src)
	}
	state := t.Entries[s.entry(fault.Mode, fault.from)]
	for p := int(fault.from); state != 0 && p < len(s.Src); p++ {
		state = t.Next(state, s.Src[p])
	}
	return message, fault.Kind != BadPop && t.Unfinished[state] != 0
}

// Words returns the message for a fault.
func (s *Scanner) Words(fault ScanFault) string {
	text := s.Src[fault.Place.Start:fault.Place.End]
	switch fault.Kind {
	case NoMatch:
		return "no rule matches " + strconv.Quote(string(text))
	case BadPop:
		return "unmatched " + strconv.Quote(string(text))
	case TooLong:
		return "the input is too long: the limit is 2 GiB"
	case Unclosed, NoCloser:
		return strconv.Quote(string(text)) + " is not closed"
	case BadDedent:
		return "this indentation matches that of no block around it"
	case MixedTabs:
		return "this indentation mixes tabs and spaces unlike the lines before it"
	}
	return s.tables.Messages[FirstMessage-fault.Kind]
}
