package dfa

// minimise returns, for each state, the number of its block of equivalent states (Hopcroft, 1971).
// The dead state has a block of its own, which need never split another, so edges into it are left out.
func (t *table) minimise() []int32 {
	edges, firstEdge := t.incoming()
	p := newPartition(len(t.accepts))
	byRule := map[int32][]state{}
	var rules []int32
	for s := state(1); int(s) < len(t.accepts); s++ {
		rule := t.accepts[s]
		if byRule[rule] == nil {
			rules = append(rules, rule)
		}
		byRule[rule] = append(byRule[rule], s)
	}
	for _, rule := range rules {
		p.refine(byRule[rule])
	}

	// A split gives the smaller half the new number, so taking the blocks in order is Hopcroft's work list.
	sources := make([][]state, t.classes)
	for b := 0; b < len(p.blocks); b++ {
		for _, s := range p.states[p.blocks[b].start:p.blocks[b].end] {
			for _, e := range edges[firstEdge[s]:firstEdge[s+1]] {
				sources[e.class] = append(sources[e.class], e.from)
			}
		}
		for class, states := range sources {
			p.refine(states)
			sources[class] = states[:0]
		}
	}
	return p.blockOf
}

// incoming returns the edges sorted by target: those into s are edges[first[s]:first[s+1]].
func (t *table) incoming() (edges []origin, first []int32) {
	first = make([]int32, len(t.accepts)+1)
	for _, to := range t.next {
		if to != 0 {
			first[to]++
		}
	}
	for s := range t.accepts {
		first[s+1] += first[s]
	}
	edges = make([]origin, first[len(t.accepts)])
	for from := range state(len(t.accepts)) {
		for class, to := range t.row(from) {
			if to != 0 {
				first[to]--
				edges[first[to]] = origin{from, uint8(class)}
			}
		}
	}
	return edges, first
}

// A partition keeps the states of each block side by side.
type partition struct {
	states  []state
	indexOf []int32 // by state
	blockOf []int32 // by state
	blocks  []block
	touched []int32
}

// A block is states[start:end]. During refine, the marked ones are moved to its front.
type block struct{ start, end, marked int32 }

func newPartition(size int) *partition {
	p := &partition{blockOf: make([]int32, size), blocks: []block{{end: int32(size)}}}
	for s := range int32(size) {
		p.states, p.indexOf = append(p.states, state(s)), append(p.indexOf, s)
	}
	return p
}

// refine splits each block into the states that are among marked and those that are not.
func (p *partition) refine(marked []state) {
	for _, s := range marked {
		b := &p.blocks[p.blockOf[s]]
		if b.marked == 0 {
			p.touched = append(p.touched, p.blockOf[s])
		}
		front, at := b.start+b.marked, p.indexOf[s]
		other := p.states[front]
		p.states[front], p.states[at] = s, other
		p.indexOf[s], p.indexOf[other] = front, at
		b.marked++
	}
	for _, number := range p.touched {
		b := p.blocks[number]
		small, large := block{start: b.start, end: b.start + b.marked}, block{start: b.start + b.marked, end: b.end}
		if 2*b.marked > b.end-b.start {
			small, large = large, small
		}
		p.blocks[number] = large
		if small.start < small.end {
			for _, s := range p.states[small.start:small.end] {
				p.blockOf[s] = int32(len(p.blocks))
			}
			p.blocks = append(p.blocks, small)
		}
	}
	p.touched = p.touched[:0]
}
