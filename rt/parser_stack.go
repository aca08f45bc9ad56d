package rt

import "slices"

// A Stack holds the pending symbols and calls of a parse. Slot 1 is the call of the entry.
//
// Reductions by default hide what a bad token could have been, so the stack can be put back as it was after the last shift.
// That costs next to nothing, since only a reduction of no symbols overwrites a state.
type Stack struct {
	Slots   []Slot
	Shifted int // the top after the last shift. It sinks as the slots above it are saved

	saved    []Slot // those that were overwritten since then, from the old top down
	savedAt  int32  // the position for which they were saved
	picked   place  // the state that a branch, and not one lookup, last shifted to, with the position after that
	maxDepth int
}

const firstDepth = 32

func (s *Stack) start(entry int32, maxDepth int) {
	s.Slots = slices.Grow(s.Slots[:0], firstDepth)[:min(firstDepth, maxDepth+3)]
	s.Slots[1] = Slot{Under: BottomState}
	s.maxDepth = maxDepth
	s.markShifted(place{top: 1, state: entry})
}

// markShifted has the stack count as just shifted.
func (s *Stack) markShifted(at place) { s.Shifted, s.savedAt, s.picked = int(at.top), -1, at }

// PushEmpty pushes a symbol of no tokens.
func (s *Stack) PushEmpty(top int, state int32, pos int) {
	if top < s.Shifted {
		s.save(top, int32(pos))
	}
	s.Slots[top+1].Under, s.Slots[top+1].Start = state, int32(pos)
}

// save keeps what a push on top is about to overwrite.
func (s *Stack) save(top int, pos int32) {
	if s.savedAt != pos {
		s.saved, s.savedAt = s.saved[:0], pos
	}
	for ; s.Shifted > top; s.Shifted-- {
		slot := &s.Slots[s.Shifted] // copying the whole of one that was just put together would stall the processor
		s.saved = append(s.saved, Slot{Under: slot.Under, Start: slot.Start})
	}
}

// refuseAsShifted examines the token at a position on the stack as it was when that token became the next.
// A copy of the stack for each error would take quadratic time, so the slots that differ are put back for a while.
func (p *Parser) refuseAsShifted(pos int32) refusal {
	s := &p.Stack
	slots, changed := s.Slots[:s.Shifted+1], s.Slots[s.Shifted:min(len(s.Slots), s.Shifted+len(s.saved)+1)]
	defer copy(changed, slices.Clone(changed))
	for i := len(s.saved) - 1; i >= 0 && s.savedAt == pos; i-- {
		slots = append(slots, s.saved[i])
	}
	at := place{int32(len(slots) - 1), s.picked.state, pos}
	if s.picked.pos != pos {
		at.state = p.language.Action(slots[at.top].Under, p.Tokens[pos-1].Kind)
	}
	p.graph.start(slots, at)
	return p.graph.refuse(p.Tokens[pos])
}

// grow makes room in a full stack. It reports false if as many symbols or as many calls are pending as may be.
func (s *Stack) grow(l *Language) bool {
	size := len(s.Slots)
	room := min(3*size, s.maxDepth+3-size)
	if room <= 0 {
		isStart, calls := make([]bool, len(l.states)), 0
		for _, thread := range l.Threads {
			isStart[thread.Start] = true
		}
		for _, slot := range s.Slots[3:] {
			if isStart[slot.Under] {
				calls++
			}
		}
		if room = s.maxDepth - max(calls, size-3-calls); room <= 0 {
			return false
		}
		room = max(room, s.maxDepth/64) // or the count would be made again for every slot
	}
	s.Slots = slices.Grow(s.Slots, room)[:size+room]
	return true
}
