package golex

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/weft-lr/weft/lexer/bytecode"
	"github.com/weft-lr/weft/lexer/spec"
)

const (
	// maxCodedStates bounds the states that become code, in one mode and in all, and with them the
	// time to compile it. They are taken breadth first, so what is left to the tables is long and rare.
	maxCodedStates, maxCodedStatesInAll = 300, 1500
	// maxCodedForUnicode admits the check for valid UTF-8, and leaves classes such as \pL to the tables.
	maxCodedForUnicode = 16
	// minSwitchCases is where a switch beats a row of tests.
	minSwitchCases = 4
)

// stop is the statement that leaves the present token to the tables.
const stop = "goto stop"

// A fastPath writes the method that scans the plain tokens of one mode. That method calls nothing, so
// its variables stay in registers, and its position is a uint32, from which Go proves its reads in bounds.
type fastPath struct {
	*generator
	mode   int
	body   bytes.Buffer
	queue  []state // the states that have been jumped to, in that order
	coded  map[state]bool
	budget int
	sets   []byteSet // the sets that are tested by table
	blanks byteSet   // see findBlanks
}

// fastPaths writes a fast path for each mode that can have one, and returns those modes.
func (g *generator) fastPaths(hasModes bool) (modes []int) {
	budget := maxCodedStatesInAll
	for mode := range g.program.Spec.Modes {
		if budget <= 0 || mode > 0 && !hasModes {
			break
		}
		f := &fastPath{generator: g, mode: mode, coded: map[state]bool{}, budget: min(budget, maxCodedStates)}
		f.write()
		modes, budget = append(modes, mode), budget-len(f.queue)-1
	}
	return modes
}

func (f *fastPath) printf(format string, args ...any) { fmt.Fprintf(&f.body, format+"\n", args...) }

func (f *fastPath) write() {
	f.start()
	for i := 0; i < len(f.queue); i++ {
		f.state(f.queue[i])
	}
	f.setTables()

	// Go refuses a variable or label that is not used.
	body := f.body.String()
	if strings.Contains(body, "goto next") {
		body = "next:\n" + body
	}
	if strings.Contains(body, "c = src[") {
		body = "var c byte\n" + body
	}
	f.loads = f.loads || strings.Contains(body, "§load")
	fmt.Fprintf(&f.code, `
		// fast%d stores plain tokens of the mode %s from tokens[n] on, and returns the new n.
		func (l *§Lexer) fast%[1]d(tokens []§Token, n int) int {
			src, p := l.src[:len(l.src):len(l.src)], uint32(l.pos)
			var start uint32
			%[3]sstop:
			l.pos = int(start)
			return n
		}
`, f.mode, f.program.Spec.Modes[f.mode].Name, body)
}

// state writes a state that is entered with p behind the byte that led to it.
func (f *fastPath) state(s state) {
	f.printf("s%d:", s)
	loop := f.loop(s)
	if loop.len() > 0 {
		f.skipRun(loop)
	}
	if exits := f.live(s).without(loop); exits.len() > 0 {
		f.printf("if int(p) >= len(src) {\n%s\n}\nc = src[p]", stop)
		f.branch(s, exits)
	}
	f.printf("%s", f.accept(s))
}

// skipRun moves p past the bytes of a set. It gives up near the end of input.
func (f *fastPath) skipRun(set byteSet) {
	if stops, ok := set.stops("x"); ok {
		f.printf(`for ; ; p += 8 {
			if int(p)+8 > len(src) {
				goto stop
			}
			x := §load(src, p)
			if x = %s; x != 0 {
				p += §before(x)
				break
			}
		}`, stops)
		return
	}
	f.printf(`for ; ; p++ {
		if int(p) >= len(src) {
			goto stop
		}
		if c = src[p]; !(%s) {
			break
		}
	}`, f.test(set))
}

// An arm is the code for a set of bytes.
type arm struct {
	set  byteSet
	code string
}

