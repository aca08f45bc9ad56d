package yacc

import (
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/internal/driver/testkit/testenv"
)

// Each line is a directive, after the code of its warning or a dash.
const settingCases = `- %define lr.type ielr
- %define lr.type "lalr"
- %define api.push_pull pull
- %define lr.keep_unreachable_states
- %define lr.default-reductions most
- %define api.tokens.prefix {T_}
- %define api.pure
- %code requires { }
- %language "C"
- %header "g.h"
- %destructor { } <*> 'a'
bad-directive %define lr.type IELR
bad-directive %define lr.type
bad-directive %define lr.typ ielr
bad-directive %define Lr.Type ielr
bad-directive %define lr.type ielr lalr
bad-directive %define lr.type ielr %define lr.type lalr
bad-directive %define lr.default-reduction all
bad-directive %define lr.keep-unreachable-state yes
bad-directive %define parse.error verbos
bad-directive %define parse.lac ful
bad-directive %define
bad-directive %code require { }
bad-directive %language "go"
bad-directive %glr-parser NAME
ignored-directive %define lr.default-reductions consistent
ignored-directive %define lr.default-reduction accepting
ignored-directive %define lr.type {canonical-lr}
ignored-directive %define parse.lac full
ignored-directive %no_default_prec
ignored-directive %glr-parser %% s: 'b' %expect 0;
ignored-directive %glr-parser %% s: 'b' %merge <f>;
ignored-directive %glr-parser %% s: %?{ 1 } 'b';`

func eachSetting(check func(code, text string)) {
	for line := range strings.SplitSeq(settingCases, "\n") {
		code, text, _ := strings.Cut(line, " ")
		if !strings.Contains(text, "%%") {
			text += "\n%%"
		}
		check(code, text+"\ns: 'a'\n")
	}
}

func TestSettings(t *testing.T) {
	eachSetting(func(code, text string) {
		_, diags := Parse(diag.NewFile("g.y", text))
		got := []string{"-"}
		for _, d := range diags {
			got = append(got, string(d.Code))
		}
		if !slices.Equal(got, slices.Compact([]string{"-", code})) {
			t.Errorf("%s: got %v, want %s", text, diags, code)
		}
	})
}

func TestBisonRefusesJustTheBadSettings(t *testing.T) {
	bison := testenv.Program(t, "bison")
	eachSetting(func(code, text string) {
		folder := testenv.WriteFiles(t, map[string]string{"g.y": text})
		command := exec.Command(bison, filepath.Join(folder, "g.y"))
		command.Dir = folder
		if said, err := command.CombinedOutput(); (err != nil) != (code == "bad-directive") {
			t.Errorf("%s: weft says %s, and Bison: %s", text, code, said)
		}
	})
}
