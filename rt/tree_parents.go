package rt

import "sort"

// A largeLink leads from an entry of Tree.large to its node, and to the entries of two ancestors.
// A jump goes over 2ⁿ-1 parents, so that any ancestor is few steps away (Myers, 1983).
type largeLink struct{ node, parent, jump, jumpLength int32 }

// parentDistance returns how far back the parent of a node is, or tooLarge.
func (t *Tree) parentDistance(node int32) int32 {
	t.linking.Do(t.linkParents)
	return int32(t.parents[node])
}

// linkParents has each node offer its parent to the first node after it. The farthest offer is from a sibling; a first child gets none.
func (t *Tree) linkParents() {
	t.parents, t.links = resized(t.parents, len(t.nodes)+1), resized(t.links, len(t.large))
	clear(t.parents)
	lastLarge := int32(len(t.large) - 1) // the root, if any
	for node := range int32(len(t.nodes)) {
		_, end := t.extent(node)
		distance := max(t.parents[node], 1)
		t.parents[node], t.parents[end.node] = distance, max(t.parents[end.node], byte(min(int32(distance)+end.node-node, tooLarge)))
		if r := t.nodes[node]; r.isLarge() {
			t.links[r.first], lastLarge = t.link(node, r.first, lastLarge), r.first
		}
	}
}

// link takes a large node with its entry, and the entry of the last before it in preorder, which is its parent or lies in that.
func (t *Tree) link(node, entry, before int32) largeLink {
	if node == 0 {
		return largeLink{parent: entry, jump: entry}
	}
	for before < entry {
		before = t.links[before].parent
	}
	parent := t.links[before]
	if next := t.links[parent.jump]; next.jumpLength == parent.jumpLength {
		return largeLink{node, before, next.jump, 2*next.jumpLength + 1}
	}
	return largeLink{node, before, before, 1}
}

// largeAround returns the innermost large node that passes two tests of its extent, or else the root. The parents must be linked.
// The first in the order of reductions that ends late enough is that node, or lies in it.
func (t *Tree) largeAround(startsEarly, endsLate func(cursor) bool) Node {
	start := func(entry int32) cursor { return cursor{t.large[entry].first, t.links[entry].node} }
	root := len(t.large) - 1
	entry := int32(sort.Search(root, func(i int) bool {
		n := t.large[i]
		return endsLate(cursor{n.first + n.tokens, t.links[i].node + 1 + n.inside})
	}))
	for int(entry) < root && !startsEarly(start(entry)) {
		if link := t.links[entry]; startsEarly(start(link.jump)) {
			entry = link.parent
		} else {
			entry = link.jump
		}
	}
	if int(entry) >= root {
		return t.Root()
	}
	return t.node(t.links[entry].node)
}
