package gosrc

import (
	"testing"

	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/internal/driver/testkit/diagtest"
)

func TestDeclaredPackage(t *testing.T) {
	for src, want := range map[string]string{
		"package a":                        "a",
		"// package b\n/* */ package c\n#": "c",
		"import \"d\"":                     "",
		"package 1":                        "",
		"":                                 "",
	} {
		if got := DeclaredPackage(src); got != want {
			t.Errorf("%q declares %q, want %q", src, got, want)
		}
	}
}

func TestCheckPackage(t *testing.T) {
	for name, valid := range map[string]bool{"größe": true, "": false, "_": false, "type": false, "a-b": false} {
		diags := CheckPackage(name, diag.Span{})
		if valid != (diags == nil) || !valid && diags[0].Code != "invalid-package" {
			t.Errorf("CheckPackage(%q) = %v", name, diags.Err())
		}
	}
}

func TestCheckPrefix(t *testing.T) {
	for _, prefix := range []string{"", "yy", "Größe_2"} {
		if diags := CheckPrefix(prefix); diags != nil {
			t.Error(diags.Err())
		}
	}
	for _, prefix := range []string{"2nd", "a-b", "a b"} {
		diagtest.Want(t, CheckPrefix(prefix), "invalid-prefix")
	}
}
