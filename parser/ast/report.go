package ast

import "github.com/weft-lr/weft/diag"

// A Tool is a parser generator whose y.output can be read.
type Tool string

// The tools. weft writes goyacc's layout.
const (
	Goyacc Tool = "goyacc"
	Bison  Tool = "Bison"
	Byacc  Tool = "byacc"
)

// Advice is the fix for a report that is damaged.
func (t Tool) Advice() string { return "have " + string(t) + " write the report again" }

// A Report is a y.output: the rules of a grammar and the parse table that a tool made of them.
// Reports have up to millions of actions, so these name their symbols by number.
type Report struct {
	File    *diag.File
	Tool    Tool
	Symbols []string      // every name, in order of first mention
	Rules   []ReportRule  // by the file's numbers; rule 0 is "$accept: start $end"
	States  []ReportState // by the file's numbers
}

// A ReportSymbol indexes [Report.Symbols].
type ReportSymbol int32

// DefaultSymbol stands for every token without an action of its own: "." or "$default".
const DefaultSymbol ReportSymbol = -1

// A ReportRule is one alternative of a nonterminal.
type ReportRule struct {
	LHS        ReportSymbol
	RHS        []ReportSymbol
	Span       diag.Span
	SourceLine int // in the grammar; only goyacc gives it, and only for a rule that it reduces
}

// A ReportState is what a report says about one state.
type ReportState struct {
	Span      diag.Span // its heading
	Kernel    []ReportItem
	Actions   []ReportAction
	Conflicts []ReportConflict
	Verdicts  []ReportVerdict

	// ShiftReduce is byacc's count of shift/reduce conflicts, which may be more than it lists.
	ShiftReduce int
}

// A ReportItem is a rule with Dot symbols behind it.
type ReportItem struct {
	Rule, Dot int32
}

// A Verb is the kind of a [ReportAction].
type Verb uint8

// The verbs.
const (
	VerbShift Verb = iota // a shift or a goto
	VerbReduce
	VerbAccept
	VerbError
)

// A ReportAction is one line of a state's table.
type ReportAction struct {
	Symbol ReportSymbol
	Verb   Verb
	Target int32 // a state to shift to, or a rule to reduce by
	Offset int32 // where its line starts
}

// A ReportConflict is a reduction that lost on a token, though precedence did not rule it out.
type ReportConflict struct {
	Token  ReportSymbol
	Rule   int32
	Rival  int32 // the rule that beat it, RivalShift, or RivalUnnamed
	Offset int32
}

// Rivals that are not rules. Bison only puts the loser in brackets, and names no rival.
const (
	RivalShift   int32 = -1
	RivalUnnamed int32 = -2
)

// A ReportVerdict is a choice that precedence made, as "bison --report=solved" lists them.
type ReportVerdict struct {
	Token  ReportSymbol
	Rule   int32
	Reason string // such as "%left '+'" or "'+' < '*'"
}
