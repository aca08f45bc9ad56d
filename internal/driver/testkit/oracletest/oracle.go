package oracletest

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// A Verdict is what must become of a text.
type Verdict struct {
	IsAccepted  bool
	IsAmbiguous bool // some part of it has two derivations

	// HasOrder is false if left recursion runs through an option, a group or something empty, where no top-down search would end;
	// or if a candidate can be empty.
	HasOrder bool
	Tree     string // as in "(Top (K0a x:A B))"
	Actions  string // as in "K0a 0 2, Top 0 2, "

	ErrorAt  int      // the offset of the first token that no parse takes
	Expected []string // what some parse takes there; nil if a condition could depend on the answer
}

// A match is one way to derive a stretch of the text.
type match struct {
	order  []int   // the decisions of a top-down search, each 0 for what it tries first
	events []event // in the order of the text
	tree   string
	ended  []span // the nodes, each after those inside it
}

type span struct {
	kind       string
	start, end int
}

// An event is a token, or the start of a contest's match.
type event struct {
	reading       int
	isToken       bool
	length, place int
}

func (m match) then(next match) match {
	return match{slices.Concat(m.order, next.order), slices.Concat(m.events, next.events), m.tree + next.tree, slices.Concat(m.ended, next.ended)}
}

func decision(n int) match { return match{order: []int{n}} }

// compareMatches is negative if a is to be preferred.
func compareMatches(a, b match) int {
	byEvent := func(a, b event) int {
		if a.isToken == b.isToken {
			return cmp.Or(b.length-a.length, a.place-b.place)
		}
		return cmp.Or(a.reading-b.reading, map[bool]int{true: 1, false: -1}[a.isToken])
	}
	return cmp.Or(slices.CompareFunc(a.events, b.events, byEvent), slices.Compare(a.order, b.order))
}

// matches holds the best match from some offset to each other, where the last token ends.
type matches map[int]match

type use struct{ file, rule, from int }

// A search finds all matches, again and again until none gets better.
type search struct {
	*Language
	src         string
	known       map[use]matches // without the decision to stop extending
	tried       map[int][]string
	leadsTo     map[[2]int]bool // by plain first symbols
	isOrdered   bool
	hasChanged  bool
	isAmbiguous bool
}

// Judge says what must become of a text. No rule may derive itself.
func (l *Language) Judge(src string) Verdict {
	s := &search{Language: l, src: src, known: map[use]matches{{}: nil}, tried: map[int][]string{}, leadsTo: l.leftCorners(), isOrdered: l.hasOrder() && !l.hasEmptyCandidate()}
	for s.hasChanged = true; s.hasChanged; {
		s.hasChanged = false
		for _, u := range slices.Collect(maps.Keys(s.known)) {
			s.improve(u)
		}
	}
	v := Verdict{HasOrder: s.isOrdered, IsAmbiguous: s.isAmbiguous}
	for end, m := range s.known[use{}] {
		if s.try(end, "end of input") == len(src) {
			v.IsAccepted, v.Tree = true, "(Top"+m.tree+")"
			for _, node := range append(m.ended, s.span("Top", 0, end)) {
				v.Actions += fmt.Sprintf("%s %d %d, ", node.kind, node.start, node.end)
			}
		}
	}
	for at := range s.tried {
		v.ErrorAt = max(v.ErrorAt, at)
	}
	if !l.hasConditions {
		v.Expected = slices.Compact(slices.Sorted(slices.Values(s.tried[v.ErrorAt])))
	}
	return v
}

func (s *search) skip(at int) int { return len(s.src) - len(strings.TrimLeft(s.src[at:], " \n")) }

// try notes that a parse could take a token after an offset, and returns where that would start.
func (s *search) try(from int, name string) int {
	at := s.skip(from)
	s.tried[at] = append(s.tried[at], name)
	return at
}

func (s *search) span(kind string, from, end int) span {
	return span{kind, s.skip(from), max(end, s.skip(from))}
}

type reading struct {
	name string
	end  int
}

// readings returns the tokens at an offset: the longer first, then by rule, up to the first that is not soft.
func (s *search) readings(at int) (all []reading) {
	for length := 2; length > 0; length-- {
		for i, texts := range s.spelling.texts {
			name := tokenNames[i : i+1]
			if at+length > len(s.src) || !slices.Contains(texts, s.src[at:at+length]) || slices.ContainsFunc(all, func(r reading) bool { return r.name == name }) {
				continue
			}
			if all = append(all, reading{name, at + length}); i >= s.spelling.soft {
				return all
			}
		}
	}
	return all
}

func (s *search) keep(into matches, end int, m match) {
	old, has := into[end]
	s.isAmbiguous = s.isAmbiguous || has && old.tree != m.tree
	if !has || compareMatches(m, old) < 0 {
		into[end] = m
	}
}

