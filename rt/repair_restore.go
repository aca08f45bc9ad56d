package rt

import (
	"cmp"
	"slices"
	"sort"
)

// A mending is the way back from a repaired text to its source.
type mending struct {
	edits   []madeEdit
	dropped []Lexeme // the tokens that the edits took out, in the source
}

// A madeEdit is an edit of the source, and where its text starts in the repaired one.
type madeEdit struct {
	Edit
	at int
}

func (e Edit) growth() int { return len(e.Text) - (e.Span.End - e.Span.Start) }

func (m *mending) drop(kind int32, span Span) {
	if span.Start < span.End {
		m.dropped = append(m.dropped, Lexeme{kind, int32(span.Start), int32(span.End)})
	}
}

// offsetInSource maps an offset back. One in an edit's text goes to the edit's start.
// Where text was only taken out, a start goes after that text and an end before it.
func (m *mending) offsetInSource(offset int, isStart bool) int {
	after := sort.Search(len(m.edits), func(i int) bool { return m.edits[i].at > offset || m.edits[i].at == offset && !isStart })
	if after == 0 {
		return offset
	}
	edit := m.edits[after-1]
	past := offset - edit.at - len(edit.Text)
	if past < 0 || past == 0 && !isStart {
		return edit.Span.Start
	}
	return edit.Span.End + past
}

func (m *mending) inSource(span Span) Span {
	start := m.offsetInSource(span.Start, true)
	return Span{start, max(start, m.offsetInSource(span.End, span.Start == span.End))}
}

// isTouched reports whether a token is not just as the source has it.
func (m *mending) isTouched(token Lexeme) bool {
	after := sort.Search(len(m.edits), func(i int) bool { return m.edits[i].at+len(m.edits[i].Text) > int(token.Start) })
	return after < len(m.edits) && m.edits[after].at < int(token.End) && token.Start < token.End
}

// restoreTokens maps the parse of a repaired text back to the source. A token that an edit has touched becomes
// a missing one, and what the source has of it is dropped, so the text of every other is as its rule would scan it.
func (m *mending) restoreTokens(parsed *Parsed, newline int32) {
	for list, tokens := range [][]Lexeme{parsed.Tokens, parsed.Comments} {
		for i, token := range tokens {
			span := m.inSource(token.span())
			if m.isTouched(token) {
				if list == 0 && (bareKind(token) != newline || span.Start == span.End) {
					parsed.Missing = append(parsed.Missing, int32(i))
				}
				if bareKind(token) != newline { // a tree keeps no text for that
					m.drop(Invalid, span)
				}
				span.End = span.Start
			}
			tokens[i].Start, tokens[i].End = int32(span.Start), int32(span.End)
		}
	}
	parsed.Comments, parsed.IsTidy = slices.DeleteFunc(parsed.Comments, func(c Lexeme) bool { return c.Start == c.End }), false
	slices.SortFunc(m.dropped, func(a, b Lexeme) int { return cmp.Or(int(a.Start-b.Start), int(b.End-a.End)) })
	end := int32(0)
	for _, token := range m.dropped {
		if token.Start = max(token.Start, end); token.Start < token.End {
			parsed.Dropped, end = append(parsed.Dropped, token), token.End
		}
	}
}
