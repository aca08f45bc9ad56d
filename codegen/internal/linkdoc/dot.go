package linkdoc

import (
	"fmt"
	"strings"

	"github.com/weft-lr/weft/closure/link"
	"github.com/weft-lr/weft/internal/leaf/dot"
)

// DOT returns the call graph for Graphviz. Monolithic grammars have a double border,
// and calls that come only after a token are dashed.
func DOT(set *link.Set, title string) []byte {
	out := fmt.Appendf(nil, "digraph calls {\n\tlabel=%s\n\trankdir=LR\n\tnode [shape=box, style=rounded, fontname=Helvetica]\n\tfontname=Helvetica\n\n",
		dot.Quote(title+"\nsolid: called first, dashed: called later"))
	for i, g := range set.Grammars {
		style := ""
		if i >= set.ThreadCount {
			style = ", style=solid, peripheries=2"
		}
		out = fmt.Appendf(out, "\tg%d [label=%s%s]\n", i, dot.Quote(strings.TrimSpace(g.Name+"\n"+g.Source.Comment.Text)), style)
	}
	out = append(out, '\n')
	for caller := range set.Grammars {
		for _, callee := range set.Calls[caller] {
			out = fmt.Appendf(out, "\tg%d -> g%d\n", caller, callee)
		}
		for _, callee := range set.Uses[caller] {
			out = fmt.Appendf(out, "\tg%d -> g%d [style=dashed]\n", caller, callee)
		}
	}
	return append(out, "}\n"...)
}
