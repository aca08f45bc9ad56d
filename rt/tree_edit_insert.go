package rt

import (
	"slices"
	"strings"
)

// waysToAdd puts the texts beside an item: after the one before them, if there is one.
func (s *splice) waysToAdd(try wayFunc) (wantsMore bool) {
	t, item := s.parent.Tree, max(s.from-1, 0)
	first, last := s.tokensOf(item)
	left, right := s.loose(first, -1), s.loose(last, 1)
	indent := t.indentAt(t.between(first-1, first).End)

	// The best model is what lies between two items that are there.
	seen, gap, pair := "", "", min(item, len(s.items)-2)
	if s.areNeighbours(pair) {
		_, end := s.tokensOf(pair)
		next, _ := s.tokensOf(pair + 1)
		for _, token := range s.loose(end, 1) {
			seen = spaced(seen, t.tokenText(token))
		}
		span := t.between(end, next)
		if from, to := t.commentsIn(span); from == to || t.lineEndsIn(span) > 0 {
			gap = t.Text()[span.Start:span.End]
		}
	} else if len(right) > 0 && t.isPunctuation(right[0]) {
		seen = t.tokenText(right[0])
	}
	separators := slices.Compact([]string{seen, s.form().Between, ""})

	endsInSeparator := len(right) > 0 && !t.endsLineAfter(last) && t.tokenText(right[0]) == seen
	if before := t.visibleFrom(first-1, -1); first <= last && (before < 0 || t.endsLineAfter(before)) && (t.endsLineAfter(last) || endsInSeparator && t.endsLineAfter(right[0])) {
		for _, separator := range separators {
			if !try(s.onLines(item, separator, endsInSeparator, hasBlankLine(gap))...) {
				return false
			}
		}
	}

	var joints []string
	if gap != "" && lineEnds(gap) == 0 {
		joints = append(joints, gap)
	}
	for _, separator := range []string{s.form().Between, seen, ""} {
		joints = append(joints, jointOf(separator))
	}
	joints = slices.Compact(append(joints, "\n", s.form().Between+"\n"))
	for _, token := range append([]int32{last}, right...) {
		for _, joint := range joints {
			if at := t.between(token, token+1).Start; s.from > 0 && !try(s.written(Span{at, at}, joint+strings.Join(s.texts, joint), indent)) {
				return false
			}
		}
	}
	for _, token := range append([]int32{first}, left...) {
		for _, joint := range joints {
			if at := t.leadingStart(token); s.from == 0 && !try(s.written(Span{at, at}, strings.Join(s.texts, joint)+joint, indent)) {
				return false
			}
		}
	}
	return true
}

// waysToBracket is for a list that needs brackets only around more than one item.
func (s *splice) waysToBracket(try wayFunc) {
	t, form := s.parent.Tree, s.form()
	first, last := s.tokensOf(0)
	start, end, joint := t.leadingStart(first), t.between(last, last+1).Start, jointOf(form.Between)
	indent, opening, closing := t.indentAt(start), strings.Fields(form.Open), strings.Fields(form.Close)
	if len(opening) == 0 || len(closing) == 0 {
		return
	}
	around := func(before, after string) bool {
		return try(s.written(Span{start, start}, opening[len(opening)-1]+before, indent), s.written(Span{end, end}, after+closing[0], indent))
	}
	line := "\n" + s.indentUnit
	lines := line + strings.Join(s.texts, line)
	if s.from == 0 {
		_ = around(lines+line, "\n") && around(strings.Join(s.texts, joint)+joint, "")
	} else {
		_ = around(line, lines+"\n") && around("", joint+strings.Join(s.texts, joint))
	}
}

