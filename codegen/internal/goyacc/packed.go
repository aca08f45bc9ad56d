package goyacc

import (
	"regexp"
	"slices"
	"strings"

	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/closure/table"
)

// The parser has no use for goyacc's packed tables. But some programs walk them, to complete input or to
// word errors, so they are declared if the package names one. Rows lie elsewhere than in goyacc's, and mean the same:
//
//   - state s shifts token t to n = yyAct[yyPact[s]+t], if yyChk[n] == t;
//   - otherwise it reduces by yyDef[s], or fails if that is 0, or looks for t in its part of yyExca if that is -2;
//   - a rule has yyR2[r] symbols and the left side x = yyR1[r], which leads from s to n = yyAct[yyPgo[x]+s+1]
//     if yyChk[n] == -x, and otherwise to yyAct[yyPgo[x]].

const (
	packedNames = "yyAct yyPact yyPgo yyR1 yyR2 yyChk yyDef yyExca yyLast yyFlag"

	noShifts = -32768 // in yyPact, and in yyChk for the start state

	// The marks in yyExca. A state's part is startOfState and its number, pairs of token and rule, and then
	// otherwise and its default.
	startOfState, otherwise, accept = -1, -2, -1
)

// usesPackedTables reports whether any code of the package names one of the tables.
func (y *yaccParser) usesPackedTables() bool {
	name := regexp.MustCompile(regexp.QuoteMeta(y.Prefix) + `(?:(?:Pact|Exca|Chk|Pgo|R1|R2)\b|(?:Act|Def)\[)`)
	return name.MatchString(y.Source.File.Text) || slices.ContainsFunc(y.neighbours, name.MatchString)
}

func (y *yaccParser) writePackedTables(m *table.Machine) {
	tables := map[string][]int32{}
	add := func(name string, values ...int) {
		for _, value := range values {
			tables[name] = append(tables[name], int32(value))
		}
	}
	packed := table.Pack(append(shiftRows(m), gotoColumns(m, len(y.Symbols)-y.Terminals)...), max(m.Tokens, len(m.States)+1))
	tables["yyAct"], tables["yyPgo"] = packed.Values, packed.Base[len(m.States):]
	for id, s := range m.States {
		if base := int(packed.Base[id]); base == 0 {
			add("yyPact", noShifts)
		} else {
			add("yyPact", base)
		}
		switch symbol := y.States[id].Symbol; {
		case symbol == lr.NoSym:
			add("yyChk", noShifts)
		case y.IsTerminal(symbol):
			add("yyChk", table.TokenColumn(symbol))
		default:
			add("yyChk", y.Terminals-int(symbol))
		}
		if pairs := exceptions(m, s.Row); pairs == nil {
			add("yyDef", packedRule(m, s.Default))
		} else {
			add("yyDef", otherwise)
			add("yyExca", slices.Concat([]int{startOfState, id}, pairs, []int{otherwise, packedRule(m, s.Default)})...)
		}
	}
	for _, rule := range m.Rules {
		add("yyR1", rule.Column)
		add("yyR2", rule.Length)
	}
	tables["yyR2"][lr.AcceptRule] = 0 // it is never reduced

	y.Tail.Linef("\nconst yyLast = %d", len(packed.Values))
	y.Tail.Linef("const yyFlag = %d", noShifts)
	for name := range strings.FieldsSeq(packedNames) {
		if tables[name] != nil {
			y.Tail.ArrayOf(name, "int", tables[name])
		}
	}
}

// shiftRows returns each state's shifts, or nil.
func shiftRows(m *table.Machine) []*table.Row {
	rows, shiftsOf := make([]*table.Row, len(m.States)), map[*table.Row]*table.Row{nil: nil}
	for id, s := range m.States {
		if _, seen := shiftsOf[s.Row]; !seen {
			shiftsOf[s.Row] = nil
			if shifts := slices.DeleteFunc(slices.Clone(s.Row.Entries), func(e table.Entry) bool { return !isShift(m, e) }); len(shifts) > 0 {
				shiftsOf[s.Row] = &table.Row{Entries: shifts}
			}
		}
		rows[id] = shiftsOf[s.Row]
	}
	return rows
}

func isShift(m *table.Machine, e table.Entry) bool {
	_, shifts := m.Shifts(table.Action(e.Value))
	return shifts
}

// gotoColumns returns a row for each nonterminal: its first target under 0, and any other under the state plus one.
func gotoColumns(m *table.Machine, nonterminals int) []*table.Row {
	rows := make([]*table.Row, nonterminals)
	for id, s := range m.States {
		for i := 0; s.Gotos != nil && i < len(s.Gotos.Entries); i++ {
			switch e := s.Gotos.Entries[i]; {
			case rows[e.Key] == nil:
				rows[e.Key] = &table.Row{Entries: []table.Entry{{Key: 0, Value: e.Value}}}
			case rows[e.Key].Entries[0].Value != e.Value:
				rows[e.Key].Entries = append(rows[e.Key].Entries, table.Entry{Key: int32(id + 1), Value: e.Value})
			}
		}
	}
	return rows
}

// exceptions returns the token and the rule of each entry that is no shift.
func exceptions(m *table.Machine, row *table.Row) (pairs []int) {
	for i := 0; row != nil && i < len(row.Entries); i++ {
		if e := row.Entries[i]; !isShift(m, e) {
			pairs = append(pairs, int(e.Key), packedRule(m, table.Action(e.Value)))
		}
	}
	return pairs
}

func packedRule(m *table.Machine, action table.Action) int {
	switch rule, reduces := m.Reduces(action); {
	case !reduces:
		return 0
	case rule == table.FinishRule:
		return accept
	default:
		return rule
	}
}
