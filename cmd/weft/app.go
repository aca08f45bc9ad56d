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
func (a *app) finish(result *pipeline.Result) error {
	if a.Strict {
		for _, d := range result.Diagnostics {
			if d.Severity == diag.Warning {
				d.Severity = diag.Error
				d.Notef(diag.Span{}, "--strict makes this warning an error")
			}
		}
	}
	if a.Check {
		result.Diagnostics.Merge(result.Check())
	} else {
		result.Diagnostics.Merge(result.Write())
	}

	if a.report(result.Diagnostics) != nil || result.Diagnostics.HasErrors() {
		return errFaultyInput
	}
	return nil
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
