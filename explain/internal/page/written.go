package page

import (
	"sort"
	"strconv"
	"strings"

	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/parser/ast"
)

// A definition is the alternatives of one name, as their author wrote them.
type definition struct {
	Name         string        `json:"name"`
	Params       []string      `json:"params,omitempty"`
	Alternatives []alternative `json:"alternatives"`
}

type alternative struct {
	Guards   string      `json:"g,omitempty"`
	Parts    []part      `json:"p,omitempty"`
	Tail     string      `json:"t,omitempty"` // its %prec, node and the like
	IsLooser bool        `json:"looser,omitempty"`
	Line     int         `json:"l,omitempty"`
	Lowered  []lr.RuleID `json:"r,omitempty"`
}

// A part is a symbol, or a form with the text before, between and after what is inside it.
type part struct {
	Symbol string        `json:"s,omitempty"`
	Flags  string        `json:"flags,omitempty"`
	Label  string        `json:"label,omitempty"`
	Shape  string        `json:"shape,omitempty"` // how a diagram draws a form; empty for a box with its text
	Around []string      `json:"around,omitempty"`
	Inner  []alternative `json:"inner,omitempty"`
}

// definitionsOf returns those of a grammar, each alternative with the rules that were made from it. A report has none.
func definitionsOf(g *lr.Grammar) []definition {
	definitions := []definition{}
	if g.Source == nil {
		return definitions
	}
	written := g.Source.Rules
	lowered := make([][]lr.RuleID, len(written))
	for id, rule := range g.Rules {
		after := sort.Search(len(written), func(i int) bool { return written[i].Head.Start > rule.Head.Start })
		if rule.Head.File == g.Source.File && after > 0 {
			lowered[after-1] = append(lowered[after-1], lr.RuleID(id))
		}
	}
	indexes := map[string]int{}
	for i := range written {
		rule := &written[i]
		if _, known := indexes[rule.LHS.Text]; !known {
			d := definition{Name: rule.LHS.Text}
			for _, param := range rule.Params {
				d.Params = append(d.Params, param.Text)
			}
			indexes[d.Name], definitions = len(definitions), append(definitions, d)
		}
		a, d := newAlternative(rule), &definitions[indexes[rule.LHS.Text]]
		a.IsLooser, a.Line, a.Lowered = rule.IsLooser(), rule.Span.Line(), lowered[i]
		d.Alternatives = append(d.Alternatives, a)
	}
	return definitions
}

func newAlternative(rule *ast.Rule) (a alternative) {
	a.Guards = ast.SpellSettings(rule.Guards)
	for i := range rule.Parts {
		if rule.Parts[i].Action == nil {
			a.Parts = append(a.Parts, newPart(&rule.Parts[i]))
		}
	}
	add := func(directive, operand string) {
		if operand != "" {
			a.Tail += " " + directive + " " + operand
		}
	}
	add("%prec", rule.Prec.Text)
	if rule.Dprec.Span.IsValid() {
		add("%dprec", strconv.Itoa(rule.Dprec.Value))
	}
	add("%assoc", rule.Assoc.Text)
	add("->", rule.Node.Text)
	return a
}

func newPart(from *ast.Part) part {
	p, form := part{Symbol: from.Symbol.Text, Label: from.Label.Text, Flags: ast.SpellSettings(from.Settings)}, from.Form
	if form == nil {
		return p
	}
	for i := range form.Operands {
		p.Inner = append(p.Inner, alternative{Parts: []part{newPart(&form.Operands[i])}})
	}
	for i := range form.Alternatives {
		p.Inner = append(p.Inner, newAlternative(&form.Alternatives[i]))
	}
	const hole = "\x00"
	p.Around = strings.Split(form.Kind.Spell(form.Name.Text, hole, hole), hole)
	p.Shape = map[ast.FormKind]string{
		ast.Option: "option", ast.Star: "star", ast.Plus: "plus", ast.Group: "choice", ast.Contest: "contest", ast.Lazy: "lazy",
	}[form.Kind]
	if form.Kind == ast.Apply {
		p.Symbol = form.Name.Text
	}
	return p
}
