package goyacc

import (
	"cmp"
	"fmt"
	"go/token"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/closure/table"
	"github.com/weft-lr/weft/codegen/internal/action"
	"github.com/weft-lr/weft/internal/leaf/gosrc"
	"github.com/weft-lr/weft/parser/ast"
)

// directCodes bounds the table that a lexer's number indexes directly.
// It is nearly all zeros, in pages that are never touched.
const directCodes = 1 << 17

// constants returns the tokens that become Go constants, with their names. As under goyacc, $name does not.
func (y *yaccParser) constants() (tokens []lr.Symbol) {
	if y.EndName.Text != "" {
		tokens = append(tokens, lr.Symbol{Name: y.EndName.Text, Span: y.EndName.Span})
	}
	for _, s := range y.OwnTerminals() {
		if s.Kind == lr.Token && !ast.IsLiteral(s.Name) && !strings.HasPrefix(s.Name, "$") {
			tokens = append(tokens, s)
		}
	}
	return tokens
}

// checkTokens checks the names of the constants, and works round those of Go's own that they or the code hide.
func (y *yaccParser) checkTokens(code []*action.Block) {
	needed := strings.Fields("append cap false int len make string uint")
	declared := map[string]bool{}
	for _, s := range y.constants() {
		declared[s.Name] = true
		switch {
		case !token.IsIdentifier(s.Name):
			y.diags.Errorf(s.Span, "bad-token-name", "token %s cannot be the name of a Go constant", s.Name).Fixf("rename it")
		case slices.Contains(needed, s.Name):
			y.diags.Errorf(s.Span, "bad-token-name", "token %s would hide Go's %[1]s, which the parser needs", s.Name).Fixf("rename it")
		}
	}
	for _, b := range code {
		for _, name := range b.Declared() {
			declared[name.Text()] = true
		}
	}

	y.Spare = map[string]string{}
	// In each list a name can stand for those before it.
	for _, names := range [][]string{{"uint8", "uint16", "int32", "int"}, {"int8", "int16", "int32", "int"}, {"true", "!false"}} {
		spare := names[len(names)-1]
		for _, name := range slices.Backward(names) {
			if declared[name] {
				y.Spare[name] = spare
			} else {
				spare = name
			}
		}
	}
}

func (y *yaccParser) writeTokens() {
	w := y.Tail
	for i, s := range y.constants() {
		if i == 0 {
			w.WriteByte('\n')
		}
		w.Linef("const %s = %d", s.Name, s.Code)
	}

	names, aliases := []string{}, []string{""}
	for _, s := range y.Symbols[:y.Terminals] {
		names, aliases = append(names, s.Name), append(aliases, s.Alias)
	}
	for len(aliases) > 0 && aliases[len(aliases)-1] == "" {
		aliases = aliases[:len(aliases)-1]
	}
	w.Quoted("yyToknames", names)
	w.Quoted("yyAliases", aliases)
	y.writeTranslation()
}

// writeTranslation writes the tables from a lexer's numbers to columns: goyacc's three,
// which programs read, and one that the parser can index without a branch.
// Of tokens that share a number, goyacc's two indexed tables keep the last, and a search of the third finds the first.
func (y *yaccParser) writeTranslation() {
	const span = 256
	low, private, other := []int32{int32(table.TokenColumn(lr.End))}, []int32{}, []int32{}
	columns := map[int]int32{}
	for t, s := range y.Symbols[:y.Terminals] {
		switch code, column := s.Code, int32(table.TokenColumn(lr.Sym(t))); {
		case code <= 0:
		case code < span:
			low = padded(low, code+1, int32(table.TokenColumn(lr.Unknown)))
			low[code], columns[code] = column, column
		case code >= lr.FirstCode && code < lr.FirstCode+span:
			private = padded(private, code-lr.FirstCode+1, 0)
			private[code-lr.FirstCode], columns[code] = column, column
		default:
			other, columns[code] = append(other, int32(code), column), cmp.Or(columns[code], column)
		}
	}
	direct := fmt.Appendf(nil, "\n%d,", low[0])
	for i, code := range slices.Sorted(maps.Keys(columns)) {
		column := columns[code]
		if code >= directCodes {
			continue
		}
		if i%16 == 0 {
			direct = append(direct, '\n')
		}
		if _, follows := columns[code-1]; !follows {
			direct = append(strconv.AppendInt(direct, int64(code), 10), ':')
		}
		direct = append(strconv.AppendInt(direct, int64(column), 10), ',')
	}
	y.writeGoyaccTable("yyTok1", low)
	y.writeGoyaccTable("yyTok2", private)
	y.writeGoyaccTable("yyTok3", append(other, 0))
	y.User.Linef("\nvar yyTokenOfChar = [...]%s{%s\n}", y.Rename(gosrc.IntType(0, int32(y.Terminals))), direct)
}

// writeGoyaccTable declares a table with the type that goyacc gives it, since programs spell that out.
func (y *yaccParser) writeGoyaccTable(name string, values []int32) {
	largest := slices.Max(values)
	element := gosrc.IntType(0, largest)
	if largest <= math.MaxInt8 || largest > math.MaxUint8 && largest <= math.MaxInt16 {
		element = element[len("u"):]
	}
	y.Tail.ArrayOf(name, element, values)
}

func padded(values []int32, length int, filler int32) []int32 {
	return append(values, slices.Repeat([]int32{filler}, max(length-len(values), 0))...)
}

// asksTwice marks the states in which goyacc's parser calls the lexer a second time
// if it returns a negative number: those with shifts, though not of the end, and other actions too.
func asksTwice(m *table.Machine) []int32 {
	marks, byRow := make([]int32, len(m.States)), map[*table.Row]int32{nil: 0}
	shifts := func(e table.Entry) bool { return isShift(m, e) }
	for i, s := range m.States {
		if _, seen := byRow[s.Row]; !seen {
			entries := s.Row.Entries
			byRow[s.Row] = 0
			first := slices.IndexFunc(entries, shifts)
			if first >= 0 && int(entries[first].Key) != table.TokenColumn(lr.End) && slices.ContainsFunc(entries, func(e table.Entry) bool { return !shifts(e) }) {
				byRow[s.Row] = 1
			}
		}
		marks[i] = byRow[s.Row]
	}
	return marks
}
