package rt

import "math"

// seek returns the cursors between which a field's children lie, and how many there are at most.
// In one kind of node a field has either nodes or tokens.
func (n Node) seek(field int32) (at, end cursor, count int32) {
	at, end = n.bounds()
	if n.Tree == nil || n.Tree.nodes[n.Index].tokens != large {
		return at, end, math.MaxInt32
	}
	if _, isCrowded := n.Tree.note(crowded, n.Index); !isCrowded {
		return at, end, math.MaxInt32
	}
	values, hasField := n.Tree.note(crowded+field, n.Index)
	if !hasField {
		return end, end, 0
	}
	return cursor{values[0], values[1]}, end, values[2]
}

// EachNodeIn yields the nodes in a field.
func (n Node) EachNodeIn(field int32, yield func(Node) bool) {
	at, end, count := n.seek(field)
	for child := at.node; child < end.node && count > 0; child = n.Tree.ends(child).node {
		if n.Tree.nodeField(child) != field {
			continue
		}
		count--
		if !yield(Node{n.Tree, child}) {
			return
		}
	}
}

// EachTokenIn yields the tokens in a field.
func (n Node) EachTokenIn(field int32, yield func(int32) bool) {
	for at, end, count := n.seek(field); at != end && count > 0; {
		found, next := n.Tree.step(at, end)
		if found == field {
			count--
			if !yield(at.token) {
				return
			}
		}
		at = next
	}
}

// fewestCrowded is the number of tokens below which a search of a node's children is quick enough anyway.
const fewestCrowded = 8 * large

// noteCrowded lets seek go straight to each field of a node that has very many children.
func (b *Builder) noteCrowded(t *Tree, node int32) {
	end, children := t.ends(node), 0
	for at := t.starts(node); at != end && children < large; children++ {
		_, at = t.step(at, end)
	}
	if children < large {
		return
	}
	b.notes = append(b.notes, note{topic: crowded, subject: node})
	noteOf := map[int32]int{} // 0 is never the index of such a note
	for at := t.starts(node); at != end; {
		field, next := t.step(at, end)
		if field != 0 {
			if noteOf[field] == 0 {
				noteOf[field] = len(b.notes)
				b.notes = append(b.notes, note{crowded + field, node, [3]int32{at.token, at.node}})
			}
			b.notes[noteOf[field]].values[2]++
		}
		at = next
	}
}
