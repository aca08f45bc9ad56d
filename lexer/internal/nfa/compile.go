// Package nfa compiles a token spec to bytecode that branches, and runs such bytecode.
package nfa

import (
	"cmp"
	"slices"
	"unicode/utf8"

	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/lexer/bytecode"
	"github.com/weft-lr/weft/lexer/spec"
)

// MaxInsts is the most instructions in a program. A Unicode class takes up to 2,000,
// and a count such as {1000} copies it.
const MaxInsts = 1 << 20

// A compiler writes each pattern with the knowledge of where it goes on,
// so a rule's code ends with its entry and no jump needs patching but a loop's.
type compiler struct {
	insts    []bytecode.Inst
	op       bytecode.Op // Byte or Peek
	backward bool
	source   int32 // the rule being written
	ordered  bool
	atEnd    bytecode.PC // where its \z leads
	work     int         // patterns compiled: an empty one takes time but no instruction

	// Reused by every set of characters.
	encodings []encoding
	tests     [utf8.UTFMax][]bytecode.Inst
}

// Compile returns the NFA of a spec, or nil if it is too large.
func Compile(s *spec.Spec) (*bytecode.Program, diag.List) {
	var c compiler
	n := &bytecode.Program{Spec: s, Heads: map[int32]bytecode.HeadPlan{}}
	entries := make([][]bytecode.PC, bytecode.StartsPerMode*len(s.Modes))
	ranks := priorities(s.Rules)
	for i, priority := range ranks {
		rule := &s.Rules[i]
		if rule.HasEnd() {
			c.source, c.ordered = int32(i+1), false
			c.atEnd = c.emit(bytecode.Inst{Op: bytecode.Unless}, bytecode.Inst{Op: bytecode.Token, Priority: ranks[i+1]}, bytecode.Inst{Op: bytecode.Stop})
		}
		token := bytecode.Inst{Op: bytecode.Token, Priority: priority, Rule: int32(i)}
		c.source, c.ordered = token.Rule, rule.IsLazy()
		entry := c.rule(rule, token)
		if rule.Tail != nil {
			n.Heads[token.Rule] = c.headPlan(rule, token)
		}
		for _, mode := range rule.Modes {
			within, atLine := bytecode.StartIndex(mode, false), bytecode.StartIndex(mode, true)
			if first := bytecode.InputStartIndex(mode); !rule.InputStart || s.CanStartIn(mode) {
				entries[first] = append(entries[first], entry)
			}
			if rule.InputStart {
				continue
			}
			entries[atLine] = append(entries[atLine], entry)
			if !rule.LineStart {
				entries[within] = append(entries[within], entry)
			}
		}
		if c.tooLarge() {
			var diags diag.List
			diags.Errorf(rule.Span, "lexer-too-large", "with this rule the NFA passes the limit of %d instructions", MaxInsts).
				Fixf("use * or + in place of a large count, and check the length in the parser")
			return nil, diags
		}
	}
	c.source, c.ordered = bytecode.NoRule, false
	for i, rules := range entries {
		if same := slices.IndexFunc(entries[:i], func(other []bytecode.PC) bool { return slices.Equal(other, rules) }); same >= 0 {
			n.Starts = append(n.Starts, n.Starts[same])
		} else {
			n.Starts = append(n.Starts, c.split(rules))
		}
	}
	n.Insts = c.insts
	return n, nil
}

// priorities ranks the rules from 1 up: by origin, then by stated priority, and then the earlier above the later.
func priorities(rules []spec.Rule) []int32 {
	order := make([]int, len(rules))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(a, b int) int {
		return cmp.Or(cmp.Compare(tier(rules[a].Origin), tier(rules[b].Origin)), cmp.Compare(rules[a].Priority, rules[b].Priority), cmp.Compare(b, a))
	})
	ranks := make([]int32, len(rules))
	for rank, rule := range order {
		ranks[rule] = int32(rank + 1)
	}
	return ranks
}

func tier(origin spec.Origin) int {
	switch origin {
	case spec.BeforeInput: // it wins as it would if a line end were there to make it longer
		return 2
	case spec.Implied:
		return 1
	}
	return 0
}

