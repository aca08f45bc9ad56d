package golex

import (
	"fmt"
	"slices"
	"strings"
)

// start writes the start of a token, with only the loads that its branches turn out to need.
func (f *fastPath) start() {
	f.depth, f.slack, f.isAtStart, f.isAfterRun, f.startsWithWindow = 0, 8, true, false, false
	f.choose()
	branches := f.body.String()
	f.body.Reset()
	f.printf("start = p\nif int(p)+8 > len(src) || uint(n) >= uint(len(tokens)) {\n%s\n}", stop)
	if f.startsWithWindow {
		f.usesWindow = true
		f.printf(moveWindow)
	}
	if branches != "" {
		f.usesByte = true
		f.printf("c = src[p]") // not w[0]: the compiler joins only loads that have no other use
	}
	f.printf("%s%s", branches, stop)
}

// choose writes the choice on a token's first byte. Most of a lexer's time goes to jumps that the
// processor fails to predict, so whole families of tokens each get one branch and a look-up.
func (f *fastPath) choose() {
	entry := f.entry(f.mode, false)
	rest := f.live(entry)

	var anchored byteSet
	for b := range rest.all() {
		anchored[b] = f.rows[f.entry(f.mode, true)].next[b] != f.rows[entry].next[b]
	}
	if anchored.len() > 0 {
		f.printf("if (%s) && (int32(p) == l.First || src[p-1] == '\\n') {\n%s\n}", f.test(anchored), stop)
	}
	f.blanks = f.findBlanks(entry, anchored)
	var wordBytes byteSet // one of these is seldom a token by itself
	if v := f.findVocabulary(entry); v != nil {
		f.word(v)
		rest, wordBytes = rest.without(v.firsts), v.class
	}
	rest = rest.without(f.singles(entry, rest.without(wordBytes)))
	f.blankRuns()
	f.branch(entry, rest.without(f.blanks), true)
}

// findBlanks returns the bytes that may be skipped in pieces of any length, because
// they are all that some skipped token is made of, and a piece starts nothing else.
func (f *fastPath) findBlanks(entry state, anchored byteSet) (blanks byteSet) {
	for b := range f.live(entry).all() {
		s := f.rows[entry].next[b]
		if action, plain := f.plainAction(s); !plain || !action.Skip {
			continue
		}
		firsts := f.bytesWhere(entry, func(to state) bool { return to == s })
		loop := f.loop(s)
		blanks[b] = f.live(s) == loop && (loop == firsts || loop.len() == 0) && firsts.without(anchored) == firsts
	}
	return blanks
}

// blankRuns writes the branches for blanks. Under %terminator a line end has its own.
func (f *fastPath) blankRuns() {
	var lineEnds byteSet
	var tests []string
	if f.hasTerminator && f.blanks['\n'] {
		lineEnds['\n'], tests = true, append(tests, `c == '\n'`)
	}
	if f.hasTerminator && f.blanks['\r'] {
		lineEnds['\r'], tests = true, append(tests, `c == '\r' && w[1] == '\n'`)
	}
	if tests != nil {
		// The terminator is stored in any case, and kept if it is due: no processor could predict that.
		f.printf(`if %s {
			%stokens[n] = rt.Lexeme{Kind: %d, Start: int32(p), End: int32(p)}
			if l.IsArmed {
				n++
			}
			l.IsArmed, noted = false, n
			%s
		}`, strings.Join(tests, " || "), updateArmed, f.kinds.Tokens[f.lexer.Terminator.Token], f.blankRun(f.blanks))
	}
	if others := f.blanks.without(lineEnds); others.len() > 0 {
		f.printf("if %s {\n%s\n}", f.test(others), f.blankRun(others))
	}
}

// blankRun returns the code that skips one blank and then a run of equal ones from a set, as in an indented line.
func (f *fastPath) blankRun(set byteSet) string {
	f.usesBefore, f.startsWithWindow = true, true
	return fmt.Sprintf(`c = w[1]
		if p++; %s {
			for ; int(p)+8 <= len(src); p += 8 {
				%s
				x := %s
				if x ^= uint64(c) * %s; x != 0 {
					p += api.scanBefore(x)
					break
				}
			}
		}
		%s`, f.test(set), moveWindow, windowValue, eight(1), f.next())
}

// finish returns the code that stores a token and takes the space that so often follows it.
func (f *fastPath) finish(kind string) string {
	if !f.blanks[' '] {
		return store(kind) + "\n" + f.next()
	}
	return store(kind) + "\nif int(p) < len(src) && src[p] == ' ' {\np++\n}\n" + f.next()
}

