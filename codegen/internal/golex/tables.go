package golex

import (
	"fmt"
	"slices"
	"strings"

	"github.com/weft-lr/weft/codegen/internal/emit"
	"github.com/weft-lr/weft/internal/leaf/gosrc"
	"github.com/weft-lr/weft/rt"
)

// tablesFunction returns the function that makes the scanner's tables.
func (g *generator) tablesFunction() []byte {
	var code []byte
	printf := func(format string, args ...any) { code = fmt.Appendf(code, g.bundle.Rewrite(format), args...) }
	t := g.scan
	printf("\nfunc api.scanTables() *rt.ScanTables {\n\tt := &rt.ScanTables{%s}\n", fields(
		field("Invalid", t.Invalid), field("Pause", t.Pause), field("Terminator", t.Terminator),
		field("IsBytes", t.IsBytes), field("SkipsMark", t.SkipsMark), "Fast: "+g.bundle.Name("api.scanFast")))
	for _, table := range []struct {
		name   string
		values []int32
	}{
		{"Classes", t.Classes}, {"Blocks", t.Blocks}, {"Targets", t.Targets}, {"Entries", t.Entries}, {"Accepts", t.Accepts},
		{"Unfinished", t.Unfinished}, {"SoftOnly", t.SoftOnly}, {"Verdicts", t.Verdicts}, {"Contexts", t.Contexts},
		{"StateContexts", t.StateContexts}, {"Lists", t.Lists}, {"Ends", t.Ends},
	} {
		if table.values != nil {
			printf("\tt.%s = %s\n", table.name, g.decoded(table.values))
		}
	}
	printf("\tt.Actions = []rt.ScanAction{\n")
	for _, action := range t.Actions {
		printf("\t\t{%s},\n", g.actionFields(action))
	}
	printf("\t}\n")
	if len(t.Messages) > 0 {
		printf("\tt.Messages = %#v\n", t.Messages)
	}
	if t.Layout != nil {
		printf("\tt.Layout = rt.NewLayout(%d, %d, %d)\n", t.Layout.Newline, t.Layout.Indent, t.Layout.Dedent)
	}
	if t.Forbids != nil {
		printf("\tt.Forbids = rt.Forbids\n")
	}
	if t.Head != nil {
		printf("\tt.Head = rt.HeadLength\n")
	}
	if t.Close != nil {
		printf("\tt.Close = rt.FindCloser\n")
	}
	printf("\treturn t\n}\n")
	return code
}

// decoded returns an expression for a table.
func (g *generator) decoded(values []int32) string {
	const lineLength = 120
	var lines []string
	for line := range slices.Chunk([]byte(rt.Encode(values)), lineLength) {
		lines = append(lines, string(line))
	}
	return fmt.Sprintf("%s(`%s`)", g.bundle.Name("rt.Decode"), strings.Join(lines, "\n"))
}

func (g *generator) actionFields(a rt.ScanAction) string {
	return fields(field("Kind", a.Kind), field("Fault", a.Fault), field("Hook", a.Hook), field("Role", a.Role), field("Nests", a.Nests), field("IsNested", a.IsNested),
		field("IsSoft", a.IsSoft), field("Soft", a.Soft), field("Skips", a.Skips), field("Keeps", a.Keeps),
		field("Pushes", a.Pushes), field("Pops", a.Pops), field("Enters", a.Enters), field("Mode", int32(a.Mode)), g.contextField("Context", a.Context))
}

func (g *generator) contextField(name string, c *rt.ScanContext) string {
	if c == nil {
		return ""
	}
	var closer, unless string
	if c := c.Closer; c != nil {
		closer = fmt.Sprintf("Closer: &%s{%s}", g.bundle.Name("rt.ScanCloser"), fields(field("Before", c.Before), field("After", c.After),
			field("Repeats", c.Repeats), g.contextField("Skip", c.Skip), g.contextField("Group", c.Group),
			field("StartsLine", c.StartsLine), field("EndsLine", c.EndsLine), field("Indent", c.Indent)))
	}
	if c.Unless != nil {
		unless = "Unless: " + g.decoded(c.Unless)
	}
	return fmt.Sprintf("%s: &%s{%s}", name, g.bundle.Name("rt.ScanContext"), fields(field("IsBytes", c.IsBytes),
		field("Head", c.Head), field("Tail", c.Tail), field("Forward", c.Forward), field("Backward", c.Backward), closer, unless))
}

// field returns one field of a composite literal, or nothing for a zero value.
func field[T bool | int8 | int32 | string](name string, value T) string {
	var zero T
	if value == zero {
		return ""
	}
	return fmt.Sprintf("%s: %#v", name, value)
}

func fields(all ...string) string {
	return strings.Join(slices.DeleteFunc(all, func(field string) bool { return field == "" }), ", ")
}

// The fast path has arrays of its own, since Go can then prove its indexes in bounds.

// table writes an array of the smallest type that holds values.
func (g *generator) table(name string, values []int32) {
	g.typedTable(name, gosrc.IntType(slices.Min(values), slices.Max(values)), values)
}

// printableBits is how many bits fit a printable character.
const printableBits = 6

// bitTable is table for values that are only ever masked. If it can, it writes a string, which is a quarter as long.
func (g *generator) bitTable(name string, values []int32) {
	if slices.Max(values) >= 1<<printableBits {
		g.table(name, values)
		return
	}
	var text []byte
	for _, value := range values {
		text = append(text, 1<<printableBits|byte(value))
	}
	fmt.Fprintf(&g.rest, "\nconst %s = %q\n", g.bundle.Name(name), text)
}

func (g *generator) typedTable(name, element string, values []int32) {
	var keyed []string
	for i, value := range values {
		if value != 0 {
			keyed = append(keyed, fmt.Sprint(i, ": ", value))
		}
	}
	elements := "\n" + string(emit.AppendElements(nil, values))
	if len(keyed) < len(values)/4 {
		elements = strings.Join(keyed, ", ")
	}
	g.declaref("var %s = [%d]%s{%s}\n", name, len(values), element, elements)
}

// list writes an array of composite values.
func (g *generator) list(name, element string, items []string) {
	const perLine = 4
	var lines []string
	for line := range slices.Chunk(items, perLine) {
		lines = append(lines, strings.Join(line, ", "))
	}
	g.declaref("var %s = [%d]%s{\n\t%s,\n}\n", name, len(items), element, strings.Join(lines, ",\n\t"))
}

func (g *generator) declaref(format string, args ...any) {
	g.rest.WriteString("\n" + g.bundle.Rewrite(fmt.Sprintf(format, args...)))
}

// roleFunction writes what the kinds mean to %terminator, as [rt.ScanAction] has it. Kinds may
// be far apart, so its table has the least length at which no two with different roles have one remainder.
func (g *generator) roleFunction() {
	produced := slices.DeleteFunc(slices.Clone(g.scan.Actions), func(a rt.ScanAction) bool { return a.Kind == 0 || a.Skips })
	for length := uint32(128); ; length += length/64 + 1 {
		roles := make([]int32, length)
		for _, action := range produced {
			roles[uint32(action.Kind)%length] = int32(action.Role)
		}
		if !slices.ContainsFunc(produced, func(a rt.ScanAction) bool { return roles[uint32(a.Kind)%length] != int32(a.Role) }) {
			g.declaref("func api.scanRole(kind rt.LexemeKind) int32 {\n\treturn int32(api.scanRoles[uint32(kind)%%%d])\n}\n", length)
			g.typedTable("api.scanRoles", "int8", roles)
			return
		}
	}
}
