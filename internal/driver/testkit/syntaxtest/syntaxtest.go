// Package syntaxtest holds what the tests of the linker's parsers share.
package syntaxtest

import (
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/weft-lr/weft/diag"
)

// Summary gives each diagnostic as «the text at its position», its message, and any (suggestion).
func Summary(diags diag.List) string {
	var all []string
	for _, d := range diags {
		line := fmt.Sprintf("«%s» %s", d.Span.Text(), d.Message)
		if strings.HasPrefix(d.Fix, "did you mean") {
			line += " (" + d.Fix + ")"
		}
		all = append(all, line)
	}
	return strings.Join(all, "; ")
}

// Check holds a parser to what must be so for any input: a result or else a few errors, each of which can be shown.
func Check(t *testing.T, parsed bool, diags diag.List, maxErrors int) {
	t.Helper()
	if parsed == diags.HasErrors() || len(diags) > maxErrors+2 {
		t.Errorf("parsed is %v, with %d diagnostics", parsed, len(diags))
	}
	for _, d := range diags {
		if !d.Span.IsValid() {
			t.Errorf("%v has no position", d)
		}
	}
	if err := diags.WriteText(io.Discard); err != nil {
		t.Error(err)
	}
}
