// Package lexertest makes random token specs and inputs for tests, and scans them by brute force.
// It shares no code with the lexer: its patterns are matched by package regexp.
package lexertest

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

// A Spec is a token spec whose patterns mean the same to weft and to package regexp.
type Spec struct {
	bytes     bool
	rules     []rule
	pieces    []string // what its inputs are made of
	directive string   // %terminator or %layout

	Soft []string // the tokens to make soft
}

type rule struct {
	mode              string // "", "<M>" or "<*>"
	anchor            string // "", "^" or `\A`
	head, tail        string
	unless, closer    string
	lazy, stop, calls bool
	token             string
	change            string
	priority          int // 0 if it states none
}

// String returns the spec's text.
func (s *Spec) String() string {
	var text strings.Builder
	if s.bytes {
		text.WriteString("%option bytes\n")
	}
	text.WriteString(s.directive + "\n%x M\n%%\n")
	for _, r := range s.rules {
		text.WriteString(r.mode)
		text.WriteString(r.anchor)
		text.WriteString(r.head)
		if r.tail != "" {
			text.WriteString("/" + r.tail)
		}
		if r.unless != "" {
			text.WriteString("(?!" + r.unless + ")")
		}
		fmt.Fprintf(&text, " %s %s %s", r.token, r.change, r.closer)
		if r.stop {
			text.WriteString(" stop")
		}
		if r.calls {
			text.WriteString(" call(f)")
		}
		if r.priority != 0 {
			fmt.Fprintf(&text, " priority(%d)", r.priority)
		}
		text.WriteString("\n")
	}
	return text.String()
}

// Input returns a text of up to the given number of pieces, some of them in runs.
func (s *Spec) Input(r *rand.Rand, pieces int) []byte {
	var text []byte
	for range r.IntN(pieces + 1) {
		piece := pick(r, s.pieces...)
		if pieces > 20 && r.IntN(12) == 0 {
			piece = strings.Repeat(piece+pick(r, "", "", pick(r, s.pieces...)), r.IntN(40))
		}
		text = append(text, piece...)
	}
	return text
}

// Format is how Scan lists a token: its name, start and end.
const Format = "%s %d %d\n"

// The names of the lexical errors in such a list.
const (
	NoMatch  = "NoMatch"
	BadPop   = "BadPop"
	Unclosed = "Unclosed"
)

// Scanner returns a function that lists the tokens of an input by trying every rule on every head
// and tail. It takes cubic time. It is nil for a spec with %terminator, %layout, until or <<EOF>>.
func (s *Spec) Scanner() func(input []byte) string {
	if s.directive != "" || slices.ContainsFunc(s.rules, func(r rule) bool { return r.head == "<<EOF>>" || r.closer != "" }) {
		return nil
	}
	var finders []func(input []byte, start int) []match
	for _, r := range s.rules {
		finders = append(finders, s.finder(r))
	}
	return func(input []byte) string {
		var list strings.Builder
		modes, tokenStart := []string{""}, 0
		for start := 0; start < len(input); {
			var matches []match
			for i, r := range s.rules {
				if (r.mode == "<*>" || r.mode == modes[len(modes)-1]) && (r.anchor == "" || start == 0 || r.anchor == "^" && input[start-1] == '\n') {
					matches = append(matches, finders[i](input, start)...)
				}
			}
			best := match{rule: rule{token: NoMatch}, split: start + s.charLength(input[start:])}
			for _, m := range matches {
				stopped := slices.ContainsFunc(matches, func(other match) bool { return other.stop && other.end < m.end })
				if !stopped && (m.end > best.end || m.end == best.end && m.priority > best.priority) {
					best = m
				}
			}
			modes = changeMode(modes, &best.rule)
			if start = best.split; best.token == "more()" {
				continue
			}
			if !strings.HasSuffix(best.token, "skip") {
				fmt.Fprintf(&list, Format, strings.TrimSuffix(strings.TrimPrefix(best.token, `error("`), `")`), tokenStart, start)
			}
			tokenStart = start
		}
		if len(modes) > 1 || tokenStart < len(input) {
			fmt.Fprintf(&list, Format, Unclosed, tokenStart, len(input))
		}
		return list.String()
	}
}

// changeMode does what a rule says to a stack of modes, and makes its token an error if it cannot.
func changeMode(modes []string, r *rule) []string {
	switch last := len(modes) - 1; {
	case r.change == "push(M)":
		return append(modes, "<M>")
	case r.change == "push(INITIAL)":
		return append(modes, "")
	case r.change == "begin(M)":
		modes[last] = "<M>"
	case r.change == "pop" && last == 0:
		r.token = BadPop
	case r.change == "pop":
		return modes[:last]
	}
	return modes
}

// A match has its head end at split, and its tail at end.
type match struct {
	rule
	split, end int
}

// finder returns a function that lists all the matches of a rule, those with the longest head first.
func (s *Spec) finder(r rule) func(input []byte, start int) []match {
	head, tail, unless := s.matcher(r.head), s.matcher(r.tail), s.matcher(r.unless)
	preferred := regexp.MustCompile(`\A(?:` + r.head + `)`)
	return func(input []byte, start int) (all []match) {
		for split := len(input); split > start; split-- {
			if !head(input[start:split]) || r.lazy && !slices.Equal(s.forRegexp(input[start:split]), preferred.Find(s.forRegexp(input[start:]))) {
				continue
			}
			for end := split; end <= len(input); end++ {
				forbidden := r.unless != "" && end < len(input) && unless(input[end:end+s.charLength(input[end:])])
				if tail(input[split:end]) && !forbidden {
					all = append(all, match{r, split, end})
				}
			}
		}
		return all
	}
}

func (s *Spec) charLength(text []byte) int {
	if _, size := utf8.DecodeRune(text); !s.bytes {
		return size
	}
	return 1
}

func (s *Spec) matcher(pattern string) func([]byte) bool {
	whole := regexp.MustCompile(`\A(?:` + pattern + `)\z`)
	return func(text []byte) bool { return (s.bytes || utf8.Valid(text)) && whole.Match(s.forRegexp(text)) }
}

// forRegexp returns the characters of a text in UTF-8, up to the first byte that is none.
func (s *Spec) forRegexp(text []byte) (chars []byte) {
	for len(text) > 0 {
		c, size := utf8.DecodeRune(text)
		if s.bytes {
			c, size = rune(text[0]), 1
		} else if c == utf8.RuneError && size == 1 {
			break
		}
		chars, text = utf8.AppendRune(chars, c), text[size:]
	}
	return chars
}

func pick[T any](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }
