// Package oracletest makes random languages in the whole notation, and says by brute force
// what each must accept and with which tree. It knows nothing of LR, and imports nothing of weft's.
package oracletest

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// A Language is some nonterminals, of which the first is the start, over the tokens A, B and C.
type Language struct {
	IsGLR bool // its files say %glr-parser

	rules    []rule
	contests []int // the threads that each caller names in %contest, in that order
	spelling spelling

	hasConditions bool
}

type rule struct {
	alternatives []alternative
	isThread     bool
}

type alternative struct {
	terms []*term
	kind  string // of its node; empty for none
	dprec int
}

type termKind int

const (
	token termKind = iota
	nonterminal
	option
	list // of at least one, unless it is in an option
	group
	longest
	condition
)

type term struct {
	kind   termKind
	text   string // of a token or condition
	field  string
	rule   int
	isLazy bool
	parts  [][]*term // alternatives, or the one operand; for &x and !x, the sequences
}

// A spelling lists the texts of A, B and C. The first so many are soft.
type spelling struct {
	texts [3][]string
	soft  int
}

const tokenNames = "ABC"

func spellings() []spelling {
	return []spelling{
		{texts: [3][]string{{"a"}, {"b"}, {"c"}}},
		{[3][]string{{"a"}, {"a", "b"}, {"c"}}, 1},
		{[3][]string{{"bb"}, {"b"}, {"c"}}, 1},
		{[3][]string{{"bc"}, {"b", "bc"}, {"b", "c"}}, 2},
	}
}

type generator struct {
	*Language
	*rand.Rand
	longests int // how many more there may be
}

// Random returns a language that weft may well refuse, as for a rule that derives itself.
func Random(random *rand.Rand) *Language {
	g := &generator{&Language{rules: make([]rule, 2+random.IntN(3)), spelling: spellings()[max(0, random.IntN(7)-3)]}, random, 3 * random.IntN(2)}
	g.hasConditions = g.IntN(3) == 0
	hasThreads := g.IntN(2) == 0
	if g.spelling.soft > 0 {
		g.longests = min(g.longests, 1) // so that a place has one contest, whose first tokens say which readings it sees
	}
	for i := range g.rules {
		if g.rules[i].isThread = i > 0 && hasThreads && g.IntN(2) == 0; g.rules[i].isThread && g.spelling.soft == 0 && g.IntN(2) == 0 {
			g.contests = slices.Insert(g.contests, g.IntN(len(g.contests)+1), i)
		}
		for n := range 1 + g.IntN(3) {
			a := alternative{terms: g.sequence(0), kind: fmt.Sprintf("K%d%c", i, 'a'+n), dprec: max(0, g.IntN(20)-17)}
			if n > 0 && g.IntN(4) == 0 {
				a.terms = slices.Insert(a.terms, 0, &term{kind: nonterminal, rule: max(0, i-g.IntN(2))})
			}
			if len(a.terms) == 1 && a.terms[0].kind == nonterminal && g.IntN(2) == 0 {
				a.kind = ""
			}
			g.rules[i].alternatives = append(g.rules[i].alternatives, a)
		}
	}
	g.joinCycles()
	return g.Language
}

// joinCycles makes plain rules of the threads that share a left recursion with a rule of their callers.
// Each file has its own copy of that rule, and the caller's would not be recursive.
func (g *generator) joinCycles() {
	leadsTo := g.leftCorners()
	for file := range g.rules {
		own, imports := g.reach(file)
		for _, thread := range imports {
			isCopied := func(i int) bool {
				return !g.rules[i].isThread && leadsTo[[2]int{i, thread}] && leadsTo[[2]int{thread, i}]
			}
			if (file == 0 || g.rules[file].isThread) && slices.ContainsFunc(own, isCopied) {
				g.rules[thread].isThread, g.contests = false, slices.DeleteFunc(g.contests, func(i int) bool { return i == thread })
				g.joinCycles()
				return
			}
		}
	}
}

