package rt

import (
	"slices"
	"sort"
)

// A waySearch finds a way to write each splice. It tries many at once, so that most edits take one parse.
type waySearch struct {
	*Editor
	parse    func([]byte) (*Tree, error)
	splices  []*splice
	parsed   *Tree // in the last trial
	parseErr error
	lastWay  map[situation]int // the one that worked last, which is the first guess for the next
}

type situation struct {
	kind, field       int32
	items             int // 0, 1, or 2 for more
	inserts, isAtLast bool
	deletes           bool
}

func (s *splice) situation() situation {
	return situation{s.parent.Kind(), s.field, min(len(s.items), 2), s.texts != nil, s.to == len(s.items), s.from < s.to}
}

// settle finds ways for some splices, given those before them.
func (w *waySearch) settle(from, to int) bool {
	for _, s := range w.splices[from:to] {
		left := w.lastWay[s.situation()]
		s.eachWay(func(changes ...change) bool {
			s.changes, left = changes, left-1
			return left >= 0
		})
	}
	if w.works(w.splices[:to]) {
		return true
	}
	if middle := (from + to) / 2; middle > from {
		return w.settle(from, middle) && w.settle(middle, to)
	}
	s, way, found := w.splices[from], 0, false
	s.eachWay(func(changes ...change) bool {
		s.changes, way = changes, way+1
		found = way-1 != w.lastWay[s.situation()] && w.works(w.splices[:to])
		return !found
	})
	w.lastWay[s.situation()] = way - 1
	switch kind := w.Tree.Tables.Kinds[s.parent.Kind()]; {
	case found:
	case s.texts == nil:
		w.fail(w.Tree.spanOf(s.items[s.from]), "this cannot be deleted from its %s", kind)
	default:
		w.fail(s.parent.Span(), "%q cannot be inserted into this %s", s.texts, kind)
	}
	return found
}

// works reports whether some splices give the tree that they should.
func (w *waySearch) works(splices []*splice) bool {
	changes := changesOf(splices)
	src, err := w.Tree.changed(changes)
	if err != nil {
		return false
	}
	t, err := w.parse(src)
	w.parsed, w.parseErr = t, err
	if t == nil || err != nil && (!w.Tree.Root().HasError() || len(t.missing) > len(w.Tree.missing)) {
		return false
	}

	deleted, wanted := map[Child]bool{}, map[*splice]int{}
	for _, s := range splices {
		wanted[s] = len(s.texts)
		for _, item := range s.items[s.from:s.to] {
			deleted[item] = true
		}
	}
	before, numbers := w.Tree.skeleton(func(child Child, _ int32) bool { return deleted[child] })
	changes = slices.DeleteFunc(changes, func(c change) bool { return c.splice == nil })
	after, _ := t.skeleton(func(child Child, parent int32) bool {
		start := t.spanOf(child).Start
		i := sort.Search(len(changes), func(i int) bool { return changes[i].Span.End > start })
		if i == len(changes) || start < changes[i].Span.Start {
			return false
		}
		s := changes[i].splice
		if s.field != child.Field || numbers[s.parent.Index] != parent {
			return false
		}
		wanted[s]--
		return true
	})
	return slices.Equal(before, after) && !slices.ContainsFunc(splices, func(s *splice) bool { return wanted[s] != 0 })
}

// A bone is a node, or a token in a field, without its place in the text.
type bone struct{ parent, kind, field int32 }

// skeleton returns the bones of a tree in order, without the children that are to be left out, and each node's number among them.
func (t *Tree) skeleton(isLeftOut func(child Child, parent int32) bool) (bones []bone, numbers []int32) {
	bones, numbers = []bone{{kind: t.Root().Kind()}}, make([]int32, t.Root().End())
	t.Root().Visit(true, func(child Child, parent Node, _ int) bool {
		number, above := int32(-1), numbers[parent.Index]
		if isNode := child.Node.Tree != nil; above >= 0 && (isNode || child.Field != 0) && !isLeftOut(child, above) {
			number, bones = int32(len(bones)), append(bones, bone{above, child.Node.Kind(), child.Field})
		}
		if child.Node.Tree != nil {
			numbers[child.Node.Index] = number
		}
		return true
	})
	return bones, numbers
}
