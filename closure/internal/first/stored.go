package first

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/parser/ast"
)

// UseIdentifiers renames the threads that contests make, in sets that are to be stored. Their names are
// the user's text, such as "lang.pair(NAME, ';')", but the linker's lists and its C++ need identifiers.
// The text stays as the name of the grammar.
func UseIdentifiers(automata []*lr.Automaton, sets []*ast.FirstSet) {
	taken := map[string]bool{}
	var made []string
	for _, a := range automata {
		for _, start := range a.Starts {
			taken[start.Name] = true
			if start.IsCandidate {
				made = append(made, start.Name)
			}
		}
	}
	slices.Sort(made) // the order of the files must not matter
	identifiers := map[string]string{}
	numbers := map[string]int{} // the last that was put after each stem
	for _, name := range made {
		stem := identifier(name)
		free := stem
		for taken[free] {
			numbers[stem]++
			free = stem + "_" + strconv.Itoa(numbers[stem]+1)
		}
		identifiers[name], taken[free] = free, true
	}
	rename := func(namespace, name *ast.Name) {
		if identifier, isMade := identifiers[name.Text]; isMade {
			namespace.Text, name.Text = Namespace(identifier), identifier
		}
	}
	for _, set := range sets {
		if !set.Monolithic.Value {
			rename(&set.Namespace, &set.ThreadName)
		}
		for _, threads := range [][]ast.ThreadRef{set.Calls.Threads, set.Uses.Threads} {
			for i := range threads {
				rename(&threads[i].Namespace, &threads[i].Name)
			}
		}
	}
}

// identifier joins the words of a name with underscores.
func identifier(name string) string {
	words := strings.FieldsFunc(name, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	if len(words) < 2 || unicode.IsDigit([]rune(words[0])[0]) { // one word may be a keyword
		words = slices.Insert(words, 0, "thread")
	}
	return strings.Join(words, "_")
}
