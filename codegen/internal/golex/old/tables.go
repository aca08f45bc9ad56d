package old

import (
	"fmt"
	"slices"
	"strings"

	"github.com/weft-lr/weft/codegen/internal/emit"
	"github.com/weft-lr/weft/internal/leaf/gosrc"
	"github.com/weft-lr/weft/lexer/bytecode"
)

// blockLength is the number of byte classes in a block. A state's row is cut into blocks and equal
// blocks are stored once, which makes the tables of keywords and Unicode classes several times smaller.
const blockLength = 16

// dfaTables writes the whole DFA, and returns the number of blocks in a row.
func (g *generator) dfaTables() (rowBlocks int) {
	classOf, samples := g.byteClasses()

	rowBlocks = (len(samples) + blockLength - 1) / blockLength
	rows := make([]int32, 0, len(g.rows)*rowBlocks)
	targets := make([]int32, blockLength, 4*blockLength+8*len(g.rows))
	offsets := map[[blockLength]state]int{}
	for s := range g.rows {
		for first := 0; first < len(samples); first += blockLength {
			var block [blockLength]state
			for i, b := range samples[first:min(first+blockLength, len(samples))] {
				block[i] = g.rows[s].next[b]
			}
			if block == ([blockLength]state{}) { // as most are; the dead state's comes first
				rows = append(rows, 0)
				continue
			}
			offset, seen := offsets[block]
			if !seen {
				offset = len(targets)
				offsets[block] = offset
				for _, to := range block {
					targets = append(targets, int32(to))
				}
			}
			rows = append(rows, int32(offset))
		}
	}
	var entries []int32
	for _, pc := range g.program.Starts {
		entries = append(entries, int32(g.stateAt[pc]))
	}
	g.table("yyEntries", "holds two start states for each mode: within a line, and at its start", entries)
	g.actionTables()
	if g.Terminator || g.Layout {
		g.roleTable()
	}
	if g.API == nil {
		g.unfinishedTable()
	}
	g.table("yyClasses", "groups the bytes that no state tells apart", classOf[:])
	g.table("yyRows", "holds, by state and block of classes, an offset into yyTargets", rows)
	g.table("yyTargets", "holds the next states; 0 means that there is none", targets)
	return rowBlocks
}

// byteClasses returns the class of each byte, and a byte of each class.
func (a *automaton) byteClasses() (classOf [256]int32, samples []byte) {
	sameColumn := func(x, y byte) bool {
		for s := range a.rows {
			if next := &a.rows[s].next; next[x] != next[y] {
				return false
			}
		}
		return true
	}
	// The hash only saves comparing the columns that differ. It is a sum, so a range adds to it in two steps.
	const prime = 0x9e3779b97f4a7c15
	var hashes [257]uint64
	var from uint64
	for pc, inst := range a.program.Insts {
		switch inst.Op {
		case bytecode.StopAll:
			from = uint64(pc)
		case bytecode.Byte:
			term := (from<<32 | uint64(inst.To) + 1) * prime
			term ^= term >> 29
			hashes[inst.Lo] += term
			hashes[int(inst.Hi)+1] -= term
		}
	}
	for b := range classOf {
		hashes[b+1] += hashes[b]
	}
	for b := range classOf {
		class := slices.IndexFunc(samples, func(sample byte) bool {
			return hashes[sample] == hashes[b] && sameColumn(sample, byte(b))
		})
		if class < 0 {
			class, samples = len(samples), append(samples, byte(b))
		}
		classOf[b] = int32(class)
	}
	return classOf, samples
}

// table writes an array of the smallest type that holds values.
func (g *generator) table(name, doc string, values []int32) {
	g.typedTable(name, doc, gosrc.IntType(slices.Min(values), slices.Max(values)), values)
}

func (g *generator) typedTable(name, doc, element string, values []int32) {
	g.declare(name, doc, element, len(values))
	g.tables.Grow(7 * len(values))
	g.tables.Write(emit.AppendElements(g.tables.AvailableBuffer(), values))
	g.tables.WriteString("}\n")
}

// list writes an array of composite values, one to a line.
func (g *generator) list(name, doc, element string, items []string) {
	g.declare(name, doc, element, len(items))
	g.tables.WriteString(g.tables.Rename("\t" + strings.Join(items, ",\n\t") + ",\n}\n"))
}

func (g *generator) declare(name, doc, element string, length int) {
	g.tables.WriteString(g.tables.Rename(fmt.Sprintf("\n// %s %s.\nvar %[1]s = [%[3]d]%s{\n", name, doc, length, element)))
}
