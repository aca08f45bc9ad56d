package lexer_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/internal/driver/testkit/lexertest"
	"github.com/weft-lr/weft/lexer"
	"github.com/weft-lr/weft/lexer/bytecode"
	"github.com/weft-lr/weft/lexer/internal/nfa"
)

var engines = []lexer.Engine{lexer.NFA, lexer.DFA, lexer.Table}

func compile(t testing.TB, text string) *lexer.Lexer {
	t.Helper()
	l, diags := lexer.Compile(diag.NewFile("t.l", text))
	if l == nil {
		t.Fatalf("%v\n%s", diags.Err(), text)
	}
	return l
}

func list(l *lexer.Lexer, input []byte, engine lexer.Engine) string {
	var text strings.Builder
	for token := range l.Scan(input, engine) {
		fmt.Fprintf(&text, lexertest.Format, kindName(l, token, lexertest.NoMatch, lexertest.BadPop), token.Start, token.End)
	}
	return text.String()
}

func TestMachinesAgreeWithBruteForce(t *testing.T) {
	for seed := range uint64(800) {
		r := rand.New(rand.NewPCG(seed, 0))
		s := lexertest.Random(r)
		if seed%8 == 0 {
			s = lexertest.Language(r)
		}
		l, bruteForce := compile(t, s.String()), s.Scanner()
		for range 12 {
			input := s.Input(r, 10)
			input = input[:min(len(input), 24)]
			want := bruteForce(input)
			for _, engine := range engines {
				if got := list(l, input, engine); got != want {
					t.Fatalf("seed %d, %s, input %q:\n%s\ngot:\n%s\nwant:\n%s", seed, engine, input, s, got, want)
				}
			}
		}
		// These are long enough for the machines to remember dead ends.
		input := s.Input(r, 100)
		if got, want := list(l, input, lexer.Table), list(l, input, lexer.NFA); got != want {
			t.Fatalf("seed %d, input %q:\n%s\nDFA:\n%s\nNFA:\n%s", seed, input, s, got, want)
		}
	}
}

func TestLazyRulesMatchAsRegexpDoes(t *testing.T) {
	for seed := range uint64(5000) {
		r := rand.New(rand.NewPCG(seed, 4))
		pattern := lexertest.LazyPattern(r, []string{"a", "a", "b", "b", "[ab]", "."})
		if seed%4 == 0 {
			pattern += []string{`(c|\z)`, `(\z|a)`, `\z`, `(b\z)?`}[r.IntN(4)]
		}
		l, oracle := compile(t, "%%\n"+pattern+" T"), regexp.MustCompile(`\A(?:`+pattern+`)`)
		for range 10 {
			input := make([]byte, 1+r.IntN(12))
			for i := range input {
				input[i] = "aaabbbc"[r.IntN(7)]
			}
			want := lexertest.NoMatch + " 0 1\n"
			if match := oracle.Find(input); match != nil {
				want = fmt.Sprintf(lexertest.Format, "T", 0, len(match))
			}
			for _, engine := range engines {
				if got := list(l, input, engine); !strings.HasPrefix(got, want) {
					t.Fatalf("%s on %q, %s: got %q, want %q first", pattern, input, engine, got, want)
				}
			}
		}
	}
}

// The oracle splits the opener with package regexp, writes the closer out, and has regexp find that too.
func TestClosersMatchAsRegexpDoes(t *testing.T) {
	for seed := range uint64(600) {
		r := rand.New(rand.NewPCG(seed, 5))
		pick := func(choices ...string) string { return choices[r.IntN(len(choices))] }
		before, group, after := pick("a", "a?", "a*", "c+", "[ab]*c"), pick("b", "b*", "[ab]+", "a{1,2}"), pick("c", "[bc]+", `c\n?`, "a?c")
		closer := pick(`%s`, `c%s`, `a%sc`, `^%s`, `^%sc$`, `^[c]*%s$`)
		l := compile(t, fmt.Sprintf("%%%%\n%s(?<g>%s)%s T until("+closer+")", before, group, after, `\k<g>`))
		opener := regexp.MustCompilePOSIX(fmt.Sprintf("^(%s)(%s)(%s)", before, group, after))
		for range 20 {
			input := []byte(pick("abc", "cbc", "aac", ""))
			for range r.IntN(16) {
				input = append(input, "aabbbcc\n\n"[r.IntN(9)])
			}
			at := opener.FindSubmatchIndex(input)
			if at == nil || at[0] > 0 {
				continue
			}
			want := fmt.Sprintf(lexertest.Format, "closer?", 0, len(input))
			ends := regexp.MustCompile(fmt.Sprintf(`(?m)\A(?s:.{%d}.*?)`+closer, at[1], input[at[4]:at[5]]))
			if match := ends.Find(input); match != nil {
				want = fmt.Sprintf(lexertest.Format, "T", 0, len(match))
			}
			for _, engine := range engines {
				if got := list(l, input, engine); !strings.HasPrefix(got, want) {
					t.Fatalf("%s until(%s) on %q, %s: got %q, want %q first", opener, closer, input, engine, got, want)
				}
			}
		}
	}
}

// Moore's algorithm, written plainly over the bytecode, must find no two states alike.
func TestDFAIsMinimal(t *testing.T) {
	for seed := range uint64(60) {
		s := lexertest.Random(rand.New(rand.NewPCG(seed, 1)))
		insts := compile(t, s.String()).DFA.Insts
		group := map[bytecode.PC]int{}
		for groups := 0; ; {
			refined, numbers := map[bytecode.PC]int{}, map[[257]int]int{}
			start, behaviour := 0, new([257]int)
			for pc, inst := range insts {
				switch inst.Op {
				case bytecode.Token:
					behaviour[256] = 31*behaviour[256] + int(inst.Rule) + 1
				case bytecode.Byte:
					for b := int(inst.Lo); b <= int(inst.Hi); b++ {
						behaviour[b] = group[inst.To] + 1
					}
				case bytecode.StopAll:
					key := *behaviour
					if numbers[key] == 0 {
						numbers[key] = len(numbers) + 1
					}
					refined[bytecode.PC(start)] = numbers[key]
					start, behaviour = pc+1, new([257]int)
				case bytecode.Split, bytecode.Peek, bytecode.Jump:
					t.Fatalf("seed %d: the DFA holds %v", seed, inst)
				}
			}
			if len(numbers) == len(refined) {
				break
			} else if len(numbers) == groups {
				t.Fatalf("seed %d: %d states where %d would do:\n%s", seed, len(refined), groups, s)
			}
			group, groups = refined, len(numbers)
		}
	}
}

// One instruction set expresses both automata, so the NFA machine runs a DFA too.
func TestNFAMachineRunsDFA(t *testing.T) {
	l := compile(t, "%%\nif IF\n[a-z]+ NAME\n")
	got := nfa.NewMachine(l.DFA, []byte("if iffy")).Match(l.DFA.Starts[0], 3)
	if want := (bytecode.Match{Rule: 1, End: 7}); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}
