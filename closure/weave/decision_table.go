package weave

import (
	"encoding/binary"
	"slices"

	"github.com/weft-lr/weft/closure/lr"
)

// A decisionTable stores each decision of one grammar once, and groups the tokens of a state by their decisions.
type decisionTable struct {
	shifts, reductions []*Decision // by state and by rule; they are by far the commonest
	others             map[string]*Decision
	tests              map[testKey]*Decision
	key                []byte

	// The state in hand.
	cases  []DecisionCase // their lists of tokens serve state after state
	caseOf map[*Decision]int
	last   int // the latest case, which neighbouring tokens mostly share
}

type testKey struct {
	test            *Condition
	then, otherwise *Decision
}

func newDecisionTable(a *lr.Automaton) *decisionTable {
	return &decisionTable{
		shifts: make([]*Decision, len(a.States)), reductions: make([]*Decision, len(a.Rules)),
		others: map[string]*Decision{}, tests: map[testKey]*Decision{}, caseOf: map[*Decision]int{},
	}
}

// only returns the decision just to shift or just to reduce.
func (d *decisionTable) only(move Move) *Decision {
	known := &d.reductions[move.Rule]
	if move.Kind == MoveShift {
		known = &d.shifts[move.State]
	}
	if *known == nil {
		*known = &Decision{Moves: []Move{move}}
	}
	return *known
}

// moves returns the decision to make some moves. It keeps no hold on the slice.
func (d *decisionTable) moves(moves []Move) *Decision {
	if len(moves) == 1 && (moves[0].Kind == MoveShift || moves[0].Kind == MoveReduce) {
		return d.only(moves[0])
	}
	d.key = d.key[:0]
	for _, move := range moves {
		d.key = append(d.key, byte(move.Kind))
		d.key = binary.LittleEndian.AppendUint32(d.key, uint32(move.State)+uint32(move.Rule)) // a move has only one of them
		d.key = binary.AppendUvarint(d.key, uint64(move.Thread))
	}
	if d.others[string(d.key)] == nil {
		d.others[string(d.key)] = &Decision{Moves: append([]Move(nil), moves...)}
	}
	return d.others[string(d.key)]
}

// test returns the decision to choose between two others, or one of those if they are the same.
func (d *decisionTable) test(test *Condition, then, otherwise *Decision) *Decision {
	if then == otherwise {
		return then
	}
	inner := otherwise.Test
	if inner != nil && test.Kind == Newline && inner.Kind == Adjacent && otherwise.Else == then {
		return otherwise
	}
	key := testKey{test, then, otherwise}
	if d.tests[key] == nil {
		if inner != nil && test.Kind == Ahead && inner.Kind == Ahead && otherwise.Then == then {
			test, otherwise = &Condition{Kind: Ahead, Sequences: slices.Concat(inner.Sequences, test.Sequences)}, otherwise.Else
		}
		d.tests[key] = &Decision{Test: test, Then: then, Else: otherwise}
	}
	return d.tests[key]
}

// add gives a token of the state in hand its decision.
func (d *decisionTable) add(t Token, decision *Decision) {
	if d.last >= len(d.cases) || d.cases[d.last].Decision != decision {
		var known bool
		if d.last, known = d.caseOf[decision]; !known {
			d.last, d.caseOf[decision] = len(d.cases), len(d.cases)
			d.cases = slices.Grow(d.cases, 1)[:d.last+1]
			d.cases[d.last] = DecisionCase{d.cases[d.last].Tokens[:0], decision}
		}
	}
	d.cases[d.last].Tokens = append(d.cases[d.last].Tokens, t)
}

// commonest returns the decision with the most tokens, if one of them has so many more than were added.
func (d *decisionTable) commonest(favoured *Decision, more int) *Decision {
	best, most := favoured, more
	if i, known := d.caseOf[favoured]; known {
		most += len(d.cases[i].Tokens)
	}
	for _, c := range d.cases {
		if len(c.Tokens) > most {
			best, most = c.Decision, len(c.Tokens)
		}
	}
	return best
}

// row ends the state in hand. One of its decisions needs no list of tokens.
func (d *decisionTable) row(otherwise *Decision) decisionRow {
	row := decisionRow{otherwise: otherwise}
	for _, c := range d.cases {
		if c.Decision != otherwise {
			slices.Sort(c.Tokens)
			row.cases = append(row.cases, DecisionCase{slices.Clone(c.Tokens), c.Decision})
		}
	}
	for _, c := range d.cases {
		delete(d.caseOf, c.Decision)
	}
	d.cases = d.cases[:0]
	return row
}
