package lexertest

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// Random returns a spec of arbitrary patterns, with trailing context, lazy repeats, anchors, modes and priorities.
func Random(r *rand.Rand) *Spec {
	s := &Spec{bytes: r.IntN(4) == 0}
	s.pieces = []string{"a", "a", "a", "b", "b", "ab", "c", "A", "0", "\n", "\x00", "é", "É", "世", "😀", "\xc3", "\xa9", "\xed\xa0\x80"}
	atoms := []string{"a", "a", "a", "b", "b", "c", "[ab]", "[a-c0]", "[^a]", `[^b\n]`, ".", `\n`, `\x00`, "(?i:a)", `\w`, `[\x00-a]`}
	if s.bytes {
		atoms = append(atoms, `\xc3`, `[\x80-\xff]`, `[a\xa9]`)
	} else {
		atoms = append(atoms, "é", "(?i:é)", "[é-世]", "[^世]", `[\x{800}-\x{1F600}]`, `\p{Han}`, pick(r, `\p{Lu}`, `\P{Greek}`, "😀"))
	}
	stops := r.IntN(4) == 0 // or else lazy repeats: regexp cannot say what one matches in a scan that is cut short
	for i := range 1 + r.IntN(5) {
		next := rule{head: pattern(r, atoms, 3), token: pick(r, fmt.Sprint("T", i), fmt.Sprint("T", i), "T0", "skip")}
		if r.IntN(8) == 0 {
			next.anchor = pick(r, "^", "^", `\A`)
		}
		switch r.IntN(12) {
		case 0, 1, 2:
			next.tail = pattern(r, atoms, 2)
		case 3:
			if !stops {
				next.lazy, next.head = true, LazyPattern(r, atoms)
			}
		case 4:
			next.token = pick(r, "NOTE skip", `error("Wrong")`, "more()", "more()")
		}
		next.stop = stops && r.IntN(3) == 0
		if !next.stop && !next.lazy && r.IntN(6) == 0 {
			next.unless = pick(r, atoms...)
		}
		if r.IntN(6) == 0 {
			next.priority = pick(r, -1, 1) * (i + 1)
		}
		if r.IntN(4) == 0 {
			next.mode = pick(r, "", "<M>", "<*>", "<*>")
			next.change = pick(r, "push(M)", "push(M)", "push(INITIAL)", "begin(M)", "pop", "")
		}
		s.rules = append(s.rules, next)
	}
	return s
}

func pattern(r *rand.Rand, atoms []string, depth int) string {
	if depth == 0 {
		return pick(r, atoms...)
	}
	a, b := pattern(r, atoms, r.IntN(depth)), pattern(r, atoms, depth-1)
	return pick(r, a, a+b, a+b, "("+a+"|"+b+")", "("+b+")"+pick(r, "*", "+", "+", "?", "{2}", "{1,3}", "{2,}"), "("+a+")+"+b)
}

// LazyPattern returns a pattern that has a lazy repeat, and cannot match the empty text.
func LazyPattern(r *rand.Rand, atoms []string) string {
	var part func(depth int) string
	repeated := func(depth int, suffix string) string {
		return "(" + part(depth-1) + ")" + pick(r, "*", "*", "+", "?", "{0,2}", "{1,3}", "{2,}") + suffix
	}
	part = func(depth int) string {
		if depth <= 0 {
			return pick(r, atoms...)
		}
		a, b := part(r.IntN(depth)), part(depth-1)
		return pick(r, a, a+b, "("+a+"|"+b+")", "("+b+"|"+a+")", repeated(depth, ""), repeated(depth, "?"))
	}
	parts := []string{repeated(1+r.IntN(3), "?"), pick(r, atoms...), part(r.IntN(4))}
	r.Shuffle(len(parts), func(i, j int) { parts[i], parts[j] = parts[j], parts[i] })
	return strings.Join(parts, "")
}

// tokens returns the names that the rules hand to a parser.
func (s *Spec) tokens() (names []string) {
	for _, r := range s.rules {
		if !strings.HasSuffix(r.token, "skip") && !strings.HasSuffix(r.token, ")") && !slices.Contains(names, r.token) {
			names = append(names, r.token)
		}
	}
	return names
}

// AddLines gives the spec a %terminator or a %layout, with the rules and inputs that go with it.
func (s *Spec) AddLines(r *rand.Rand) {
	add := func(head, token string) { s.rules = append(s.rules, rule{head: head, token: token}) }
	s.pieces = append(s.pieces, "\n", "\n", "\r\n", "\r", "\n ", "\n  ", "\n    ", "\n\t", "\n        ", "(", ")", ")", "%", "\f", "\\\n", "\uFEFF")
	names := s.tokens()
	add(pick(r, `%.*`, `%[^\r\n]*`, `%[^%]*%`), pick(r, "skip", "REMARK skip"))
	if r.IntN(2) == 0 {
		s.directive = "%terminator ';' ')' " + strings.Join(slices.DeleteFunc(names, func(string) bool { return r.IntN(3) == 0 }), " ")
		add(pick(r, `[ \t\r\n]+`, `[ \t\r\n]+`, `\r?\n`, `[\r\n]`), pick(r, "skip", "skip", "skip", "GAP skip"))
		return
	}
	s.directive = "%layout NEWLINE INDENT DEDENT '(' ')'"
	s.rules = slices.DeleteFunc(s.rules, func(r rule) bool { return strings.HasSuffix(r.token, "skip") && strings.HasSuffix(r.head, "+") })
	s.rules = slices.DeleteFunc(s.rules, func(r rule) bool { return strings.HasSuffix(r.token, "skip") && strings.HasPrefix(r.head, "(") })
	s.rules = slices.Insert(s.rules, 0, rule{head: pick(r, `\r?\n`, `\r?\n`, `\n[ \t]*`), token: "NEWLINE"})
	add(`[ \t\f]+`, "skip")
	add(`\\\r?\n`, "skip")
}

