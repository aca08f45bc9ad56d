package rt

import "sort"

// A droppedRun is the dropped tokens in one gap, which become a node of kind Error.
type droppedRun struct {
	token, node int32 // the parser's token, and the node in the order of reductions, that it comes before
	total       int32 // the dropped tokens up to its end
}

// addDropped puts the dropped tokens among the others, each run in a node inside the innermost that surrounds it.
// It makes all nodes anew, from a copy of the builder.
// The empty tokens must be in their places. A dropped one that is empty holds no text, and is left out.
func (b *Builder) addDropped(old *Builder, parsed *Parsed, newline int32) {
	runs := parsed.mergeDropped(newline)
	old.placeRuns(runs)
	// upTo counts the runs, and their tokens, that come before one of the parser's tokens.
	upTo := func(token int32) (count, tokens int32) {
		i := sort.Search(len(runs), func(i int) bool { return runs[i].token > token })
		return int32(i), droppedIn(runs[:i])
	}
	missing := parsed.Missing
	parsed.Missing = nil
	for _, token := range missing {
		_, shift := upTo(token)
		parsed.Missing = append(parsed.Missing, token+shift)
	}
	for i := range b.namedTokens {
		_, shift := upTo(b.namedTokens[i].content)
		b.namedTokens[i].content += shift
	}

	done := 0
	b.nodes, b.large, b.high = make([]record, 0, len(old.nodes)+len(runs)), make([]nodeExtent, 0, len(old.large)), nil
	for i := range old.Next() {
		for ; done < len(runs) && runs[done].node == i; done++ {
			run := runs[done]
			b.add(wholeNode{first: run.token + droppedIn(runs[:done]), next: run.token + run.total, inner: b.Next(), kind: KindError})
		}
		count, shift := int32(done), droppedIn(runs[:done])
		n := old.whole(i)
		n.next += shift
		switch {
		case i == old.Next()-1:
			count, shift = 0, 0
		case n.first < n.next-shift:
			count, shift = upTo(n.first)
		}
		n.inner, n.first = n.inner+count, n.first+shift
		b.add(n)
	}
}

func droppedIn(runs []droppedRun) int32 {
	if len(runs) == 0 {
		return 0
	}
	return runs[len(runs)-1].total
}

// mergeDropped makes one list of the tokens, and returns where the dropped ones went.
func (p *Parsed) mergeDropped(newline int32) (runs []droppedRun) {
	merged, next := make([]Lexeme, 0, len(p.Tokens)+len(p.Dropped)), 0
	for _, dropped := range p.Dropped {
		if dropped.Start == dropped.End || dropped.Kind == newline {
			continue
		}
		for ; next < len(p.Tokens) && p.Tokens[next].Start < dropped.End; next++ {
			merged = append(merged, p.Tokens[next])
		}
		if len(runs) == 0 || int(runs[len(runs)-1].token) < next {
			runs = append(runs, droppedRun{token: int32(next), total: droppedIn(runs)})
		}
		runs[len(runs)-1].total++
		merged = append(merged, dropped)
	}
	p.Tokens = append(merged, p.Tokens[next:]...)
	return runs
}

// placeRuns puts each run after the nodes that have ended, but before any that are inside one which starts after it.
func (b *Builder) placeRuns(runs []droppedRun) {
	root := b.Next() - 1
	for i := range runs {
		runs[i].node = int32(sort.Search(int(root), func(n int) bool { return b.whole(int32(n)).next > runs[i].token }))
	}
	for node := range root {
		n := b.whole(node)
		i := sort.Search(len(runs), func(i int) bool { return runs[i].token >= n.first })
		if i < len(runs) && runs[i].token == n.first && n.first < n.next && n.inner < runs[i].node {
			runs[i].node = n.inner
		}
	}
}
