package lexer

// Kinds gives the numbers that a lexer puts in its tokens. The end of input is always 0, and no number may be below that.
type Kinds struct {
	Tokens  []int32 // parallel to the spec's tokens
	Invalid int32   // any lexical error. If it is 0, each has its fault as its kind
	Pause   int32   // the lexer waits for its parser to choose a reading

	// After, if not nil, says whether the parser takes one kind right after another: [rt.Never] if it has no use
	// for it, [rt.Sure] if it always shifts it, and else [rt.Ask]. It settles many soft tokens without a pause.
	After func(before, next int32) int32

	// InState says the same of each of the parser's states.
	InState func(state, next int32) int32
	States  int32

	Nesting Nesting
}

// A Nesting says which tokens come in pairs, and which can stand where no pair is open. The zero value has no pairs.
type Nesting struct {
	Changes   map[int32]int8 // by kind: 1 if it opens a pair, and -1 if it closes one
	IsOutside map[int32]bool
}

// Roles returns what each kind means to %terminator or %layout, if anything, as the Role of an [rt.ScanAction].
func (l *Lexer) Roles(kinds Kinds) map[int32]int8 {
	roles := map[int32]int8{}
	give := func(tokens []int, role int8) {
		for _, token := range tokens {
			roles[kinds.Tokens[token]] = role
		}
	}
	if l.Terminator != nil {
		give(l.Terminator.After, 1)
		delete(roles, kinds.Tokens[l.Terminator.Token]) // an alias may have hidden that it is in the list
	}
	if l.Layout != nil {
		give(l.Layout.Open, 1)
		give(l.Layout.Close, -1)
	}
	return roles
}
