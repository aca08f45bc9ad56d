package weft

import (
	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/parser/yacc"
)

// automaton reads the grammar at path and builds its automaton. It returns nil after reporting errors.
// Conflicts are the caller's to report.
func (r *Result) automaton(path string) *lr.Automaton {
	file := r.read(path, diag.Span{})
	if file == nil {
		return nil
	}
	return r.automatonOf(file)
}

// automatonOf is automaton for a file that is already read.
func (r *Result) automatonOf(file *diag.File) *lr.Automaton {
	tree, diags := yacc.Parse(file)
	if !r.parsedAs(grammarKind, file, diags) {
		return nil
	}
	grammar, diags := lr.NewGrammar(tree)
	if !r.Diagnostics.Merge(diags) {
		return nil
	}
	automaton, diags := lr.Build(grammar)
	r.Diagnostics.Merge(diags)
	return automaton
}
