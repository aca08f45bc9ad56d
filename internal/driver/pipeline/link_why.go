package pipeline

import (
	"fmt"
	"strings"

	"github.com/weft-lr/weft/closure/link"
	"github.com/weft-lr/weft/diag"
)

// Why answers a question "GRAMMAR:TERMINAL" with the shortest chain of calls that puts the terminal
// in the grammar's first set, or says that it is not there. The grammar may have its namespace
// before it, and a quoted terminal may go without its quotes.
func Why(set *link.Set, question string) (answer []byte, diags diag.List) {
	grammar, name, rest := splitQuestion(set, question)
	if grammar < 0 {
		diags.Errorf(diag.Span{}, "unknown-thread", "--why: no linked grammar is named %s", name).Suggest(name, link.Names(set.Grammars))
	}
	terminal, known := 0, false
	for _, spelling := range []string{rest, "'" + rest + "'", `"` + rest + `"`} {
		terminal, known = set.Terminal(spelling)
		if known {
			break
		}
	}
	if !known {
		diags.Errorf(diag.Span{}, "unknown-terminal", "--why: terminal %s is not in the alphabet", rest).Suggest(rest, set.Terminals)
	}
	if diags != nil {
		return nil, diags
	}

	wanted := set.Terminals[terminal]
	reason, ok := set.Why(grammar, terminal)
	if !ok {
		return fmt.Appendf(nil, "%s is not in the first set of %s\n", wanted, name), nil
	}
	answer = fmt.Appendf(nil, "%s is in the first set of %s:\n", wanted, name)
	for i, callee := range reason.Chain[1:] {
		caller := reason.Chain[i]
		answer = fmt.Appendf(answer, "  %s: %s calls %s\n", set.CallSite(caller, callee), set.Grammars[caller].Name, set.Grammars[callee].Name)
	}
	answer = fmt.Appendf(answer, "  %s: %s starts with %s", reason.Native.Span, set.Grammars[reason.Chain[len(reason.Chain)-1]].Name, reason.Native.Text)
	if native, _ := set.Terminal(reason.Native.Text); native != terminal {
		answer = fmt.Appendf(answer, ", which stands for %s among others", wanted)
	}
	return append(answer, '\n'), nil
}

// splitQuestion finds the grammar, or -1, whose name starts a question. Either side may hold colons.
func splitQuestion(set *link.Set, question string) (grammar int, name, terminal string) {
	for i, g := range set.Grammars {
		terminal, found := strings.CutPrefix(strings.TrimPrefix(question, g.Namespace+"::"), g.Name+":")
		isNamespace := strings.HasPrefix(terminal, ":") && terminal != ":" && terminal != "::" // as in NAME::other:T
		if found && !isNamespace {
			return i, g.Name, terminal
		}
	}
	name, terminal, _ = strings.Cut(question, ":")
	if len(terminal) > 2 && terminal[0] == ':' { // that was the namespace
		name, terminal, _ = strings.Cut(terminal[1:], ":")
	}
	return -1, name, terminal
}
