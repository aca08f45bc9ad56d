// Package notationtest makes random grammars in the notation, and matches sentences against
// them by brute force. It follows the manual's table, and shares no code with the lowering.
package notationtest

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

type kind int

const (
	token kind = iota
	nonterminal
	option
	star
	plus
	sep
	sep1
	group
	longest
	pair    // these four are the rules with parameters in templates
	both    //
	bracket //
	maybe   //
)

const templates = `pair(x, y): x ':' y { $$ = "pair" + show($x, $y) }
both(x): '<' x x { $$ = append($$, $2, $3) }
bracket(x): '(' x ')'
%inline maybe(x): %empty | '!' x
`

// Show is the Go of the function that the actions call. It prints a token as its text.
const Show = `func show(values ...any) string {
	var words []string
	for _, value := range values {
		switch v := reflect.ValueOf(value); v.Kind() {
		case reflect.Slice:
			var elements []any
			for i := 0; i < v.Len(); i++ {
				elements = append(elements, v.Index(i).Interface())
			}
			words = append(words, show(elements...))
		case reflect.Struct:
			words = append(words, v.FieldByName("Text").String())
		default:
			words = append(words, fmt.Sprint(value))
		}
	}
	return "[" + strings.Join(words, " ") + "]"
}
`

// A form is a part of a rule.
type form struct {
	kind         kind
	letter       byte      // of a token
	rule         int       // of a nonterminal
	operands     []*form   // of the other kinds
	alternatives [][]*form // of a group or contest
	label        string
}

type rule struct {
	isInline     bool
	alternatives [][]*form
}

// A Grammar has one-letter tokens, and an action in each alternative that shows its parts.
type Grammar struct {
	HasContest bool

	rules  []rule
	random *rand.Rand
	labels int
}

// Random returns the grammar for a seed. It may have conflicts, or repeat something that can be empty.
func Random(seed uint64) *Grammar {
	g := &Grammar{random: rand.New(rand.NewPCG(seed, 1))}
	g.rules = make([]rule, 2+g.random.IntN(3))
	for i := 1; i < len(g.rules); i++ {
		g.rules[i].isInline = g.random.IntN(3) == 0
	}
	for i := range g.rules {
		for range 1 + g.random.IntN(2) {
			g.rules[i].alternatives = append(g.rules[i].alternatives, g.sequence(i, 2, 3))
		}
	}
	return g
}

func (g *Grammar) sequence(in, depth, most int) (forms []*form) {
	for range 1 + g.random.IntN(most) {
		f := g.form(in, depth)
		if f.goType() != "" && g.random.IntN(3) == 0 {
			g.labels++
			f.label = fmt.Sprint("l", g.labels)
		}
		forms = append(forms, f)
	}
	return forms
}

func (g *Grammar) form(in, depth int) *form {
	f := &form{kind: kind(g.random.IntN(int(maybe) + 1))}
	if depth == 0 || g.random.IntN(3) == 0 {
		f.kind = kind(g.random.IntN(3) / 2)
	}
	switch f.kind {
	case token:
		f.letter = 'a' + byte(g.random.IntN(12))
	case nonterminal:
		f.rule = g.random.IntN(len(g.rules))
		if f.rule <= in && g.random.IntN(4) > 0 {
			f.rule = min(in+1, len(g.rules)-1)
		}
	case group:
		for range 1 + g.random.IntN(3) {
			f.alternatives = append(f.alternatives, g.sequence(in, depth-1, 2))
		}
	case longest:
		g.HasContest = true
		for _, candidate := range g.random.Perm(len(g.rules))[:2] {
			f.alternatives = append(f.alternatives, []*form{{kind: nonterminal, rule: candidate}})
		}
	case sep, sep1, pair:
		f.operands = []*form{g.form(in, depth-1), g.form(in, depth-1)}
	default:
		f.operands = []*form{g.form(in, depth-1)}
	}
	return f
}

