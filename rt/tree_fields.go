package rt

import (
	"math"
	"slices"
)

// A crowded node has notes that lead to the children in each of its fields, so that reading one takes no search of them all.
const (
	fewestCrowdedTokens   = 8 * tooLarge
	fewestCrowdedChildren = tooLarge
	childrenBetweenNotes  = 32
)

// mayBeCrowded reports whether a large node has tokens for enough children, beside those of the last large one in it.
func (b *Builder) mayBeCrowded(entry int32) bool {
	n, own := b.large[entry], b.large[entry].tokens
	if entry > 0 && b.large[entry-1].first >= n.first {
		own -= b.large[entry-1].tokens
	}
	return n.tokens >= fewestCrowdedTokens && own >= fewestCrowdedChildren
}

func (b *Builder) noteCrowded(t *Tree, node int32) {
	start, end := t.extent(node)
	children := 0
	for at := start; at != end && children < fewestCrowdedChildren; children++ {
		_, at = t.step(at, end)
	}
	if children < fewestCrowdedChildren {
		return
	}
	b.notes, b.counts = append(b.notes, note{subject: node, topic: crowdedNode}), resized(b.counts, len(t.Tables.Fields))
	counts := b.counts
	clear(counts)
	count := func(field int32, at cursor) {
		if uint32(counts[field])%childrenBetweenNotes == 0 {
			b.notes = append(b.notes, note{node, field, counts[field], at})
		}
		counts[field]++
	}
	for at := start; at != end; {
		child, next := end, end
		if at.node < end.node {
			child, next = t.extent(at.node)
		}
		for ; at.token < child.token; at.token++ {
			if field := t.fieldOfToken(at.token); field != 0 {
				count(field, at)
			}
		}
		if at.node < end.node {
			count(t.fieldOfNode(at.node), at)
		}
		at = next
	}
	for field, count := range counts {
		if count > 0 {
			b.notes = append(b.notes, note{node, int32(field), count, end})
		}
	}
}

// seek returns the cursors between which a field's children lie, from one at or before some index.
// It also returns how many come before that one, and how many there are, or else the greatest number.
func (n Node) seek(field, index int32) (at, end cursor, before, count int32) {
	at, end = n.bounds()
	if end.token-at.token < fewestCrowdedTokens || field < 0 {
		return at, end, 0, math.MaxInt32
	}
	t := n.Tree
	if _, isCrowded := t.note(n.Index, crowdedNode, 0); !isCrowded {
		return at, end, 0, math.MaxInt32
	}
	i, ok := t.note(n.Index, field, index-index%childrenBetweenNotes)
	last, _ := t.note(n.Index, field+1, 0)
	if !ok {
		return end, end, 0, 0
	}
	return t.notes[i].at, end, t.notes[i].value, t.notes[last-1].value
}

// EachNodeIn is EachIn for a field that has nodes, from its start. It need not look at tokens.
func (n Node) EachNodeIn(field int32, yield func(Node) bool) {
	at, end, _, count := n.seek(field, 0)
	for ; at.node < end.node && count > 0; _, at = n.Tree.extent(at.node) {
		if n.Tree.fieldOfNode(at.node) != field {
			continue
		}
		if count--; !yield(n.Tree.node(at.node)) {
			return
		}
	}
}

// NodeIn returns the first node in a field, or the zero Node.
func (n Node) NodeIn(field int32) Node {
	for at, end, _, _ := n.seek(field, 0); at.node < end.node; _, at = n.Tree.extent(at.node) {
		if n.Tree.fieldOfNode(at.node) == field {
			return n.At(at.node)
		}
	}
	return Node{}
}

// EachIn yields the children in a field, from an index on. Field 0 has the nodes that are in no other.
func (n Node) EachIn(field, from int32, yield func(Child) bool) {
	for at, end, index, count := n.seek(field, from); at != end && index < count; {
		var child Child
		if child, at = n.Tree.step(at, end); child.Field != field || field == 0 && child.Node.Tree == nil {
			continue
		}
		if index++; index > from && !yield(child) {
			return
		}
	}
}

// FieldAt returns a child in a field, if that has so many.
func (n Node) FieldAt(field int32, index int) (child Child, ok bool) {
	if index >= 0 && index < math.MaxInt32 {
		n.EachIn(field, int32(index), func(found Child) bool {
			child, ok = found, true
			return false
		})
	}
	return child, ok
}

// FieldLen returns how many children are in a field.
func (n Node) FieldLen(field int32) (length int) {
	if _, _, _, count := n.seek(field, 0); count != math.MaxInt32 {
		return int(count)
	}
	n.EachIn(field, 0, func(Child) bool {
		length++
		return true
	})
	return length
}

// FieldNamed returns a field by its name, or -1.
func (n Node) FieldNamed(name string) int32 {
	if n.Tree == nil {
		return -1
	}
	return int32(slices.Index(n.Tree.Tables.Fields, name))
}
