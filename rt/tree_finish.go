package rt

import (
	"cmp"
	"slices"
)

// Parsed is what a parse leaves beside its nodes. Finishing may change the slices.
type Parsed struct {
	Src      []byte
	Tokens   []Lexeme // those that the parser took, without the end of input
	Comments []Lexeme
	IsTidy   bool // the comments are in order, and none is a repeat or from a reading that was given up

	Missing []int32  // the indexes of the empty tokens that a repair invented, in ascending order
	Dropped []Lexeme // the tokens that a repair kept from the parser, in order
}

// ErrorTree returns the tree of a source that could not be parsed at all.
func ErrorTree(tables *TreeTables, src []byte) *Tree {
	return &Tree{Tables: tables, Text: string(src), nodes: []nodeRecord{{kind: KindError}}}
}

// Finish returns the tree whose root is the last node.
func (b *Builder) Finish(tables *TreeTables, parsed Parsed) *Tree {
	root := &b.nodes[len(b.nodes)-1]
	root.first, root.next = 0, int32(len(parsed.Tokens))
	b.placeEmptyTokens(parsed.Tokens, tables.Newline)
	if len(parsed.Dropped) > 0 {
		b.addDropped(&parsed, tables.Newline)
	}
	if !parsed.IsTidy {
		parsed.Comments = inGaps(parsed.Comments, parsed.Tokens)
	}

	t, count := &Tree{Tables: tables, Text: string(parsed.Src), missing: parsed.Missing}, len(parsed.Tokens)
	t.tokens, t.firstComment, b.notes = make([]tokenRecord, count+len(parsed.Comments)), int32(count), b.notes[:0]
	t.nodes = make([]nodeRecord, len(b.nodes))
	if max(len(tables.Kinds), len(tables.Fields), len(tables.Tokens)) > 1<<8 {
		t.highNodes, t.highTokens = make([]highBits, len(t.nodes)), make([]highBits, len(t.tokens))
	}
	b.packTokens(t, 0, parsed.Tokens)
	b.packTokens(t, count, parsed.Comments)
	for _, name := range b.named {
		t.tokens[name.token].field = uint8(name.field)
		if t.highTokens != nil {
			t.highTokens[name.token].field = uint16(name.field >> 8)
		}
	}
	b.packNodes(t)
	b.packNotes(t)
	return t
}

// A tokenRange is the tokens from first up to next.
type tokenRange struct{ first, next int32 }

// placeEmptyTokens moves each empty token up against a real one, so that it stretches no span: to the
// start of the next if some node begins with it and holds that, and else to the end of the one before.
// The line end of a %layout counts as empty, and its text as part of the gap.
func (b *Builder) placeEmptyTokens(tokens []Lexeme, newline int32) {
	end := int32(0)
	for i := range tokens {
		// In this form it compiles without a branch, which the processor could not predict.
		t := &tokens[i]
		start, length := t.Start, t.End-t.Start
		if t.Kind == newline {
			length = 0
		}
		if length == 0 {
			start = end
		}
		end = start + length
		t.Start, t.End = start, end
	}

	b.leading = b.leading[:0]
	for i := range b.nodes[:len(b.nodes)-1] {
		if n := &b.nodes[i]; n.first < n.next && tokens[n.first].Start == tokens[n.first].End {
			b.leading = append(b.leading, tokenRange{n.first, n.next})
		}
	}
	slices.SortFunc(b.leading, func(x, y tokenRange) int { return int(x.first - y.first) })
	solid, moved := int32(0), int32(0) // the next token with text, and how far all is done
	for _, r := range b.leading {
		if solid < r.first {
			solid = r.first
		}
		for solid < r.next && tokens[solid].Start == tokens[solid].End {
			solid++
		}
		if solid < r.next && moved < solid {
			for moved = r.first; moved < solid; moved++ {
				tokens[moved].Start, tokens[moved].End = tokens[solid].Start, tokens[solid].Start
			}
		}
	}
}

// inGaps returns, in order and once each, the comments that overlap no token.
func inGaps(comments, tokens []Lexeme) []Lexeme {
	slices.SortStableFunc(comments, func(x, y Lexeme) int { return int(x.Start - y.Start) })
	kept, next, end := comments[:0], 0, int32(0)
	for _, c := range comments {
		for next < len(tokens) && tokens[next].End <= c.Start {
			next++
		}
		if c.Start >= end && (next == len(tokens) || c.End <= tokens[next].Start) {
			kept, end = append(kept, c), c.End
		}
	}
	return kept
}

func (b *Builder) packTokens(tree *Tree, from int, tokens []Lexeme) {
	records := tree.tokens[from:][:len(tokens)]
	for i, t := range tokens {
		length := t.End - t.Start
		if length >= large {
			b.notes, length = append(b.notes, note{longText, t.Start, [3]int32{length}}), large
		}
		r := &records[i]
		r.start.set(t.Start)
		r.length, r.kind = uint8(length), uint8(t.Kind)
		if tree.highTokens != nil {
			tree.highTokens[from+i].kind = uint16(t.Kind >> 8)
		}
	}
}

// packNodes turns the order of reductions into preorder. There a node comes after all that end
// before it begins, and after its ancestors; and it ends after all that begin before it has ended.
func (b *Builder) packNodes(t *Tree) {
	nodes, records := b.nodes, t.nodes
	// The rings are done with, so a node's link can count the nodes that begin with it.
	for i := range nodes {
		nodes[i].link = 0
		nodes[nodes[i].inner].link++
	}
	ancestors := append(b.ancestors[:0], 0) // by depth, from 1
	end, lastFar := int32(len(nodes)), int32(-1)
	for i := len(nodes) - 1; i >= 0; i-- {
		n := &nodes[i]
		inside, tokens := int32(i)-n.inner, n.next-n.first
		index := end - inside - 1
		depth := index - n.inner
		parent := ancestors[depth]
		ancestors = append(ancestors[:depth+1], index)

		if inside >= large || tokens >= large {
			b.notes, tokens = append(b.notes, note{largeNode, index, [3]int32{n.next, end}}), large
		}
		distance := index - parent
		if distance >= large {
			distance = large
			if parent != lastFar || inside >= large {
				b.notes, lastFar = append(b.notes, note{farParent, index, [3]int32{parent}}), parent
			}
		}
		r := &records[index]
		r.first.set(n.first)
		r.tokens, r.inside, r.parent, r.kind, r.field = uint8(tokens), uint8(inside), uint8(distance), uint8(n.kind), uint8(n.field)
		if t.highNodes != nil {
			t.highNodes[index] = highBits{uint16(n.kind >> 8), uint16(n.field >> 8)}
		}
		end -= n.link
	}
	b.ancestors = ancestors
}

func (b *Builder) packNotes(t *Tree) {
	if len(b.notes) == 0 {
		return
	}
	byKey := func(x, y note) int { return cmp.Or(int(x.topic-y.topic), int(x.subject-y.subject)) }
	slices.SortFunc(b.notes, byKey)
	t.notes = b.notes
	for _, n := range t.notes {
		if n.topic == largeNode && n.values[0]-t.nodes[n.subject].first.get() >= fewestCrowded {
			b.noteCrowded(t, n.subject)
		}
	}
	slices.SortFunc(b.notes[len(t.notes):], byKey)
	t.notes = slices.Clone(b.notes)
}
