// Package diagtest asserts diagnostics that no command's script can reach, or reach cheaply.
package diagtest

import (
	"testing"

	"github.com/weft-lr/weft/diag"
)

// Want returns the one diagnostic in diags. The test ends unless there is just one, and it has the code.
func Want(t testing.TB, diags diag.List, code diag.Code) *diag.Diagnostic {
	t.Helper()
	if len(diags) != 1 || diags[0].Code != code {
		t.Fatalf("got %v, want one %s", diags, code)
	}
	return diags[0]
}
