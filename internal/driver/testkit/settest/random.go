package settest

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/weft-lr/weft/closure/weave"
	"github.com/weft-lr/weft/internal/driver/testkit/grammartest"
)

// Files holds random grammars by the names of their files. Each set has one entry, the monolithic
// main.y. Every grammar declares all the tokens, named A, B and so on, and passes every check.
type Files map[string]*grammartest.Grammar

// Texts returns the grammars with no actions; [grammartest.Grammar.Text] can give them some.
func (files Files) Texts() Texts {
	texts := Texts{}
	for name, g := range files {
		texts[name] = g.String()
	}
	return texts
}

func (files Files) passChecks() bool {
	set, diags := weaveWithOverlaps(files.Texts(), weave.Options{})
	return len(diags) == 0 && !slices.ContainsFunc(set.Overlaps, func(o weave.Overlap) bool { return !o.Allowed })
}

// Cut returns a random grammar, which may have conflicts, and the same cut into threads with
// no conflict and no overlap. Their symbols have the same names, and so their trees can be compared.
func Cut(seed uint64) (whole *grammartest.Grammar, pieces Files) {
	random := rand.New(rand.NewPCG(seed, 1))
	for {
		whole = grammartest.Random(random.Uint64(), grammartest.Options{Tokens: 12, Nonterminals: 5, Empty: true})
		whole.Rules = slices.Insert(whole.Rules, 0, grammartest.Rule{LHS: "main", RHS: []string{"n0"}})
		// Small grammars pass far more often, so most of them are thrown away.
		if pieces = cut(random, whole); len(pieces) > 1+int(seed%3) && pieces.passChecks() {
			return whole, pieces
		}
	}
}

// cut makes some uses of a nonterminal nK into calls of a thread tK. A grammar has its own copy of the rules for the others.
func cut(random *rand.Rand, whole *grammartest.Grammar) Files {
	files := Files{}
	for starts := []string{"main"}; len(starts) > 0; starts = starts[1:] {
		name := strings.Replace(starts[0], "n", "t", 1)
		g := &grammartest.Grammar{Tokens: whole.Tokens, Declarations: whole.Declarations + "%thread " + name + "\n"}
		if starts[0] == "main" {
			name, g.Declarations = "main", whole.Declarations
		}
		if files[name+".y"] != nil {
			continue
		}
		files[name+".y"] = g
		local, called := []string{starts[0]}, []string(nil)
		for i := 0; i < len(local); i++ {
			for _, rule := range whole.Rules {
				if rule.LHS != local[i] {
					continue
				}
				rule.RHS = slices.Clone(rule.RHS)
				for dot, s := range rule.RHS {
					switch {
					case s[0] != 'n':
					case dot == 0 && slices.Contains(local, s): // left recursion has to stay within a grammar
					case slices.Contains(called, s) || random.IntN(3) > 0:
						rule.RHS[dot] = "t" + s[1:]
						if !slices.Contains(called, s) {
							called, g.Declarations = append(called, s), g.Declarations+"%import "+rule.RHS[dot]+"\n"
						}
					case !slices.Contains(local, s):
						local = append(local, s)
					}
				}
				g.Rules = append(g.Rules, rule)
			}
		}
		starts = append(starts, called...)
	}
	return files
}

// Wild returns a random set with few tokens, so that its threads often contest. It has empty threads, %boundary,
// %invisible, %any, precedence and expected conflicts, and rules with the error token if those are asked for.
func Wild(seed uint64, errorRules bool) Files {
	random := rand.New(rand.NewPCG(seed, 2))
	for {
		names := []string{"main"}
		for i := range 2 + random.IntN(3) {
			names = append(names, fmt.Sprint("t", i))
		}
		files := Files{}
		for i, name := range names {
			// Most calls go to later threads, or there would nearly always be a cycle.
			callees := slices.Clone(names[i+1:])
			if random.IntN(4) == 0 {
				callees = slices.Clone(names[1:])
			}
			files[name+".y"] = wildGrammar(random, name, callees, errorRules)
		}
		if files.passChecks() {
			return files
		}
	}
}

func wildGrammar(random *rand.Rand, name string, callees []string, errorRules bool) *grammartest.Grammar {
	for {
		options := grammartest.Options{
			Tokens: 3, Nonterminals: 2, Empty: true, Precedence: random.IntN(6) == 0,
			Errors: errorRules && random.IntN(2) == 0, Extra: slices.Concat(callees, callees),
		}
		for _, special := range []string{"%invisible", "%any"} {
			if random.IntN(5) == 0 {
				options.Extra = append(options.Extra, special)
			}
		}
		g := grammartest.Random(random.Uint64(), options)
		if name != "main" {
			g.Declarations += "%thread " + name + "\n"
			if random.IntN(4) == 0 {
				g.Declarations += "%boundary " + g.Tokens[random.IntN(3)] + " " + g.Tokens[random.IntN(3)] + "\n"
			}
		}
		for _, i := range random.Perm(len(callees)) {
			if slices.ContainsFunc(g.Rules, func(r grammartest.Rule) bool { return slices.Contains(r.RHS, callees[i]) }) {
				g.Declarations += fmt.Sprintf("%%import %s\n%%contest %[1]s\n", callees[i])
			}
		}
		a, diags := grammartest.Compile(name+".y", g.String())
		if len(diags) > 0 || weave.IsCyclic(a) {
			continue
		}
		shiftReduce, reduceReduce := a.CountConflicts()
		if shiftReduce+reduceReduce == 0 {
			return g
		}
		if random.IntN(6) == 0 {
			g.Declarations += fmt.Sprintf("%%expect %d\n%%expect-rr %d\n", shiftReduce, reduceReduce)
			return g
		}
	}
}
