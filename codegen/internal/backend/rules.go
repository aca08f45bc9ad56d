package backend

import (
	"fmt"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/weft-lr/weft/codegen/internal/emit"
)

// A Block is the code that a reduction runs, once the top of the stack is where $$ goes.
type Block struct {
	Rule    int
	Comment string
	Before  []string // statements that give names to the values
	Body    string   // the user's action, as one statement; may be empty
	After   []string // statements that store the result
}

// Declare gives a value a name for the body, and perhaps stores it back afterwards.
func (b *Block) Declare(name, value string, stored bool) {
	b.Before = append(b.Before, name+" := "+value)
	if stored {
		b.After = append(b.After, value+" = "+name)
	} else {
		b.Before = append(b.Before, "_ = "+name)
	}
}

// Slot returns the expression for a place in a stack, counted from the top.
func Slot(n *emit.Naming, stack string, offset int) string {
	if offset == 0 {
		return n.Rename(stack + "[yytop]")
	}
	return n.Rename(fmt.Sprintf("%s[yytop%+d]", stack, offset))
}

// Guarded wraps an action that may break out or never end. A switch gives break its
// meaning under goyacc, and keeps go vet from calling the code after it unreachable.
func Guarded(body string) string { return "switch 0 {\ncase 0:\n" + body + "\n}" }

// formatBodies runs gofmt over the bodies, in a few batches at once, at the depth where they will stand.
func formatBodies(f *emit.File, blocks []*Block) error {
	const smallestBatch = 64
	blocks = slices.DeleteFunc(slices.Clone(blocks), func(b *Block) bool { return b.Body == "" })
	var group errgroup.Group
	for batch := range slices.Chunk(blocks, max(smallestBatch, len(blocks)/runtime.GOMAXPROCS(0)+1)) {
		group.Go(func() error { return formatBatch(f, batch) })
	}
	return group.Wait()
}

func formatBatch(f *emit.File, blocks []*Block) error {
	cut := "cut"
	for slices.ContainsFunc(blocks, func(b *Block) bool { return strings.Contains(b.Body, cut+"()") }) {
		cut += "_"
	}
	cut = "\t\t" + cut + "()\n"
	var code strings.Builder
	code.WriteString("func _() {\n{\n" + cut)
	for _, b := range blocks {
		code.WriteString(b.Body + "\n" + cut)
	}
	formatted, err := emit.FormatDeclarations(code.String() + "}\n}\n")
	if err != nil {
		return err
	}
	for i, body := range strings.Split(formatted, cut)[1 : len(blocks)+1] {
		blocks[i].Body = body + f.Resume()
	}
	return nil
}

// writeBlock writes a block. Its label, and what must follow it, are the caller's to write.
func writeBlock(w *emit.Writer, b *Block) {
	w.Linef("// %s", emit.CommentText(b.Comment))
	w.Linef("{")
	w.Statements(b.Before)
	w.WriteString(b.Body)
	w.Statements(b.After)
	w.Linef("}")
}

// A target is the rules that run one block, which has the label of the first.
type target struct {
	*Block
	rules []int
}

// targetsOf groups the blocks of the rules that have the same key.
func targetsOf(blocks []*Block, keys []int) (targets []*target) {
	byKey := map[int]*target{}
	for _, b := range blocks {
		if byKey[keys[b.Rule]] == nil {
			byKey[keys[b.Rule]] = &target{Block: b}
			targets = append(targets, byKey[keys[b.Rule]])
		}
		byKey[keys[b.Rule]].rules = append(byKey[keys[b.Rule]].rules, b.Rule)
	}
	return targets
}

// writeDispatch writes the jump from the table-driven loop to a rule's block.
func writeDispatch(w *emit.Writer, targets []*target) {
	if len(targets) == 0 {
		return
	}
	w.Linef("switch yyrule {")
	for _, t := range targets {
		w.Linef("case %s:", joinNumbers(t.rules))
		w.Linef("goto yyrule%d", t.rules[0])
	}
	w.Linef("}")
}
