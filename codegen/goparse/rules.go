package goparse

import (
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"
)

// A block is the code that a reduction runs, once the top of the stack is where $$ goes.
type block struct {
	rule    int
	comment string
	before  []string // statements that give names to the values
	body    string   // the user's action, as one statement; may be empty
	after   []string // statements that store the result
}

// declare gives a value a name for the body, and perhaps stores it back afterwards.
func (b *block) declare(name, value string, stored bool) {
	b.before = append(b.before, name+" := "+value)
	if stored {
		b.after = append(b.after, value+" = "+name)
	} else {
		b.before = append(b.before, "_ = "+name)
	}
}

// guarded wraps an action that may break out or never end. A switch gives break its
// meaning under goyacc, and keeps go vet from calling the code after it unreachable.
func guarded(body string) string { return "switch {\ncase true:\n" + body + "\n}" }

// formatBodies runs gofmt over the bodies, in a few batches at once, at the depth where they will stand.
func (f *file) formatBodies(blocks []*block) error {
	const smallestBatch = 64
	blocks = slices.DeleteFunc(slices.Clone(blocks), func(b *block) bool { return b.body == "" })
	var group errgroup.Group
	for batch := range slices.Chunk(blocks, max(smallestBatch, len(blocks)/runtime.GOMAXPROCS(0)+1)) {
		group.Go(func() error { return f.formatBatch(batch) })
	}
	return group.Wait()
}

func (f *file) formatBatch(blocks []*block) error {
	cut := "cut"
	for slices.ContainsFunc(blocks, func(b *block) bool { return strings.Contains(b.body, cut+"()") }) {
		cut += "_"
	}
	cut = "\t\t" + cut + "()\n"
	var code strings.Builder
	code.WriteString("func _() {\n{\n" + cut)
	for _, b := range blocks {
		code.WriteString(b.body + "\n" + cut)
	}
	formatted, err := formatDeclarations(code.String() + "}\n}\n")
	if err != nil {
		return err
	}
	for i, body := range strings.Split(formatted, cut)[1 : len(blocks)+1] {
		blocks[i].body = body + f.resume()
	}
	return nil
}

// writeBlock writes a block under its label. What must follow it is the caller's to write.
func writeBlock(w *writer, b *block) {
	w.linef("yyrule%d:", b.rule)
	w.linef("// %s", commentText(b.comment))
	w.linef("{")
	w.statements(b.before)
	w.WriteString(b.body)
	w.statements(b.after)
	w.linef("}")
}

// writeDispatch writes the jump from the table-driven loop to a rule's block.
func writeDispatch(w *writer, blocks []*block) {
	if len(blocks) == 0 {
		return
	}
	w.linef("switch yyrule {")
	for _, b := range blocks {
		w.linef("case %d:", b.rule)
		w.linef("goto yyrule%d", b.rule)
	}
	w.linef("}")
}
