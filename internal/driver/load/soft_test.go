package load_test

import (
	"strings"
	"testing"

	"github.com/weft-lr/weft/internal/driver/testkit/grammartest"
	"github.com/weft-lr/weft/internal/driver/testkit/settest"
)

func TestASoftTokenThatHidesACall(t *testing.T) {
	const warning = `warning: NAME could come here too, but the text of "let" is never read as NAME here`
	for rules, want := range map[string]string{
		"%%\ns: set | \"let\" NAME | '!' let": "5:10: " + warning,
		"%%\ns: set | let":                    "5:10: " + warning,
		"%%\ns: NAME | let | '!' set":         "5:11: " + warning,
		"%%\ns: let set":                      "",
		"%%\ns: %longest(set | let)":          "",
		"%contest set let\n%%\ns: set | let":  "",
	} {
		_, diags := settest.Load(settest.Texts{
			"main.y":   "%import set let\n%token NAME\n%soft \"let\"\n" + rules,
			"let.y":    "%thread let\n%token NAME\n%%\nlet: \"let\" NAME",
			"set.y":    "%thread set\n%token NAME\n%%\nset: NAME '=' NAME",
			"tokens.l": "%%\n[a-z]+ NAME\n",
		})
		if got, _, _ := strings.Cut(strings.Join(grammartest.Messages(diags), "\n"), " ("); got != want {
			t.Errorf("%s\n got %s\nwant %s", rules, got, want)
		}
	}
}
