package rt

import "slices"

// In a very deep tree most nodes are large. From this many on, a tree takes their table from the builder, in place of a copy.
const manyLarge = 512

// pack writes the records of a tree.
func (b *Builder) pack(t *Tree, parsed *Parsed) {
	t.firstComment, t.endOfTokens, t.missing = int32(len(parsed.Tokens)), int32(len(parsed.Tokens)+len(parsed.Comments)), parsed.Missing
	records := resized(t.nodes, len(b.nodes)+int(t.endOfTokens)+1) // an empty node at the end begins with the spare token
	t.nodes, t.tokens = records[:len(b.nodes)], records[len(b.nodes):]
	b.notes, b.crowded = b.notes[:0], b.crowded[:0]
	if len(t.Tables.Fields) > MaxLow+1 || len(t.Tables.Tokens) > 1<<16 {
		t.highTokens = resized(t.highTokens, int(t.endOfTokens))
	}
	if len(b.high) > 0 {
		b.highOf(b.Next() - 1) // now each node has some
		t.highNodes = resized(t.highNodes, len(b.nodes))
	}

	b.packTokens(t, 0, parsed.Tokens)
	b.packTokens(t, t.firstComment, parsed.Comments)
	for _, n := range b.namedTokens {
		t.tokens[n.content].rest |= n.field << topShift
		if n.field > MaxLow {
			t.highTokens[n.content].field = uint16(n.field >> 8)
		}
	}
	b.packNodes(t)
	if len(b.large) > max(manyLarge, cap(t.large)) {
		t.large, b.large = b.large, nil
	} else {
		t.large = append(t.large[:0], b.large...)
	}
	for _, node := range b.crowded {
		b.noteCrowded(t, node)
	}
	slices.SortFunc(b.notes, compareNotes)
	t.notes = append(t.notes[:0], b.notes...)
}

func (b *Builder) packTokens(t *Tree, from int32, tokens []Lexeme) {
	records := t.tokens[from:]
	if packLexemes(records, tokens) < tooLarge && len(t.highTokens) == 0 {
		return
	}
	for i, token := range tokens {
		length := token.End - token.Start
		records[i].rest = token.Kind&^countBits | min(length, tooLarge)<<countShift
		if length >= tooLarge {
			b.notes = append(b.notes, note{subject: from + int32(i), topic: longToken, value: length})
		}
		if len(t.highTokens) > 0 {
			t.highTokens[int(from)+i] = highBits{kind: uint16(bareKind(token) >> 16)}
		}
	}
}

// packLexemes takes for granted that kinds and lengths have room, and returns at least the greatest length.
// It moves each empty token to the end of the one before, so that it stretches no span.
// It compiles without a branch that the processor could not predict. Inlined, it would run out of registers.
//
//go:noinline
func packLexemes(records []record, tokens []Lexeme) (longest int32) {
	end := int32(0)
	records = records[:len(tokens)]
	for i := range tokens {
		token := &tokens[i]
		start, length := token.Start, token.End-token.Start
		if length == 0 {
			start = end
		}
		end, longest = start+length, longest|length
		records[i] = record{start, token.Kind | length<<countShift}
	}
	return longest
}

// openNodes are large nodes that have been packed, and begin with one that has not. A leaf has no room to count them.
type openNodes struct{ inner, count int32 }

// packNodes turns the order of reductions into preorder, going backward. In preorder a node comes after
// all that end before it begins, and after its ancestors; and it ends after all that begin before it has ended.
func (b *Builder) packNodes(t *Tree) {
	b.open = append(b.open[:0], openNodes{})
	for node, end := b.Next()-1, b.Next(); node >= 0; node-- {
		open := b.open[len(b.open)-1]
		if len(b.high) == 0 {
			node, end = packUsual(t.nodes, t.tokens, b.nodes[open.inner:node+1], end)
			node += open.inner
		}
		if node < open.inner {
			node, end, b.open = node+1, end-open.count, b.open[:len(b.open)-1]
		} else {
			end = b.packNode(t, node, end)
		}
	}
}

// packNode takes a node and where it ends in preorder, and returns where the one before it ends.
func (b *Builder) packNode(t *Tree, node, end int32) int32 {
	r, n := b.nodes[node], b.extentOf(b.nodes[node])
	index := end - 1 - n.inside
	t.nodes[index] = record{r.first, r.rest&(1<<topShift-1) | n.inside<<topShift}
	if len(b.high) > 0 {
		t.highNodes[index] = b.high[node]
	}
	if index > 0 {
		t.placeLeading(n.first, n.first+n.tokens)
	}
	if !r.isLarge() {
		return end + min(r.inside(), 0)
	}
	if open := &b.open[len(b.open)-1]; open.inner == node-n.inside {
		open.count++
	} else {
		b.open = append(b.open, openNodes{node - n.inside, 1})
	}
	if b.mayBeCrowded(r.first) {
		b.crowded = append(b.crowded, index)
	}
	return end
}

// packUsual does as packNode for as long as nodes are small and begin with text, and returns the first that is not so, or -1.
// It calls nothing, so its variables stay in registers.
func packUsual(records, tokens, nodes []record, end int32) (node, itsEnd int32) {
	i := len(nodes) - 1
	for ; i >= 0; i-- {
		n := nodes[i]
		if n.isLarge() || tokens[uint32(n.first)].isEmpty() {
			break
		}
		ifLeaf := n.inside() & (n.rest >> 31)
		end += ifLeaf
		records[uint32(end-1-n.inside())] = record{n.first, n.rest - ifLeaf<<topShift}
	}
	return int32(i), end
}

// placeLeading moves the empty tokens that a node begins with up against its first real one.
func (t *Tree) placeLeading(first, next int32) {
	solid := first
	for solid < next && t.isEmptyToken(solid) {
		solid++
	}
	for i := first; i < solid && solid < next; i++ {
		t.tokens[i].first = t.tokens[solid].first
	}
}