// onLines gives each text a line, like that of the item beside them.
func (s *splice) onLines(item int, separator string, endsInSeparator, isSpaced bool) []change {
	t := s.parent.Tree
	first, last := s.tokensOf(item)
	end, blank, indent := strings.TrimRight(jointOf(separator), " "), "", t.indentAt(t.tokenStart(first))
	if isSpaced {
		blank = "\n"
	}
	lines := strings.Join(s.texts, end+"\n"+blank)
	switch at := t.TokenSpan(last).End; {
	case s.from == 0:
		return []change{s.linesAt(t.Columns().wholeLine(t.leadingStart(first)).Start, lines+end+blank, indent)}
	case endsInSeparator || end == "":
		return []change{s.linesAt(t.lineAfter(last), blank+lines+end, indent)}
	default:
		return []change{{Edit: Edit{Span{at, at}, end}}, s.linesAt(t.lineAfter(last), blank+lines, indent)}
	}
}

// waysToBegin puts the texts after each child that is not inside another list, with more and more of the tokens that may go around them.
func (s *splice) waysToBegin(try wayFunc) {
	t, form := s.parent.Tree, s.form()
	first, _ := s.parent.Tokens()
	places, placesAt := []int32{t.visibleFrom(first-1, -1)}, map[int32]int{} // tokens; how many there were at the first child in a field
	s.parent.Visit(false, func(child Child, _ Node, _ int) bool {
		if count, ok := placesAt[child.Field]; ok && child.Field != 0 {
			places = places[:min(count, len(places))]
		}
		placesAt[child.Field] = len(places)
		last := child.Token
		if child.Node.Tree != nil {
			_, last = child.Node.visibleTokens()
		}
		if last < t.firstComment {
			places = append(places, t.visibleFrom(last, -1))
		}
		return true
	})
	places = slices.Compact(places)
	before, after := strings.Fields(form.Before), strings.Fields(form.After)
	for total := range len(before) + len(after) + 1 {
		for count := max(0, total-len(after)); count <= min(total, len(before)); count++ {
			for _, place := range slices.Backward(places) {
				if !s.waysToBeginAt(place, spaced(before[len(before)-count:]...), spaced(after[:total-count]...), try) {
					return
				}
			}
		}
	}
}

func (s *splice) waysToBeginAt(token int32, before, after string, try wayFunc) bool {
	t, between, next := s.parent.Tree, s.form().Between, s.parent.Tree.visibleFrom(token+1, 1)
	text := func(joint string) string { return spaced(before, strings.Join(s.texts, joint), after) }
	at := t.between(token, next).Start
	indent, inline := t.indentAt(at), text(jointOf(between))
	if _, last := s.parent.visibleTokens(); before == "" && t.endsLineAfter(token) {
		lineStart, deeper := t.length, indent
		if token >= 0 {
			lineStart = t.lineAfter(token)
		}
		if next == last && t.around(last, last) == s.parent { // it closes the list
			deeper += s.indentUnit
		}
		if !try(s.linesAt(lineStart, text("\n"), deeper)) || len(s.texts) > 1 && !try(s.linesAt(lineStart, text(between+"\n"), deeper)) {
			return false
		}
	}
	if token < 0 {
		at = t.Columns().Line(1).Start
	}
	if token >= 0 && needsBlank(t.Text()[:at], inline) {
		inline = " " + inline
	}
	if needsBlank(inline, t.Text()[at:]) {
		inline += " "
	}
	return try(s.written(Span{at, at}, inline, indent)) && try(s.written(Span{at, at}, "\n"+text("\n")+"\n", indent))
}

func (s *splice) written(span Span, text, indent string) change {
	c := s.parent.Tree.written(span, text, indent)
	c.splice = s
	return c
}

// linesAt inserts whole lines at the start of a line, or at the end of a text whose last line has no end.
func (s *splice) linesAt(at int, lines, indent string) change {
	t := s.parent.Tree
	c := s.written(Span{at, at}, "\n"+lines, indent)
	if t.Columns().wholeLine(at).Start == at {
		c.Text = strings.TrimPrefix(c.Text, t.lineEnd()) + t.lineEnd()
	}
	return c
}
