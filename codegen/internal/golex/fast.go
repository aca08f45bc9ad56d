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
	// Runs are scanned eight bytes at a time if they are of at least minLongRun bytes, as in a string,
	// or start within maxCommonDepth, as the digits of a fraction do. The others are short or rare.
	minLongRun, maxCommonDepth = 32, 3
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

// A fastPath writes the code that scans the common tokens. Each mode has its own start, and they share the states.
type fastPath struct {
	*generator
	body   bytes.Buffer
	queue  []state // the states that have been jumped to, in that order
	coded  map[state]*codedState
	budget int
	sets   []byteSet       // the sets that are tested by table
	used   map[string]bool // labels. Go refuses one that nothing jumps to
	runes  []string        // where the code goes on after a character above ASCII

	// About the code that is being written.
	mode             int // or anyMode
	depth            int // the length of the shortest token text that leads here
	slack            int // how many bytes from p on are known to exist
	isAtStart        bool
	isAfterRun       bool    // of eight bytes at a time. The tokens that end there are the commonest
	startsWithWindow bool    // the choice on the first byte reads w
	blanks           byteSet // see findBlanks
}

// A codedState is a state that has a label.
type codedState struct {
	depth, slack int // the least of all the jumps to it, once p is behind their byte
	isWritten    bool
}

const anyMode = -1

// fastLoop returns the function that holds the fast paths of all modes. It calls nothing, so its
// variables stay in registers, and its position is a uint32, from which Go proves its reads in bounds.
func (g *generator) fastLoop() string {
	f := &fastPath{generator: g, coded: map[state]*codedState{}, used: map[string]bool{}}
	var paths []string
	var choice strings.Builder
	for mode, written := 0, 0; mode < len(g.lexer.Modes) && (g.hasModes || mode == 0); mode++ {
		if f.budget = min(maxCodedStatesInAll-mode*statesPerMode, written+maxCodedStates); f.budget <= written {
			break
		}
		if f.mode = mode; g.hasModes {
			fmt.Fprintf(&choice, "case %d:\n%s\n", mode, f.next())
		}
		for f.start(); written < len(f.queue); written++ {
			f.state(f.queue[written])
		}
		paths = append(paths, f.body.String())
		f.body.Reset()
	}
	f.sharedEnds(len(paths))
	for mode := range paths {
		if label := fmt.Sprint("next", mode); f.used[label] {
			paths[mode] = label + ":\n" + paths[mode]
		}
	}
	f.setTables()
	head, tail := f.frame()
	if g.hasModes {
		head += fmt.Sprintf("switch l.Mode {\n%s}\nstart = p\n%s\n", &choice, stop)
	}
	return indented(fmt.Sprintf(`
		func api.scanFast(l *rt.Scanner, tokens []rt.Lexeme, n int) int {
			src, p := l.Src[:len(l.Src):len(l.Src)], uint32(l.Pos)
			%s%s%sstop:
			%sif l.Pos = int32(start); n == len(tokens) {
				l.Pos = tokens[n-1].End // not past the blanks that were taken with it
			}
			return n
		}
		`, head, strings.Join(paths, ""), &f.body, tail))
}

// sharedEnds writes the code that many states jump to.
func (f *fastPath) sharedEnds(modes int) {
	f.skipRune()
	for f.mode = anyMode; f.mode < modes; f.mode++ {
		if label := f.storeLabel(); f.used[label] {
			f.printf("%s:\n%s\n%s", label, store("kind"), f.next())
		}
	}
}

// frame declares what the code has used, and returns the statements that go before and after it.
func (f *fastPath) frame() (head, tail string) {
	head = "var start uint32\n"
	if f.usesByte {
		head += "var c byte\n"
	}
	if f.usesWindow {
		head += "var w []byte\n"
	}
	if f.usesKind {
		head += "var kind rt.LexemeKind\n"
	}
	if f.hasTerminator {
		head += "noted := n // l.IsArmed has yet to take account of tokens[noted:n]\n"
		tail = updateArmed
		f.roleFunction()
	}
	if f.scan.Contexts != nil {
		head += "first := n\n"
		tail += updateContext
		f.softTables()
	}
	if f.usesDepth {
		head += "var depth int32\n"
	}
	if f.usesBefore {
		// scanBefore counts the bytes before the first that is not 0.
		f.declaref("func api.scanBefore(stops uint64) uint32 {\n\treturn uint32(%s.TrailingZeros64(stops)) / 8\n}\n", f.bundle.Import("math/bits"))
	}
	if f.used["choose"] {
		head += "choose:\n"
	}
	return head, tail
}