func (s *search) improve(u use) {
	found := matches{}
	for n, a := range s.rules[u.rule].alternatives {
		started, rest := matches{u.from: decision(s.rank(u.rule, n))}, a.terms
		if len(rest) > 0 && rest[0].kind == nonterminal && !s.isCall(u.file, rest[0].rule) && s.leadsTo[[2]int{rest[0].rule, u.rule}] {
			started, rest = matches{}, rest[1:]
			for end, m := range s.lookUp(use{u.file, a.terms[0].rule, u.from}) {
				started[end] = m.then(decision(0)).then(decision(s.rank(u.rule, n)))
			}
		}
		for end, m := range s.sequence(u.file, started, rest) {
			if a.kind != "" {
				m.tree, m.ended = " ("+a.kind+m.tree+")", append(slices.Clip(m.ended), s.span(a.kind, u.from, end))
			}
			s.keep(found, end, m)
		}
	}
	for end, m := range found {
		if old, has := s.known[u][end]; !has || s.isOrdered && compareMatches(m, old) != 0 {
			s.hasChanged = true
		}
	}
	s.known[u] = found
}

// rank returns the place of an alternative in its file, once %dprec has reordered them.
func (s *search) rank(rule, n int) int {
	if s.IsGLR {
		n -= 100 * s.rules[rule].alternatives[n].dprec
	}
	return 10*rule + n
}

func (s *search) lookUp(u use) matches {
	if _, isAsked := s.known[u]; !isAsked {
		s.known[u], s.hasChanged = nil, true
	}
	return s.known[u]
}

func (s *search) sequence(file int, started matches, terms []*term) matches {
	for _, t := range terms {
		longer := matches{}
		for from, m := range started {
			for end, next := range s.term(file, t, from) {
				s.keep(longer, end, m.then(next))
			}
		}
		started = longer
	}
	return started
}

func (s *search) term(file int, t *term, from int) matches {
	found, more, stop := matches{}, decision(0), decision(1)
	if t.isLazy {
		more, stop = stop, more
	}
	switch t.kind {
	case token:
		for i, r := range s.readings(s.try(from, t.text)) {
			if r.name == t.text {
				found[r.end] = match{events: []event{{reading: i, isToken: true, place: i}}, tree: " " + strings.TrimPrefix(t.field+":", ":") + t.text}
			}
		}
	case nonterminal:
		return s.symbol(file, t.rule, from, slices.Index(s.contestsOf(file), t.rule)+1, 0)
	case condition:
		if s.try(from, t.text); s.holds(t, from) {
			found[from] = match{}
		}
	case option:
		found = s.sequence(file, matches{from: more}, t.parts[0])
		s.keep(found, from, stop)
	case list:
		for started := (matches{from: {}}); len(started) > 0; {
			items := s.sequence(file, started, t.parts[0])
			started = matches{}
			for end, m := range items {
				s.keep(found, end, m.then(stop))
				started[end] = m.then(more)
			}
		}
	default:
		for i, part := range t.parts {
			var ways matches
			if t.kind == longest {
				ways = s.symbol(file, part[0].rule, from, i+1, s.firstReading(t, from))
			} else {
				ways = s.sequence(file, matches{from: {}}, part)
			}
			for end, m := range ways {
				s.keep(found, end, decision(i).then(m))
			}
		}
	}
	return found
}

// symbol returns the matches of a nonterminal or thread, which has a place in a contest unless that is 0.
func (s *search) symbol(file, rule, from, place, reading int) matches {
	if s.rules[rule].isThread {
		file = rule
	}
	found := matches{}
	for end, m := range s.lookUp(use{file, rule, from}) {
		if found[end] = m.then(decision(1)); place > 0 {
			found[end] = match{events: []event{{reading: reading, length: end - from, place: place}}}.then(found[end])
		}
	}
	return found
}

// firstReading returns the first reading of the next token that can start a candidate, given the conditions that hold there.
func (s *search) firstReading(contest *term, from int) int {
	first := s.firstTokens(contest, s.emptyWhere(func(t *term) bool { return s.holds(t, from) }))
	return slices.IndexFunc(s.readings(s.skip(from)), func(r reading) bool { return first[r.name] })
}

func (s *search) holds(t *term, from int) bool {
	at := s.skip(from)
	isNewline := from == 0 || at == len(s.src) || strings.Contains(s.src[from:at], "\n")
	switch t.text {
	case "%newline", "%sameline":
		return isNewline == (t.text == "%newline")
	case "%adjacent":
		return at == from && !isNewline
	}
	return slices.ContainsFunc(t.parts, func(tokens []*term) bool { return s.isAhead(tokens, from) }) == (t.text == "&")
}

func (s *search) isAhead(tokens []*term, from int) bool {
	return len(tokens) == 0 || slices.ContainsFunc(s.readings(s.skip(from)), func(r reading) bool { return r.name == tokens[0].text && s.isAhead(tokens[1:], r.end) })
}

// OneLine turns a tree as weft prints it into the form of [Verdict.Tree].
func OneLine(outline string) string {
	var b strings.Builder
	open := 0
	for line := range strings.Lines(outline) {
		words := strings.TrimLeft(line, " ")
		depth := (len(line) - len(words)) / 2
		if _, err := fmt.Sscanf(words, "[%d]", &depth); err == nil { // a deep line has its depth in place of more indentation
			_, words, _ = strings.Cut(words, " ")
		}
		b.WriteString(strings.Repeat(")", open-depth) + " ")
		name, _, isToken := strings.Cut(strings.TrimSpace(words), ` "`)
		if open = depth; !isToken {
			name, open = "("+name, depth+1
		}
		b.WriteString(strings.ReplaceAll(name, " ", ""))
	}
	return b.String()[1:] + strings.Repeat(")", open)
}
