package rt

import "strings"

const blanks = " \t"

// written returns a change whose later lines are indented, and end as those of the source do.
func (t *Tree) written(span Span, text, indent string) change {
	lines := strings.Split(strings.ReplaceAll(text, "\r\n", "\n"), "\n")
	for i, line := range lines {
		if i > 0 && line != "" {
			lines[i] = indent + line
		}
	}
	return change{Edit: Edit{span, strings.Join(lines, t.lineEnd())}, indent: indent}
}

// lineEnd returns that of the first line.
func (t *Tree) lineEnd() string {
	if lines := t.Columns(); len(lines.starts) > 1 {
		return t.Text()[lines.Line(1).End:lines.starts[1]]
	}
	return "\n"
}

func (t *Tree) indentAt(offset int) string {
	line := t.Text()[t.Columns().wholeLine(offset).Start:]
	return line[:len(line)-len(strings.TrimLeft(line, blanks))]
}

// indentUnit returns the first indentation of a token, or else a tab.
func (t *Tree) indentUnit() string {
	for _, start := range t.Columns().starts {
		indent := t.indentAt(int(start))
		if token, ok := t.TokenAt(int(start) + len(indent)); indent != "" && ok && t.tokenStart(token) == int(start)+len(indent) {
			return indent
		}
	}
	return "\t"
}

// leadingStart returns where a token starts, or else its leading comments.
func (t *Tree) leadingStart(token int32) int {
	if first, next := t.leading(token); first < next {
		return t.tokenStart(first)
	}
	return t.between(token-1, token).End
}

// lineAfter returns where the line after a token and its trailing comments starts, or the text ends.
func (t *Tree) lineAfter(token int32) int {
	if first, next := t.trailing(token); first < next {
		token = next - 1
	}
	return t.Columns().wholeLine(t.TokenSpan(token).End - 1).End
}

func (t *Tree) isBlank(span Span) bool {
	return span.Start <= span.End && strings.TrimSpace(t.Text()[span.Start:span.End]) == ""
}

func hasBlankLine(text string) bool {
	return lineEnds(text) > 1 && strings.Contains(strings.NewReplacer(" ", "", "\t", "", "\r\n", "\n", "\r", "\n").Replace(text), "\n\n")
}

// withBlanks widens what is to be cut, within some room: to its lines if it is alone on them, or else by the blanks on one side.
func (t *Tree) withBlanks(cut, room Span) Span {
	if room.Start > cut.Start || room.End < cut.End {
		return cut // it overlaps another change
	}
	text, lines := t.Text(), t.Columns()
	first, last := lines.wholeLine(cut.Start), lines.wholeLine(cut.End-1)
	start, end := len(strings.TrimRight(text[:cut.Start], blanks)), len(text)-len(strings.TrimLeft(text[cut.End:], blanks))
	switch isLast := end >= last.End || text[end] == '\n' || text[end] == '\r'; {
	case start <= first.Start && isLast:
		cut = Span{first.Start, last.End}
		// Of the blank lines on both sides, one is enough.
		if above := lines.wholeLine(cut.Start - 1); t.isBlank(above) && t.isBlank(lines.wholeLine(cut.End)) {
			cut.Start = above.Start
		}
	case start > first.Start && (isLast || end == cut.End && !needsBlank("x", text[end:])):
		cut.Start = start
	case start < cut.Start || start == first.Start || !needsBlank(text[:start], "x"):
		cut.End = end
	}
	return Span{max(cut.Start, room.Start), min(cut.End, room.End)}
}

// needsBlank reports whether people would write one between two texts.
func needsBlank(left, right string) bool {
	return left != "" && right != "" && !strings.Contains("([{. \t\r\n", left[len(left)-1:]) && !strings.Contains(")]},;:. \t\r\n", right[:1])
}

func spaced(texts ...string) (all string) {
	for _, text := range texts {
		if needsBlank(all, text) {
			all += " "
		}
		all += text
	}
	return all
}

// jointOf returns a separator with the blanks around it.
func jointOf(separator string) string {
	joint := spaced("x", separator, "x")
	return joint[1 : len(joint)-1]
}
