package golex

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/weft-lr/weft/lexer/spec"
)

const (
	// maxCodedStates bounds the states that become code, in one mode and in all, and with them the
	// time to compile it. They are taken breadth first, so what is left to the tables is long and rare.
	maxCodedStates, maxCodedStatesInAll = 300, 1500
	// maxCodedForUnicode admits the check for valid UTF-8, and leaves classes such as \pL to the tables.
	maxCodedForUnicode = 16
)

// stop is the statement that leaves the present token to the tables.
const stop = "goto stop"

// A fastPath writes the method that scans the plain tokens of one mode.
type fastPath struct {
	*generator
	mode   int
	body   bytes.Buffer
	queue  []state // the states that have been jumped to, in that order
	coded  map[state]bool
	budget int
	sets   []byteSet // the sets that are tested by table
}

// fastPaths writes a fast path for each mode that can have one, and returns those modes.
func (g *generator) fastPaths() (modes []int) {
	budget := maxCodedStatesInAll
	for mode := range g.program.Spec.Modes {
		if budget <= 0 || mode > 0 && !g.features().Modes {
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

	body := f.body.String()
	fmt.Fprintf(&f.code, "\n// fast%d stores plain tokens of the mode %s from tokens[n] on, and returns the new n.\n", f.mode, f.program.Spec.Modes[f.mode].Name)
	fmt.Fprintf(&f.code, "func (l *§Lexer) fast%d(tokens []§Token, n int) int {\n", f.mode)
	f.code.WriteString("\tsrc := l.src[:len(l.src):len(l.src)]\n\tp, size := uint(l.pos), uint(len(src))\n\tvar start uint\n")
	if strings.Contains(body, "c = src[") {
		f.code.WriteString("\tvar c byte\n")
	}
	if strings.Contains(body, "goto next") {
		f.code.WriteString("next:\n")
	}
	f.code.WriteString(body + "stop:\nl.pos = int(start)\nreturn n\n}\n")
}

// state writes a state that is entered with p behind the byte that led to it.
func (f *fastPath) state(s state) {
	f.printf("s%d:", s)
	loop := f.loop(s)
	exits := f.bytesWhere(s, func(to state) bool { return to != dead && to != s })
	if loop.len() > 0 {
		f.skipRun(loop)
	}
	if exits.len() > 0 {
		f.printf("if p >= size {\n%s\n}\nc = src[p]", stop)
		f.branch(s, exits)
	}
	f.printf("%s", f.accept(s))
}

// skipRun moves p past the bytes of a set. It gives up near the end of input.
func (f *fastPath) skipRun(set byteSet) {
	if stops, ok := set.stops("x"); ok {
		f.loads = true
		f.printf("for {\nif p+8 > size {\n%s\n}\nx := §load(src, p)", stop)
		f.printf("if x = %s; x != 0 {\np += §before(x)\nbreak\n}\np += 8\n}", stops)
		return
	}
	f.printf("for ; ; p++ {\nif p >= size {\n%s\n}\nif c = src[p]; !(%s) {\nbreak\n}\n}", stop, f.test(set))
}

// branch writes the jumps of s on the bytes of a set, for the byte in c.
func (f *fastPath) branch(s state, set byteSet) {
	type arm struct {
		set  byteSet
		code string
	}
	var arms []*arm
	codeFor, unicode := map[state]string{}, f.codesUnicode(s)
	for b, to := range f.rows[s].next {
		if !set[b] {
			continue
		}
		code := stop
		if b < 0x80 || unicode {
			if codeFor[to] == "" {
				codeFor[to] = f.enter(to)
			}
			code = codeFor[to]
		}
		i := slices.IndexFunc(arms, func(a *arm) bool { return a.code == code })
		if i < 0 {
			i, arms = len(arms), append(arms, &arm{code: code})
		}
		arms[i].set[b] = true
	}
	// Bytes above ASCII are rare, and one test passes over all their arms.
	high := func(a *arm) bool { return !slices.Contains(a.set[:0x80], true) }
	var ascii, rest []*arm
	for _, a := range arms {
		if high(a) {
			rest = append(rest, a)
		} else {
			ascii = append(ascii, a)
		}
	}
	write := func(arms []*arm) {
		var singles []*arm
		for _, a := range arms {
			if a.set.len() == 1 {
				singles = append(singles, a)
			}
		}
		if len(singles) < 4 {
			singles = nil
		}
		for _, a := range arms {
			if !slices.Contains(singles, a) {
				f.printf("if %s {\n%s\n}", f.test(a.set), a.code)
			}
		}
		if singles != nil {
			f.printf("switch c {")
			for _, a := range singles {
				f.printf("case %s:\n%s", strings.TrimPrefix(a.set.condition(), "c == "), a.code)
			}
			f.printf("}")
		}
	}
	write(ascii)
	if len(rest) > 1 {
		f.printf("if c >= 0x80 {")
		defer f.printf("}")
	}
	write(rest)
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
	code := ""
	if f.rows[s].next == [256]state{} {
		code = f.accept(s)
	} else {
		code = f.jump(s)
	}
	if code == stop {
		return stop
	}
	return "p++\n" + code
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
		return f.emit(fmt.Sprint(f.kinds.Tokens[token]))
	}
}

func (f *fastPath) emit(kind string) string {
	return fmt.Sprintf("tokens[n] = §Token{%s, int32(start), int32(p)}\nn++\ngoto next", kind)
}

// test returns an expression that says whether c is in a set.
func (f *fastPath) test(set byteSet) string {
	if ranges := set.ranges(); len(ranges) == 1 && set.len() < 256 || set.len() == 2 {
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
			for b, member := range set {
				if member {
					bits[b] |= 1 << bit
				}
			}
		}
		f.table(fmt.Sprintf("sets%d_%d", f.mode, i/8), "has a bit for each of some sets of bytes", bits)
	}
}

