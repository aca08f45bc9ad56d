package old

import (
	"fmt"
	"slices"
	"strings"

	"github.com/weft-lr/weft/lexer"
	"github.com/weft-lr/weft/lexer/bytecode"
	"github.com/weft-lr/weft/lexer/spec"
)

// An actionList numbers the values of the run time's action type. The first stands for none.
type actionList struct {
	items   []string
	numbers map[string]int32
}

func (l *actionList) add(fields []string) int32 {
	item := "{" + strings.Join(fields, ", ") + "}"
	if _, known := l.numbers[item]; !known {
		l.numbers[item], l.items = int32(len(l.items)), append(l.items, item)
	}
	return l.numbers[item]
}

// actionTables writes what each state accepts, and what the end of input does in each mode.
func (g *generator) actionTables() {
	actions := actionList{items: []string{"{}"}, numbers: map[string]int32{}}
	byRule := map[int32]int32{}
	accepts, offers, offsets := make([]int32, len(g.rows)), []int32{0}, map[string]int32{}
	listsAll := g.Guards || g.Pauses
	for s := range g.rows {
		var list []int32
		for _, rule := range g.rows[s].rules {
			if byRule[rule] == 0 {
				byRule[rule] = actions.add(g.ruleFields(rule))
			}
			list = append(list, byRule[rule])
		}
		switch {
		case list == nil:
		case listsAll:
			key := fmt.Sprint(list)
			if offsets[key] == 0 {
				offsets[key], offers = int32(len(offers)), append(append(offers, list...), 0)
			}
			accepts[s] = offsets[key]
		default:
			accepts[s] = list[0]
		}
	}
	if g.Ends {
		ends := make([]int32, len(g.lexer.Modes))
		for i, mode := range g.lexer.Modes {
			if mode.End != nil && (g.Modes || i == 0) {
				ends[i] = actions.add(g.actionFields(*mode.End))
			}
		}
		g.table("yyEnds", "holds each mode's index into yyActions for the end of input", ends)
	}
	g.list("yyActions", "holds what the rules do", "yyAction", actions.items)
	if listsAll {
		g.table("yyOffers", "holds lists of indexes into yyActions, best first, each ended by 0", offers)
		g.table("yyAccepts", "holds each state's offset into yyOffers, or 0 if it accepts nothing", accepts)
	} else {
		g.table("yyAccepts", "holds each state's index into yyActions, or 0 if it accepts nothing", accepts)
	}
}

func (g *generator) actionFields(action spec.Action) (fields []string) {
	add := func(format string, args ...any) { fields = append(fields, fmt.Sprintf(format, args...)) }
	if action.Token != spec.None {
		add("kind: %d", g.kinds.Tokens[action.Token])
	}
	if action.Skip {
		add("skip: true")
	}
	if action.Error != "" {
		add("fault: %d", g.lexer.ErrorKind(action.Error))
	}
	switch {
	case !g.Modes: // only <<EOF>> has a pop, and nothing is ever pushed
	case action.Change == spec.Push:
		add("push: true, enter: true, mode: %d", action.Mode)
	case action.Change == spec.Begin:
		add("enter: true, mode: %d", action.Mode)
	case action.Change == spec.Pop:
		add("pop: true")
	}
	return fields
}

func (g *generator) ruleFields(number int32) []string {
	rule := &g.lexer.Rules[number]
	fields := g.actionFields(rule.Action)
	add := func(format string, args ...any) { fields = append(fields, fmt.Sprintf(format, args...)) }
	if g.Pauses && g.lexer.PausesAt(rule.Action) {
		add("pause: true, hook: %d", rule.Hook+1)
	}
	if rule.Unless != nil {
		add("unless: %s[:], unlessBytes: %t", g.guardTable(rule.Unless.Set), rule.Unless.Bytes)
	}
	switch plan, trailing := g.program.Heads[number]; {
	case !trailing:
	case plan.Method == bytecode.FixedHead:
		add("head: %d", plan.Length)
	case plan.Method == bytecode.FixedTail:
		add("tail: %d", plan.Length)
	default:
		add("forward: %d, backward: %d", g.stateAt[plan.Forward], g.stateAt[plan.Backward])
	}
	return fields
}

// guardTable returns the name of the table for a class in (?!...), and writes it if it is new.
func (g *generator) guardTable(class spec.Set) string {
	const name = "yyUnless%d"
	if i := slices.IndexFunc(g.guards, func(other spec.Set) bool { return slices.Equal(other, class) }); i >= 0 {
		return fmt.Sprintf(name, i)
	}
	var bounds []int32
	for _, r := range class {
		bounds = append(bounds, r.Lo, r.Hi+1)
	}
	table := fmt.Sprintf(name, len(g.guards))
	g.guards = append(g.guards, class)
	g.typedTable(table, "holds the characters that must not follow some rule's text", "int32", bounds)
	return table
}

// roleTable writes what the kinds mean to %terminator or %layout. Kinds may be
// far apart, so it takes the least length at which no two with different roles meet.
func (g *generator) roleTable() {
	roles := g.lexer.Roles(g.kinds)
	kinds := append([]int32{0, g.kinds.Invalid, g.kinds.Pause}, g.kinds.Tokens...)
	for kind := lexer.NoMatch; g.API != nil && kind > lexer.FirstMessage-len(g.lexer.Messages); kind-- {
		kinds = append(kinds, int32(kind))
	}
	for length := uint32(128); ; length += length/64 + 1 {
		table := make([]int32, length)
		for kind, role := range roles {
			table[uint32(kind)%length] = int32(role)
		}
		if !slices.ContainsFunc(kinds, func(kind int32) bool { return table[uint32(kind)%length] != int32(roles[kind]) }) {
			g.typedTable("yyRoles", "holds yyRole, by the remainder of a kind", "int8", table)
			return
		}
	}
}

func (g *generator) unfinishedTable() {
	bits := make([]int32, len(g.rows)/8+1)
	for pc, s := range g.stateAt {
		if g.lexer.Unfinished(pc) {
			bits[s/8] |= 1 << (s % 8)
		}
	}
	g.table("yyUnfinished", "has a bit for each state from which more text can lead to a match that is no error", bits)
}