func (g *generator) sequence(depth int) []*term {
	terms := make([]*term, []int{0, 1, 1, 1, 1, 2, 2, 2, 3, 3}[g.IntN(10-2*depth)])
	for i := range terms {
		terms[i] = g.term(depth)
	}
	return terms
}

func (g *generator) token() *term { return &term{kind: token, text: tokenNames[g.IntN(3):][:1]} }

func (g *generator) term(depth int) *term {
	switch n := g.IntN(20 - 4*depth); {
	case n < 7:
		t := g.token()
		t.field = []string{"", "x", "y"}[g.IntN(3)]
		return t
	case n < 12:
		return &term{kind: nonterminal, rule: g.IntN(len(g.rules))}
	case n == 12 && g.longests > 0:
		g.longests--
		order := g.Perm(len(g.rules))
		return &term{kind: longest, parts: [][]*term{{{kind: nonterminal, rule: order[0]}}, {{kind: nonterminal, rule: order[1]}}}}
	case n < 15 && g.hasConditions:
		return g.condition()
	case n < 16:
		return &term{kind: group, parts: [][]*term{g.sequence(depth + 1), g.sequence(depth + 1)}}
	}
	t := &term{kind: []termKind{option, list}[g.IntN(2)], isLazy: g.IntN(5) == 0, parts: [][]*term{{g.term(depth + 1)}}}
	if t.kind == list && g.IntN(2) == 0 {
		t = &term{kind: option, isLazy: t.isLazy, text: "*", parts: [][]*term{{t}}}
	}
	return t
}

func (g *generator) condition() *term {
	t := &term{kind: condition, text: []string{"%newline", "%sameline", "%adjacent", "&", "!"}[g.IntN(5)]}
	for n := 1 + g.IntN(2); len(t.text) == 1 && n > 0; n-- {
		t.parts = append(t.parts, []*term{g.token(), g.token()}[:1+g.IntN(2)])
	}
	return t
}

// Files returns the grammars and the token spec by name. With actions in place of nodes,
// each alternative that would make a node calls act with its kind and its span.
func (l *Language) Files(withActions bool) map[string]string {
	spec := "%%\n"
	for i, texts := range l.spelling.texts {
		spec += strings.Join(texts, "|") + " " + tokenNames[i:i+1] + "\n"
	}
	files := map[string]string{"tokens.l": spec + "[ \\n]+ skip\n"}
	for pending := []int{0}; len(pending) > 0; pending = pending[1:] {
		if name := fmt.Sprintf("t%d.y", pending[0]); files[name] == "" {
			files[name] = l.file(pending[0], withActions)
			_, imports := l.reach(pending[0])
			pending = append(pending, imports...)
		}
	}
	return files
}

// reach returns the nonterminals in the file that starts with one, and the threads that they call.
func (l *Language) reach(file int) (own, imports []int) {
	var visit func(terms []*term)
	visit = func(terms []*term) {
		for _, t := range terms {
			for _, part := range t.parts {
				visit(part)
			}
			switch {
			case t.kind != nonterminal || slices.Contains(own, t.rule) || slices.Contains(imports, t.rule):
			case l.isCall(file, t.rule):
				imports = append(imports, t.rule)
			default:
				own = append(own, t.rule)
				for _, a := range l.rules[t.rule].alternatives {
					visit(a.terms)
				}
			}
		}
	}
	visit([]*term{{kind: nonterminal, rule: file}})
	slices.Sort(own)
	return own, imports
}

func (l *Language) isCall(file, rule int) bool { return l.rules[rule].isThread && rule != file }

// contestsOf returns what a file names in %contest.
func (l *Language) contestsOf(file int) []int {
	_, imports := l.reach(file)
	return slices.DeleteFunc(slices.Clone(l.contests), func(thread int) bool { return !slices.Contains(imports, thread) })
}

