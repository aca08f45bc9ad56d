package rt

import "slices"

// A recognizer runs a parser's graph of stacks over a whole text, and can go back to where it has been.
// It wants no derivations, so it keeps only the edges that are still on some stack.
type recognizer struct {
	*Parser
	kept      int32 // the edges before this one belong to snapshots, and never change
	collectAt int
	moved     []int32
	work      int // the tokens and edges so far, over all texts
}

// A snapshot is the fronts of the graph between two tokens. It holds for any text that is the same up to just past its reach.
type snapshot []front

func (s snapshot) reach() int { return int(s[len(s)-1].offset) }

// The ways in which a run ends.
type outcome int

const (
	arrived outcome = iota
	accepted
	refused
)

// begin starts on the source, and returns the snapshot before its first token.
func (r *recognizer) begin() snapshot {
	g := &r.graph
	r.scanner.Reset(r.original)
	r.scanner.KeepSkipped(false)
	g.start([]Slot{1: {Under: BottomState}}, place{top: 1})
	g.isRecognizing, g.verdicts, g.level, r.kept = true, nil, 1, int32(len(g.edges))
	return snapshot{{shifts: []edge{{state: r.entry, under: ^0}}, offset: -1, at: -1, state: r.scanner.State()}}
}

// restore goes to a snapshot, in a text.
func (r *recognizer) restore(s snapshot, text []byte) {
	g := &r.graph
	r.retext(text)
	r.failures, g.failure, g.edges, g.stable = nil, nil, g.edges[:r.kept], r.kept
	r.collectAt, g.nextCheck = len(g.edges)+checkEvery, len(g.edges)+checkEvery
	g.fronts = slices.Grow(g.fronts[:0], len(s))[:len(s)]
	for i, f := range s {
		f.shifts = append(g.fronts[i].shifts[:0], f.shifts...)
		g.fronts[i] = f
	}
}

// retext goes on in a text that is the same as far as the run has come.
func (r *recognizer) retext(text []byte) {
	r.scanner.Retext(text)
	r.Src = text
}

// save returns a snapshot of where a run has arrived.
func (r *recognizer) save() snapshot {
	r.collect()
	r.kept = int32(len(r.graph.edges))
	r.graph.stable = r.kept
	s := slices.Clone(r.graph.fronts)
	for i := range s {
		s[i].shifts = slices.Clone(s[i].shifts)
	}
	return s
}

// bytesPerWork is how many the scanner reads in the time of a move. It counts in long comments and strings.
const bytesPerWork = 32

// run goes on until every stack has taken a token that ends at an offset or beyond. If log is not nil, it gets the written tokens.
// After a refusal the graph has in hand the stacks that got furthest.
func (r *recognizer) run(stop int, log *[]Lexeme) outcome {
	g := &r.graph
	for int(g.fronts[0].offset) < stop {
		if len(g.edges) > r.collectAt {
			r.collect()
		}
		edges, from := len(g.edges), g.fronts[0].offset
		r.Tokens, r.at, g.turns, g.paths = r.Tokens[:0], -1, g.turns[:1], g.paths[:0]
		isAlive := r.advanceAlone(stop) || g.advance()
		if r.work += 2 + len(g.edges) - edges + len(g.paths)/4; !isAlive {
			r.work += int(max(r.scanner.Pos-from, 0)) / bytesPerWork
			return refused
		}
		if g.fronts[len(g.fronts)-1].offset == never {
			return accepted
		}
		r.work += int(g.fronts[0].offset-from) / bytesPerWork
		if token := g.fronts[0].last; log != nil && token.Start < token.End {
			n := len(*log)
			for n > 0 && (*log)[n-1].End > token.Start { // they were other readings, or have been edited
				n--
			}
			*log = append((*log)[:n], token)
		}
	}
	return arrived
}

// advanceAlone is a quick [Graph.advance] for one stack that meets no branch. It leaves the scanner where it is, unless the run is to stop.
func (r *recognizer) advanceAlone(stop int) bool {
	g, f, level := &r.graph, &r.graph.fronts[0], r.graph.level
	if len(g.fronts) > 1 || len(f.shifts) > 1 {
		return false
	}
	if f.at < 0 {
		r.scanner.Restore(f.state)
	}
	r.read(1)
	f.at, r.readEnd, g.here.offset = 0, f.offset, f.offset
	if g.runAlone(); g.level == level {
		return false
	}
	if f.last = r.Tokens[0]; int(f.offset) >= stop {
		f.at, f.state = -1, r.scanner.State()
	}
	return true
}

// collect drops the edges since the last snapshot that are on no stack, and notes in each of the others how deep it lies.
func (r *recognizer) collect() {
	g := &r.graph
	young := g.edges[r.kept:]
	r.moved = append(r.moved[:0], make([]int32, len(young))...)
	todo := g.unvisited[:0]
	for _, f := range g.fronts {
		for _, shift := range f.shifts {
			todo = append(todo, shift.under)
		}
	}
	for len(todo) > 0 {
		i := todo[len(todo)-1] - r.kept
		if todo = todo[:len(todo)-1]; i >= 0 && r.moved[i] == 0 {
			r.moved[i], todo = 1, append(todo, young[i].sibling, young[i].under)
		}
	}
	g.unvisited = todo
	count := r.kept
	for i, isLive := range r.moved {
		r.moved[i], count = isLive*count, count+isLive
	}
	renumber := func(e *int32) {
		if *e >= r.kept {
			*e = r.moved[*e-r.kept]
		}
	}
	for i, e := range young {
		if r.moved[i] != 0 {
			renumber(&e.under)
			renumber(&e.sibling)
			e.last = r.depthOf(e.under) + 1
			g.edges[r.moved[i]] = e
		}
	}
	for _, f := range g.fronts {
		for i := range f.shifts {
			renumber(&f.shifts[i].under)
		}
	}
	g.edges, r.collectAt = g.edges[:count], int(2*count-r.kept)+checkEvery
}

// depthOf returns the number of symbols under a node that has been through [recognizer.collect].
func (r *recognizer) depthOf(node int32) int32 {
	if node < 0 {
		return 0
	}
	return r.graph.edges[node].last
}

// fingerprint sums up where a run has arrived. Runs that have the same one will fare alike from there on.
func (r *recognizer) fingerprint() (sum uint64) {
	const deepest, prime = 32, 0x100000001b3
	add := func(numbers ...int32) {
		for _, n := range numbers {
			sum = (sum ^ uint64(n)) * prime
		}
	}
	r.collect()
	g, scanner := &r.graph, &r.scanner
	add(int32(scanner.Mode), scanner.Brackets, int32(len(scanner.Pushed)), scanner.State().indents)
	for _, f := range g.fronts {
		for _, e := range f.shifts {
			add(e.state, r.depthOf(e.under))
			for n := 0; n < deepest && e.under >= 0; n++ {
				e = g.edges[e.under]
				add(e.state, min(e.sibling, 1))
			}
		}
	}
	return sum
}