func (c *compiler) rule(rule *spec.Rule, token bytecode.Inst) bytecode.PC {
	then, stop := c.next(), bytecode.Stop
	if rule.Stop {
		stop = bytecode.StopAll
	}
	if rule.Unless != nil {
		c.emit(bytecode.Inst{Op: bytecode.Unless})
	}
	c.emit(token, bytecode.Inst{Op: stop})
	if rule.Tail != nil {
		c.op = bytecode.Peek
		then = c.pattern(rule.Tail, then)
	}
	c.op = bytecode.Byte
	entry := c.pattern(rule.Head, then)
	if rule.Head.MinLen > 0 {
		return entry
	}
	// No token is empty, so enter only where a byte of the head is read.
	var reads []bytecode.PC
	seen := map[bytecode.PC]bool{then: true}
	for pending := []bytecode.PC{entry}; len(pending) > 0; pending = pending[1:] {
		pc := pending[0]
		if seen[pc] {
			continue
		}
		seen[pc] = true
		switch inst := c.insts[pc]; inst.Op {
		case bytecode.Split:
			pending = append(pending, inst.To, inst.Alt)
		case bytecode.Jump:
			pending = append(pending, inst.To)
		case bytecode.Byte:
			reads = append(reads, pc)
		}
	}
	return c.split(reads)
}

// headPlan prepares what the DFA's HEAD needs. The NFA machine has no use for it.
func (c *compiler) headPlan(rule *spec.Rule, token bytecode.Inst) bytecode.HeadPlan {
	if length, ok := rule.Tail.FixedLen(); ok {
		return bytecode.HeadPlan{Method: bytecode.FixedTail, Length: length}
	}
	if length, ok := rule.Head.FixedLen(); ok {
		return bytecode.HeadPlan{Method: bytecode.FixedHead, Length: length}
	}
	found := c.emit(token, bytecode.Inst{Op: bytecode.Stop})
	plan := bytecode.HeadPlan{Method: bytecode.Search, Forward: c.pattern(rule.Head, found)}
	c.backward = true
	plan.Backward = c.pattern(rule.Tail, found)
	c.backward = false
	return plan
}

// pattern writes code that matches p and goes on at then, and returns its entry.
func (c *compiler) pattern(p *spec.Pattern, then bytecode.PC) bytecode.PC {
	c.work++
	if c.tooLarge() {
		return then
	}
	switch p.Op {
	case spec.OneOf:
		return c.oneOf(p, then)
	case spec.Sequence:
		if p.IsEnd {
			return c.emit(bytecode.Inst{Op: bytecode.Jump, To: c.atEnd}) // an instruction of this rule, so that a lazy match cuts it off
		}
		order := slices.Backward(p.Parts)
		if c.backward {
			order = slices.All(p.Parts)
		}
		for _, part := range order {
			then = c.pattern(part, then)
		}
		return then
	case spec.Alternate:
		entries := make([]bytecode.PC, len(p.Parts))
		for i, part := range p.Parts {
			entries[i] = c.pattern(part, then)
		}
		return c.split(entries)
	}
	return c.repeat(p, then)
}

func (c *compiler) repeat(p *spec.Pattern, then bytecode.PC) bytecode.PC {
	part, entry, required := p.Parts[0], then, p.Min
	again := func(more bytecode.PC) bytecode.Inst {
		if p.Lazy {
			return bytecode.Inst{Op: bytecode.Split, To: then, Alt: more}
		}
		return bytecode.Inst{Op: bytecode.Split, To: more, Alt: then}
	}
	if p.Max == spec.Unbounded {
		loop := c.emit(again(0))
		entry = c.pattern(part, loop)
		c.insts[loop].To, c.insts[loop].Alt = again(entry).To, again(entry).Alt
		switch {
		case required > 0:
			required--
		case part.MinLen == 0: // as (r+)?, which is how package regexp orders the paths
			return c.emit(again(entry))
		default:
			return loop
		}
	} else {
		for range p.Max - p.Min {
			entry = c.emit(again(c.pattern(part, entry)))
		}
	}
	for range required {
		entry = c.pattern(part, entry)
	}
	return entry
}

// split writes code that goes on at all of targets.
func (c *compiler) split(targets []bytecode.PC) bytecode.PC {
	switch len(targets) {
	case 0:
		return c.emit(bytecode.Inst{Op: bytecode.Stop})
	case 1:
		return c.emit(bytecode.Inst{Op: bytecode.Jump, To: targets[0]})
	}
	entry, last := c.next(), len(targets)-1
	for _, target := range targets[:last] {
		c.emit(bytecode.Inst{Op: bytecode.Split, To: target, Alt: c.next() + 1})
	}
	c.insts[c.next()-1].Alt = targets[last]
	return entry
}

func (c *compiler) emit(insts ...bytecode.Inst) bytecode.PC {
	first := c.next()
	if len(c.insts)+len(insts) > cap(c.insts) {
		c.insts = slices.Grow(c.insts, len(c.insts)+len(insts)) // append would grow a long program in many small steps
	}
	for _, inst := range insts {
		inst.Rule, inst.Ordered = c.source, c.ordered
		c.insts = append(c.insts, inst)
	}
	return first
}

func (c *compiler) next() bytecode.PC { return bytecode.PC(len(c.insts)) }
func (c *compiler) tooLarge() bool    { return len(c.insts) > MaxInsts || c.work > 4*MaxInsts }
