package golex

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/weft-lr/weft/internal/gosrc"
	"github.com/weft-lr/weft/lexer/bytecode"
	"github.com/weft-lr/weft/lexer/spec"
)

// blockLength is the number of byte classes in a block. A state's row is cut into blocks and equal
// blocks are stored once, which makes the tables of keywords and Unicode classes several times smaller.
const blockLength = 16

// dfaTables writes the whole DFA, and returns the number of blocks in a row.
func (g *generator) dfaTables() (rowBlocks int) {
	classOf, samples := g.byteClasses()

	var rows, targets []int
	offsets := map[[blockLength]state]int{}
	for s := range g.rows {
		for chunk := range slices.Chunk(samples, blockLength) {
			var block [blockLength]state
			for i, b := range chunk {
				block[i] = g.rows[s].next[b]
			}
			if _, ok := offsets[block]; !ok {
				offsets[block] = len(targets)
				for _, to := range block {
					targets = append(targets, int(to))
				}
			}
			rows = append(rows, offsets[block])
		}
	}
	var entries []int
	for _, pc := range g.program.Starts {
		entries = append(entries, int(g.stateAt[pc]))
	}
	g.table("entries", "holds two start states for each mode: within a line, and at its start", entries)
	g.actionTables()
	g.table("classes", "groups the bytes that no state tells apart", classOf[:])
	g.table("rows", "holds, by state and block of classes, an offset into §targets", rows)
	g.table("targets", "holds the next states; 0 means that there is none", targets)
	return len(rows) / len(g.rows)
}

// byteClasses returns the class of each byte, and a byte of each class.
func (a *automaton) byteClasses() (classOf [256]int, samples []byte) {
	sameColumn := func(x, y byte) bool {
		for s := range a.rows {
			if next := &a.rows[s].next; next[x] != next[y] {
				return false
			}
		}
		return true
	}
	// The hash only saves comparing the columns that differ.
	var hashes [256]uint64
	for s := range a.rows {
		for b, to := range a.rows[s].next {
			hashes[b] = hashes[b]*31 + uint64(to)
		}
	}
	for b := range classOf {
		classOf[b] = slices.IndexFunc(samples, func(sample byte) bool {
			return hashes[sample] == hashes[b] && sameColumn(sample, byte(b))
		})
		if classOf[b] < 0 {
			classOf[b], samples = len(samples), append(samples, byte(b))
		}
	}
	return classOf, samples
}

func (g *generator) actionTables() {
	accepts := make([]int, len(g.rows))
	actions := []string{"{}"}
	numbers := map[int32]int{bytecode.NoRule: 0}
	for s := range g.rows {
		rule := g.rows[s].rule
		if _, ok := numbers[rule]; !ok {
			numbers[rule], actions = len(actions), append(actions, g.action(rule))
		}
		accepts[s] = numbers[rule]
	}
	g.list("actions", "holds what the rules do", "§action", actions)
	g.table("accepts", "holds each state's index into §actions, or 0 if it accepts nothing", accepts)
}

// action returns a rule as a value of the run time's action type.
func (g *generator) action(number int32) string {
	rule := g.program.Spec.Rules[number]
	fields := []string{"skip: true"}
	if rule.Token != spec.Skip {
		fields[0] = fmt.Sprintf("kind: %d", g.kinds.Tokens[rule.Token])
	}
	switch rule.Change {
	case spec.Push:
		fields = append(fields, fmt.Sprintf("push: true, enter: true, mode: %d", rule.Mode))
	case spec.Begin:
		fields = append(fields, fmt.Sprintf("enter: true, mode: %d", rule.Mode))
	case spec.Pop:
		fields = append(fields, "pop: true")
	}
	switch plan, trailing := g.program.Heads[number]; {
	case !trailing:
	case plan.Method == bytecode.FixedHead:
		fields = append(fields, fmt.Sprintf("head: %d", plan.Length))
	case plan.Method == bytecode.FixedTail:
		fields = append(fields, fmt.Sprintf("tail: %d", plan.Length))
	default:
		fields = append(fields, fmt.Sprintf("forward: %d, backward: %d", g.stateAt[plan.Forward], g.stateAt[plan.Backward]))
	}
	return "{" + strings.Join(fields, ", ") + "}"
}

// table writes an array of the smallest type that holds values.
func (g *generator) table(name, doc string, values []int) {
	g.typedTable(name, doc, gosrc.IntType(slices.Min(values), slices.Max(values)), values)
}

func (g *generator) typedTable(name, doc, element string, values []int) {
	items := make([]string, len(values))
	for i, value := range values {
		items[i] = strconv.Itoa(value)
	}
	g.list(name, doc, element, items)
}

// list writes an array as gofmt would.
func (g *generator) list(name, doc, element string, items []string) {
	const lineLength = 110
	fmt.Fprintf(&g.tables, "\n// §%s %s.\nvar §%[1]s = [%[3]d]%s{", name, doc, len(items), element)
	column := lineLength
	for _, item := range items {
		separator := " "
		if column += len(item) + 2; column > lineLength {
			separator, column = "\n\t", len(item)
		}
		g.tables.WriteString(separator)
		g.tables.WriteString(item)
		g.tables.WriteByte(',')
	}
	g.tables.WriteString("\n}\n")
}
