package old

// An api is what a whole file has beyond a fragment.
type api struct {
	Named        []namedKind
	New, NewYacc string
	Yacc         string
}

// A namedKind is a token that is not a single character.
type namedKind struct {
	Name     string // as a grammar spells it
	Constant string // what follows "Kind" in its constant
	Skipped  bool
}
