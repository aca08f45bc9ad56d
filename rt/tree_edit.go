package rt

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// An Editor gathers changes to a tree's source.
//
// Only the parser knows what punctuation a list needs. So a change to one has several ways to be written,
// the likeliest first, and takes the first whose tree is the old one with just that change.
type Editor struct {
	Tree *Tree

	replacements []change
	lists        []*editedList
	listOf       map[[2]int32]*editedList // by node and field
	indentUnit   string
	err          error
}

type editedList struct {
	parent     Node
	field      int32
	items      []Child
	indentUnit string
	deleted    map[Child]bool
	inserted   map[int][]string // by the item that they come before
}

// A splice puts some texts before an item of a list, or deletes a run of items, or replaces one by a text.
type splice struct {
	*editedList
	from, to int
	texts    []string
	changes  []change // the way to write it that is being tried
}

// A change is an edit of the text.
type change struct {
	Edit
	isCut  bool    // it takes along the blanks that it would strand
	indent string  // what was added to its later lines
	splice *splice // whose texts it has
}

func (e *Editor) fail(span Span, format string, args ...any) {
	line, column := e.Tree.Columns().Position(span.Start, ByteColumns)
	e.err = cmp.Or(e.err, fmt.Errorf("%d:%d: %s", line, column, fmt.Sprintf(format, args...)))
}

// Replace puts a text in the place of a span.
func (e *Editor) Replace(span Span, text string) {
	e.replacements = append(e.replacements, e.Tree.written(span, text, e.Tree.indentAt(span.Start)))
}

func (e *Editor) list(parent Node, field int32) *editedList {
	if parent.Tree != e.Tree {
		e.err = cmp.Or(e.err, errors.New("an edit names something that is not inside the tree"))
		return nil
	}
	key := [2]int32{parent.Index, field}
	if e.listOf[key] == nil {
		if e.listOf == nil {
			e.listOf, e.indentUnit = map[[2]int32]*editedList{}, e.Tree.indentUnit()
		}
		list := &editedList{parent: parent, field: field, indentUnit: e.indentUnit, deleted: map[Child]bool{}, inserted: map[int][]string{}}
		parent.EachIn(field, 0, func(child Child) bool {
			list.items = append(list.items, child)
			return true
		})
		e.lists, e.listOf[key] = append(e.lists, list), list
	}
	return e.listOf[key]
}

// Insert adds an item to a field, before the one that has an index.
func (e *Editor) Insert(parent Node, name string, index int, text string) {
	switch list := e.list(parent, parent.FieldNamed(name)); {
	case list == nil:
	case list.field < 0:
		e.fail(parent.Span(), "there is no field %s", name)
	case index < 0 || index > len(list.items):
		e.fail(parent.Span(), "the field %s has %d items, so none can be inserted at %d", name, len(list.items), index)
	default:
		list.inserted[index] = append(list.inserted[index], text)
	}
}

// Delete takes a node out of its parent.
func (e *Editor) Delete(n Node) {
	child := Child{Node: n}
	if n.Parent().Tree != nil {
		child.Field = n.Tree.fieldOfNode(n.Index)
	}
	e.remove(n.Parent(), child)
}

// DeleteToken takes the token with a span out of its field.
func (e *Editor) DeleteToken(span Span) {
	token, ok := e.Tree.TokenAt(span.Start)
	if !ok || e.Tree.TokenSpan(token) != span || e.Tree.fieldOfToken(token) == 0 {
		e.fail(span, "this is no token in a field")
		return
	}
	e.remove(e.Tree.around(token, token), Child{Token: token, Field: e.Tree.fieldOfToken(token)})
}

func (e *Editor) remove(parent Node, child Child) {
	if list := e.list(parent, child.Field); list != nil {
		list.deleted[child] = true
	}
}

// splices returns the changes to a list, with a kept item or a replaced one between any two.
func (l *editedList) splices() (all []*splice) {
	for at := 0; at <= len(l.items); at++ {
		from, texts := at, slices.Clone(l.inserted[at])
		for at < len(l.items) && l.deleted[l.items[at]] {
			at++
			texts = append(texts, l.inserted[at]...)
		}
		for ; from < at && len(texts) > 0; from, texts = from+1, texts[1:] {
			all = append(all, &splice{editedList: l, from: from, to: from + 1, texts: texts[:1]})
		}
		for to := from + 1; to <= at; to++ {
			if to == at || !l.areNeighbours(to-1) {
				all, from = append(all, &splice{editedList: l, from: from, to: to}), to
			}
		}
		if len(texts) > 0 {
			all = append(all, &splice{editedList: l, from: at, to: at, texts: texts})
		}
	}
	return all
}

