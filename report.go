package weft

import (
	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/parser/report"
)

// automatonOrReport reads a grammar or a y.output, whichever the text at path is.
// It returns nil after reporting errors.
func (r *Result) automatonOrReport(path string) *lr.Automaton {
	file := r.read(path, diag.Span{})
	if file == nil {
		return nil
	}
	if !report.Is(file.Text) {
		return r.automatonOf(file)
	}
	listing, diags := report.Parse(file)
	if !r.Diagnostics.Merge(diags) {
		return nil
	}
	automaton, diags := lr.FromReport(listing)
	r.Diagnostics.Merge(diags)
	return automaton
}
