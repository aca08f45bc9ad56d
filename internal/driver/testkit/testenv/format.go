package testenv

import (
	"bytes"
	"go/format"
	"testing"
)

// CheckFormatted fails the test unless code is Go that gofmt leaves as it is.
func CheckFormatted(t testing.TB, code []byte) {
	t.Helper()
	formatted, err := format.Source(code)
	if err != nil {
		t.Fatalf("the output is not Go: %v", err)
	}
	if !bytes.Equal(code, formatted) {
		same := 0
		for same < min(len(code), len(formatted)) && code[same] == formatted[same] {
			same++
		}
		from := max(0, same-100)
		t.Fatalf("gofmt changes\n%.200s\ninto\n%.200s", code[from:], formatted[from:])
	}
}