// start writes the choice on a token's first byte.
func (f *fastPath) start() {
	entry := f.entry(f.mode, false)
	rest := f.bytesWhere(entry, func(to state) bool { return to != dead })
	f.printf("start = p\nif p+8 > size || uint(n) >= uint(len(tokens)) {\n%s\n}", stop)
	if rest.len() > 0 {
		f.printf("c = src[p]")
	}
	var anchored byteSet
	for b, to := range f.rows[f.entry(f.mode, true)].next {
		anchored[b] = rest[b] && to != f.rows[entry].next[b]
	}
	if anchored.len() > 0 {
		f.printf("if (%s) && (p == 0 || src[p-1] == '\\n') {\n%s\n}", f.test(anchored), stop)
	}
	if v := f.findVocabulary(entry); v != nil {
		f.word(v)
		for b, first := range v.firsts {
			rest[b] = rest[b] && !first
		}
	}
	f.singles(entry, &rest)
	f.branch(entry, rest)
	f.printf("%s", stop)
}

// singles writes one branch for all the tokens that are a single byte, and takes
// from rest the bytes that it deals with fully.
func (f *fastPath) singles(entry state, rest *byteSet) {
	var set byteSet
	var follows []byteSet
	kinds, needs, gives := make([]int, 256), make([]int, 256), make([]int, 256)
	for b, s := range f.rows[entry].next {
		token, plain := f.plainToken(s)
		if !rest[b] || !plain || token == spec.Skip || f.loop(s).len() > 0 {
			continue
		}
		if follow := f.bytesWhere(s, func(to state) bool { return to != dead }); follow.len() > 0 {
			bit := slices.Index(follows, follow)
			if bit < 0 && len(follows) == 31 {
				continue
			} else if bit < 0 {
				bit, follows = len(follows), append(follows, follow)
			}
			needs[b] = 1 << bit
			for next, member := range follow {
				if member {
					gives[next] |= 1 << bit
				}
			}
		}
		set[b], kinds[b] = true, int(f.kinds.Tokens[token])
	}
	if set.len() < 2 {
		return
	}
	condition := "(" + f.test(set) + ")"
	if follows != nil {
		f.typedTable(fmt.Sprint("needs", f.mode), "has a bit for the set of bytes that can continue a one-byte token", "uint32", needs)
		f.typedTable(fmt.Sprint("gives", f.mode), "has the bits of the sets that a byte is in", "uint32", gives)
		condition += fmt.Sprintf(" && §needs%d[c]&§gives%[1]d[src[p+1]] == 0", f.mode)
	}
	f.typedTable(fmt.Sprint("singles", f.mode), "holds the kinds of the one-byte tokens", f.kindType, kinds)
	f.printf("if %s {\np++\n%s\n}", condition, f.emit(fmt.Sprintf("§singles%d[c]", f.mode)))
	for b := range rest {
		rest[b] = rest[b] && (!set[b] || needs[b] != 0)
	}
}

// word writes the branch for keywords and identifiers.
func (f *fastPath) word(v *vocabulary) {
	f.loads = true
	hash := v.hash
	slot := f.wordTables(f.mode, hash)
	token, _ := f.plainToken(v.loop)
	identifier, toLoop := f.kinds.Tokens[token], f.jump(v.loop)
	lo, hi := "x", "y"
	if v.folds {
		lo, hi = "(x | "+eight(0x20)+")", "(y | "+eight(0x20)+")"
	}
	lookUp := func(key, differs string) {
		f.printf("h := %s * %#x\nword := &§words%d[%s]", key, hash.multiplier, f.mode, slot)
		f.printf("kind = word.kind\nif %s {\nkind = %d\n}", differs, identifier)
	}
	stopsX, _ := v.class.stops("x")
	stopsY, _ := v.class.stops("y")

	f.printf("if %s {\nvar kind %s\nx := §load(src, p)", f.test(v.firsts), f.kindType)
	f.printf("if m := %s &^ 0x80; m != 0 {\np += §before(m)\nx = %s & ((m ^ (m - 1)) >> 8)", stopsX, lo)
	lookUp("x", "word.lo != x")
	f.printf("} else {\nif p+16 > size {\n%s\n}\ny := §load(src, p+8)\nm = %s", stop, stopsY)
	if v.folds {
		f.printf("x, y = %s, %s", lo, hi)
	}
	f.printf("if m != 0 {\ny &= (m ^ (m - 1)) >> 8\n}")
	lookUp(fmt.Sprintf("(x + y*%#x)", hash.multiplier), "(word.lo^x)|(word.hi^y) != 0")
	f.printf("if p += 8 + §before(m); m == 0 && kind == %d {\n%s\n}\n}", identifier, toLoop)
	if slices.ContainsFunc(v.words, func(w word) bool { return w.kind == byTables }) {
		f.printf("if kind == %d {\n%s\n}", byTables, stop)
	}
	if exits := f.bytesWhere(v.loop, func(to state) bool { return to != dead && to != v.loop }); exits.len() > 0 {
		f.printf("if c = src[p]; %s {\n%s\n}", f.test(exits), toLoop)
	}
	f.printf("%s\n}", f.emit("kind"))
}
