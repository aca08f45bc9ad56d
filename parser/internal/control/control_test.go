package control_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/internal/driver/testkit/syntaxtest"
	"github.com/weft-lr/weft/parser/internal/control"
	"github.com/weft-lr/weft/parser/internal/syntax"
)

func ExampleParse() {
	settings, _ := control.Parse(diag.NewFile("control.fsc", `
file-of-T-alphabet "alphabet.fsc"
emitfile "tables.go"
"eol.fsc" "line.fsc"`))
	fmt.Println(settings.Emit.Text, len(settings.Files))
	// Output: tables.go 2
}

const settings = `file-of-T-alphabet "a" emitfile "e" `

var cases = []struct{ text, want string }{
	{settings, `a e ""`},
	{`"x" EMITFILE "e" /* c */ "y z" File-Of-T-Alphabet "a" // "no"`, `a e "" [x] [y z]`},
	{settings + `"dir\new\" "//é"`, `a e "" [dir\new\] [//é]`},
	{"preamble\nend-preamble\n" + settings, `a e ""`},
	{settings + "preamble \t\n\n  /* \"\nx end-preamble\n \tEND-preamble \n\"f\"", `a e "\n  /* \"\nx end-preamble\n" [f]`},
	{settings + "preamble package p\nend-preamble", `a e "package p\n"`},

	{"", "«» the file has no file-of-T-alphabet; «» the file has no emitfile"},
	{settings + `emitfile "f"`, "«emitfile» emitfile is given twice"},
	{settings + "preamble\nend-preamble\npreamble\nend-preamble", "«preamble» preamble is given twice"},
	{settings + `""`, `«""» this path is empty`},
	{settings + "\"f\n\"g\"", `«"f» this " is never closed`},
	{"emitfile e.go file-of-T-alphabet", "«e.go» unexpected e.go; expected a path in double quotes; «» unexpected end of file; expected a path in double quotes"},
	{`emit-file "e"`, "«emit-file» unexpected emit-file; expected a path in double quotes, file-of-T-alphabet, emitfile or preamble (did you mean emitfile?)"},
	{settings + "preamble\nx\nend-preamble // done\n\"f\"", "«preamble» this preamble is never closed"},
	{"? preamble\nx\xff\n", "«?» unexpected '?'; expected a path in double quotes, file-of-T-alphabet, emitfile or preamble; «preamble» this preamble is never closed"},
}

func TestParse(t *testing.T) {
	for _, c := range cases {
		parsed, diags := control.Parse(diag.NewFile("f", c.text))
		got := syntaxtest.Summary(diags)
		if diags == nil {
			got += fmt.Sprintf("%s %s %q", parsed.Alphabet.Text, parsed.Emit.Text, parsed.Preamble.Text)
			for _, file := range parsed.Files {
				got += " [" + file.Text + "]"
			}
		}
		if got != c.want {
			t.Errorf("%s\n got %s\nwant %s", c.text, got, c.want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, c := range cases {
		f.Add(c.text)
	}
	f.Add(strings.Repeat(`? "" `, 1000))
	f.Fuzz(func(t *testing.T, text string) {
		parsed, diags := control.Parse(diag.NewFile("f", text))
		syntaxtest.Check(t, parsed != nil && diags == nil, diags, syntax.MaxErrors)
	})
}
