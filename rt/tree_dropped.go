package rt

import "sort"

// A droppedRun is the dropped tokens in one gap, which become a node of kind Error.
type droppedRun struct {
	token, node int32 // the parser's token, and the node in the order of reductions, that it comes before
	total       int32 // the dropped tokens up to its end
}

// addDropped puts the dropped tokens among the others, each run in a node inside the innermost that surrounds it.
// The empty tokens must be in their places. A dropped one that is empty holds no text, and is left out.
func (b *Builder) addDropped(parsed *Parsed, newline int32) {
	runs := parsed.mergeDropped(newline)
	b.placeRuns(runs)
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
	for i := range b.named {
		_, shift := upTo(b.named[i].token)
		b.named[i].token += shift
	}

	nodes, done := b.nodes, 0
	b.nodes = make([]rawNode, 0, len(nodes)+len(runs))
	for i, n := range nodes {
		for ; done < len(runs) && int(runs[done].node) == i; done++ {
			run := runs[done]
			b.Add(KindError, b.Next(), run.token+droppedIn(runs[:done]), int(run.token+run.total))
		}
		count, shift := int32(done), droppedIn(runs[:done])
		next := n.next + shift
		switch {
		case i == len(nodes)-1:
			count, shift = 0, 0
		case n.first < n.next:
			count, shift = upTo(n.first)
		}
		b.NameNode(b.Add(n.kind, n.inner(i)+count, n.first+shift, int(next)), n.field)
	}
}

// inner returns the first node inside the one at an index, or that itself.
func (n *rawNode) inner(i int) int32 { return int32(i) - n.below() }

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
	nodes := b.nodes[:len(b.nodes)-1]
	for i := range runs {
		runs[i].node = int32(sort.Search(len(nodes), func(n int) bool { return nodes[n].next > runs[i].token }))
	}
	for index, n := range nodes {
		i := sort.Search(len(runs), func(i int) bool { return runs[i].token >= n.first })
		if i < len(runs) && runs[i].token == n.first && n.first < n.next && n.inner(index) < runs[i].node {
			runs[i].node = n.inner(index)
		}
	}
}