func (l *Language) file(file int, withActions bool) string {
	var b strings.Builder
	ending := func(kind string) string {
		if withActions {
			return fmt.Sprintf("{ act(%q, @$.Start, @$.End) }", kind)
		}
		return "-> " + kind
	}
	own, imports := l.reach(file)
	b.WriteString("%{\npackage main\n%}\n%token A B C\n")
	if l.IsGLR {
		b.WriteString("%glr-parser\n")
	}
	for i := range l.spelling.soft {
		fmt.Fprintf(&b, "%%soft %c\n", tokenNames[i])
	}
	for _, thread := range imports {
		fmt.Fprintf(&b, "%%import t%d\n", thread)
	}
	for _, thread := range l.contestsOf(file) {
		fmt.Fprintf(&b, "%%contest t%d\n", thread)
	}
	if file == 0 {
		b.WriteString("%%\ntop: n0 " + ending("Top") + "\n")
	} else {
		fmt.Fprintf(&b, "%%thread t%d\n%%start n%[1]d\n%%%%\n", file)
	}
	for _, i := range own {
		for _, a := range l.rules[i].alternatives {
			fmt.Fprintf(&b, "n%d: %s", i, l.sequenceText(file, a.terms))
			if a.dprec > 0 && l.IsGLR {
				fmt.Fprintf(&b, " %%dprec %d", a.dprec)
			}
			if a.kind != "" {
				b.WriteString(" " + ending(a.kind))
			}
			b.WriteString("\n")
		}
	}
	return b.String()
}

func (l *Language) sequenceText(file int, terms []*term) string {
	words := []string{"%empty"}
	for i, t := range terms {
		words = append(words[:i], l.termText(file, t))
	}
	return strings.Join(words, " ")
}

func (l *Language) termText(file int, t *term) string {
	var parts []string
	for _, part := range t.parts {
		parts = append(parts, l.sequenceText(file, part))
	}
	inner, lazy := "("+strings.Join(parts, " | ")+")", ""
	if t.isLazy {
		lazy = "%lazy "
	}
	switch {
	case t.kind == nonterminal && l.isCall(file, t.rule):
		return fmt.Sprint("t", t.rule)
	case t.kind == nonterminal:
		return fmt.Sprint("n", t.rule)
	case t.text == "*":
		return strings.TrimSuffix(parts[0], "+") + "*"
	case t.kind == option:
		return lazy + inner + "?"
	case t.kind == list:
		return lazy + inner + "+"
	case t.kind == longest:
		return "%longest" + inner
	case t.parts != nil:
		return t.text + inner
	case t.field != "":
		return t.text + "[" + t.field + "]"
	}
	return t.text
}

// Sentence returns a text of up to about so many tokens. It follows the rules but not the conditions, and may be damaged.
func (l *Language) Sentence(random *rand.Rand, size int) string {
	var words []string
	var derive func(terms []*term, depth int)
	derive = func(terms []*term, depth int) {
		for _, t := range terms {
			switch {
			case depth > 3*size || len(words) > size || t.kind == condition:
			case t.kind == token:
				texts := l.spelling.texts[strings.Index(tokenNames, t.text)]
				words = append(words, texts[random.IntN(len(texts))])
			case t.kind == nonterminal:
				alternatives := l.rules[t.rule].alternatives
				derive(alternatives[random.IntN(len(alternatives))].terms, depth+1)
			case t.kind == list:
				derive(slices.Repeat(t.parts[0], 1+random.IntN(3)), depth+1)
			case t.kind != option || random.IntN(3) > 0:
				derive(t.parts[random.IntN(len(t.parts))], depth+1)
			}
		}
	}
	derive([]*term{{kind: nonterminal}}, 0)
	if at := random.IntN(len(words) + 1); random.IntN(4) == 0 {
		words = slices.Replace(words, at, min(at+random.IntN(2), len(words)), []string{"", "b", "c"}[random.IntN(3)])
	}
	text := ""
	for _, word := range words {
		text += word + []string{"", "", " ", "\n"}[random.IntN(4)]
	}
	return text
}
