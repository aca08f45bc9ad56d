package rt

// Tables are the parser of a whole set of grammars, as data.
//
// The set is one LR machine. A call of a thread is a reduction of no symbols that leads to the thread's
// start state, and finishing is a reduction of two: the call, and the thread's start symbol. To pass
// %invisible or a condition is a reduction of no symbols too.
//
// An action is a number. After Fail come a shift to each state, a reduction by each rule, and the offsets in Branches.
type Tables struct {
	Columns int32 // the tokens, then error, then the token that has not been read yet

	// A state's action on a token is in Actions at its ActionBase plus the token, if Keys has the token there.
	ActionBase, Keys, Actions, Defaults []int32

	// The state after a rule is in Gotos, at the uncovered state's GotoBase plus the rule's column.
	GotoBase, Gotos []int32

	// These are by rule. Rule 0 is not used.
	Lengths, RuleColumns []int32
	Effects              []int32 // NoEffect, Finishes, RunsCode, or where its program starts in Shapes
	Contests             []int32 // for calling and finishing a thread that a contest names, its place there, from 1
	Choosers             []int32 // for finishing a candidate of a %choose, the number of that, from 1
	Orders               []int32 // where its written order starts in OrderData; nil if that never decides

	Branches  []int32 // tests and choices
	Shapes    []int32 // programs for a Builder, each after its length
	OrderData []int32
	Traits    []int32 // by token
}

// Fail is the action of a syntax error.
const Fail = 0

// Every machine starts with these states. State 0 is not used, since a shift to it would be Fail.
const (
	BottomState   = 1 // it has called the entry
	FinishedState = 2 // the entry has finished, and only the end of input can come
	AcceptedState = 3
)

// What a reduction does, if it is not a program for the Builder.
const (
	NoEffect = 0
	Finishes = -1 // it hands on the tree of its second symbol
	RunsCode = -2 // generated code has an action for it
)

// The kinds of branch, each with the numbers that follow it.
const (
	Choice        = iota // a count, and that many actions, all of which are allowed
	TestNewline          // the action if a line ends before the next token, and the action if not
	TestAdjacent         // the same two, by whether nothing lies before the next token
	TestUnclaimed        // the same two, by whether no other reading of the token has a different action
	TestAhead            // the same two, a count, and that many sequences of tokens, each after its length
	Guard                // an action that may take the state of an error rule off the stack
)

// The traits of a token.
const (
	IsSoft    = 1 << iota
	IsWatched // a condition asks for it, so it is looked for even where it cannot be shifted
)

// A Thread is a place where a parse or a call starts.
type Thread struct {
	Start int32  // its state
	Name  string // empty for a candidate that is only a nonterminal of its file
	Mode  int32  // of the scanner, where a parse starts
}

// A Language is all that a parser needs. It does not change once it is ready, so goroutines may share it.
type Language struct {
	Tables
	Words
	Names   []string // by token: its alias, or else its name
	Threads []Thread
	Scan    *ScanTables // nil if the user brings the tokens
	Tree    *TreeTables // nil unless it has nodes
	IsCoded bool        // generated code has the states too, and is faster than [Parser.Run]

	// Recover is [Recover] in a language that has error rules and no nodes, and nil in any other.
	Recover func(p *Parser, at place, action int32) (place, int32)

	// Explore is [Explore] in a language that has choices or soft tokens, and nil in any other.
	Explore func(p *Parser, at place, choice int32) (place, int32)

	// These are [CompareWritten] and [FitOperands] in a language that has Orders.
	Compare func(g *Graph, a, b int32) int
	Fit     func(g *Graph, edge int32, symbols []int32)

	// Test is [AnswerTest] in a language that has branches.
	Test func(in *Input, state, action int32, next lookahead) answer

	// These are [ScanReadings] and [PickReading] in a language whose scanner ever pauses.
	Pick     func(p *Parser, at place) (taken int)
	Readings func(in *Input, list []Reading, wants func(kind int32) bool) []Reading

	firstReduce, firstBranch    int32
	states                      []stateRow
	entries                     []actionEntry
	rules                       []rule
	otherSteps                  [][]shapeStep // by effect
	hasSoftTokens, hasHighKinds bool
	modes                       map[int32]uint8 // by entry
	parsers                     parserPool
}

// The loops read the tables in these forms, which keep together what one move needs.
type (
	stateRow struct {
		actions   uint32
		otherwise int32
	}
	actionEntry struct{ token, action int32 }
	rule        struct {
		length, column, effect, contest int32
		shape                           shape
	}
)

// Ready returns l, prepared for use.
func (l *Language) Ready() *Language {
	l.states, l.entries, l.rules = make([]stateRow, len(l.Defaults)), make([]actionEntry, len(l.Keys)), make([]rule, len(l.Lengths))
	for i := range l.states {
		l.states[i] = stateRow{uint32(l.ActionBase[i]), l.Defaults[i]}
	}
	for i := range l.entries {
		l.entries[i] = actionEntry{l.Keys[i], l.Actions[i]}
	}
	l.otherSteps = make([][]shapeStep, len(l.Shapes))
	for i, effect := range l.Effects {
		if l.rules[i] = (rule{l.Lengths[i], l.RuleColumns[i], effect, l.Contests[i], shape{}}); effect > 0 {
			l.rules[i].shape, l.otherSteps[effect] = shapeOf(l.Shapes[effect:][:l.Shapes[effect-1]])
		}
	}
	for _, traits := range l.Traits {
		l.hasSoftTokens = l.hasSoftTokens || traits&IsSoft != 0
	}
	l.hasHighKinds = l.Tree != nil && len(l.Tree.Kinds) > MaxLow+1
	l.modes = map[int32]uint8{}
	for _, thread := range l.Threads {
		if thread.Mode != 0 {
			l.modes[thread.Start] = uint8(thread.Mode)
		}
	}
	l.firstReduce = int32(len(l.states))
	l.firstBranch = l.firstReduce + int32(len(l.rules))
	return l
}

// errorColumn holds the shifts of error.
func (l *Language) errorColumn() int32 { return l.Columns - 2 }

// unread is the kind of a token that has not been read yet. Every state that looks at it fails, and so has it read.
func (l *Language) unread() int32 { return l.Columns - 1 }

// Action returns what a state does on a token.
func (l *Language) Action(state, token int32) int32 {
	row := &l.states[uint32(state)]
	if entry := &l.entries[row.actions+uint32(token)]; entry.token == token {
		return entry.action
	}
	return row.otherwise
}

// after returns the state that follows a reduction which uncovers a state.
func (l *Language) after(uncovered int32, r *rule) int32 {
	return l.Gotos[l.GotoBase[uncovered]+r.column]
}

func (l *Language) isShift(action int32) bool { return uint32(action-1) < uint32(l.firstReduce-1) }

// reduces returns the rule that an action reduces by, or nil.
func (l *Language) reduces(action int32) *rule {
	if number := uint(action - l.firstReduce); number < uint(len(l.rules)) {
		return &l.rules[number]
	}
	return nil
}

// branch returns the kind of a test or choice, and the numbers that follow.
func (l *Language) branch(action int32) (kind int32, rest []int32) {
	record := l.Branches[action-l.firstBranch:]
	return record[0], record[1:]
}
