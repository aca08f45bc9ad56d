package link

import (
	"slices"
	"strings"

	"github.com/weft-lr/weft/internal/leaf/bitset"
)

// The constants that start every alphabet. yacco2's library knows them by these numbers.
const (
	QuestionableShift  = iota // |?| catches any unexpected token
	EndOfInput                // eog
	AnyTerminal               // eolr: any terminal at all, or the end of input
	ParallelOperator          // ||| marks a thread call
	ReduceOperator            // |r| marks a reduction
	InvisibleShift            // |.| shifts without consuming a token
	AllShift                  // |+| shifts any token but the end of input
	TransienceOperator        // |t| marks a procedure call

	// FirstOrdinary is the number of the first terminal that is not a constant.
	FirstOrdinary
)

// ConstantNames returns yacco2's names for the constants, by number.
func ConstantNames() []string {
	return []string{
		QuestionableShift:  "LR1_questionable_shift_operator",
		EndOfInput:         "LR1_eog",
		AnyTerminal:        "LR1_eolr",
		ParallelOperator:   "LR1_parallel_operator",
		ReduceOperator:     "LR1_reduce_operator",
		InvisibleShift:     "LR1_invisible_shift_operator",
		AllShift:           "LR1_all_shift_operator",
		TransienceOperator: "LR1_fset_transience_operator",
	}
}

// constantNumber returns the constant whose usual name this is, or -1.
func constantNumber(name string) int { return slices.Index(ConstantNames(), name) }

// suits reports whether a name can be taken for a constant: it is yacco2's sign for it,
// in quotes, or has its key word between underscores, in any letter case.
func suits(name string, constant int) bool {
	keys := [FirstOrdinary][]string{
		QuestionableShift:  {"|?|", "questionable", "q"},
		EndOfInput:         {"eog", "eof"},
		AnyTerminal:        {"eolr"},
		ParallelOperator:   {"|||", "parallel"},
		ReduceOperator:     {"|r|", "reduce"},
		InvisibleShift:     {"|.|", "invisible"},
		AllShift:           {"|+|", "all"},
		TransienceOperator: {"|t|", "transience"},
	}
	for word := range strings.SplitSeq(strings.ToLower(strings.Trim(name, `"`)), "_") {
		if slices.Contains(keys[constant], word) {
			return true
		}
	}
	return false
}

// meanings returns what each constant adds to a first set, in an alphabet of the given size.
// Leaving a token out could lose a parse, so a wildcard adds all that it might match.
func meanings(size int) bitset.Matrix {
	m := bitset.NewMatrix(FirstOrdinary, size)
	for terminal := FirstOrdinary; terminal < size; terminal++ {
		m.Row(AllShift).Add(terminal)
	}
	m.Row(EndOfInput).Add(EndOfInput)
	for _, wildcard := range []int{QuestionableShift, AnyTerminal, InvisibleShift} {
		m.Row(wildcard).Union(m.Row(AllShift))
		m.Row(wildcard).Add(EndOfInput)
	}
	return m
}
