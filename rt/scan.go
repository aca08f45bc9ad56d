package rt

import "unicode/utf8"

// MaxInput is the longest input of a scanner, whose tokens keep offsets in 32 bits.
const MaxInput = 1<<31 - 1

// A Scanner cuts an input into tokens. Its exported fields are for [ScanTables.Fast].
type Scanner struct {
	Src []byte
	ScanCursor
	First        int32 // where scanning starts
	FirstMode    uint8 // and in which mode. Reset does not change it
	Pushed       []ScanFrame
	KeepsSkipped bool
	Recorded     []Lexeme // what Skipped returns
	Twins        Twins

	tables    *ScanTables
	isTooLong bool
	indents   []ScanFrame
	saved     savedStacks
	faults    map[Lexeme]ScanFault
	scanMemo
	closerIndex

	asked    []wish
	headEnds []bool
	closer   []byte
}

// A ScanCursor is all that a scanner remembers of what it has read, apart from its stacks.
type ScanCursor struct {
	Pos      int32
	Brackets int32 // under %layout, how many are open
	Nesting  int32 // how many pairs of tokens are open that a soft token must stand in, as the tail of a template does
	Context  int32 // the row of verdicts that the last token has picked. To set it to 0 makes the scanner ask
	Mode     uint8
	IsArmed  bool // a line end brings the terminator
	IsPaused bool

	hasEnded bool  // the last <<EOF>> rule has had its turn
	kept     int32 // how many bytes before Pos more() has kept for the next token
	line     logicalLine
}

// Init gives the scanner its tables. A scanner that has had others needs a Reset next.
func (s *Scanner) Init(tables *ScanTables) { s.tables = tables }

// Reset starts on a new input, and keeps the scanner's memory for reuse. Reset(nil) lets go of the input.
func (s *Scanner) Reset(src []byte) {
	if src == nil && len(s.Src) > 1<<20 { // an idle scanner does not hold on to what a large input needed
		*s = Scanner{tables: s.tables, KeepsSkipped: s.KeepsSkipped, FirstMode: s.FirstMode}
	}
	if s.isTooLong = len(src) > MaxInput; s.isTooLong {
		src = nil
	}
	s.Src, s.First, s.horizon, s.wasted = src, 0, 0, 0
	clear(s.ahead)
	if s.tables.SkipsMark {
		s.First = int32(firstLineStart(src))
	}
	s.ScanCursor = ScanCursor{Pos: s.First, Mode: s.FirstMode, line: logicalLine{start: s.First}}
	s.Pushed, s.indents, s.Recorded = s.Pushed[:0], s.indents[:0], s.Recorded[:0]
	s.saved, s.faults, s.closerIndex, s.Twins = savedStacks{}, nil, closerIndex{}, Twins{}
}

// Retext goes on with another text, of at most MaxInput bytes.
// A state stays good if the two texts agree on all that was read to reach it.
func (s *Scanner) Retext(src []byte) {
	s.Src, s.horizon, s.ahead, s.closerIndex = src, 0, nil, closerIndex{}
}

// KeepSkipped says whether to record the skipped tokens that have names. Reset does not change it.
func (s *Scanner) KeepSkipped(keep bool) { s.KeepsSkipped = keep }

// Skipped returns the tokens recorded since Reset, which reuses the slice. After a Restore it may hold repeats.
func (s *Scanner) Skipped() []Lexeme { return s.Recorded }

// Fill stores the next tokens and returns their number. It fills the whole slice unless it stores the end of
// input, which every later call stores again, or a pause, which it stores again until [Scanner.Take].
// If the last token is not empty, the scanner stands right at its end.
//
// A pause is an empty token where a soft token may start, or one that a hook decides.
func (s *Scanner) Fill(tokens []Lexeme) int {
	if layout := s.tables.Layout; layout != nil {
		return layout.fill(s, tokens)
	}
	n := 0
	for n < len(tokens) {
		if n = s.hurry(tokens, n); n < len(tokens) && s.step(&tokens[n]) {
			if n++; tokens[n-1].Kind == End || s.IsPaused {
				break
			}
		}
	}
	return n
}

// hurry runs the fast loop, if that can start here.
func (s *Scanner) hurry(tokens []Lexeme, n int) int {
	t := s.tables
	if t.Fast == nil || s.IsPaused || s.kept > 0 || s.Pos < s.horizon || s.Pos == s.First && t.Entries[3*int(s.Mode)+2] != t.Entries[3*int(s.Mode)+1] {
		return n
	}
	return t.Fast(s, tokens, n)
}

// step takes one match, or pauses before it, and reports whether it has stored a token.
func (s *Scanner) step(token *Lexeme) bool {
	if int(s.Pos) == len(s.Src) {
		return s.stepAtEnd(token)
	}
	if !s.IsPaused {
		best := s.bestMatch()
		action := &s.tables.Actions[best.action]
		// Where nothing matches, a soft token that cannot come here is better to complain of than a character.
		s.IsPaused = s.IsPaused || best.action == 0 && s.Context != 0
		if !s.IsPaused && (s.verdict(action) != Ask && (action.Hook == 0 || !s.canDo(action)) || s.drops(action.Kind)) {
			if end := s.tokenEnd(best); end >= 0 {
				return s.act(action, end, token)
			}
			*token = s.refuse(best)
			s.Pos, s.kept = token.End, 0
			return true
		}
	}
	s.IsPaused, *token = true, Lexeme{s.tables.Pause, s.Pos - s.kept, s.Pos - s.kept}
	return true
}

