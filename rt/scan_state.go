package rt

// A ScanFrame is an entry of one of a scanner's stacks: a mode to return to, with the text that pushed it,
// or the indentation of a block, with its two measures in Start and End.
type ScanFrame struct {
	Mode       uint8
	Start, End int32

	id int32 // stands for this frame and those below it, or is 0 until a ScanState needs it
}

// A ScanState is where a scanner stands between two calls. It is good until Reset, and equal states go on alike.
type ScanState struct {
	ScanCursor
	pushed, indents int32
}

// State returns the present state, in constant time on average.
func (s *Scanner) State() ScanState {
	state := ScanState{ScanCursor: s.ScanCursor}
	if len(s.Pushed)+len(s.indents) > 0 {
		state.pushed, state.indents = s.saved.idOf(s.Pushed), s.saved.idOf(s.indents)
	}
	return state
}

// Restore goes back, or forward, to a state.
func (s *Scanner) Restore(state ScanState) {
	s.ScanCursor, s.Twins = state.ScanCursor, Twins{}
	s.Pushed, s.indents = s.saved.rebuild(s.Pushed, state.pushed), s.saved.rebuild(s.indents, state.indents)
}

// savedStacks gives stacks numbers, the same for the same frames, and 0 for none.
// A frame gets its number only when that is asked for, so most never take lasting memory.
type savedStacks struct {
	frames []savedFrame // by id, from 1
	ids    map[savedFrame]int32
}

type savedFrame struct {
	frame        ScanFrame
	below, depth int32
}

func (s *savedStacks) idOf(stack []ScanFrame) (id int32) {
	n := len(stack)
	for n > 0 && stack[n-1].id == 0 {
		n--
	}
	if n > 0 {
		id = stack[n-1].id
	}
	for ; n < len(stack); n++ {
		saved := savedFrame{stack[n], id, int32(n + 1)}
		if id = s.ids[saved]; id == 0 {
			if s.ids == nil {
				s.ids = map[savedFrame]int32{}
			}
			s.frames = append(s.frames, saved)
			id = int32(len(s.frames))
			s.ids[saved] = id
		}
		stack[n].id = id
	}
	return id
}

// rebuild makes a stack the one with an id. It takes time only for the frames that differ.
func (s *savedStacks) rebuild(stack []ScanFrame, id int32) []ScanFrame {
	if id == 0 {
		return stack[:0]
	}
	depth := int(s.frames[id-1].depth)
	for len(stack) < depth {
		stack = append(stack, ScanFrame{})
	}
	for n := depth - 1; n >= 0 && stack[n].id != id; n-- {
		stack[n] = s.frames[id-1].frame
		stack[n].id, id = id, s.frames[id-1].below
	}
	return stack[:depth]
}
