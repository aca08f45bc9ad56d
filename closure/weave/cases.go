package weave

import (
	"encoding/binary"
	"fmt"
	"slices"
)

// A caseTable collects the distinct plans of one state, and the tokens of each. Its memory serves state after state.
type caseTable struct {
	plans   []Plan
	tokens  [][]Token // by plan
	numbers map[string]int

	// Neighbouring tokens mostly share a plan, which is then found without hashing.
	key, lastKey []byte
	last         int
}

func (c *caseTable) reset() {
	c.plans, c.lastKey, c.numbers = c.plans[:0], c.lastKey[:0], map[string]int{}
}

// number returns the number of a plan, and enters it if it is new.
func (c *caseTable) number(starts, empties []*site, step Step, plain bool) int {
	key := append(c.key[:0], byte(step.Kind))
	key = binary.LittleEndian.AppendUint32(key, uint32(step.State)+uint32(step.Rule)) // a step has only one of them
	for _, call := range starts {
		key = binary.AppendVarint(key, int64(call.on))
	}
	for _, call := range empties {
		key = binary.AppendVarint(key, -int64(call.on))
	}
	if plain {
		key = append(key, 0) // no thread is terminal 0
	}
	c.key, c.lastKey = c.lastKey, key
	if string(key) == string(c.key) {
		return c.last
	}

	n, known := c.numbers[string(key)]
	if !known {
		n = c.enter(Plan{Starts: callsOf(starts), Empties: callsOf(empties), Else: step, Plain: plain})
		c.numbers[string(key)] = n
	}
	c.last = n
	return n
}

// doomed is number for a plan that is Doomed.
func (c *caseTable) doomed(step Step, rescuer *Call) int {
	key := fmt.Sprint("doomed", step)
	if _, known := c.numbers[key]; !known {
		c.numbers[key] = c.enter(Plan{Else: step, Doomed: true, Rescuer: rescuer})
	}
	return c.numbers[key]
}

// enter returns the number of a plan that is known to be new.
func (c *caseTable) enter(plan Plan) int {
	n := len(c.plans)
	c.plans = append(c.plans, plan)
	if n == len(c.tokens) {
		c.tokens = append(c.tokens, nil)
	}
	c.tokens[n] = c.tokens[n][:0]
	return n
}

func callsOf(sites []*site) (calls []Call) {
	for _, call := range sites {
		calls = append(calls, Call{Thread: call.callee.id, Then: call.then})
	}
	return calls
}

func (c *caseTable) add(plan int, t Token) { c.tokens[plan] = append(c.tokens[plan], t) }

// largest returns the plan with the most tokens.
func (c *caseTable) largest() (most int) {
	for n := range c.plans {
		if len(c.tokens[n]) > len(c.tokens[most]) {
			most = n
		}
	}
	return most
}

// row returns the plans as a row in which one of them needs no list of tokens.
func (c *caseTable) row(otherwise int) Row {
	c.tokens[otherwise] = c.tokens[otherwise][:0]
	tokens := slices.Concat(c.tokens[:len(c.plans)]...)
	row := Row{Cases: make([]Case, 0, len(c.plans)-1), Otherwise: c.plans[otherwise]}
	for n, plan := range c.plans {
		if count := len(c.tokens[n]); n != otherwise {
			row.Cases, tokens = append(row.Cases, Case{Tokens: tokens[:count:count], Plan: plan}), tokens[count:]
		}
	}
	return row
}