// AddPauses makes some tokens soft, and gives some rules a call.
func (s *Spec) AddPauses(r *rand.Rand) {
	s.Soft = slices.DeleteFunc(s.tokens(), func(string) bool { return r.IntN(3) > 0 })
	for i := range s.rules {
		if slices.Contains(s.tokens(), s.rules[i].token) && r.IntN(8) == 0 {
			s.rules[i].calls = true
		}
	}
}

// AddCloser gives the spec a token that ends at text repeated from its opener. Its Scanner is then nil.
func (s *Spec) AddCloser(r *rand.Rand) {
	s.pieces = append(s.pieces, "[[", "[=[", "]]", "]=]", "\n]]\n")
	closer := pick(r, `until("]"\k<n>"]")`, `until(^"]"\k<n>"]"$)`)
	s.rules = append(s.rules, rule{head: `"["(?<n>=*)"["`, token: pick(r, "LONG", "LONGER skip"), closer: closer})
}

// AddEnds gives the spec rules for the end of input. Its Scanner is then nil.
func (s *Spec) AddEnds(r *rand.Rand) {
	for _, mode := range []string{"<M>", ""} {
		if r.IntN(3) > 0 {
			s.rules = append(s.rules, rule{mode: mode, head: "<<EOF>>", token: pick(r, "END", "skip", `error("early")`), change: pick(r, "", "pop")})
		}
	}
}

// Language returns a spec shaped like a programming language's: keywords of all lengths before
// an identifier, operators, strings and comments. Those are what a generated lexer has short cuts for.
func Language(r *rand.Rand) *Spec {
	s := &Spec{bytes: r.IntN(2) == 0}
	s.pieces = []string{" ", " ", " ", "  ", "\n", "\t", "a", "b", "B", "_", "0", "é", "\xff", "\x00", "@", "`", "{", "#", `"`, `\`, "+", "=", "-", "<", ">", "."}
	add := func(head, token string) { s.rules = append(s.rules, rule{head: head, token: token}) }
	fold := r.IntN(3)
	for i := range pick(r, 1, 4, 12, 60) {
		var word string
		for range pick(r, 1, 2, 2, 3, 5, 7, 8, 9, 15, 16, 17, 20) {
			word += pick(r, "a", "b", "b", "z", "_")
		}
		s.pieces = append(s.pieces, word, word+" ", strings.ToUpper(word)+" ", word[:len(word)-1])
		if fold == 0 || fold == 1 && len(word) < 4 && r.IntN(2) == 0 {
			word = "(?i:" + word + ")"
		}
		add(word, fmt.Sprint("K", i))
		switch last := &s.rules[i]; r.IntN(30) {
		case 0:
			last.token = "skip"
		case 1:
			last.head += `\x20+a`
		case 2:
			last.tail = `\+`
		case 3:
			last.anchor = pick(r, "^", `\A`)
		case 4:
			last.head += `[0-9]*`
		case 5:
			last.unless = `[+=]`
		}
	}
	wide := `[\pL_][\pL\pN_]*`
	if s.bytes {
		wide = `[a-zA-Z_\x80-\xff][\w\x80-\xff]*`
	}
	add(pick(r, wide, `[a-zA-Z_]\w*`, `[a-zA-Z_]\w*`, `[a-z_]+`, `[@a-z_][a-z_\-]*`, `[a-zA-Z_]\w+`, `[a-zA-Z_]+#?`, `[^\x00-@]+`), "NAME")
	for i, head := range []string{
		`\+`, `\+\+`, `\+=`, `=`, `==`, `-`, `->`, `<`, `<<=`, `>`, `\.`, `\.\.\.`, `\{`, `[0-9]+`, `[0-9]+\.[0-9]+`,
		`\"([^"\\\n]|\\.)*\"`, "`[^`]*`", `#.*`, `<[^>]*>`,
	} {
		if r.IntN(4) > 0 {
			add(head, pick(r, fmt.Sprint("T", i), fmt.Sprint("T", i), fmt.Sprint("T", i), "skip"))
		}
	}
	add(pick(r, `[ \t\r\n]+`, `[ \t\r\n]+`, `[ \t]+`, `[ \n]`, `\x20+`, `[ \n]+#?`), pick(r, "skip", "skip", "skip", "BLANK"))
	if r.IntN(3) == 0 {
		s.rules = slices.Insert(s.rules, 0,
			rule{mode: "<*>", head: `\{`, token: "OPEN", change: pick(r, "push(M)", "push(INITIAL)")},
			rule{mode: "<*>", head: `>`, token: pick(r, "CLOSE", "skip"), change: "pop"},
			rule{mode: "<M>", head: `[^{>]+`, token: "TEXT"})
	}
	return s
}
