package main

import (
	"errors"
	"io"

	"github.com/spf13/cobra"

	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/internal/driver/flags"
	"github.com/weft-lr/weft/internal/driver/pipeline"
)

// errFaultyInput ends a command whose diagnostics are already printed.
// Any other error from a command means that it was called wrongly.
var errFaultyInput = errors.New("faulty input")

// An app holds the streams and the flags that all commands share.
type app struct {
	stdin          io.Reader
	stdout, stderr io.Writer

	flags.Shared
}

func (a *app) addCheckFlag(command *cobra.Command) { a.AddCheck(command.Flags()) }

// finish ends a command: it writes or checks the outputs and prints the diagnostics.
func (a *app) finish(results ...*pipeline.Result) error {
	var diags diag.List
	for _, result := range results {
		if a.Strict {
			makeStrict(result.Diagnostics)
		}
		if a.Check {
			result.Diagnostics.Merge(result.Check())
		} else {
			result.Diagnostics.Merge(result.Write())
		}
		diags.Merge(result.Diagnostics)
	}
	if a.report(diags) != nil || diags.HasErrors() {
		return errFaultyInput
	}
	return nil
}

func makeStrict(diags diag.List) {
	for _, d := range diags {
		if d.Severity == diag.Warning {
			d.Severity = diag.Error
			d.Notef(diag.Span{}, "--strict makes this warning an error")
		}
	}
}

// report prints diagnostics in the format that was asked for.
func (a *app) report(diags diag.List) error {
	if a.Format == flags.JSON {
		return diags.WriteJSON(a.stderr)
	}
	return diags.WriteText(a.stderr)
}

// stream has write put a command's answer on standard output; a failure fails the command.
func (a *app) stream(result *pipeline.Result, write func(io.Writer) error) {
	if err := write(a.stdout); err != nil {
		result.Diagnostics.Errorf(diag.Span{}, "unwritable-file", "cannot write the result: %v", err)
	}
}

// print is stream for an answer that is already whole.
func (a *app) print(result *pipeline.Result, text []byte) {
	a.stream(result, func(w io.Writer) error {
		_, err := w.Write(text)
		return err
	})
}
