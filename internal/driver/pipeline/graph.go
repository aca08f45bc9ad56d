package pipeline

import (
	"bytes"
	"os/exec"
	"strings"

	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/explain"
)

// A GraphFormat is a form of picture.
type GraphFormat string

// The formats. All but DOT need Graphviz's dot on the PATH.
const (
	DOT GraphFormat = "dot"
	SVG GraphFormat = "svg"
	PNG GraphFormat = "png"
)

// maxLaidOutEdges bounds what is handed to dot. Its time grows faster than the square
// of the edges: 500 take it seconds and 1,500 more than half a minute, and nobody could follow them.
const maxLaidOutEdges = 1000

// GraphOptions say what [Graph] draws, and where to.
type GraphOptions struct {
	explain.GraphOptions
	Grammar string      // if not empty, the one grammar to draw
	Format  GraphFormat // DOT if empty
	Output  string      // if not empty, the picture is also an output with this path
}

// Graph draws the automata of a language or a y.output.
func Graph(paths []string, options GraphOptions) (picture []byte, r *Result) {
	r = &Result{}
	l := r.study(paths)
	if l == nil {
		return nil, r
	}
	automata := r.choose(l, options.Grammar, options.States)
	if automata == nil {
		return nil, r
	}
	view := explain.SelectGraph(automata, options.GraphOptions)
	if options.Format == "" || options.Format == DOT {
		picture = view.DOT()
	} else {
		picture = r.layOut(view, options.Format)
	}
	if picture != nil && options.Output != "" {
		r.emit(options.Output, picture)
	}
	return picture, r
}

// layOut has Graphviz draw a view. It returns nil after reporting a failure.
func (r *Result) layOut(view explain.Graph, format GraphFormat) []byte {
	if states, edges := view.Size(); edges > maxLaidOutEdges {
		r.Diagnostics.Errorf(diag.Span{}, "graph-too-large", "%d states with %d edges are too many to lay out; the limit is %d edges", states, edges, maxLaidOutEdges).
			Fixf("draw a part with --grammar NAME, --state N, --conflicts or a smaller --depth, or write DOT")
		return nil
	}
	program, err := exec.LookPath("dot")
	if err != nil {
		r.Diagnostics.Errorf(diag.Span{}, "missing-graphviz", "%s needs Graphviz's dot, which is not on the PATH", strings.ToUpper(string(format))).
			Fixf("install the graphviz package, or write DOT with -o FILE.dot")
		return nil
	}
	var complaint strings.Builder
	command := exec.Command(program, "-T"+string(format))
	command.Stdin, command.Stderr = bytes.NewReader(view.DOT()), &complaint
	picture, err := command.Output()
	if err != nil || len(picture) == 0 {
		d := r.Diagnostics.Errorf(diag.Span{}, "graphviz-failed", "dot made no picture (%s)", command.ProcessState)
		if text := strings.TrimSpace(complaint.String()); text != "" {
			d.Notef(diag.Span{}, "it said: %s", text)
		}
		return nil
	}
	return picture
}
