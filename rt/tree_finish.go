package rt

import (
	"slices"
	"sort"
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

// FinishError makes the tree of a source that could not be parsed at all.
func (b *Builder) FinishError(t *Tree, tables *TreeTables, src []byte) {
	b.Reset()
	b.add(wholeNode{kind: KindError})
	b.Finish(t, tables, Parsed{Src: src})
}

// Finish makes the tree whose root is the last node. It takes a zero tree, or one whose memory is to be reused.
func (b *Builder) Finish(t *Tree, tables *TreeTables, parsed Parsed) {
	t.start(tables, parsed.Src)
	b.stretchRoot(int32(len(parsed.Tokens)))
	b.namedNodes, b.namedTokens = b.split(b.namedNodes), b.split(b.namedTokens)
	for _, n := range b.namedNodes {
		b.nameAny(n.content, n.field)
	}
	for i := 0; tables.Newline != 0 && i < len(parsed.Tokens); i++ {
		// The line end of a %layout counts as empty, and its text as part of the gap.
		token := &parsed.Tokens[i]
		end := token.End
		if bareKind(*token) == tables.Newline {
			end = token.Start
		}
		token.End = end
	}
	if len(parsed.Dropped) > 0 {
		before := *b
		b.pack(t, &parsed) // to learn where the empty tokens lie
		for i := range parsed.Tokens {
			span := t.TokenSpan(int32(i))
			parsed.Tokens[i].Start, parsed.Tokens[i].End = int32(span.Start), int32(span.End)
		}
		b.addDropped(&before, &parsed, tables.Newline)
	}
	if !parsed.IsTidy {
		parsed.Comments = inGaps(parsed.Comments, parsed.Tokens)
	}
	b.pack(t, &parsed)
	if len(parsed.Dropped) > 0 {
		for i := range int32(len(b.nodes)) {
			if t.node(i).Kind() == KindError {
				t.errors = append(t.errors, i)
			}
		}
	}
}

// stretchRoot gives the last node all the tokens.
func (b *Builder) stretchRoot(tokens int32) {
	last := b.Next() - 1
	root := b.whole(last)
	if b.nodes[last].isLarge() {
		b.large = b.large[:len(b.large)-1]
	} else {
		b.nodes[root.inner].rest += 1 << topShift
	}
	b.nodes, root.first, root.next = b.nodes[:last], 0, tokens
	b.add(root)
}

// start gives a tree its text, and keeps nothing of an earlier one but its memory.
func (t *Tree) start(tables *TreeTables, src []byte) {
	if t.Tables == nil {
		t.Tables, t.length, t.text = tables, len(src), string(src)
		return
	}
	*t = Tree{
		Tables: tables, length: len(src), source: append(t.source[:0], src...), generation: t.generation + 1,
		nodes: t.nodes, large: t.large, parents: t.parents, links: t.links, notes: t.notes, highNodes: t.highNodes[:0], highTokens: t.highTokens[:0],
	}
}

// inGaps returns, in order and once each, the comments that overlap no token.
func inGaps(comments, tokens []Lexeme) []Lexeme {
	slices.SortStableFunc(comments, func(x, y Lexeme) int { return int(x.Start - y.Start) })
	kept, end := comments[:0], int32(0)
	for _, c := range comments {
		tokens = tokens[sort.Search(len(tokens), func(i int) bool { return tokens[i].End > c.Start }):]
		for len(tokens) > 0 && tokens[0].Start == tokens[0].End {
			tokens = tokens[1:]
		}
		if c.Start >= end && (len(tokens) == 0 || c.End <= tokens[0].Start) {
			kept, end = append(kept, c), c.End
		}
	}
	return kept
}

// resized returns a slice of some length, with the memory and then the content of an old one if that is large enough.
func resized[Item any](old []Item, length int) []Item {
	switch {
	case length <= cap(old):
		return old[:length]
	case old == nil:
		return make([]Item, length)
	}
	return make([]Item, length, length+length/4)
}
