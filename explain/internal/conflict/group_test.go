package conflict_test

import (
	"strings"
	"testing"

	"github.com/weft-lr/weft/internal/driver/testkit/grammartest"
)

func TestEachCauseOnce(t *testing.T) {
	for name, test := range map[string]struct {
		text   string
		causes int
	}{
		"a dangling else with parameters":  {"%%\ns: '1' t('a') | '2' t('b'); t(x): x | 'i' t(x) ('e' t(x))?", 1},
		"operators with parameters":        {"%%\ns: '1' e('a') | '2' e('b'); e(x): x | e(x) '+' e(x)", 1},
		"two reductions with parameters":   {"%%\ns: '1' p('a') | '2' p('b'); p(x): l(x) | r(x); l(x): x; r(x): x", 1},
		"lookahead with parameters":        {"%%\ns: '1' p('a') | '2' p('b'); p(x): k(x) 'i' ':' | x 'i' '='; k(x): x", 1},
		"one rule used badly in two ways":  {"%%\ns: '1' o('a') 'a' | '2' o('b') 'b'; o(x): | x", 2},
		"one operator of two nonterminals": {"%%\ns: '1' a | '2' b; a: 'n' | a '+' a; b: 'm' | b '+' b", 1},
		"an operator each":                 {"%%\ns: '1' a | '2' b; a: 'n' | a '+' a; b: 'm' | b '*' b", 2},
		"one else of two statements":       {"%nonassoc 't'\n%%\ns: '1' a | '2' b; a: 'n' | 't' a | 't' a 'e' a; b: 'm' | 't' b | 't' b 'e' b", 1},
		"one nonterminal hides the levels": {"%left '+'\n%left '*'\n%%\ns: '1' a | '2' b; a: 'n' | a o a; b: 'm' | b o b; o: '+' | '*'", 1},
	} {
		an := analyze(t, grammartest.Build(t, test.text), test.text)
		if len(an.Groups) != test.causes {
			t.Errorf("%s: %s, want %d", name, an.Summary(), test.causes)
		}
	}
}

func TestRulesThatAreSpelledAlike(t *testing.T) {
	for text, want := range map[string]string{
		"%%\ns: 'a' 'b'? 'b'?":        "Two ways through the options",
		"%%\ns: 'a' ('b' | 'b' 'c'?)": "Two ways through the options",
		"%%\ns: 'a' 'b'? | 'a'":       "The two alternatives spell",
		"%%\ns: 'a' | 'a'":            "The two alternatives spell",
	} {
		an := analyze(t, grammartest.Build(t, text), text)
		if advice := an.Advice(an.Groups[0]); !strings.HasPrefix(advice, want) {
			t.Errorf("%q: %s", text, advice)
		}
	}
}