// Apply makes all the changes, and returns what parse gives for the new source.
func (e *Editor) Apply(parse func([]byte) (*Tree, error)) (*Tree, error) {
	// Of two insertions at one place, that into the inner list, or the earlier one, comes first.
	slices.SortStableFunc(e.lists, func(x, y *editedList) int {
		return int(cmp.Or(x.parent.End()-y.parent.End(), y.parent.Index-x.parent.Index))
	})
	search := waySearch{Editor: e, parse: parse, lastWay: map[situation]int{}}
	for _, list := range e.lists {
		search.splices = append(search.splices, list.splices()...)
	}
	if err := cmp.Or(e.err, e.checkOverlaps()); err != nil {
		return nil, err
	}
	if len(search.splices) > 0 && !search.settle(0, len(search.splices)) {
		return nil, e.err
	}
	changes := append(changesOf(search.splices), e.replacements...)
	src, err := e.Tree.changed(changes)
	if err != nil {
		return nil, err
	}
	t, err := search.parsed, search.parseErr
	if t == nil || e.replacements != nil {
		t, err = parse(src)
	}
	if t == nil {
		return nil, err
	}
	if undo := t.indentsInTokens(changes); undo != nil {
		src, _ = ApplyEdits(t.Text(), undo) // they are in order, and apart
		return parse(src)
	}
	return t, err
}

// checkOverlaps reports a change inside something that is replaced or deleted.
func (e *Editor) checkOverlaps() error {
	var edits []Edit
	for _, c := range e.replacements {
		edits = append(edits, c.Edit)
	}
	isGone := make([]bool, e.Tree.Root().End())
	for _, list := range e.lists {
		for item := range list.deleted {
			edits = append(edits, Edit{Span: e.Tree.spanOf(item)})
			if item.Node.Tree != nil {
				isGone[item.Node.Index] = true
			}
		}
	}
	for i := 1; i < len(isGone); i++ {
		isGone[i] = isGone[i] || isGone[e.Tree.node(int32(i)).Parent().Index]
	}
	for _, list := range e.lists {
		if isGone[list.parent.Index] {
			e.fail(list.parent.Span(), "two edits overlap")
		}
	}
	_, err := ApplyEdits(e.Tree.Text(), edits)
	return cmp.Or(e.err, err)
}

func changesOf(splices []*splice) (all []change) {
	for _, s := range splices {
		all = append(all, s.changes...)
	}
	return all
}

// changed returns the source with some changes made. It sorts them, and gives each its span in the result.
func (t *Tree) changed(changes []change) ([]byte, error) {
	slices.SortStableFunc(changes, func(x, y change) int { return compareEdits(x.Edit, y.Edit) })
	var edits []Edit
	for i, shift := 0, 0; i < len(changes); i++ {
		c := &changes[i]
		edit := c.Edit
		if c.isCut {
			room := Span{0, t.length}
			if len(edits) > 0 {
				room.Start = edits[len(edits)-1].Span.End
			}
			for ; i+1 < len(changes); i++ {
				next := changes[i+1]
				if !next.isCut || !t.isBlank(Span{edit.Span.End, next.Span.Start}) {
					room.End = next.Span.Start
					break
				}
				edit.Span.End = next.Span.End
			}
			edit.Span = t.withBlanks(edit.Span, room)
		}
		edits, c.Span = append(edits, edit), Span{edit.Span.Start + shift, edit.Span.Start + shift + len(edit.Text)}
		shift += len(edit.Text) - (edit.Span.End - edit.Span.Start)
	}
	return ApplyEdits(t.Text(), edits)
}

// indentsInTokens returns the edits that take back what indenting did to tokens of several lines, such as raw strings.
func (t *Tree) indentsInTokens(changes []change) (undo []Edit) {
	for _, c := range changes {
		for i := range len(c.Text) {
			if c.indent == "" || !endsLine(c.Text, i) || !strings.HasPrefix(c.Text[i+1:], c.indent) {
				continue
			}
			at := c.Span.Start + i + 1
			if token, ok := t.TokenAt(at); ok && token < t.firstComment && t.tokenStart(token) < at && !t.isBlank(t.TokenSpan(token)) {
				undo = append(undo, Edit{Span: Span{at, at + len(c.indent)}})
			}
		}
	}
	return undo
}
