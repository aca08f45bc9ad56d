package golex

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/weft-lr/weft/codegen/internal/emit"
	"github.com/weft-lr/weft/lexer/bytecode"
)

const (
	// maxCodedStates bounds the states that become code, in one mode and in all, and with them the
	// time to compile it. They are taken breadth first, so what is left to the tables is long and rare.
	maxCodedStates, maxCodedStatesInAll = 300, 800
	// statesPerMode is what a mode's first choice and its tables count for.
	statesPerMode = 20
	// maxCodedForUnicode admits a few letters, and leaves classes such as \pL to the tables.
	maxCodedForUnicode = 16
	// minSwitchCases is where a switch beats a row of tests.
	minSwitchCases = 4
)

// stop leaves the present token to the tables.
const stop = "goto stop"

// The fast path looks at eight bytes at a time, through the window w. It spells out the load that joins them,
// which the compiler makes one instruction: in a function this large it would not inline binary.LittleEndian.Uint64.
const (
	moveWindow  = "w = src[int(p) : int(p)+8 : int(p)+8]"
	windowValue = "uint64(w[0]) | uint64(w[1])<<8 | uint64(w[2])<<16 | uint64(w[3])<<24 | uint64(w[4])<<32 | uint64(w[5])<<40 | uint64(w[6])<<48 | uint64(w[7])<<56"
)

// A fastPath writes the code that scans the common tokens of one mode.
type fastPath struct {
	*generator
	mode             int
	startsWithWindow bool // the choice on the first byte reads w
	restarts         bool // some code goes to the start of a token in this mode
	body             bytes.Buffer
	queue            []state // the states that have been jumped to, in that order
	coded            map[state]bool
	budget           int
	sets             []byteSet // the sets that are tested by table
	blanks           byteSet   // see findBlanks
}

// fastLoop returns the function that holds the fast paths of all modes. It calls nothing, so its
// variables stay in registers, and its position is a uint32, from which Go proves its reads in bounds.
func (g *generator) fastLoop() string {
	var paths, choice strings.Builder
	for mode, budget := 0, maxCodedStatesInAll; mode < len(g.lexer.Modes) && budget > 0 && (g.hasModes || mode == 0); mode++ {
		f := &fastPath{generator: g, mode: mode, coded: map[state]bool{}, budget: min(budget, maxCodedStates)}
		if g.hasModes {
			fmt.Fprintf(&choice, "case %d:\n%s\n", mode, f.next())
		}
		f.write()
		// Go refuses a label or a variable that is not used.
		if f.restarts {
			fmt.Fprintf(&paths, "next%d:\n", mode)
		}
		paths.Write(f.body.Bytes())
		budget -= len(f.queue) + statesPerMode
	}
	head, tail := "var start uint32\n", ""
	if g.usesByte {
		head += "var c byte\n"
	}
	if g.usesWindow {
		head += "var w []byte\n"
	}
	if g.hasTerminator {
		head += "noted := n // l.IsArmed has yet to take account of tokens[noted:n]\n"
		tail = updateArmed
		g.roleFunction()
	}
	if g.scan.Contexts != nil {
		head += "first := n\n"
		tail += updateContext
		g.softTables()
	}
	if g.usesDepth {
		head += "var depth int32\n"
	}
	if g.usesBefore {
		// scanBefore counts the bytes before the first that is not 0.
		g.declaref("func api.scanBefore(stops uint64) uint32 {\n\treturn uint32(%s.TrailingZeros64(stops)) / 8\n}\n", g.bundle.Import("math/bits"))
	}
	if g.choosesMode {
		head += "choose:\n"
	}
	if g.hasModes {
		head += fmt.Sprintf("switch l.Mode {\n%s}\nstart = p\n%s\n", &choice, stop)
	}
	return indented(fmt.Sprintf(`
		func api.scanFast(l *rt.Scanner, tokens []rt.Lexeme, n int) int {
			src, p := l.Src[:len(l.Src):len(l.Src)], uint32(l.Pos)
			%s%sstop:
			%sif l.Pos = int32(start); n == len(tokens) {
				l.Pos = tokens[n-1].End // not past the blanks that were taken with it
			}
			return n
		}
		`, head, &paths, tail))
}

// next returns the statement that starts a token in this mode.
func (f *fastPath) next() string {
	f.restarts = true
	return fmt.Sprint("goto next", f.mode)
}

// indented gives each line of some declarations the indentation that gofmt would.
func indented(code string) string {
	text := make([]byte, 0, 2*len(code))
	var indenter emit.Indenter
	for line := range strings.Lines(strings.TrimRight(code, "\t")) {
		line = strings.Trim(line, "\t\n")
		for range indenter.Next(line) {
			text = append(text, '\t')
		}
		text = append(append(text, line...), '\n')
	}
	return string(text)
}

func (f *fastPath) printf(format string, args ...any) { fmt.Fprintf(&f.body, format+"\n", args...) }

func (f *fastPath) write() {
	f.start()
	for i := 0; i < len(f.queue); i++ {
		f.state(f.queue[i])
	}
	f.setTables()
}

// state writes a state that is entered with p behind the byte that led to it.
func (f *fastPath) state(s state) {
	f.printf("s%d_%d:", f.mode, s)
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
		f.usesBefore, f.usesWindow = true, true
		f.printf(`for ; ; p += 8 {
			if int(p)+8 > len(src) {
				goto stop
			}
			%s
			x := %s
			if x = %s; x != 0 {
				p += api.scanBefore(x)
				break
			}
		}`, moveWindow, windowValue, stops)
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
	if to, ok := f.afterAnyRune(s, set); ok && !f.leavesOnlySoft(s, to) {
		clear(set[0x80:])
		f.branch(s, set)
		f.anyRune(to)
		return
	}
	var arms []*arm
	codesUnicode := f.codesUnicode(s)
	codes := map[state]string{}
	for b := range set.all() {
		code := stop
		if to := f.rows[s].next[b]; b < 0x80 || codesUnicode {
			switch {
			case codes[to] != "":
			case f.leavesOnlySoft(s, to):
				codes[to] = f.enterSoft(s, to)
			default:
				codes[to] = f.enter(to)
			}
			code = codes[to]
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

// enter returns the code that takes the byte at p and goes on in s.
func (f *fastPath) enter(s state) string {
	if code := f.goOn(s); code != stop {
		return "p++\n" + code
	}
	return stop
}

func (f *fastPath) goOn(s state) string {
	switch {
	case !f.worthCoding[s]:
		return stop
	case f.rows[s].next == [256]state{}:
		return f.accept(s)
	}
	return f.jump(s)
}

func (f *fastPath) jump(s state) string {
	if !f.coded[s] {
		if len(f.queue) >= f.budget {
			return stop
		}
		f.coded[s], f.queue = true, append(f.queue, s)
	}
	return fmt.Sprintf("goto s%d_%d", f.mode, s)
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
	return fmt.Sprintf("api.scanSets%d_%d[c]&%d != 0", f.mode, i/8, 1<<(i%8))
}

func (f *fastPath) setTables() {
	for i := 0; i < len(f.sets); i += 8 {
		bits := make([]int32, 256)
		for bit, set := range f.sets[i:min(i+8, len(f.sets))] {
			for b := range set.all() {
				bits[b] |= 1 << bit
			}
		}
		// scanSets has a bit for each of some sets of bytes.
		f.table(fmt.Sprintf("api.scanSets%d_%d", f.mode, i/8), bits)
	}
}
