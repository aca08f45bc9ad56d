package tables

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/weft-lr/weft/closure/link"
	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/internal/leaf/gosrc"
	"github.com/weft-lr/weft/parser/ast"
)

// MaxCppCount limits the threads, and the terminals, of C++ tables: yacco2 counts them in an unsigned short.
const MaxCppCount = math.MaxUint16

// poolWords is the size of the pool from which yacco2's library cuts the maps of parser states.
const poolWords = 204_800

// Cpp returns the tables as C++ for yacco2's library. The preamble must declare
// yacco2::Thread_entry and each thread's function.
func Cpp(set *link.Set, preamble ast.Name) ([]byte, diag.List) {
	if diags := checkCpp(set); diags != nil {
		return nil, diags
	}
	const bytesPerThread = 128
	classes, classOf := set.Classes()
	out := make([]byte, 0, len(classes)*mapSize(set)+set.ThreadCount*bytesPerThread)
	out = fmt.Appendf(out, "%s%s\n", gosrc.Header("link"), preamble.Text)
	for id, g := range set.Threads() {
		out = fmt.Appendf(out, "yacco2::Thread_entry I%s = {\"%[1]s\", %s::%[1]s, %[3]d};\n", g.Name, g.Namespace, id)
	}

	// The tables have a namespace of their own, so that no name in the preamble can clash with them.
	// An array cannot be empty.
	out = fmt.Appendf(out, "\nnamespace weft_tables {\n\nstatic struct {\n  unsigned short count;\n  yacco2::Thread_entry* entries[%d];\n} threads = {%d, {\n",
		max(1, set.ThreadCount), set.ThreadCount)
	for _, g := range set.Threads() {
		out = fmt.Appendf(out, "  &::I%s,\n", g.Name)
	}
	out = append(out, "}};\n"...)
	for i, class := range classes[1:] {
		out = fmt.Appendf(out, "\n// %s\nstatic unsigned long map%d[] = {\n", describeClass(set, class), i+1)
		out = append(appendWords(out, set.Map(class[0]), "  "), "};\n"...)
	}
	out = fmt.Appendf(out, "\nstatic struct {\n  unsigned short count;\n  unsigned long* maps[%d];\n} terminals = {%[1]d, {\n", len(set.Terminals))
	for terminal, class := range classOf {
		pointer := "0"
		if class != 0 {
			pointer = fmt.Sprint("map", class)
		}
		out = fmt.Appendf(out, "  %s, // %s\n", pointer, describeClass(set, []int{terminal}))
	}
	return fmt.Appendf(out, cppGlobals, poolWords), nil
}

const cppGlobals = `}};

static unsigned long pool[%[1]d];

} // namespace weft_tables

namespace yacco2 {
void* THDS_STABLE__ = &weft_tables::threads;
void* T_ARRAY_HAVING_THD_IDS__ = &weft_tables::terminals;
void* BIT_MAPS_FOR_SALE__ = weft_tables::pool;
int BIT_MAP_IDX__ = 0;
int TOTAL_NO_BIT_WORDS__ = %[1]d;
} // namespace yacco2
`

func checkCpp(set *link.Set) (diags diag.List) {
	if set.ThreadCount > MaxCppCount || len(set.Terminals) > MaxCppCount {
		diags.Errorf(diag.Span{}, "too-large", "C++ tables hold at most %d threads and as many terminals, but the set has %d and %d",
			MaxCppCount, set.ThreadCount, len(set.Terminals)).Fixf("write Go or JSON")
		return diags
	}
	keywords := map[string]bool{}
	for keyword := range strings.FieldsSeq(cppKeywords) {
		keywords[keyword] = true
	}
	isBad := func(name string) bool {
		return name == "" || gosrc.Identifier(name) != name || unicode.IsDigit([]rune(name)[0]) || keywords[name]
	}
	for _, g := range set.Threads() {
		if isBad(g.Name) {
			diags.Errorf(g.Source.ThreadName.Span, "invalid-cpp-name", "%q cannot be the name of a C++ function", g.Name)
		} else if slices.ContainsFunc(strings.Split(g.Namespace, "::"), isBad) {
			diags.Errorf(g.Source.Namespace.Span, "invalid-cpp-name", "%q cannot be the name of a C++ namespace", g.Namespace)
		}
	}
	return diags
}

// cppKeywords has those of C++98. A later one may well be a name in code as old as yacco2's.
const cppKeywords = `and and_eq asm auto bitand bitor bool break case catch char class compl const const_cast continue
	default delete do double dynamic_cast else enum explicit export extern false float for friend goto if inline int long
	mutable namespace new not not_eq operator or or_eq private protected public register reinterpret_cast return short
	signed sizeof static static_cast struct switch template this throw true try typedef typeid typename union unsigned
	using virtual void volatile wchar_t while xor xor_eq`
