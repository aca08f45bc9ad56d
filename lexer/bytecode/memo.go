package bytecode

// MemoStride is the distance between the positions at which a machine remembers its paths.
// It repeats at most twice that many steps for a token, and needs that many times less memory.
const MemoStride = 16

// A Memo keeps a machine linear on input that makes it back up again and again. It holds the
// places, pairs of instruction and position, from which a path has run on and matched nothing
// (Reps, "Maximal-munch" tokenization in linear time, 1998). The zero Memo is empty.
type Memo struct {
	deadEnds map[place]struct{}
	trail    []place // visited in the present match
}

type place struct {
	pc  PC
	pos int
}

// Visit notes that a path is at pc and pos, and reports whether it is worth following.
func (m *Memo) Visit(pc PC, pos int) bool {
	return pos%MemoStride != 0 || m.visit(place{pc, pos})
}

func (m *Memo) visit(p place) bool {
	if _, dead := m.deadEnds[p]; dead {
		return false
	}
	m.trail = append(m.trail, p)
	return true
}

// Finish ends a match: whatever was visited beyond its end led nowhere.
func (m *Memo) Finish(matchEnd int) {
	for _, p := range m.trail {
		if p.pos > matchEnd+MemoStride {
			if m.deadEnds == nil {
				m.deadEnds = map[place]struct{}{}
			}
			m.deadEnds[p] = struct{}{}
		}
	}
	m.trail = m.trail[:0]
}
