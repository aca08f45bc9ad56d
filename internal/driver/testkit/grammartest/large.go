package grammartest

import (
	"fmt"
	"strings"
)

// Large returns a grammar with no conflicts, over four states for each of its kinds of
// statement, and expressions with a precedence level for each operator.
func Large(statements, operators int) string {
	const keywords = 100
	var declarations, rules strings.Builder
	for i := range keywords {
		fmt.Fprintf(&declarations, "%%token K%d\n", i)
	}
	rules.WriteString("program: | program statement;\nexpr: 'n' | '(' expr ')';\nvalue: expr;\n")
	for i := range operators {
		fmt.Fprintf(&declarations, "%%left OP%d\n", i)
		fmt.Fprintf(&rules, "expr: expr OP%d expr;\n", i)
	}
	for i := range statements {
		fmt.Fprintf(&rules, "statement: K%d K%d K%d '=' value ';';\n", i%keywords, i/keywords%keywords, i/keywords/keywords)
	}
	return declarations.String() + "%%\n" + rules.String()
}

// Explosive returns a grammar of about n² rules whose automaton has over 2ⁿ states:
// it must remember which of n letters it has not seen yet.
func Explosive(n int) string {
	var text strings.Builder
	text.WriteString("%%\n")
	for i := range n {
		fmt.Fprintf(&text, "s: without%d;\nwithout%[1]d: \"end %[1]d\"", i)
		for j := range n {
			if j != i {
				fmt.Fprintf(&text, ` | "letter %d" without%d`, j, i)
			}
		}
		text.WriteString(";\n")
	}
	return text.String()
}
