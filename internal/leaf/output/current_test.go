package output_test

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"github.com/weft-lr/weft/internal/leaf/output"
)

func TestIsCurrentSeesEveryByte(t *testing.T) {
	stored := bytes.Repeat([]byte("x"), 200_000)
	path := filepath.Join(t.TempDir(), "y.output")
	if err := os.WriteFile(path, stored, 0o666); err != nil {
		t.Fatal(err)
	}
	if !(output.File{Path: path, Data: stored}).IsCurrent() {
		t.Error("an equal file is out of date")
	}
	for _, at := range []int{0, 1 << 16, len(stored) - 1} {
		data := bytes.Clone(stored)
		data[at] = 'y'
		if (output.File{Path: path, Data: data}).IsCurrent() {
			t.Errorf("a change at byte %d is missed", at)
		}
	}
}
