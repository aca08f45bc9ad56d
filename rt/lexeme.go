package rt

// A Lexeme is a token as the run time keeps it: the bytes [Start, End) of the source.
// In a parser, Kind is a column of the action table.
type Lexeme struct{ Kind, Start, End int32 }

// The columns that every language starts with.
const (
	End     = 0 // the end of input
	Invalid = 1 // text that is no token
)

// A Slot is one symbol on the parser's stack.
type Slot struct {
	Under int32 // the state that it lies on
	Start int32 // the index of its first token

	Inner, Content int32 // for the builder of trees
}
