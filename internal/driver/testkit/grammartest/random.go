// Package grammartest makes seeded random grammars and sentences, for tests and benchmarks.
package grammartest

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// Options shape a random grammar. The zero value gives a small one of plain rules.
type Options struct {
	Tokens       int // named A, B, ...; 5 if zero
	Nonterminals int // at most this many, named n0, n1, ...; 5 if zero

	Precedence bool // %left, %right, %nonassoc and %prec
	Empty      bool // empty rules
	Errors     bool // rules with the error token
	Literals   bool // undeclared characters such as '+'
	MidRule    bool // actions in the middle of rules, each written {}

	Extra []string // more terminals to use without declaring them, such as %invisible
}

// A Grammar is one that goyacc and Bison both accept. Every nonterminal is reachable
// and productive; conflicts, and cycles such as "n1: n1", are left in.
type Grammar struct {
	Tokens       []string // the named ones
	Declarations string   // %token and the precedence levels
	Rules        []Rule   // the first is of the start symbol
}

// A Rule is one alternative.
type Rule struct {
	LHS  string
	RHS  []string
	Prec string
}

// Random returns the grammar that a seed stands for.
func Random(seed uint64, options Options) *Grammar {
	random := rand.New(rand.NewPCG(seed, 0))
	g := &Grammar{}
	for i := range cmp.Or(options.Tokens, 5) {
		g.Tokens = append(g.Tokens, strings.Repeat(string(rune('A'+i%26)), 1+i/26))
	}
	terminals := slices.Clone(g.Tokens)
	if options.Literals {
		terminals = append(terminals, "'+'", "'('", `'\n'`)
	}
	g.Declarations = "%token " + strings.Join(g.Tokens, " ") + "\n"
	var ranked []string
	if options.Precedence {
		ranked = g.declareLevels(random, terminals)
	}
	terminals = append(terminals, options.Extra...)
	if options.Errors {
		terminals = append(terminals, "error")
	}

	count := 1 + random.IntN(cmp.Or(options.Nonterminals, 5))
	name := func(n int) string { return fmt.Sprint("n", n) }
	// A rule that uses only later nonterminals is sure to end.
	addRule := func(lhs, lowest int, needed ...string) {
		rule := Rule{LHS: name(lhs), RHS: needed}
		length := 1 + random.IntN(3)
		if options.Empty && random.IntN(5) == 0 {
			length = 0
		}
		for len(rule.RHS) < length {
			symbol := pick(random, terminals)
			if lowest < count && random.IntN(5) < 2 {
				symbol = name(lowest + random.IntN(count-lowest))
			}
			rule.RHS = slices.Insert(rule.RHS, random.IntN(len(rule.RHS)+1), symbol)
		}
		if options.MidRule && len(rule.RHS) > 0 && random.IntN(6) == 0 {
			rule.RHS = slices.Insert(rule.RHS, random.IntN(len(rule.RHS)), "{}")
		}
		if len(ranked) > 0 && random.IntN(5) == 0 {
			rule.Prec = pick(random, ranked)
		}
		g.Rules = append(g.Rules, rule)
	}
	for n := range count {
		addRule(n, n+1)
		for range random.IntN(3) {
			addRule(n, 0)
		}
		if options.Precedence && random.IntN(2) == 0 {
			g.Rules = append(g.Rules, Rule{LHS: name(n), RHS: []string{name(n), pick(random, g.Tokens), name(n)}})
		}
		if n > 0 {
			addRule(random.IntN(n), 0, name(n))
		}
	}
	return g
}

// Expressions returns a grammar with many operators and operands, as real ones have and those of [Random] do not.
// Every operator has a precedence, so it has no conflicts.
func Expressions(seed uint64) *Grammar {
	const operands, operators = 8, 8
	random := rand.New(rand.NewPCG(seed, 0))
	g := &Grammar{Tokens: strings.Fields("A B C D E F G H I J K L M N O P Q R")}
	g.Declarations = "%token " + strings.Join(g.Tokens, " ") + "\n"
	var tokens []string
	for _, i := range random.Perm(len(g.Tokens)) {
		tokens = append(tokens, g.Tokens[i])
	}
	add := func(rhs ...string) { g.Rules = append(g.Rules, Rule{LHS: "n0", RHS: rhs}) }
	for _, operand := range tokens[:operands] {
		add(operand)
	}
	for _, operator := range tokens[operands:][:operators] {
		g.Declarations += pick(random, []string{"%left ", "%right ", "%nonassoc "}) + operator + "\n"
		add("n0", operator, "n0")
	}
	opening, closing := tokens[operands+operators], tokens[operands+operators+1]
	add(opening, "n0", closing)
	add(opening, "error", closing)
	return g
}

// declareLevels gives most terminals a precedence, and returns those.
func (g *Grammar) declareLevels(random *rand.Rand, terminals []string) (ranked []string) {
	for _, i := range random.Perm(len(terminals)) {
		if random.IntN(5) == 0 {
			continue
		}
		if len(ranked) == 0 || random.IntN(3) > 0 {
			g.Declarations += pick(random, []string{"\n%left", "\n%right", "\n%nonassoc"})
		}
		g.Declarations += " " + terminals[i]
		ranked = append(ranked, terminals[i])
	}
	g.Declarations += "\n"
	return ranked
}

func pick[T any](random *rand.Rand, choices []T) T { return choices[random.IntN(len(choices))] }

// String returns the grammar as a .y file with no final actions.
func (g *Grammar) String() string { return g.Text(func(int, Rule) string { return "" }) }

// Text returns the grammar as a .y file, with the action that it is given for each of Rules, braces and all.
func (g *Grammar) Text(action func(index int, rule Rule) string) string {
	var text strings.Builder
	text.WriteString(g.Declarations + "%%\n")
	for i, rule := range g.Rules {
		fmt.Fprintf(&text, "%s: %s", rule.LHS, strings.Join(rule.RHS, " "))
		if rule.Prec != "" {
			text.WriteString(" %prec " + rule.Prec)
		}
		fmt.Fprintf(&text, " %s;\n", action(i, rule))
	}
	return text.String()
}