// content returns the part that gives an alternative of a group its value, or -1.
func content(forms []*form) int {
	var plain []int
	for i, f := range forms {
		if !f.isQuoted() || len(forms) == 1 {
			plain = append(plain, i)
		}
	}
	if len(plain) != 1 {
		return -1
	}
	return plain[0]
}

// isQuoted holds for a quoted token, also if it is optional. Half of the letters have names.
func (f *form) isQuoted() bool {
	return f.kind == token && f.letter < 'g' || f.kind == option && f.operands[0].isQuoted()
}

// goType returns the type of a form's value, or "".
func (f *form) goType() string {
	switch f.kind {
	case token:
		return "Token"
	case nonterminal, pair:
		return "string"
	case group, longest:
		types := map[string]bool{}
		var goType string
		for _, forms := range f.alternatives {
			goType = ""
			if content(forms) >= 0 {
				goType = forms[content(forms)].goType()
			}
			types[goType] = true
		}
		if len(types) > 1 {
			return ""
		}
		return goType
	case bracket, maybe:
		if f.operands[0].isQuoted() {
			return ""
		}
		return f.operands[0].goType()
	case option:
		return f.operands[0].goType()
	}
	if element := f.operands[0].goType(); element != "" {
		return "[]" + element
	}
	return ""
}

// named returns the forms with labels that an action can use, inside options and groups.
func named(forms []*form) (list []*form) {
	for _, f := range forms {
		if f.label != "" {
			list = append(list, f)
		}
		if f.kind == option {
			list = append(list, named(f.operands)...)
		}
		for _, inner := range f.alternatives {
			list = append(list, named(inner)...)
		}
	}
	return list
}

func (f *form) String() (text string) {
	var inner []string
	for _, operand := range f.operands {
		inner = append(inner, operand.String())
	}
	for _, forms := range f.alternatives {
		inner = append(inner, strings.Join(texts(forms), " "))
	}
	switch f.kind {
	case token:
		text = strings.ToUpper(string(f.letter))
		if f.isQuoted() {
			text = fmt.Sprintf("%q", f.letter)
		}
	case nonterminal:
		text = fmt.Sprint("n", f.rule)
	case option, star, plus:
		text = inner[0] + map[kind]string{option: "?", star: "*", plus: "+"}[f.kind]
	case group, longest:
		text = map[kind]string{longest: "%longest"}[f.kind] + "(" + strings.Join(inner, " | ") + ")"
	default:
		text = map[kind]string{sep: "sep", sep1: "sep1", pair: "pair", both: "both", bracket: "bracket", maybe: "maybe"}[f.kind] + "(" + strings.Join(inner, ", ") + ")"
	}
	if f.label != "" {
		text += "[" + f.label + "]"
	}
	return text
}

func texts(forms []*form) (list []string) {
	for _, f := range forms {
		list = append(list, f.String())
	}
	return list
}

// Spec is the token spec for every grammar.
const Spec = "%%\ng G\nh H\ni I\nj J\nk K\nl L\n"

// String returns the grammar's text. Each action shows where its parts end, their values, and those of the labels.
func (g *Grammar) String() string {
	declarations, rules := "%token G H I J K L\n%type <string> pair\n%type <[]x> both(x)\n", ""
	for i, r := range g.rules {
		declarations += fmt.Sprintf("%%type <string> n%d\n", i)
		if r.isInline {
			declarations += fmt.Sprintf("%%inline n%d\n", i)
		}
		for a, forms := range r.alternatives {
			shown := []string{"@$.Start"}
			for n, f := range forms {
				shown = append(shown, fmt.Sprintf("@%d.End", n+1))
				if f.goType() != "" {
					shown = append(shown, fmt.Sprint("$", n+1))
				}
			}
			for _, f := range named(forms) {
				shown = append(shown, "$"+f.label)
			}
			rules += fmt.Sprintf("n%d: %s { $$ = \"n%[1]d.%[3]d\" + show(%s) }\n", i, strings.Join(texts(forms), " "), a, strings.Join(shown, ", "))
		}
	}
	return declarations + "%%\n" + rules + templates
}
