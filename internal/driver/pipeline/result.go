// Package pipeline holds the pipelines of the weft toolchain. Each reads its inputs, runs
// a list of stages, and returns a [Result]: the files to write and what it found wrong.
// Nothing is written until the caller asks for it.
package pipeline

import (
	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/internal/driver/load"
	"github.com/weft-lr/weft/internal/leaf/output"
	"github.com/weft-lr/weft/internal/leaf/source"
)

// An Output is a generated file that has not been written yet.
type Output = output.File

// A Result is what a pipeline made of its inputs.
type Result struct {
	Inputs      []string // every file that was read
	Outputs     []Output
	Diagnostics diag.List
	Notice      string // for standard output, where the tool that weft stands in for prints it
}

// Write writes the outputs that changed, unless the run had errors.
// A failure leaves earlier outputs whole, and an input is never replaced.
func (r *Result) Write() diag.List {
	if r.Diagnostics.HasErrors() {
		return nil
	}
	return output.Write(r.Outputs, r.Inputs)
}

// Check reports the outputs that Write would change.
func (r *Result) Check() diag.List {
	if r.Diagnostics.HasErrors() {
		return nil
	}
	return output.Check(r.Outputs)
}

// readStored loads a text to scan. A generated lexer sees the bytes as they are stored, so they are left so.
// It returns nil after reporting a failure.
func (r *Result) readStored(path string) (file *diag.File, data []byte) {
	r.Inputs = append(r.Inputs, path)
	data, diags := source.ReadBytes(path, diag.Span{})
	if !r.Diagnostics.Merge(diags) {
		return nil, nil
	}
	return diag.NewFile(path, string(data)), data
}

// take adds what loading a language read and found.
func (r *Result) take(l *load.Language) *load.Language {
	r.Inputs = append(r.Inputs, l.Inputs...)
	r.Diagnostics.Merge(l.Diagnostics)
	return l
}

// limitDiagnostics keeps a fault that thousands of files share from being reported for each.
func (r *Result) limitDiagnostics() { r.Diagnostics = r.Diagnostics.Limit(diag.MaxAlike) }
