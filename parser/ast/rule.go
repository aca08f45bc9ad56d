package ast

import (
	"iter"
	"strings"

	"github.com/weft-lr/weft/diag"
)

// A Rule is one alternative: "a: b | c" is two rules. One inside brackets has no left side.
type Rule struct {
	LHS    Name
	Params []Name    // k and v of pair(k, v)
	Label  Name      // a named reference, as in lhs[label]
	Head   diag.Span // the name or the | or > that it follows
	Span   diag.Span // its parts; for an empty one, the : or | before it
	Guards []Setting // the [+In] before its parts
	Parts  []Part
	Prec   Name
	Dprec  Number  // the higher, the earlier it is tried
	Assoc  Name    // left or right, after %assoc
	Node   Name    // the kind after ->
	Action *Action // the final action
}

// IsFirst reports whether a rule follows its left side, and not a |.
func (r *Rule) IsFirst() bool { return r.Head == r.LHS.Span }

// IsLooser reports whether a rule follows a >, and so starts a level of operators that bind less tightly.
func (r *Rule) IsLooser() bool {
	return r.Head.End == r.Head.Start+1 && r.LHS.Text != "" && r.Head.Text() == ">"
}

// Body returns the span of the alternative with its %prec, node and action.
func (r *Rule) Body() diag.Span {
	span := r.Span
	span.End = max(span.End, r.Prec.Span.End, r.Dprec.Span.End, r.Assoc.Span.End, r.Node.Span.End)
	if r.Action != nil {
		span.End = max(span.End, r.Action.Span.End)
	}
	return span
}

// A Part of a rule is a symbol, a form, or an action in the middle of the rule.
type Part struct {
	Span     diag.Span // of a symbol or form, with its label
	Symbol   Name      // spelled as in the source; see also [IsSpecial]
	Form     *Form
	Action   *Action
	Label    Name
	Settings []Setting // the [+In] after it
}

// A Setting is a flag that is on, +In, or off, ~In.
type Setting struct {
	Flag Name
	IsOn bool
}

// SpellSettings returns them as they are written, or "" if there are none.
func SpellSettings(settings []Setting) string {
	var words []string
	for _, s := range settings {
		if s.IsOn {
			words = append(words, "+"+s.Flag.Text)
		} else {
			words = append(words, "~"+s.Flag.Text)
		}
	}
	if words == nil {
		return ""
	}
	return "[" + strings.Join(words, ", ") + "]"
}

// A FormKind is one of the ways to build on symbols.
type FormKind uint8

// The kinds of form.
const (
	Option   FormKind = iota // x?
	Star                     // x*
	Plus                     // x+
	Group                    // (a b | c)
	Apply                    // pair(a, b)
	Contest                  // %longest(a | b) or %choose(f, a | b)
	Ahead                    // &x
	NotAhead                 // !x
	Except                   // ~x
	Lazy                     // %lazy x*; its operand is an Option, Star or Plus without a label
)

// A Form is a part that is more than a symbol.
type Form struct {
	Kind         FormKind
	Span         diag.Span
	Name         Name   // the rule that is applied, or the function of %choose
	Operands     []Part // the x of x? or &x, the arguments, or the candidates
	Alternatives []Rule // of a Group
}

// AllParts yields the parts of a rule and those inside them, in source order.
func (r *Rule) AllParts() iter.Seq[*Part] {
	return func(yield func(*Part) bool) { walkParts(r.Parts, yield) }
}

func walkParts(parts []Part, yield func(*Part) bool) bool {
	for i := range parts {
		if !yield(&parts[i]) {
			return false
		}
		form := parts[i].Form
		if form == nil {
			continue
		}
		if !walkParts(form.Operands, yield) {
			return false
		}
		for j := range form.Alternatives {
			if !walkParts(form.Alternatives[j].Parts, yield) {
				return false
			}
		}
	}
	return true
}

// String returns the rule as it is written, on one line, and without comments or code.
func (r *Rule) String() string {
	var words []string
	if len(r.Params) > 0 {
		var params []string
		for _, param := range r.Params {
			params = append(params, param.Text)
		}
		words = append(words, r.LHS.Text+"("+strings.Join(params, ", ")+"):")
	} else if r.LHS.Text != "" {
		words = append(words, r.LHS.Text+":")
	}
	if r.Guards != nil {
		words = append(words, SpellSettings(r.Guards))
	}
	for i := range r.Parts {
		words = append(words, r.Parts[i].String())
	}
	if len(r.Parts) == 0 {
		words = append(words, "%empty")
	}
	if r.Prec.Text != "" {
		words = append(words, "%prec", r.Prec.Text)
	}
	if r.Node.Text != "" {
		words = append(words, "->", r.Node.Text)
	}
	return strings.Join(words, " ")
}

// String returns the part as it is written.
func (p *Part) String() string {
	text := p.Symbol.Text
	if p.Action != nil {
		text = "{...}"
	} else if p.Form != nil {
		var inner []string
		for i := range p.Form.Operands {
			inner = append(inner, p.Form.Operands[i].String())
		}
		for i := range p.Form.Alternatives {
			inner = append(inner, p.Form.Alternatives[i].String())
		}
		text = p.Form.Kind.Spell(p.Form.Name.Text, inner...)
	}
	text += SpellSettings(p.Settings)
	if p.Label.Text != "" {
		text += "[" + p.Label.Text + "]"
	}
	return text
}

// Spell returns the text of a form, given its [Form.Name] and the text of its operands or alternatives.
func (k FormKind) Spell(name string, inner ...string) string {
	switch {
	case k == Option:
		return inner[0] + "?"
	case k == Star:
		return inner[0] + "*"
	case k == Plus:
		return inner[0] + "+"
	case k == Ahead:
		return "&" + inner[0]
	case k == NotAhead:
		return "!" + inner[0]
	case k == Except:
		return "~" + inner[0]
	case k == Lazy:
		return "%lazy " + inner[0]
	case k == Group:
		return "(" + strings.Join(inner, " | ") + ")"
	case k == Apply:
		return name + "(" + strings.Join(inner, ", ") + ")"
	case name == "":
		return "%longest(" + strings.Join(inner, " | ") + ")"
	default:
		return "%choose(" + name + ", " + strings.Join(inner, " | ") + ")"
	}
}
