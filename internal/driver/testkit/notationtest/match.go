package notationtest

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// spelledOut returns the alternatives that a form stands for, as the manual gives them. A list is right-recursive here.
func (f *form) spelledOut() [][]*form {
	letter := func(c byte) *form { return &form{kind: token, letter: c} }
	x := f.operands
	switch f.kind {
	case option:
		return [][]*form{{}, x}
	case star:
		return [][]*form{{}, {{kind: plus, operands: x}}}
	case sep:
		return [][]*form{{}, {{kind: sep1, operands: x}}}
	case plus, sep1:
		return [][]*form{x[:1], append(slices.Clone(x), f)}
	case pair:
		return [][]*form{{x[0], letter(':'), x[1]}}
	case both:
		return [][]*form{{letter('<'), x[0], x[0]}}
	case bracket:
		return [][]*form{{letter('('), x[0], letter(')')}}
	case maybe:
		return [][]*form{{}, {letter('!'), x[0]}}
	}
	return f.alternatives
}

// Sentences returns up to count short texts that the grammar derives, and as many that differ from one by a token.
func (g *Grammar) Sentences(count int) (sentences []string) {
	const longest = 12
	for try := 0; try < 10*count && len(sentences) < 2*count; try++ {
		steps := 200
		text := g.derive(&form{kind: nonterminal}, &steps)
		if steps < 0 || len(text) > longest || slices.Contains(sentences, text) {
			continue
		}
		at := g.random.IntN(len(text) + 1)
		other := string(rune('a' + g.random.IntN(12)))[:g.random.IntN(2)]
		sentences = append(sentences, text, text[:at]+other+text[min(len(text), at+g.random.IntN(2)):])
	}
	return sentences
}

func (g *Grammar) derive(f *form, steps *int) (text string) {
	*steps--
	if f.kind == token || *steps < 0 {
		return string(f.letter)
	}
	alternatives := f.spelledOut()
	if f.kind == nonterminal {
		alternatives = g.rules[f.rule].alternatives
	}
	for _, inner := range alternatives[g.random.IntN(len(alternatives))] {
		text += g.derive(inner, steps)
	}
	return text
}

// A match is one way in which a form covers some text.
type match struct {
	value  string
	end    int
	labels map[string]string // the values of the labelled forms in it that are present
}

type matcher struct {
	*Grammar
	text  string
	known map[stretch][]match // by nonterminal
}

type stretch struct{ rule, from, to int }

// Values returns the value of each way in which the grammar derives a text. A contest counts as a group.
// The grammar must not be able to go round without a token.
func (g *Grammar) Values(text string) (values []string) {
	m := &matcher{g, text, map[stretch][]match{}}
	for _, found := range m.match(&form{kind: nonterminal}, 0, len(text)) {
		values = append(values, found.value)
	}
	return values
}

func (m *matcher) match(f *form, from, to int) (matches []match) {
	switch f.kind {
	case token:
		if m.text[from:to] == string(f.letter) {
			matches = []match{{value: string(f.letter), end: to}}
		}
	case nonterminal:
		matches = m.matchRule(stretch{f.rule, from, to})
	default:
		for _, forms := range f.spelledOut() {
			for _, parts := range m.matchAll(forms, from, to) {
				matches = append(matches, match{f.valueOf(forms, parts), to, labelsOf(forms, parts)})
			}
		}
	}
	return matches
}

// matchAll tries every way to cut a text among some forms. The shorter side goes first, so that recursion ends.
func (m *matcher) matchAll(forms []*form, from, to int) (ways [][]match) {
	if len(forms) == 0 {
		if from == to {
			return [][]match{nil}
		}
		return nil
	}
	for cut := from; cut <= to; cut++ {
		var heads []match
		var tails [][]match
		if cut < to || from == to && len(forms) > 1 {
			if len(forms) == 1 {
				continue
			}
			if heads = m.match(forms[0], from, cut); heads != nil {
				tails = m.matchAll(forms[1:], cut, to)
			}
		} else if tails = m.matchAll(forms[1:], cut, to); tails != nil {
			heads = m.match(forms[0], from, cut)
		}
		for _, head := range heads {
			for _, tail := range tails {
				ways = append(ways, append([]match{head}, tail...))
			}
		}
	}
	return ways
}

func (m *matcher) matchRule(s stretch) (matches []match) {
	if known, ok := m.known[s]; ok {
		return known
	}
	m.known[s] = nil
	for a, forms := range m.rules[s.rule].alternatives {
		for _, parts := range m.matchAll(forms, s.from, s.to) {
			shown := []string{fmt.Sprint(s.from)}
			for i, f := range forms {
				shown = append(shown, fmt.Sprint(parts[i].end))
				if f.goType() != "" {
					shown = append(shown, parts[i].value)
				}
			}
			present := labelsOf(forms, parts)
			for _, f := range named(forms) {
				value, ok := present[f.label]
				if !ok {
					value = f.zero()
				}
				shown = append(shown, value)
			}
			matches = append(matches, match{value: fmt.Sprintf("n%d.%d%v", s.rule, a, shown), end: s.to})
		}
	}
	m.known[s] = matches
	return matches
}

func labelsOf(forms []*form, parts []match) map[string]string {
	labels := map[string]string{}
	for i, f := range forms {
		maps.Copy(labels, parts[i].labels)
		labels[f.label] = parts[i].value
	}
	return labels
}

func (f *form) zero() string {
	if strings.HasPrefix(f.goType(), "[]") {
		return "[]"
	}
	return ""
}

// valueOf returns the value of f where one of the alternatives that it stands for has matched.
func (f *form) valueOf(forms []*form, parts []match) string {
	switch {
	case f.alternatives != nil && content(forms) >= 0: // even if the types of the alternatives differ
		return parts[content(forms)].value
	case len(parts) == 0 || f.goType() == "":
		return f.zero()
	case f.kind == pair:
		return "pair[" + parts[0].value + " " + parts[2].value + "]"
	case f.kind == both:
		return "[" + parts[1].value + " " + parts[2].value + "]"
	case f.kind == bracket || f.kind == maybe:
		return parts[1].value
	case f.kind != plus && f.kind != sep1:
		return parts[content(forms)].value
	case len(parts) == 1:
		return "[" + parts[0].value + "]"
	default:
		return "[" + parts[0].value + " " + parts[len(parts)-1].value[len("["):]
	}
}
