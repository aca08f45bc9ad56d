package rt_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/weft-lr/weft/internal/driver/testkit/programtest"
	"github.com/weft-lr/weft/internal/driver/testkit/settest"
	"github.com/weft-lr/weft/rt"
)

// An operator is an alternative of e. Its parts are e itself, and tokens in upper case.
type operator struct {
	parts   string
	level   int // from 1 for the loosest
	isRight bool
}

// A climber is precedence climbing with full backtracking, which is how ANTLR reads a left-recursive rule.
type climber struct {
	operators []operator
	src       string
}

// A rest goes on after a match, and reports whether it came to the end of a parse.
type rest func(tree string, end int) bool

func (c *climber) expression(at, least int, then rest) bool {
	for i, op := range c.operators {
		if op.parts[0] != 'e' && c.sequence(op, op.parts, fmt.Sprint("(K", i), at, func(tree string, end int) bool { return c.extend(tree+")", end, least, then) }) {
			return true
		}
	}
	return false
}

func (c *climber) extend(left string, at, least int, then rest) bool {
	for _, wantsBinary := range []bool{true, false} {
		for i, op := range c.operators {
			if op.parts[0] == 'e' && op.level >= least && strings.HasSuffix(op.parts, "e") == wantsBinary &&
				c.sequence(op, op.parts[1:], fmt.Sprint("(K", i, " ", left), at, func(tree string, end int) bool { return c.extend(tree+")", end, least, then) }) {
				return true
			}
		}
	}
	return then(left, at)
}

func (c *climber) sequence(op operator, parts, tree string, at int, then rest) bool {
	switch {
	case parts == "":
		return then(tree, at)
	case parts[0] != 'e':
		return at < len(c.src) && c.src[at] == parts[0] && c.sequence(op, parts[1:], tree+" "+parts[:1], at+1, then)
	}
	least := 0
	if parts == "e" {
		if least = op.level; !op.isRight && least > 0 {
			least++
		}
	}
	return c.expression(at, least, func(inner string, end int) bool { return c.sequence(op, parts[1:], tree+" "+inner, end, then) })
}

// sentence expands e some times in parts, and then ends each that is left.
func (c *climber) sentence(random *rand.Rand, parts string) string {
	for range random.IntN(6) {
		at := random.IntN(len(parts))
		at = (at + strings.Index(parts[at:]+parts, "e")) % len(parts)
		parts = parts[:at] + c.operators[1+random.IntN(len(c.operators)-1)].parts + parts[at+1:]
	}
	return strings.ReplaceAll(parts, "e", "N")
}

// Operators share a few tokens with one another and with the rule around them, so that the tables cannot always decide.
func TestLevelsAgainstPrecedenceClimbing(t *testing.T) {
	t.Parallel()
	spaced := func(parts string) string { return strings.Join(strings.Split(parts, ""), " ") }
	for i := range uint64(*programtest.Grammars * 4) {
		seed := *programtest.FirstSeed + i
		random := rand.New(rand.NewPCG(seed, 0))
		shape := func(shapes ...string) string {
			return strings.Map(func(r rune) rune {
				if r == '.' {
					return 'A' + random.Int32N(5)
				}
				return r
			}, shapes[random.IntN(len(shapes))])
		}
		top := operator{parts: shape("e", "e", "e.e", ".e.")}
		c, rules := &climber{operators: []operator{{parts: "N"}}}, "s: "+spaced(top.parts)+" -> S\ne: N -> K0\n"
		for n, level := 1, 10; n < 6; n++ {
			op, bar := operator{parts: shape("e.e", "e.e", "e..e", ".e", "e.", "e.e.e", ".e.e", "e.e.", ".e.", "ee"), isRight: random.IntN(4) == 0}, "|"
			if n == 1 || random.IntN(4) > 0 {
				bar, level = ">", level-1
			}
			op.level = level
			c.operators = append(c.operators, op)
			rules += fmt.Sprintf("%s %s %%assoc %s -> K%d\n", bar, spaced(op.parts), map[bool]string{false: "left", true: "right"}[op.isRight], n)
		}
		loaded, diags := settest.Load(settest.Texts{
			"g.y": "%glr-parser\n%token N A B C D E\n%%\n" + rules, "tokens.l": "%%\nN N\nA A\nB B\nC C\nD D\nE E\n",
		})
		if diags.HasErrors() {
			t.Fatalf("seed %d:\n%s%v", seed, rules, diags)
		}
		l := ready(loaded)
		for range 30 {
			c.src = c.sentence(random, top.parts)
			var want string
			c.sequence(top, top.parts, "(S", 0, func(tree string, end int) bool { want = tree + ")"; return end == len(c.src) })
			if got, fault := l.parse(c.src, rt.Options{}); got != want {
				t.Fatalf("seed %d:\n%s%s\n got %s %v\nwant %s", seed, rules, c.src, got, fault, want)
			}
		}
	}
}
