// Bench measures weft beside its peers, and prints each figure with its target.
// It runs the suites named as arguments, or all of them. A missed target is
// printed and is no failure, because times depend on the machine.
package main

import (
	"flag"
	"fmt"
	"os"
	"slices"
)

// A suite is the benchmarks of one part of weft. Each has a file of its own.
type suite struct {
	name string
	run  func(*bench)
}

func suites() []suite {
	return []suite{
		{"link", linkSuite},
		{"automaton", automatonSuite},
		{"explain", explainSuite},
		{"views", viewsSuite},
		{"lex", lexSuite},
		{"yacc", yaccSuite},
		{"parse", parseSuite},
		{"values", valuesSuite},
		{"weight", weightSuite},
		{"build", buildSuite},
		{"contests", contestSuite},
		{"soft", softSuite},
		{"trees", treesSuite},
		{"runtime", runtimeSuite},
		{"interp", interpSuite},
		{"repair", repairSuite},
		{"import", importSuite},
		{"lsp", lspSuite},
		{"notation", notationSuite},
	}
}

func main() {
	var chosenSettings settings
	flag.Uint64Var(&chosenSettings.seed, "seed", 0, "make the mistakes of the repair suite from this seed, not a fresh one")
	flag.BoolVar(&chosenSettings.isVerbose, "v", false, "show each mistake that is not repaired well")
	flag.IntVar(&chosenSettings.runs, "runs", 5, "time each command at least this often, and keep the best")
	flag.Parse()
	chosen, err := choose(flag.Args())
	if err == nil {
		err = runSuites(chosen, chosenSettings)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func choose(names []string) (chosen []suite, err error) {
	all := suites()
	for _, name := range names {
		i := slices.IndexFunc(all, func(s suite) bool { return s.name == name })
		if i < 0 {
			return nil, fmt.Errorf("there is no suite %q", name)
		}
		chosen = append(chosen, all[i])
	}
	if chosen == nil {
		return all, nil
	}
	return chosen, nil
}
