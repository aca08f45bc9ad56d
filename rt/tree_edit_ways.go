package rt

import (
	"slices"
)

// A ListForm is the tokens around the items of a field in the shortest text that has some, with a blank between two tokens.
type ListForm struct {
	Kind, Field          int32
	Before, After        string // of one
	Open, Between, Close string // of two
}

// A wayFunc takes one way to write a splice, and returns whether it wants another.
type wayFunc = func(...change) bool

func (s *splice) eachWay(try wayFunc) {
	switch {
	case s.from < s.to:
		s.waysToCut(try)
	case len(s.items) > 0:
		if s.waysToAdd(try) && len(s.items) == 1 {
			s.waysToBracket(try)
		}
	default:
		s.waysToBegin(try)
	}
}

func (l *editedList) form() ListForm {
	for _, form := range l.parent.Tree.Tables.Lists {
		if form.Kind == l.parent.Kind() && form.Field == l.field {
			return form
		}
	}
	return ListForm{}
}

// tokensOf returns an item's first and last visible tokens.
func (l *editedList) tokensOf(item int) (first, last int32) {
	if child := l.items[item]; child.Node.Tree == nil {
		return child.Token, child.Token
	}
	return l.items[item].Node.visibleTokens()
}

// loose returns the parent's own tokens that come after a token (1) or before it (-1) and are in no field, the nearest first.
func (l *editedList) loose(token, direction int32) (tokens []int32) {
	t := l.parent.Tree
	for {
		token = t.visibleFrom(token+direction, direction)
		if token < 0 || token >= t.firstComment || t.fieldOfToken(token) != 0 || t.around(token, token) != l.parent {
			return tokens
		}
		tokens = append(tokens, token)
	}
}

// areNeighbours reports whether only loose tokens lie between an item and the next.
func (l *editedList) areNeighbours(item int) bool {
	if item < 0 || item+1 >= len(l.items) {
		return false
	}
	_, last := l.tokensOf(item)
	next, _ := l.tokensOf(item + 1)
	return l.parent.Tree.visibleFrom(slices.Max(append(l.loose(last, 1), last))+1, 1) == next
}

// waysToCut takes out the items with their comments, and with some of the loose tokens on each side.
func (s *splice) waysToCut(try wayFunc) {
	t := s.parent.Tree
	var always []change
	cut := func(to []change, tokens ...int32) []change {
		for _, token := range tokens {
			to = append(to, change{Edit: Edit{Span: t.TokenSpan(token)}, isCut: true})
		}
		return to
	}
	cutAll := func(first, next int32) {
		for ; first < next; first++ {
			always = cut(always, first)
		}
	}
	for item := s.from; item < s.to; item++ {
		first, last := s.tokensOf(item)
		if first > last {
			continue
		}
		if s.texts == nil {
			always = append(always, change{Edit: Edit{Span: Span{t.tokenStart(first), t.TokenSpan(last).End}}, isCut: true})
		}
		cutAll(t.leading(first))
		cutAll(t.trailing(last))
		if item+1 < s.to {
			always = cut(always, s.loose(last, 1)...)
		}
	}
	slices.SortFunc(always, func(x, y change) int { return compareEdits(x.Edit, y.Edit) })
	always = slices.Compact(always) // a comment can lie between two tokens that are items
	first, _ := s.tokensOf(s.from)
	_, last := s.tokensOf(s.to - 1)
	if s.texts != nil {
		span := Span{t.between(first-1, first).End, t.between(last, last+1).Start}
		always = append(always, s.written(span, s.texts[0], t.indentAt(span.Start)))
	}

	left, right := s.loose(first, -1), s.loose(last, 1)
	tryCutting := func(before, after int) bool {
		return try(cut(cut(slices.Clone(always), left[:before]...), right[:after]...)...)
	}
	hasOwnSeparator := len(right) > 0 && !t.endsLineAfter(last)
	switch {
	case s.texts != nil:
	case hasOwnSeparator && s.areNeighbours(s.to-1) && !tryCutting(0, len(right)):
		return
	case hasOwnSeparator && t.isPunctuation(right[0]) && !tryCutting(0, 1):
		return
	case s.areNeighbours(s.from-1) && !tryCutting(len(left), 0):
		return
	}
	for total := range len(left) + len(right) + 1 {
		for before := max(0, total-len(right)); before <= min(total, len(left)); before++ {
			if !tryCutting(before, total-before) {
				return
			}
		}
	}
}
