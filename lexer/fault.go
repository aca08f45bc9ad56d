package lexer

import (
	"slices"
	"strconv"

	"github.com/weft-lr/weft/lexer/internal/dfa"
)

// The kinds of lexical error. Scanning goes on after each.
const (
	NoMatch   = -1 - iota // one character at which no rule matches
	BadPop                // the text of a rule that pops with nothing pushed
	TooLong               // the only token, an empty one, of an input of more than MaxInput bytes
	Unclosed              // the input ends in a pushed mode that has no <<EOF>> rule
	BadDedent             // a line is indented less than its block, and more than the one around that
	MixedTabs             // what a line's indentation means depends on the width of a tab
	NoCloser              // the input ends before the closer of a rule with until

	FirstMessage // the first of Lexer.Messages; the others follow it downwards
)

// ErrorKind returns the kind of the rules that have error(words).
func (l *Lexer) ErrorKind(words string) int {
	i, _ := slices.BinarySearch(l.Messages, words)
	return FirstMessage - i
}

// Words returns the message for a kind of error, as the words before and after the quoted text at its place.
// If quotes is false, the text is left out.
func (l *Lexer) Words(kind int) (before, after string, quotes bool) {
	switch kind {
	case NoMatch:
		return "no rule matches ", "", true
	case BadPop:
		return "unmatched ", "", true
	case TooLong:
		return "the input is too long: the limit is 2 GiB", "", false
	case Unclosed, NoCloser:
		return "", " is not closed", true
	case BadDedent:
		return "this indentation matches that of no block around it", "", false
	case MixedTabs:
		return "this indentation mixes tabs and spaces unlike the lines before it", "", false
	}
	return l.Messages[FirstMessage-kind], "", false
}

func (l *Lexer) words(kind int, text string) string {
	before, after, quotes := l.Words(kind)
	if quotes {
		return before + strconv.Quote(text) + after
	}
	return before
}

// A fault is what an invalid token does not say of itself.
type fault struct {
	kind, mode int
	place      Token
}

// fail returns t as a lexical error.
func (s *Scanner) fail(kind int, t Token) Token {
	t.Kind = s.kinds.Invalid
	if kind == NoMatch && s.at.mode == 0 { // so that a file of garbage takes no memory
		delete(s.faults, t)
	} else {
		s.faults[t] = fault{kind, s.at.mode, t}
	}
	return t
}

// failAtEnd returns an error at the end of the input, which is placed where the present mode was pushed.
func (s *Scanner) failAtEnd(kind int) Token {
	t := s.fail(kind, s.empty(0, s.at.pos))
	if opener := s.pushed.top(); s.pushed.len() > 0 {
		s.faults[t] = fault{kind, s.at.mode, Token{t.Kind, opener.start, opener.end}}
	}
	return t
}

// Fault returns the words for an invalid token, which are none for text that is just out of place,
// and whether more input could mend it.
func (s *Scanner) Fault(t Token) (message string, atEnd bool) {
	f := s.faultOf(t)
	if f.kind != NoMatch && f.kind != BadPop {
		message = s.lexer.words(f.kind, string(s.src[f.place.Start:f.place.End]))
	}
	if t.Start == t.End {
		return message, f.kind != TooLong && int(t.Start) == len(s.src)
	}
	state, alive := dfa.NewMachine(s.lexer.DFA, s.src).StateAtEnd(s.entry(DFA, f.mode, t.Start), int(t.Start))
	return message, f.kind != BadPop && alive && s.lexer.Unfinished(state)
}

// Place returns the text at which an invalid token is to be reported. That is the token itself,
// but for a mode that is open at the end of the input it is the text that pushed the mode.
func (s *Scanner) Place(t Token) Token { return s.faultOf(t).place }

func (s *Scanner) faultOf(t Token) fault {
	if f, known := s.faults[t]; known {
		return f
	}
	return fault{kind: NoMatch, place: t}
}
