package antlr

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/internal/driver/importer/pattern"
	"github.com/weft-lr/weft/lexer/spec"
)

// Both lexers follow all the ways through a rule at once, as threads in the order in which the rule is written, and take
// the longest match. They differ in what a thread that matches does to those behind it. In ANTLR it ends those that have
// passed a lazy repeat. In weft it ends all of them, if the rule has such a repeat anywhere.

const (
	maxAutomatonWork = 20_000_000 // for one language: about a second, and 50 times what any in grammars-v4 takes
	maxNodes         = 100_000    // of one machine
	maxStates        = 3_000      // of one automaton
	maxRecursion     = 3          // how often a machine enters a definition that it is already in
)

// A machine is the NFA of a pattern. Node 0 is its match.
type machine struct {
	nodes []node
	start thread
}

// A node takes a character of its set, or the end of the input. Otherwise it leads on to all of next.
type node struct {
	set                   spec.Set
	isEnd, isLazy, isDeep bool // isDeep stands for the rest of a machine that would be too large
	next                  []int
}

type thread struct {
	node   int
	isLazy bool // it can be ended
}

// A verdict is what a machine says of a text.
type verdict struct{ isAlive, matches, matchesAtEnd bool }

// An automaton is the DFA of some machines that run side by side. Nothing leads back to state 0, its start.
type automaton []*state

type state struct {
	verdicts []verdict // by machine
	arcs     []arc     // in ascending order
	text     string    // a shortest one that leads here
	threads  [][]thread
}

type arc struct {
	spec.Range
	to int
}

// automata builds those of one language.
type automata struct {
	*definitions
	foldsCase bool
	sets      map[string]spec.Set
	work      int
}

func (a *automata) asInANTLR(p *pattern.Pattern) *machine {
	m := &machine{nodes: make([]node, 1)}
	m.start.node = a.compile(m, p, 0, a.foldsCase, nil)
	return m
}

func (a *automata) asInWeft(p *pattern.Pattern) *machine {
	m := a.asInANTLR(p)
	m.start.isLazy = a.reaches(p, isLazy)
	return m
}

// compile adds nodes that match p and then go on to another, and returns the first. open is the definitions around p.
func (a *automata) compile(m *machine, p *pattern.Pattern, then int, isCaseless bool, open []string) int {
	add := func(n node) int {
		m.nodes = append(m.nodes, n)
		return len(m.nodes) - 1
	}
	if a.work++; len(m.nodes) > maxNodes || a.work > maxAutomatonWork {
		return add(node{isDeep: true})
	}
	if p == nil {
		return add(node{})
	}
	switch p.Op {
	case pattern.OpText:
		for _, c := range slices.Backward([]rune(p.Text)) {
			then = add(node{set: a.setOf(pattern.Text(string(c)), isCaseless), next: []int{then}})
		}
		return then
	case pattern.OpClass:
		return add(node{set: a.setOf(p, isCaseless), next: []int{then}})
	case pattern.OpEnd:
		return add(node{isEnd: true, next: []int{then}})
	case pattern.OpUse:
		if others := slices.DeleteFunc(slices.Clone(open), func(name string) bool { return name == p.Text }); len(open)-len(others) > maxRecursion || len(open) > maxDepth {
			return add(node{isDeep: true})
		}
		return a.compile(m, a.patterns[p.Text], then, isCaseless, append(slices.Clip(open), p.Text))
	case pattern.OpFlags:
		return a.compile(m, p.Parts[0], then, p.Text == "i", open)
	case pattern.OpChoice:
		var next []int
		for _, part := range p.Parts {
			next = append(next, a.compile(m, part, then, isCaseless, open))
		}
		return add(node{next: next})
	case pattern.OpRepeat: // ANTLR has only ?, * and +
		fork, after := add(node{isLazy: p.IsLazy}), then
		if p.Max == pattern.Unbounded {
			after = fork
		}
		body := a.compile(m, p.Parts[0], after, isCaseless, open)
		if m.nodes[fork].next = []int{body, then}; p.IsLazy {
			slices.Reverse(m.nodes[fork].next)
		}
		if p.Min > 0 {
			return body
		}
		return fork
	}
	for _, part := range slices.Backward(p.Parts) {
		then = a.compile(m, part, then, isCaseless, open)
	}
	return then
}

// setOf returns the characters of a class. The reader of token specs knows the properties, and the pairs of cases.
func (a *automata) setOf(class *pattern.Pattern, isCaseless bool) spec.Set {
	text := pattern.WithFlags(caseFlag(isCaseless, false), class).String()
	if a.sets[text] == nil {
		a.sets[text] = spec.Set{}
		if s, _ := spec.Parse(diag.NewFile("", "%%\n"+text+" A")); s != nil {
			a.sets[text] = s.Rules[0].Head.Set
		}
	}
	return a.sets[text]
}