// branch writes the jumps of s on the bytes of a set, for the byte in c.
func (f *fastPath) branch(s state, set byteSet) {
	var arms []*arm
	codesUnicode := f.codesUnicode(s)
	for b := range set.all() {
		code := stop
		if b < 0x80 || codesUnicode {
			code = f.enter(f.rows[s].next[b])
		}
		i := slices.IndexFunc(arms, func(a *arm) bool { return a.code == code })
		if i < 0 {
			i, arms = len(arms), append(arms, &arm{code: code})
		}
		arms[i].set[b] = true
	}
	// Bytes above ASCII are rare, and one test passes over all their arms.
	high := slices.IndexFunc(arms, func(a *arm) bool { return !slices.Contains(a.set[:0x80], true) })
	if high < 0 || high == len(arms)-1 {
		f.arms(arms)
		return
	}
	f.arms(arms[:high])
	f.printf("if c >= 0x80 {")
	f.arms(arms[high:])
	f.printf("}")
}

func (f *fastPath) arms(arms []*arm) {
	cases := slices.DeleteFunc(slices.Clone(arms), func(a *arm) bool { return a.set.len() > 1 })
	if len(cases) < minSwitchCases {
		cases = nil
	}
	for _, a := range arms {
		if !slices.Contains(cases, a) {
			f.printf("if %s {\n%s\n}", f.test(a.set), a.code)
		}
	}
	if cases != nil {
		f.printf("switch c {")
		for _, a := range cases {
			f.printf("case %s:\n%s", bytecode.QuoteByte(a.set.ranges()[0].lo), a.code)
		}
		f.printf("}")
	}
}

// codesUnicode reports whether the states that s reaches on bytes above ASCII are few enough to be code.
func (f *fastPath) codesUnicode(s state) bool {
	reached := []state{dead, s}
	for i := 1; i < len(reached); i++ {
		for _, to := range f.rows[reached[i]].next[0x80:] {
			if !slices.Contains(reached, to) {
				if reached = append(reached, to); len(reached) > maxCodedForUnicode {
					return false
				}
			}
		}
	}
	return true
}

// enter returns the code that takes the byte at p and goes on in s.
func (f *fastPath) enter(s state) string {
	goOn := f.jump
	if f.rows[s].next == [256]state{} {
		goOn = f.accept
	}
	if code := goOn(s); code != stop {
		return "p++\n" + code
	}
	return stop
}

func (f *fastPath) jump(s state) string {
	if !f.coded[s] {
		if len(f.queue) >= f.budget {
			return stop
		}
		f.coded[s], f.queue = true, append(f.queue, s)
	}
	return fmt.Sprintf("goto s%d", s)
}

// accept returns the code that ends a token at p in s.
func (f *fastPath) accept(s state) string {
	switch token, plain := f.plainToken(s); {
	case !plain:
		return stop
	case token == spec.Skip:
		return "goto next"
	default:
		return store(fmt.Sprint(f.kinds.Tokens[token])) + "\ngoto next"
	}
}

func store(kind string) string {
	return fmt.Sprintf("tokens[n] = §Token{%s, int32(start), int32(p)}\nn++", kind)
}

// test returns an expression that says whether c is in a set.
func (f *fastPath) test(set byteSet) string {
	if len(set.ranges()) == 1 && set.len() < len(set) || set.len() == 2 {
		return set.condition()
	}
	i := slices.Index(f.sets, set)
	if i < 0 {
		i, f.sets = len(f.sets), append(f.sets, set)
	}
	return fmt.Sprintf("§sets%d_%d[c]&%d != 0", f.mode, i/8, 1<<(i%8))
}

func (f *fastPath) setTables() {
	for i := 0; i < len(f.sets); i += 8 {
		bits := make([]int, 256)
		for bit, set := range f.sets[i:min(i+8, len(f.sets))] {
			for b := range set.all() {
				bits[b] |= 1 << bit
			}
		}
		f.table(fmt.Sprintf("sets%d_%d", f.mode, i/8), "has a bit for each of some sets of bytes", bits)
	}
}
