package tables

import (
	"errors"
	"fmt"
	"go/format"
	"go/scanner"
	"slices"
	"strconv"
	"strings"

	"github.com/weft-lr/weft/closure/link"
	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/internal/leaf/gosrc"
	"github.com/weft-lr/weft/parser/ast"
)

// Go returns the tables as a Go file that imports nothing. The package is pkg,
// unless the preamble, which may be empty, has a package clause of its own.
func Go(set *link.Set, pkg string, preamble ast.Name) ([]byte, diag.List) {
	head, diags := goHead(pkg, preamble)
	if diags != nil {
		return nil, diags
	}
	const bytesPerName = 64
	classes, classOf := set.Classes()
	out := make([]byte, 0, len(head)+len(goAPI)+len(classes)*mapSize(set)+(set.ThreadCount+len(set.Terminals))*bytesPerName)
	out = fmt.Appendf(out, "%s%s", gosrc.Header("link"), head)
	out = fmt.Appendf(out, goAPI, set.ThreadCount, len(set.Terminals), set.MapWords())

	threads := link.Names(set.Threads())
	out = appendConstants(out, "Thread", "The threads, by id.", threads)
	out = appendConstants(out, "Terminal", "The terminals, by number.", set.Terminals)
	out = appendNames(out, "threadNames = [ThreadCount]", threads)
	out = appendNames(out, "terminalNames = [TerminalCount]", set.Terminals)

	out = append(out, "\n// terminalMaps holds an index into threadMaps for each terminal.\nvar terminalMaps = [TerminalCount]uint32{\n"...)
	for line := range slices.Chunk(classOf, 2*wordsPerLine) {
		out = append(out, '\t')
		for _, class := range line {
			out = append(strconv.AppendInt(out, int64(class), 10), ", "...)
		}
		out[len(out)-1] = '\n'
	}
	out = append(out, "}\n\n// threadMaps holds each different map once.\nvar threadMaps = [...]ThreadMap{\n\t// 0: no thread\n\t{},\n"...)
	for i, class := range classes[1:] {
		out = fmt.Appendf(out, "\t// %d: %s\n\t{\n", i+1, describeClass(set, class))
		out = append(appendWords(out, set.Map(class[0]), "\t\t"), "\t},\n"...)
	}
	return append(out, "}\n"...), nil
}

// goHead returns the preamble with a package clause, formatted. The tables need no formatting.
func goHead(pkg string, preamble ast.Name) ([]byte, diag.List) {
	before, after := "", ""
	switch clause := "\npackage " + pkg + "\n\n"; {
	case gosrc.DeclaredPackage(preamble.Text) != "":
	case gosrc.DeclaredPackage(preamble.Text+clause) != "": // only comments, such as a licence or a build constraint
		after = clause
	default:
		before = clause
	}
	head, err := format.Source([]byte(before + preamble.Text + after))
	if err == nil {
		return head, nil
	}
	var diags diag.List
	at, message := preamble.Span, err.Error()
	if list, ok := errors.AsType[scanner.ErrorList](err); ok {
		at.Start = min(at.Start+max(0, list[0].Pos.Offset-len(before)), at.End)
		at.End, message = at.Start, list[0].Msg
	}
	diags.Errorf(at, "invalid-preamble", "the preamble is not Go: %s", message)
	return nil, diags
}

func appendConstants(out []byte, kind, comment string, names []string) []byte {
	if len(names) == 0 {
		return out
	}
	out = fmt.Appendf(out, "\n// %s\nconst (\n", comment)
	for i, identifier := range identifiers(names) {
		out = append(append(append(append(out, '\t'), kind...), '_'), identifier...)
		if i == 0 {
			out = fmt.Appendf(out, " %s = iota", kind)
		}
		out = append(out, '\n')
	}
	return append(out, ")\n"...)
}

// identifiers makes different names into different ends of Go identifiers.
// One that needs no change keeps its spelling, whatever the others become.
func identifiers(names []string) []string {
	result := slices.Clone(names)
	var taken map[string]bool
	for i, name := range names {
		if gosrc.Identifier(name) == name {
			continue
		}
		if taken == nil {
			taken = make(map[string]bool, len(names))
			for _, name := range names {
				taken[name] = true
			}
		}
		identifier := spell(name)
		for taken[identifier] {
			identifier += "_"
		}
		result[i], taken[identifier] = identifier, true
	}
	return result
}

// spell drops a name's quotes, and writes what a Go name cannot hold as x and its code: '+' is x2B.
func spell(name string) string {
	if len(name) > 2 && (name[0] == '\'' || name[0] == '"') {
		name = name[1 : len(name)-1]
	}
	var b strings.Builder
	for _, r := range name {
		if s := string(r); gosrc.Identifier(s) == s {
			b.WriteString(s)
		} else {
			fmt.Fprintf(&b, "x%02X", r)
		}
	}
	return b.String()
}

func appendNames(out []byte, variable string, names []string) []byte {
	out = fmt.Appendf(out, "\nvar %sstring{", variable)
	for _, name := range names {
		out = append(strconv.AppendQuote(append(out, "\n\t"...), name), ',')
	}
	if len(names) > 0 {
		out = append(out, '\n')
	}
	return append(out, "}\n"...)
}

// goAPI takes the numbers of threads, terminals and words. It does without math/bits,
// so that the file has no imports to merge with the preamble's.
const goAPI = `
// A Thread is the id of a grammar that others call.
type Thread int32

// A Terminal is the number of a terminal in the alphabet.
type Terminal int32

// The sizes of the tables.
const (
	ThreadCount   = %d
	TerminalCount = %d
	MapWords      = %d
)

// String returns the thread's name.
func (t Thread) String() string {
	if t < 0 || t >= ThreadCount {
		return "unknown thread"
	}
	return threadNames[t]
}

// String returns the terminal's name.
func (t Terminal) String() string {
	if t < 0 || t >= TerminalCount {
		return "unknown terminal"
	}
	return terminalNames[t]
}

// A ThreadMap is a set of threads. Thread n is bit n%%32 of word n/32.
type ThreadMap [MapWords]uint32

// Add puts a thread in m.
func (m *ThreadMap) Add(t Thread) { m[t>>5] |= 1 << (t & 31) }

// Has reports whether a thread is in m.
func (m *ThreadMap) Has(t Thread) bool {
	return t >= 0 && t < ThreadCount && m[t>>5]&(1<<(t&31)) != 0
}

// Threads returns the threads that can start on t. The map is shared, and must not be changed.
func (t Terminal) Threads() *ThreadMap {
	if t < 0 || t >= TerminalCount {
		return &threadMaps[0]
	}
	return &threadMaps[terminalMaps[t]]
}

// AppendThreads appends to dst, in order of id, the threads in called that can start on t.
// It allocates only if dst is too small.
func (t Terminal) AppendThreads(dst []Thread, called *ThreadMap) []Thread {
	// Multiplying a lone bit by a de Bruijn sequence gives an index into this table of its place.
	const place = "\x00\x01\x1c\x02\x1d\x0e\x18\x03\x1e\x16\x14\x0f\x19\x11\x04\x08" +
		"\x1f\x1b\x0d\x17\x15\x13\x10\x07\x1a\x0c\x12\x06\x0b\x05\x0a\x09"
	for i, word := range t.Threads()[:] {
		for word &= called[i]; word != 0; word &= word - 1 {
			dst = append(dst, Thread(i<<5)+Thread(place[(word&-word)*0x077cb531>>27]))
		}
	}
	return dst
}
`
