package weave

import (
	"encoding/binary"
	"slices"
)

// A decisionTable stores each decision of one grammar once, and groups the tokens of a state by their decisions.
type decisionTable struct {
	single  map[Move]*Decision // by far the commonest
	several map[string]*Decision
	tests   map[testKey]*Decision
	key     []byte

	// The state in hand.
	cases  []DecisionCase
	caseOf map[*Decision]int
}

type testKey struct {
	test            *Condition
	then, otherwise *Decision
}

func newDecisionTable() *decisionTable {
	return &decisionTable{single: map[Move]*Decision{}, several: map[string]*Decision{}, tests: map[testKey]*Decision{}, caseOf: map[*Decision]int{}}
}

// moves returns the decision to make some moves. It keeps no hold on the slice.
func (d *decisionTable) moves(moves []Move) *Decision {
	if len(moves) == 1 {
		if d.single[moves[0]] == nil {
			d.single[moves[0]] = &Decision{Moves: slices.Clone(moves)}
		}
		return d.single[moves[0]]
	}
	d.key = d.key[:0]
	for _, move := range moves {
		d.key = append(d.key, byte(move.Kind))
		d.key = binary.LittleEndian.AppendUint32(d.key, uint32(move.State)+uint32(move.Rule)) // a move has only one of them
		d.key = binary.AppendUvarint(d.key, uint64(move.Thread))
	}
	if d.several[string(d.key)] == nil {
		d.several[string(d.key)] = &Decision{Moves: append([]Move(nil), moves...)}
	}
	return d.several[string(d.key)]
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
	i, known := d.caseOf[decision]
	if !known {
		i, d.caseOf[decision] = len(d.cases), len(d.cases)
		d.cases = append(d.cases, DecisionCase{Decision: decision})
	}
	d.cases[i].Tokens = append(d.cases[i].Tokens, t)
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
			row.cases = append(row.cases, c)
		}
	}
	d.cases = d.cases[:0]
	clear(d.caseOf)
	return row
}