func (f *fastPath) goTo(label string) string {
	f.used[label] = true
	return "goto " + label
}

// next returns the statement that starts a token in the present mode.
func (f *fastPath) next() string {
	if f.mode == anyMode {
		return f.goTo("choose")
	}
	return f.goTo(fmt.Sprint("next", f.mode))
}

// storeLabel is where a token of the kind in that variable is stored.
func (f *fastPath) storeLabel() string { return fmt.Sprint("store", f.mode+1) }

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

// state writes a state that is entered with p at the byte that leads to it.
func (f *fastPath) state(s state) {
	c := f.coded[s]
	f.mode, f.depth, f.slack, f.isAtStart, f.isAfterRun, c.isWritten = f.modeOf[s], c.depth, c.slack, false, false, true
	f.printf("s%d:\np++", s)
	loop := f.loop(s)
	if loop.len() > 0 {
		f.skipRun(loop)
		f.slack, c.slack = 1, 0
	}
	accept := f.accept(s)
	if exits := f.live(s).without(loop); exits.len() > 0 {
		if f.slack == 0 {
			f.printf("%s", f.needs(8))
			f.slack = 8
		}
		f.printf("c = src[p]")
		f.branch(s, exits, accept == stop)
	}
	f.printf("%s", accept)
}

// needs returns the code that gives up unless so many bytes are left.
func (*fastPath) needs(count int) string {
	return fmt.Sprintf("if int(p)+%d > len(src) {\n%s\n}", count, stop)
}

// skipRun moves p past the bytes of a set. It gives up near the end of input.
func (f *fastPath) skipRun(set byteSet) {
	if stops, ok := set.stops("x"); ok && (set.len() >= minLongRun || set.len() >= len("0123456789") && f.depth <= maxCommonDepth) {
		f.usesBefore, f.usesWindow, f.isAfterRun = true, true, true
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

// branch writes the jumps of s on the bytes of a set, for the byte in c. If the code after it stops, it need not.
func (f *fastPath) branch(s state, set byteSet, thenStops bool) {
	if to, ok := f.afterAnyRune(s, set); ok && !f.leavesOnlySoft(s, to) {
		clear(set[0x80:])
		f.branch(s, set, thenStops)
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
			case f.mayBackUp(s, to):
				codes[to] = f.enterUnlessDead(to)
			default:
				codes[to] = f.enter(to)
			}
			code = codes[to]
		}
		if code == stop && thenStops {
			continue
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
	switch {
	case !f.worthCoding[s]:
		return stop
	case f.rows[s].next != [256]state{}:
		return f.jump(s, f.slack-1)
	}
	if code := f.accept(s); code != stop {
		return "p++\n" + code
	}
	return stop
}

// mayBackUp reports whether a move leaves skipped text for a state that has no match, as the first byte of a comment after blanks can.
func (f *fastPath) mayBackUp(from, to state) bool {
	action, plain := f.plainAction(from)
	return plain && action.Skip && f.rows[to].rules == nil && f.worthCoding[to] && !slices.Contains(f.rows[from].next[0x80:], to)
}

// enterUnlessDead is enter, but it leaves the byte at p to the next token if the one after it would end the scan.
func (f *fastPath) enterUnlessDead(s state) string {
	return fmt.Sprintf("%s\nif c := src[p+1]; %s {\n%s\n}", f.needs(2), f.test(f.live(s)), f.enter(s))
}

// jump returns the code that goes to a state's label, where so many bytes are known to lie after the one at p.
func (f *fastPath) jump(s state, slack int) string {
	c, code := f.coded[s], fmt.Sprint("goto s", s)
	switch {
	case c == nil && len(f.queue) >= f.budget:
		return stop
	case c == nil:
		f.coded[s], f.queue = &codedState{depth: f.depth + 1, slack: slack}, append(f.queue, s)
	case !c.isWritten:
		c.slack = min(c.slack, slack)
	case slack < c.slack:
		return f.needs(c.slack+1) + "\n" + code
	}
	return code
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
	return fmt.Sprintf("api.scanSets%d[c]&%d != 0", i/printableBits, 1<<(i%printableBits))
}

// setTables declares, for each byte, a bit for each set.
func (f *fastPath) setTables() {
	for i := 0; i < len(f.sets); i += printableBits {
		bits := make([]int32, 256)
		for bit, set := range f.sets[i:min(i+printableBits, len(f.sets))] {
			for b := range set.all() {
				bits[b] |= 1 << bit
			}
		}
		f.bitTable(fmt.Sprint("api.scanSets", i/printableBits), bits)
	}
}
