package rt

import (
	"encoding/binary"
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
	b.Add(KindError, 0, 0, 0)
	b.Finish(t, tables, Parsed{Src: src})
}

// Finish makes the tree whose root is the last node. It takes a zero tree, or one whose memory is to be reused.
func (b *Builder) Finish(t *Tree, tables *TreeTables, parsed Parsed) {
	t.start(tables, parsed.Src)
	root := &b.nodes[len(b.nodes)-1]
	root.first, root.next = 0, int32(len(parsed.Tokens))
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
		b.pack(t, &parsed) // to learn where the empty tokens lie
		for i := range parsed.Tokens {
			span := t.TokenSpan(int32(i))
			parsed.Tokens[i].Start, parsed.Tokens[i].End = int32(span.Start), int32(span.End)
		}
		b.addDropped(&parsed, tables.Newline)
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

// start gives a tree its text, and keeps nothing of an earlier one but its memory.
func (t *Tree) start(tables *TreeTables, src []byte) {
	if t.Tables == nil {
		t.Tables, t.length, t.text = tables, len(src), string(src)
		return
	}
	*t = Tree{
		Tables: tables, length: len(src), source: append(t.source[:0], src...), generation: t.generation + 1,
		nodes: t.nodes, large: t.large, notes: t.notes, highNodes: t.highNodes[:0], highTokens: t.highTokens[:0],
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

// pack writes the records of a tree.
func (b *Builder) pack(t *Tree, parsed *Parsed) {
	t.firstComment, t.endOfTokens, t.missing = int32(len(parsed.Tokens)), int32(len(parsed.Tokens)+len(parsed.Comments)), parsed.Missing
	nodesEnd := len(b.nodes) * nodeSize
	tokensEnd := nodesEnd + int(t.endOfTokens)*tokenSize + 1 // see packLexemes
	records := resized(t.nodes, tokensEnd+len(b.nodes)+1)
	t.nodes, t.tokens, t.parents = records[:nodesEnd], records[nodesEnd:tokensEnd], records[tokensEnd:]
	b.notes, b.large = b.notes[:0], b.large[:0]
	if max(len(t.Tables.Kinds), len(t.Tables.Fields), len(t.Tables.Tokens)) > 1<<8 {
		t.highNodes, t.highTokens = resized(t.highNodes, len(b.nodes)), resized(t.highTokens, int(t.endOfTokens))
	}

	hasEmpty := b.packTokens(t, 0, parsed.Tokens)
	b.packTokens(t, t.firstComment, parsed.Comments)
	for _, name := range b.named {
		field := max(name.field, 0)
		t.tokens[int(name.token)*tokenSize+tokenLowField] = byte(field)
		if field > MaxLowField {
			t.highTokens[name.token].field = uint16(field >> 8)
		}
	}
	b.packNodes(t, hasEmpty)
	if len(b.large) > max(manyLarge, cap(t.large)) {
		t.large, b.large = b.large, nil
	} else {
		t.large = append(t.large[:0], b.large...)
	}
	for i := range t.large {
		b.noteCrowded(t, &t.large[i])
	}
	slices.SortFunc(b.notes, compareNotes)
	t.notes = append(t.notes[:0], b.notes...)
}

func (b *Builder) packTokens(t *Tree, from int32, tokens []Lexeme) (hasEmpty bool) {
	longest, hasEmpty := packLexemes(t.tokens[int(from)*tokenSize:], tokens)
	if longest >= tooLarge {
		for i, token := range tokens {
			if length := token.End - token.Start; length >= tooLarge {
				b.notes = append(b.notes, note{subject: from + int32(i), topic: longToken, value: length})
				t.tokenRecord(from + int32(i))[tokenLength] = tooLarge
			}
		}
	}
	if len(t.highTokens) > 0 {
		for i, token := range tokens {
			t.highTokens[int(from)+i] = highBits{kind: uint16(token.Kind >> 8)}
		}
	}
	return hasEmpty
}

// packLexemes moves each empty token to the end of the one before, so that it stretches no span. It returns at least the greatest length.
// With a byte to spare in records, it compiles without checks of bounds, and without a branch that the processor could not predict.
func packLexemes(records []byte, tokens []Lexeme) (longest int32, hasEmpty bool) {
	end, emptyAt := int32(0), -1
	for i := 0; i < len(tokens) && len(records) > tokenSize; i, records = i+1, records[tokenSize:] {
		token := &tokens[i]
		start, length := token.Start, token.End-token.Start
		if length == 0 {
			start, emptyAt = end, i
		}
		end, longest = start+length, longest|length
		binary.LittleEndian.PutUint32(records, uint32(start))
		records[tokenLength], records[tokenLowKind], records[tokenLowField] = byte(length), byte(token.Kind), byte(token.Kind>>fieldShift)
	}
	return longest, emptyAt >= 0
}

// packNodes turns the order of reductions into preorder, going backward. In preorder a node comes after
// all that end before it begins, and after its ancestors; and it ends after all that begin before it has ended.
func (b *Builder) packNodes(t *Tree, hasEmptyTokens bool) {
	tokens := t.tokens
	if !hasEmptyTokens {
		tokens = nil
	}
	for i, end := len(b.nodes)-1, int32(len(b.nodes)); i >= 0; i-- {
		if i, end = packUsualNodes(t.nodes, tokens, b.nodes[:i+1], end); i < 0 {
			break
		}
		n := &b.nodes[i]
		index, first, tokens := end-1-n.below(), n.first, n.next-n.first
		if index > 0 {
			t.placeLeading(n.first, n.next)
		}
		if n.isLarge() {
			first, tokens = int32(len(b.large)), tooLarge
			b.addLarge(largeNode{start: cursor{n.first, index}, end: cursor{n.next, end}})
		}
		n.pack(t.nodeRecord(index), first, tokens, int32(byte(n.below())))
		end -= n.begun()
	}
	for i, end := len(t.highNodes)-1, int32(len(b.nodes)); i >= 0; i-- {
		n := &b.nodes[i]
		t.highNodes[end-1-n.below()] = highBits{uint16(n.kind >> 8), uint16(max(n.field, 0) >> 8)}
		end -= n.begun()
	}
}

// packUsualNodes goes on for as long as nodes are small and begin with text, and returns the first that does not.
// It needs the tokens only if one is empty. It calls nothing, so its variables stay in registers.
func packUsualNodes(records, tokens []byte, nodes []rawNode, end int32) (i int, itsEnd int32) {
	for i = len(nodes) - 1; i >= 0; i-- {
		n := &nodes[i]
		below, count := n.below(), n.next-n.first
		if uint32(below|(count-1)) >= tooLarge-1 || len(tokens) > 0 && tokens[uint(uint32(n.first))*tokenSize+tokenLength] == 0 {
			break
		}
		end -= below
		at := uint(uint32(end-1)) * nodeSize
		end += n.inside
		n.pack((*[nodeSize]byte)(records[at:at+nodeSize:len(records)]), n.first, count, below)
	}
	return i, end
}

// pack writes the record of a node. Its counts must fit a byte each.
func (n *rawNode) pack(r *[nodeSize]byte, first, tokens, below int32) {
	binary.LittleEndian.PutUint32(r[:], uint32(first))
	binary.LittleEndian.PutUint32(r[nodeTokens:], uint32(tokens|below<<8|n.kind&0xFF<<16|n.field&^(n.field>>31)<<24))
}

// placeLeading moves the empty tokens that a node begins with up against its first real one.
func (t *Tree) placeLeading(first, next int32) {
	solid := first
	for solid < next && t.isEmptyToken(solid) {
		solid++
	}
	for i := first; i < solid && solid < next; i++ {
		copy(t.tokenRecord(i)[:], t.tokenRecord(solid)[:tokenLength])
	}
}

func (n *rawNode) isLarge() bool { return n.inside >= tooLarge || n.next-n.first >= tooLarge }

// In a very deep tree most nodes are large. From this many on, their table is made in one piece, and is not copied.
const manyLarge = 512

// addLarge takes a node whose parent is in the table already, or the root.
func (b *Builder) addLarge(n largeNode) {
	if len(b.large) == manyLarge {
		count := 0
		for i := range b.nodes {
			if b.nodes[i].isLarge() {
				count++
			}
		}
		b.large = slices.Grow(b.large, count-manyLarge)
	}
	if len(b.large) > 0 {
		for n.parent = int32(len(b.large) - 1); b.large[n.parent].start.node > n.start.node; {
			n.parent = b.large[n.parent].parent
		}
		parent := &b.large[n.parent]
		n.jump, n.jumpLength = n.parent, 1
		if next := &b.large[parent.jump]; next.jumpLength == parent.jumpLength {
			n.jump, n.jumpLength = next.jump, 2*next.jumpLength+1
		}
	}
	b.large = append(b.large, n)
}
