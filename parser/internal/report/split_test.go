package report_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/weft-lr/weft/explain"
	"github.com/weft-lr/weft/internal/driver/testkit/grammartest"
)

func bisonWith(table string) writer {
	return writer{name: "bison", args: []string{"-Dlr.type=" + table}, env: "C"}
}

func TestTheLastStateMayHaveANarrowerLookahead(t *testing.T) {
	text := bisonWith("canonical-lr").write(t, "%token A B C D\n%%\ns: A x C | B x D; x: A A A;")
	a := mustLoad(t, text)
	if got := treeOf(t, a, "B A A A D"); got != "(s B (x A A A) D)" {
		t.Errorf("got %s", got)
	}
	sentence, _ := explain.ReadSentence(a.Grammar, strings.Fields("B A A A C"))
	if got := explain.Run(a, sentence.Tokens).Expected; !slices.Equal(got, []string{"D"}) {
		t.Errorf("it expects %q", got)
	}
}

func TestACutInASplitStateIsFound(t *testing.T) {
	text := bisonWith("canonical-lr").write(t, "%token A B C D E\n%%\ns: A x C | B x D | B x E; x: A A A;")
	if a, diags := load(text[:strings.LastIndex(text, "    E  reduce")]); a != nil || diags[0].Code != "cut-off-report" {
		t.Errorf("got %v", diags)
	}
}

func TestRandomSplitTablesAreRead(t *testing.T) {
	for seed := range uint64(40) {
		options := grammartest.Options{Precedence: seed%4 < 2, Empty: true, Errors: true, Literals: true}
		grammar := grammartest.Random(seed, options).String()
		if a, diags := load(bisonWith([]string{"canonical-lr", "ielr"}[seed%2]).write(t, grammar)); a == nil {
			t.Errorf("seed %d: %v\n%s", seed, diags, grammar)
		}
	}
}

func TestTheAcceptRuleMayBeCalledUseless(t *testing.T) {
	text := bisonWith("lalr").write(t, "%token EOF 0\n%%\ns: l | s EOF t; l: 'l'; t: 't';")
	if got := treeOf(t, mustLoad(t, text), "l"); got != "(s (l 'l'))" {
		t.Errorf("got %s", got)
	}
}
