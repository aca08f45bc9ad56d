package weave

import (
	"github.com/weft-lr/weft/closure/internal/first"
	"github.com/weft-lr/weft/closure/link"
	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/parser/ast"
)

// link has the linker close the threads' first sets over their calls.
//
// A stored first set is made from one grammar alone, so that of a thread that can be empty must hold whatever may
// come after it. Here it is known which threads can be empty, and a set has just what a thread can take first.
func (w *weaver) link(alphabet *ast.Alphabet) (diags diag.List) {
	sets := make([]*ast.FirstSet, len(w.threads))
	for id, th := range w.threads {
		sets[id] = first.Set(th.member.Automaton, th.index, lr.Opening{Terminals: th.opening}, alphabet)
	}
	// The linker's warnings are left out: weaving knows more, and reports the same faults exactly.
	w.Linked, diags = link.Link(alphabet, sets)
	return diags
}

// readMaps finds the tokens that start each thread. Nothing but the linker's bit maps decides that.
func (w *weaver) readMaps() {
	named := make(map[string]*thread, len(w.threads))
	for _, th := range w.threads {
		th.start = w.newTokens()
		if th.member.Starts[th.index].IsThread {
			named[th.Name] = th
		}
	}
	byLinkerID := make([]*thread, w.Linked.ThreadCount)
	for id, linked := range w.Linked.Threads() {
		byLinkerID[id] = named[linked.Name]
	}
	for t := range w.wildcard.All() {
		terminal, _ := w.Linked.Terminal(w.Tokens[t].Name)
		for id := range w.Linked.Starters(terminal).All() {
			byLinkerID[id].start.Add(t)
		}
	}
}