// follow returns the threads that some others lead to without taking a character, and whether one of them is the match.
func (a *automata) follow(m *machine, from []thread, isAtEnd bool) (threads []thread, matches bool) {
	seen, todo := map[thread]bool{}, slices.Clone(from)
	for slices.Reverse(todo); len(todo) > 0; a.work++ {
		t := todo[len(todo)-1]
		todo = todo[:len(todo)-1]
		n := &m.nodes[t.node]
		if t.isLazy = t.isLazy || n.isLazy; seen[t] || t.isLazy && matches {
			continue
		}
		switch seen[t] = true; {
		case t.node == 0:
			matches = true
		case n.set != nil || n.isDeep || n.isEnd && !isAtEnd:
			threads = append(threads, t)
		default:
			for _, next := range slices.Backward(n.next) {
				todo = append(todo, thread{next, t.isLazy})
			}
		}
	}
	return threads, matches
}

// newState returns the state of some threads of each machine. It is nil if one of them has gone too deep.
func (a *automata) newState(machines []*machine, from [][]thread) *state {
	s := &state{}
	for i, m := range machines {
		threads, matches := a.follow(m, from[i], false)
		if slices.ContainsFunc(threads, func(t thread) bool { return m.nodes[t.node].isDeep }) {
			return nil
		}
		_, matchesAtEnd := a.follow(m, threads, true)
		s.threads, s.verdicts = append(s.threads, threads), append(s.verdicts, verdict{matches || threads != nil, matches, matchesAtEnd})
	}
	return s
}

// explore does the subset construction, and goes on from the states that goOn allows. If a limit stops it, it returns a part.
func (a *automata) explore(goOn func(*state) bool, machines ...*machine) (dfa automaton, isWhole bool) {
	var starts [][]thread
	for _, m := range machines {
		starts = append(starts, []thread{m.start})
	}
	if dfa = (automaton{a.newState(machines, starts)}); dfa[0] == nil {
		return nil, false
	}
	known, isWhole := map[string]int{}, true
	for i := 0; i < len(dfa); i++ {
		if len(dfa) > maxStates || a.work > maxAutomatonWork {
			return dfa, false
		}
		if !goOn(dfa[i]) {
			continue
		}
		for _, r := range dfa[i].stretches(machines) {
			moved, key := a.move(dfa[i], machines, r.Lo)
			if _, ok := known[key]; !ok && key != "" {
				if s := a.newState(machines, moved); s != nil {
					s.text, known[key], dfa = dfa[i].text+sample(r), len(dfa), append(dfa, s)
				} else {
					known[key], isWhole = 0, false
				}
			}
			if known[key] != 0 {
				dfa[i].arcs = append(dfa[i].arcs, arc{r, known[key]})
			}
		}
	}
	return dfa, isWhole
}

// stretches cuts the characters into ranges that no thread of a state tells apart.
func (s *state) stretches(machines []*machine) (ranges []spec.Range) {
	var cuts []rune
	for i, m := range machines {
		for _, t := range s.threads[i] {
			for _, r := range m.nodes[t.node].set {
				cuts = append(cuts, r.Lo, r.Hi+1)
			}
		}
	}
	slices.Sort(cuts)
	for cuts = slices.Compact(cuts); len(cuts) > 1; cuts = cuts[1:] {
		ranges = append(ranges, spec.Range{Lo: cuts[0], Hi: cuts[1] - 1})
	}
	return ranges
}

// move returns the threads of a state after a character, and a key to them, which is empty if there are none.
func (a *automata) move(s *state, machines []*machine, c rune) (moved [][]thread, key string) {
	var b strings.Builder
	moved = make([][]thread, len(machines))
	for i, m := range machines {
		for _, t := range s.threads[i] {
			a.work++
			if n := &m.nodes[t.node]; indexOf(n.set, func(r spec.Range) spec.Range { return r }, c) >= 0 {
				moved[i] = append(moved[i], thread{n.next[0], t.isLazy})
				fmt.Fprint(&b, i, n.next[0], t.isLazy)
			}
		}
	}
	return moved, b.String()
}

// indexOf returns which of some ascending ranges holds c, or -1.
func indexOf[T any](list []T, rangeOf func(T) spec.Range, c rune) int {
	i, _ := slices.BinarySearchFunc(list, c, func(item T, c rune) int { return int(rangeOf(item).Hi - c) })
	if i == len(list) || rangeOf(list[i]).Lo > c {
		return -1
	}
	return i
}

// sample returns a character of a range that reads well in a message.
func sample(r spec.Range) string {
	for _, c := range []rune{'a', r.Lo, r.Hi} {
		if r.Lo <= c && c <= r.Hi && unicode.IsPrint(c) {
			return string(c)
		}
	}
	return string(r.Lo)
}

func whileFirstLives(s *state) bool { return s.verdicts[0].isAlive }

// someText reports whether a text that is not empty gets wanted verdicts from two patterns.
func (a *automata) someText(p, q *pattern.Pattern, wanted func(ofP, ofQ verdict) bool) bool {
	dfa, _ := a.explore(func(s *state) bool { return s.verdicts[0].isAlive && s.verdicts[1].isAlive }, a.asInANTLR(p), a.asInANTLR(q))
	return slices.ContainsFunc(dfa, func(s *state) bool { return s.text != "" && wanted(s.verdicts[0], s.verdicts[1]) })
}
