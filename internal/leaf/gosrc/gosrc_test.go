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

func TestIntTypeIsTheSmallestThatFits(t *testing.T) {
	for bounds, want := range map[[2]int32]string{
		{0, 255}: "uint8", {0, 256}: "uint16", {0, 65535}: "uint16", {0, 65536}: "int32", {-1, 0}: "int32", {-1, 256}: "int32",
	} {
		if got := IntType(bounds[0], bounds[1]); got != want {
			t.Errorf("%v gives %s, want %s", bounds, got, want)
		}
	}
}