// singles writes one branch for the tokens that end after one byte, and returns the bytes after which
// nothing else can happen. For the others, such as + beside +=, a table checks the byte that follows.
func (f *fastPath) singles(entry state, candidates byteSet) (settled byteSet) {
	var set byteSet
	var follows []byteSet
	kinds, roles, needs, gives := make([]int32, 256), make([]int32, 256), make([]int32, 256), make([]int32, 256)
	for b := range candidates.all() {
		s := f.rows[entry].next[b]
		kind, plain := f.plainKindOrBracket(s)
		if !plain || f.loop(s).len() > 0 {
			continue
		}
		if follow := f.live(s); follow.len() > 0 {
			if !slices.Contains(follows, follow) && len(follows) < 31 {
				follows = append(follows, follow)
			}
			bit := slices.Index(follows, follow)
			if bit < 0 {
				continue
			}
			needs[b] = 1 << bit
			for next := range follow.all() {
				gives[next] |= 1 << bit
			}
		}
		set[b], settled[b], kinds[b], roles[b] = true, needs[b] == 0, kind, int32(f.brackets[kind])
	}
	if set.len() < 2 {
		return byteSet{}
	}
	condition := f.test(set)
	if follows != nil {
		f.startsWithWindow = true
		// scanNeeds has a bit for the set of bytes that can continue a one-byte token.
		f.table(fmt.Sprint("api.scanNeeds", f.mode), needs)
		// scanGives has the bits of the sets that a byte is in.
		f.bitTable(fmt.Sprint("api.scanGives", f.mode), gives)
		condition = fmt.Sprintf("(%s) && api.scanNeeds%d[c]&api.scanGives%[2]d[w[1]] == 0", condition, f.mode)
	}
	// scanSingles holds the kinds of the one-byte tokens.
	f.typedTable(fmt.Sprint("api.scanSingles", f.mode), "rt.LexemeKind", kinds)
	var count string
	if slices.ContainsFunc(roles, func(role int32) bool { return role != 0 }) {
		f.typedTable(fmt.Sprint("api.scanBrackets", f.mode), "int8", roles)
		f.usesDepth, count = true, countBrackets(fmt.Sprintf("int32(api.scanBrackets%d[c])", f.mode))
	}
	f.printf("if %s {\n%sp++\n%s\n}", condition, count, f.finish(fmt.Sprintf("api.scanSingles%d[c]", f.mode)))
	return settled
}

// word writes the branch for keywords and identifiers: find the end, eight bytes at a time, and look the word up.
func (f *fastPath) word(v *vocabulary) {
	slot := f.wordTables(f.mode, v.hash)
	identifier, _ := f.plainKind(v.loop)
	toLoop := "p--\n" + f.jump(v.loop, 0)
	f.usesBefore, f.usesKind, f.startsWithWindow = true, true, true
	lookUp := func(key, differs string) string {
		return fmt.Sprintf("h := %s * %#x\nword := &api.scanWords%d[%s]\nif kind = word.kind; %s {\nkind = %d\n}",
			key, v.hash.multiplier, f.mode, slot, differs, identifier)
	}
	fold := ""
	if v.folds {
		fold = " | " + eight(0x20)
	}
	stopsX, _ := v.class.stops("x")
	stopsY, _ := v.class.stops("y")
	f.printf(`if %s {
		x := %s
		if stops := %s &^ 0x80; stops != 0 {
			p += api.scanBefore(stops)
			x = (x%s) & ((stops ^ (stops - 1)) >> 8)
			%s
		} else {`, f.test(v.firsts), windowValue, stopsX, fold, lookUp("x", "word.lo != x"))
	f.printf(`if p += 8; int(p)+8 > len(src) {
				goto stop
			}
			%s
			y := %s
			stops = %s`, moveWindow, windowValue, stopsY)
	if v.folds {
		f.printf("x |= %s\ny |= %[1]s", eight(0x20))
	}
	f.printf(`if stops != 0 {
				y &= (stops ^ (stops - 1)) >> 8
			}
			%s
			if p += api.scanBefore(stops); stops == 0 && kind == %d {
				%s
			}
		}`, lookUp(fmt.Sprintf("(x + y*%#x)", v.hash.multiplier), "(word.lo^x)|(word.hi^y) != 0"), identifier, toLoop)
	if slices.ContainsFunc(v.words, func(w word) bool { return w.kind == byTables }) {
		f.printf("if kind == %d {\n%s\n}", byTables, stop)
	}
	if exits := f.live(v.loop).without(v.class); exits.len() > 0 {
		if slices.ContainsFunc(f.rows[v.loop].next[:], func(to state) bool { return f.softsAhead(to) != nil }) {
			// The loop may end the token there after all, and would take a keyword for an identifier.
			toLoop = fmt.Sprintf("if kind != %d {\n%s\n}\n%s", identifier, stop, toLoop)
		}
		f.printf("if c = src[p]; %s {\n%s\n}", f.test(exits), toLoop)
	}
	if slices.ContainsFunc(v.words, func(w word) bool { return w.kind < 0 && w.kind != byTables }) {
		f.usesSoftNumbers = true
		f.printf("if kind < 0 {\nkind = -kind\n%s\n}", f.settle("int32(api.scanSofts[kind])", identifier))
	}
	f.printf("%s\n}", f.finish("kind"))
}
