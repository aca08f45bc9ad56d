package rt

import "bytes"

// A Layout makes tokens from line ends and indentation, as CPython does.
type Layout struct {
	Newline, Indent, Dedent LexemeKind

	fill      func(*Scanner, []Lexeme) int
	closeLine func(*Scanner) LexemeKind
}

// NewLayout returns the layout with the kinds of three tokens.
func NewLayout(newline, indent, dedent LexemeKind) *Layout {
	return &Layout{newline, indent, dedent, (*Scanner).fillBlocks, (*Scanner).closeBlocks}
}

// A logicalLine is a line as %layout sees it, which runs on between brackets.
type logicalLine struct {
	start int32  // where its indentation starts, or underWay once it has a token
	owed  int32  // the indents to come before held, or dedents if below 0
	held  Lexeme // its first token, while others come before it
}

const underWay = -1

// drops reports whether a token would be the line end of a blank line, or one between brackets.
func (s *Scanner) drops(kind LexemeKind) bool {
	return s.tables.Layout != nil && kind == s.tables.Layout.Newline && (s.line.start != underWay || s.Brackets > 0)
}

// fillBlocks is Fill under %layout.
func (s *Scanner) fillBlocks(tokens []Lexeme) int {
	n := 0
	for n < len(tokens) {
		room := tokens
		if s.line.start != underWay { // leave room for a fault, and for closing every block
			room = tokens[:max(n+1, len(tokens)-len(s.indents)-2)]
		}
		if s.line.held.Kind != 0 {
			tokens[n] = s.nextOwed()
		} else if end := s.hurry(room, n); end > n {
			if end > n+1 && s.line.start != underWay {
				end = s.startLine(tokens, n, end)
			}
			if n = end - 1; !s.arrange(&tokens[n]) {
				continue
			}
		} else if hasText := int(s.Pos-s.kept) < len(s.Src); !s.step(&tokens[n]) || hasText && !s.arrange(&tokens[n]) {
			continue
		}
		if n++; tokens[n-1].Kind == End || s.IsPaused && s.line.held.Kind == 0 {
			break
		}
	}
	return n
}

// startLine arranges the first of the tokens from n to end, moves them up for those that it brings, and returns their new end.
func (s *Scanner) startLine(tokens []Lexeme, n, end int) int {
	hasFault := s.arrange(&tokens[n])
	if s.line.held.Kind == 0 {
		return end
	}
	rest := tokens[n+1 : end]
	if hasFault {
		n++
	}
	moved := n + int(max(s.line.owed, -s.line.owed)) + 1
	copy(tokens[moved:], rest)
	for ; n < moved; n++ {
		tokens[n] = s.nextOwed()
	}
	return moved + len(rest)
}

// arrange applies the layout to a token that was just scanned, and reports whether to keep what is then in its place.
func (s *Scanner) arrange(token *Lexeme) bool {
	if token.Kind == s.tables.Layout.Newline {
		isKept := !s.drops(token.Kind)
		s.endLine(*token)
		return isKept
	}
	if s.line.start == underWay {
		return true
	}
	fault := s.indent(measureIndent(s.Src[s.line.start:token.Start]))
	if s.line.start = underWay; fault == 0 && s.line.owed == 0 {
		return true
	}
	if s.line.held = *token; fault != 0 {
		*token = s.fail(fault, token.Start, token.Start, token.Start, token.Start)
	}
	return fault != 0
}

// endLine starts a line after a NEWLINE, unless that is between brackets. Blanks at the token's end are indentation.
func (s *Scanner) endLine(newline Lexeme) {
	if s.Brackets > 0 {
		return
	}
	for newline.End > newline.Start && (s.Src[newline.End-1] == ' ' || s.Src[newline.End-1] == '\t') {
		newline.End--
	}
	s.line.start = newline.End
}

// nextOwed returns the next of the tokens that a change of indentation has lined up.
func (s *Scanner) nextOwed() Lexeme {
	token := s.line.held
	switch {
	case s.line.owed > 0:
		s.line.owed--
		return Lexeme{s.tables.Layout.Indent, token.Start, token.Start}
	case s.line.owed < 0:
		s.line.owed++
		return Lexeme{s.tables.Layout.Dedent, token.Start, token.Start}
	}
	s.line.held = Lexeme{}
	return token
}

// An indentWidth measures indentation twice. Two lines are in order only if both measures agree.
type indentWidth struct {
	columns int32 // with a tab stop at every eighth
	blanks  int32 // with a tab as wide as a space
}

// measureIndent returns the indentation in the text between the start of a line and its first token.
func measureIndent(gap []byte) (w indentWidth) {
	const spaces = "                                                                "
	if len(gap) <= len(spaces) && string(gap) == spaces[:len(gap)] {
		return indentWidth{int32(len(gap)), int32(len(gap))}
	}
	var joinedAt int32 // the column of the first backslash that joins lines and is itself indented
	for len(gap) > 0 {
		size := 1
		switch gap[0] {
		case ' ':
			w = indentWidth{w.columns + 1, w.blanks + 1}
		case '\t':
			w = indentWidth{w.columns/8*8 + 8, w.blanks + 1}
		case '\f':
			w = indentWidth{}
		default:
			switch size = bytes.IndexByte(gap, '\n') + 1; string(gap[:size]) {
			case "": // a comment before the token
				size = len(gap)
			case "\\\n", "\\\r\n":
				if joinedAt == 0 {
					joinedAt = w.columns
				}
			default: // a comment that took its line end along
				w, joinedAt = indentWidth{}, 0
			}
		}
		gap = gap[size:]
	}
	if joinedAt > 0 {
		return indentWidth{joinedAt, joinedAt}
	}
	return w
}

// blockAt returns the indentation of the open block at a depth. The whole input is the one at depth 0.
func (s *Scanner) blockAt(depth int) indentWidth {
	if depth == 0 {
		return indentWidth{}
	}
	return indentWidth{s.indents[depth-1].Start, s.indents[depth-1].End}
}

// indent opens or closes blocks for a line, and returns its fault or 0.
// A line that lies between two levels stays in the inner block.
func (s *Scanner) indent(w indentWidth) (fault int32) {
	top := s.blockAt(len(s.indents))
	if w == top {
		return 0
	}
	if w.columns > top.columns {
		s.indents = append(s.indents, ScanFrame{Start: w.columns, End: w.blanks})
		if s.line.owed = 1; w.blanks <= top.blanks {
			return MixedTabs
		}
		return 0
	}
	for len(s.indents) > 0 && s.blockAt(len(s.indents)-1).columns >= w.columns {
		s.indents = s.indents[:len(s.indents)-1]
		s.line.owed--
	}
	switch top = s.blockAt(len(s.indents)); {
	case w.columns != top.columns:
		return BadDedent
	case w.blanks != top.blanks:
		return MixedTabs
	}
	return 0
}

// closeBlocks is closeLine under %layout.
func (s *Scanner) closeBlocks() LexemeKind {
	switch {
	case s.line.start == underWay:
		s.line, s.Brackets = logicalLine{start: s.Pos}, 0
		return s.tables.Layout.Newline
	case len(s.indents) > 0:
		s.indents = s.indents[:len(s.indents)-1]
		return s.tables.Layout.Dedent
	}
	return End
}
