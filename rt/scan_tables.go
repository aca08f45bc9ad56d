package rt

// A LexemeKind is the Kind of a [Lexeme]. Scanning works with any type that is made of int32 in its place,
// as it must in a lexer from weft lex.
type LexemeKind = int32

// ScanTables are a compiled token spec: a DFA, and what its rules do. They do not change, so scanners may share them.
// State 0 is dead, and action 0 stands for none.
type ScanTables struct {
	// The bytes that no state tells apart form a class. The row of a state, which has a target for each class,
	// is cut into blocks of BlockLength. Equal blocks are stored once, and most are empty.
	Classes []int32 // by byte
	Blocks  []int32 // by the place of a block in its row and then by state: its number in Targets
	Targets []int32

	Entries    []int32 // three states for each mode: within a line, at its start, and at the start of the input
	Accepts    []int32 // by state: the list of the actions that it offers, best first, or 0
	Unfinished []int32 // by state: 1 if more text can lead to a match that is no error
	Lists      []int32 // lists of actions, each ended by 0. A list is known by its offset

	// These are nil without soft tokens.
	SoftOnly []int32 // by state: if only soft tokens can match from there on, the list of their actions
	Verdicts []int32 // rows that say of each soft token whether it can come next. The first is all Ask
	Contexts []int32 // by kind: the offset of the row that holds after it

	StateContexts []int32 // the same by state of the parser, which knows more

	Actions  []ScanAction
	Ends     []int32  // by mode: the action of its <<EOF>> rule
	Messages []string // the words of the faults from FirstMessage downwards

	Invalid    LexemeKind // the kind of a lexical error. If it is 0, each has its fault as its kind
	Pause      LexemeKind
	Terminator LexemeKind // or 0
	IsBytes    bool       // a character is one byte
	SkipsMark  bool       // a byte-order mark at the start is passed over

	// The parts that only some specs need. They are nil in the others, and so stay out of their generated files.
	Layout  *Layout
	Forbids func(action *ScanAction, rest []byte) bool                 // Forbids, if a rule has (?!...)
	Head    func(s *Scanner, context *ScanContext, match []byte) int32 // HeadLength, if a rule has trailing context
	Close   func(s *Scanner, closer *ScanCloser, end int32) int32      // FindCloser, if a rule has until

	// Fast, if not nil, stores tokens from tokens[n] on, until it meets one that it leaves to the scanner,
	// and returns the new n. It stops after a NEWLINE of %layout. It is generated code, or else [ScanPlain].
	Fast func(s *Scanner, tokens []Lexeme, n int) int

	// Match, if not nil, finds the best match in place of the DFA, without its trailing context. The entry is an index into Entries.
	Match func(entry int, start int32) (action, end int32)
}

// The verdicts on a soft token. Most need no pause, since the token before says as much as the parser would.
// Those on several tokens can be joined by or.
const (
	Never = 0 // it cannot follow that token
	Sure  = 1 // it can, and none of its later readings can
	Ask   = 3 // only the parser knows
)

// BlockLength is the number of classes in a block of [ScanTables].
const BlockLength = 16

// A ScanAction is what a rule of a token spec does.
type ScanAction struct {
	Kind  LexemeKind // or 0
	Fault int32      // its error, or 0
	Hook  int32      // the number of its call, from 1. The actions after it hold the other kinds that the call may pick

	// Role is 1 if a line end after the token brings the terminator. Under %layout it is what the token adds to the depth of brackets.
	Role int8

	// Nests is what the token adds to [ScanCursor.Nesting]. A soft token that IsNested cannot come while that is 0.
	Nests    int8
	IsNested bool

	IsSoft, Skips, Keeps bool  // Keeps is more()
	Soft                 int32 // the place of a soft token in a row of verdicts

	Pops           int32 // how many modes it returns from, first
	Pushes, Enters bool
	Mode           uint8 // the one that it enters

	Context *ScanContext // or nil
}

// A ScanContext is what a rule asks of the text after its token.
type ScanContext struct {
	Unless  []int32 // the characters that must not follow, as the start and the end of each range
	IsBytes bool    // those characters are bytes

	// Of a token and its trailing context, the length of whichever has a fixed one. If neither has,
	// the states that match the token, and the context backwards.
	Head, Tail        int32
	Forward, Backward int32

	Closer *ScanCloser // or nil
}

// Next returns the state that follows another on a byte.
func (t *ScanTables) Next(state int32, b byte) int32 {
	class := uint(t.Classes[b])
	return t.Targets[uint(t.Blocks[class/BlockLength*uint(len(t.Accepts))+uint(state)])*BlockLength+class%BlockLength]
}