func (s *Scanner) canDo(action *ScanAction) bool { return int(action.Pops) <= len(s.Pushed) }

// refuse returns the error for a best match that has no [Scanner.tokenEnd].
func (s *Scanner) refuse(best scanMatch) Lexeme {
	fault, end := int32(NoMatch), s.Pos+1
	if best.action != 0 {
		if fault, end = BadPop, s.headEnd(best); s.canDo(&s.tables.Actions[best.action]) {
			return s.fail(NoCloser, s.Pos-s.kept, int32(len(s.Src)), s.Pos, end)
		}
	} else if !s.tables.IsBytes {
		_, size := utf8.DecodeRune(s.Src[s.Pos:])
		end = s.Pos + int32(size)
	}
	return s.fail(fault, s.Pos-s.kept, end, s.Pos, end)
}

// act takes the text up to end as an action says, and reports whether it has stored a token.
func (s *Scanner) act(action *ScanAction, end int32, token *Lexeme) bool {
	*token = Lexeme{action.Kind, s.Pos - s.kept, end}
	if action.Fault != 0 {
		*token = s.fail(action.Fault, token.Start, end, token.Start, end)
	}
	if action.Pops > 0 && len(s.Pushed) > 0 { // only an <<EOF>> rule gets here with too few
		depth := max(0, len(s.Pushed)-int(action.Pops))
		s.Mode, s.Pushed = s.Pushed[depth].Mode, s.Pushed[:depth]
	}
	if action.Pushes {
		s.Pushed = append(s.Pushed, ScanFrame{Mode: s.Mode, Start: s.Pos, End: end})
	}
	if action.Enters {
		s.Mode = action.Mode
	}
	s.Pos, s.kept = end, 0
	switch {
	case action.Keeps:
		s.kept = end - token.Start
		return false
	case action.Skips:
		return s.skip(token)
	case action.Fault == 0:
		s.note(action)
	}
	return true
}

// follow notes what a token says of the soft ones after it.
func (s *Scanner) follow(kind LexemeKind) {
	if s.tables.Contexts != nil {
		s.Context = s.tables.Contexts[kind]
	}
}

// note follows a token, also for %terminator or %layout.
func (s *Scanner) note(action *ScanAction) {
	s.follow(action.Kind)
	if s.Nesting+int32(action.Nests) >= 0 {
		s.Nesting += int32(action.Nests)
	}
	if s.tables.Terminator != 0 {
		s.IsArmed = action.Role != 0
	} else if s.Brackets+int32(action.Role) >= 0 {
		s.Brackets += int32(action.Role)
	}
}

// skip records skipped text. It replaces it by the terminator if one is due and the text holds a line end, and reports
// whether it has. The terminator stands at the line end, or before a skipped token with a name, which it must not overlap.
func (s *Scanner) skip(token *Lexeme) bool {
	isNamed := token.Kind != 0
	if isNamed && s.KeepsSkipped && token.Start < token.End {
		s.Recorded = append(s.Recorded, *token)
	}
	for p := token.Start; s.IsArmed && p < token.End; p++ {
		if c := s.Src[p]; c == '\n' || c == '\r' && !isNamed && int(p)+1 < len(s.Src) && s.Src[p+1] == '\n' {
			if isNamed {
				p = token.Start
			}
			*token, s.IsArmed = Lexeme{s.tables.Terminator, p, p}, false
			s.follow(token.Kind)
			return true
		}
	}
	return false
}

// stepAtEnd is step at the end of the input. What is open there is dealt with from the inside out:
// kept text and pushed modes, the line, its blocks, and last the outermost mode.
func (s *Scanner) stepAtEnd(token *Lexeme) bool {
	if s.isTooLong {
		*token, s.isTooLong, s.hasEnded = s.fail(TooLong, 0, 0, 0, 0), false, true
		return true
	}
	number, isOpen := s.tables.Ends[s.Mode], len(s.Pushed) > 0 || s.kept > 0
	action := &s.tables.Actions[number]
	if s.hasEnded || !isOpen && action.Fault == 0 {
		if *token = (Lexeme{s.closeLine(), s.Pos, s.Pos}); token.Kind != End || s.hasEnded || number == 0 {
			return true
		}
	}
	fault, opener := action.Fault, ScanFrame{Start: s.Pos - s.kept, End: s.Pos}
	if len(s.Pushed) > 0 {
		opener = s.Pushed[len(s.Pushed)-1]
	}
	if number == 0 {
		fault = Unclosed
	}
	if fault != 0 {
		*token = s.fail(fault, s.Pos-s.kept, s.Pos, opener.Start, opener.End)
		s.kept, s.hasEnded = 0, true
		return true
	}
	s.hasEnded = action.Pops == 0 || len(s.Pushed) == 0
	return s.act(action, s.Pos, token)
}

// closeLine returns the kind of the next token that %terminator or %layout owes at the end of the input, or End.
func (s *Scanner) closeLine() LexemeKind {
	if layout := s.tables.Layout; layout != nil {
		return layout.closeLine(s)
	}
	if s.IsArmed {
		s.IsArmed = false
		return s.tables.Terminator
	}
	return End
}
