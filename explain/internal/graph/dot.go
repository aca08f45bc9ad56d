package graph

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/internal/leaf/dot"
)

// Every distinction is also made by a line style or by words, for print and for the colour-blind.
const (
	ink       = "#1f2328"
	faint     = "#6e7781"
	blue      = "#0969da"
	green     = "#116329"
	red       = "#cf222e"
	paleGrey  = "#eaeef2"
	paleBlue  = "#b6dcff"
	paleGreen = "#e6f8ea"
	paleRed   = "#ffebe9"
)

// codeFont keeps quoted tokens such as '"' legible. Its fonts are about equally wide, so an SVG fits its boxes anywhere.
const codeFont = "DejaVu Sans Mono,Menlo,Courier New,monospace"

var edgeStyles = [...]struct{ attributes, colour, legend string }{
	shiftEdge:    {``, ink, "——— shift"},
	gotoEdge:     {`, style=dashed`, blue, "– – – goto"},
	conflictEdge: {`, penwidth=2.2`, red, "<b>——— shift in a conflict</b>"},
	removedEdge:  {`, style=dotted`, faint, "· · · · shift removed by precedence"},
}

// A Picture holds a view of each grammar of a language.
type Picture []*View

// Size returns how many states and edges p draws.
func (p Picture) Size() (states, edges int) {
	for _, v := range p {
		s, e := v.Size()
		states, edges = states+s, edges+e
	}
	return states, edges
}

// DOT returns the picture's source. State n is the node "sn". With several grammars
// each has a box, and state n of the i-th is the node "gi_sn".
func (p Picture) DOT() []byte {
	if len(p) == 1 {
		return p[0].DOT()
	}
	var b bytes.Buffer
	writeHead(&b, "language", "LR", "")
	for i, v := range p {
		fmt.Fprintf(&b, "  subgraph cluster_%d {\n", i)
		fmt.Fprintf(&b, "  graph [labelloc=t, color=%q, label=<<b>%s</b><br/>%s>];\n", faint, dot.HTML(v.Name), v.legend())
		if states, _ := v.Size(); states == 0 { // dot leaves out an empty box
			fmt.Fprintf(&b, "  g%d [shape=point, style=invis];\n", i)
		}
		v.writeBody(&b, fmt.Sprintf("g%d_s", i))
		b.WriteString("  }\n")
	}
	b.WriteString("}\n")
	return b.Bytes()
}

// DOT returns the source of a picture that has only v.
func (v *View) DOT() []byte {
	var b bytes.Buffer
	writeHead(&b, v.Name, v.direction(), v.legend())
	v.writeBody(&b, "s")
	b.WriteString("}\n")
	return b.Bytes()
}

func writeHead(b *bytes.Buffer, name, direction, legend string) {
	fmt.Fprintf(b, "digraph %s {\n", dot.Quote(name))
	fmt.Fprintf(b, "  graph [rankdir=%s, nodesep=0.3, ranksep=0.4, pad=0.2, fontname=Helvetica, fontsize=10, label=<%s>];\n", direction, legend)
	fmt.Fprintf(b, "  node [shape=plain, fontname=%q, fontsize=11, fontcolor=%q];\n", codeFont, ink)
	fmt.Fprintf(b, "  edge [fontname=%q, fontsize=11, arrowsize=0.7, color=%[2]q, fontcolor=%[2]q];\n", codeFont, ink)
}

// writeBody writes the nodes and edges. A node's name is the prefix and its state's number.
func (v *View) writeBody(b *bytes.Buffer, prefix string) {
	hidden := v.hiddenEdges()
	row := make([]lr.Action, v.Terminals)
	for s, shown := range v.shown {
		if shown {
			v.writeNode(b, prefix, lr.StateID(s), row, hidden[s])
		}
	}

	labels := make([]string, len(v.Symbols))
	for s := range labels {
		labels[s] = dot.Quote(" " + v.Symbols[s].Name) // the blank keeps it off its edge
	}
	var styles [len(edgeStyles)]string
	for kind, style := range edgeStyles[1:] {
		styles[kind+1] = fmt.Sprintf("%s, color=%[2]q, fontcolor=%[2]q", style.attributes, style.colour)
	}
	for _, e := range v.edges {
		fmt.Fprintf(b, "  %s%d -> %s%d [label=%s%s];\n", prefix, e.from, prefix, e.To, labels[e.Sym], styles[v.kindOf(e)])
	}
}

// direction returns the way that edges run. Nodes are wide and low, so chains fit
// a screen best from top to bottom, and fans from left to right.
func (v *View) direction() string {
	rank := make([]int, len(v.shown))
	for _, e := range v.edges { // states are numbered nearly breadth first, so one pass is a fair guess
		if rank[e.To] == 0 && e.To != e.from {
			rank[e.To] = rank[e.from] + 1
		}
	}
	inRank := map[int]int{}
	widest := 0
	for s, shown := range v.shown {
		if shown {
			inRank[rank[s]]++
			widest = max(widest, inRank[rank[s]])
		}
	}
	if widest < len(inRank) {
		return "TB"
	}
	return "LR"
}

// legend explains the kinds of edge that are drawn, and says what a report leaves out.
func (v *View) legend() string {
	var drawn [len(edgeStyles)]bool
	for _, e := range v.edges {
		drawn[v.kindOf(e)] = true
	}
	var keys []string
	for kind, style := range edgeStyles {
		if drawn[kind] {
			keys = append(keys, coloured(style.colour, style.legend))
		}
	}
	lines := []string{" ", strings.Join(keys, "      ")}
	switch states, _ := v.Size(); {
	case states == 0:
		lines = []string{"no conflicts"}
	case states < len(v.shown):
		lines = append(lines, coloured(faint, fmt.Sprintf("%d of %d states", states, len(v.shown))))
	}
	if v.Report != nil {
		lines = append(lines, coloured(faint, fmt.Sprintf("From a report of %s, which leaves out:<br/>%s",
			v.Report.Tool, dot.HTML(strings.Join(v.Report.Omits, "; ")))))
	}
	return strings.Join(lines, "<br/>")
}

func coloured(colour, markup string) string {
	return `<font color="` + colour + `">` + markup + "</font>"
}

// An edgeCount is a number of edges into and out of a state.
type edgeCount struct{ in, out int }

// hiddenEdges counts, for each state, the edges that are not drawn.
func (v *View) hiddenEdges() []edgeCount {
	counts := make([]edgeCount, len(v.States))
	for s := range v.shown {
		for _, edges := range [...][]lr.Edge{v.States[s].Shifts, v.States[s].Gotos} {
			for _, e := range edges {
				counts[s].out++
				counts[e.To].in++
			}
		}
	}
	for _, e := range v.edges {
		counts[e.from].out--
		counts[e.To].in--
	}
	return counts
}
