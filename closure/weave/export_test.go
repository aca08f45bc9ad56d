package weave

import (
	"github.com/weft-lr/weft/closure/internal/first"
	"github.com/weft-lr/weft/closure/link"
	"github.com/weft-lr/weft/closure/lr"
)

// LinkAndChange is [Link] for automata without faults, with a change to what the linker returns.
func LinkAndChange(automata []*lr.Automaton, change func(*link.Set)) *Set {
	alphabet := first.Alphabet(automata, nil)
	w := newWeaver(automata, alphabet, Options{})
	w.findOpenings()
	w.link(alphabet)
	change(w.Linked)
	set, _ := w.weave()
	return set
}
