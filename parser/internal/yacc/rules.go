package yacc

import (
	"slices"
	"strings"

	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/parser/ast"
)

// A head is all of a rule up to its colon.
type head struct {
	name, label ast.Name
	params      []ast.Name
	colon       diag.Span
}

// A label is a [name].
type label struct {
	name ast.Name
	span diag.Span // with its brackets
}

// An alternative is one that is being read.
type alternative struct {
	ast.Rule
	last  ast.Part  // its latest action, which is final unless more follows
	empty diag.Span // its %empty

	buffer []ast.Part // once it is finished, where its parts were collected
}

func (p *parser) begin() *alternative {
	if len(p.spare) == 0 {
		return &alternative{}
	}
	a := p.spare[len(p.spare)-1]
	p.spare = p.spare[:len(p.spare)-1]
	buffer := a.buffer
	*a = alternative{}
	a.Parts = buffer
	return a
}

// cover widens the alternative's span to the end of span.
func (a *alternative) cover(span diag.Span) {
	if !a.Span.IsValid() {
		a.Span = span
	}
	a.Span.End = span.End
}

// goOn makes a mid-rule action of the latest one, now that something follows it.
func (a *alternative) goOn() {
	if a.last.Action != nil {
		a.Parts, a.last = append(a.Parts, a.last), ast.Part{}
	}
}

func (a *alternative) add(part *ast.Part) {
	a.goOn()
	a.Parts = append(a.Parts, *part)
	a.cover(part.Span)
}

func (a *alternative) act(valueType ast.Name, action *ast.Action, l *label) {
	a.goOn()
	action.Type = valueType
	a.last = ast.Part{Action: action}
	if l != nil {
		a.last.Label = l.name
	}
}

func (a *alternative) markEmpty(directive ast.Name) {
	a.empty = directive.Span
	a.cover(a.empty)
}

func (p *parser) node(a *alternative, arrow, kind ast.Name) {
	p.useNotation("-> Kind", arrow.Span)
	p.once(arrow, &a.Node, kind)
}

// dprec is also recorded as a directive, so that weft yacc refuses it.
func (p *parser) dprec(a *alternative, directive ast.Name, number ast.Number) {
	if a.Dprec.Span.IsValid() {
		p.diags.Errorf(directive.Span, "duplicate-setting", "%%dprec is given twice").Notef(a.Dprec.Span, "the first is here")
	}
	a.Dprec = number
	p.directive(directive, []ast.Name{spelled(number.Span)})
}

func (p *parser) assoc(a *alternative, directive, side ast.Name) {
	p.useNotation(directive.Text, directive.Span)
	if side.Text != "left" && side.Text != "right" {
		p.diags.Errorf(side.Span, "syntax-error", "%%assoc needs %s", operand(ASSOC))
	}
	p.once(directive, &a.Assoc, side)
}

// rule adds the first alternative of a rule.
func (p *parser) rule(h *head, a *alternative) {
	if len(h.params) > 0 {
		p.useNotation(withParameters, h.name.Span)
	}
	p.finish(a, h.colon)
	a.LHS, a.Params, a.Label, a.Head = h.name, h.params, h.label, h.name.Span
	p.addRule(a)
	p.spareHead = h
}

func (p *parser) alternative(opener ast.Name, a *alternative) {
	bar := opener.Span
	if opener.Text == ">" {
		p.useNotation("> between alternatives", bar)
	}
	if len(p.grammar.Rules) > 0 {
		before := &p.grammar.Rules[len(p.grammar.Rules)-1]
		p.finish(a, bar)
		a.LHS, a.Params, a.Label, a.Head = before.LHS, before.Params, before.Label, bar
		p.addRule(a)
	} else if len(p.diags) == 0 {
		p.diags.Errorf(bar, "syntax-error", "unexpected '%s': a rule starts with its name and a colon", opener.Text)
	}
}

func (p *parser) addRule(a *alternative) {
	if rules := p.grammar.Rules; len(rules) == cap(rules) {
		p.grammar.Rules = slices.Grow(rules, p.rulesToCome())
	}
	p.grammar.Rules = append(p.grammar.Rules, a.Rule)
	clear(p.dotted)
}

// rulesToCome guesses how many rules are left from the text that those so far took. Rules are large,
// and append would copy a long list of them many times over.
func (p *parser) rulesToCome() int {
	const leastGrowth, mostGrowth = 0.25, 7 // what is left may be denser, or all epilogue
	growth := 1.1 * float64(len(p.text)-p.pos) / float64(p.pos-p.rulesMark.Start)
	return int(float64(len(p.grammar.Rules)) * min(max(growth, leastGrowth), mostGrowth))
}

// finishInner is finish for an alternative in brackets. If that is empty, the last token but one is what opened it.
func (p *parser) finishInner(a *alternative) ast.Rule {
	p.finish(a, p.previous.span)
	a.Head = a.Span
	if a.Assoc.Text != "" {
		p.diags.Errorf(a.Assoc.Span, "syntax-error", "%%assoc is for a whole alternative").Fixf("move it out of the brackets")
	}
	return a.Rule
}

// finish completes the Rule of an alternative that follows opener. That stays valid until the next one begins.
func (p *parser) finish(a *alternative, opener diag.Span) {
	if a.empty.IsValid() && len(a.Parts) > 0 {
		p.diags.Errorf(a.empty, "not-empty", "%%empty marks a rule that is not empty")
	}
	if !a.Span.IsValid() {
		a.Span = opener
	}
	a.Action = a.last.Action
	p.widenRefs(a.Action)
	for i := range a.Parts {
		p.widenRefs(a.Parts[i].Action)
	}
	a.buffer, a.Parts = a.Parts[:0], p.parts.Clone(a.Parts)
	p.spare = append(p.spare, a)
}

// The actions of form work on p.form. A part is too large for the stack, which every move of the parser copies.

func (p *parser) symbol(name ast.Name) {
	if strings.Contains(name.Text, ".") {
		p.dotted[name.Text] = true
	}
	if ast.IsCondition(name.Text) {
		p.useNotation(name.Text, name.Span)
	}
	p.form = ast.Part{Symbol: name, Span: name.Span}
}

func (p *parser) labelled(l *label) {
	if p.form.Label.Text != "" {
		p.diags.Errorf(l.span, "syntax-error", "this already has the name %s", p.form.Label.Text)
	}
	p.form.Label, p.form.Span.End = l.name, l.span.End
}

func partOf(form ast.Form) ast.Part { return ast.Part{Form: &form, Span: form.Span} }

func (p *parser) postfix(kind ast.FormKind, operator ast.Name) {
	operand := p.form
	p.useNotation(kind.Spell("", "x"), operator.Span)
	if operator.Span.Start > operand.Span.End { // as in "sum + term", which is more likely a token that lacks its quotes
		p.diags.Errorf(operator.Span, "syntax-error", "unexpected '%s' after a blank", operator.Text).
			Fixf("a character that is a token needs quotes, '%s'; an operator comes straight after its symbol, as in x%[1]s", operator.Text)
	}
	depth := 0
	for inner := operand.Form; inner != nil && inner.Kind <= ast.Plus; inner = inner.Operands[0].Form {
		depth++
	}
	if depth == MaxNesting {
		if !p.gaveUp() {
			p.diags.Errorf(operator.Span, "too-large", "more than %d operators follow one symbol", MaxNesting)
		}
		p.stopped = true
	}
	p.form = partOf(ast.Form{Kind: kind, Span: operand.Span.To(operator.Span), Operands: []ast.Part{operand}})
}

func isPrefix(kind int) bool { return kind == '&' || kind == '!' || kind == '~' }

func (p *parser) prefix(operator ast.Name) {
	if p.form.Span.Start > operator.Span.End { // as in "term & term", which is more likely a token that lacks its quotes
		p.diags.Errorf(operator.Span, "syntax-error", "unexpected '%s' before a blank", operator.Text).
			Fixf("a character that is a token needs quotes, '%s'; an operator comes straight before its symbol, as in %[1]sx", operator.Text)
	}
	switch operator.Text {
	case "&":
		p.wrap(ast.Ahead, operator)
	case "!":
		p.wrap(ast.NotAhead, operator)
	default:
		p.wrap(ast.Except, operator)
	}
}

func (p *parser) lazy(directive ast.Name) {
	if form := p.form.Form; form == nil || form.Kind > ast.Plus {
		p.diags.Errorf(directive.Span, "syntax-error", "%%lazy needs %s", operand(LAZY))
		return
	}
	name, settings := p.form.Label, p.form.Settings
	p.form.Label, p.form.Settings = ast.Name{}, nil
	p.wrap(ast.Lazy, directive)
	p.form.Label, p.form.Settings = name, settings
}

// wrap makes the latest form the operand of an operator before it.
func (p *parser) wrap(kind ast.FormKind, operator ast.Name) {
	p.useNotation(kind.Spell("", "x"), operator.Span)
	p.form = partOf(ast.Form{Kind: kind, Span: operator.Span.To(p.form.Span), Operands: []ast.Part{p.form}})
}

func (p *parser) group(open ast.Name, alternatives []ast.Rule, closing ast.Name) {
	p.useNotation("a group in brackets", open.Span)
	p.form = partOf(ast.Form{Kind: ast.Group, Span: open.Span.To(closing.Span), Alternatives: alternatives})
}

func (p *parser) apply(name ast.Name, arguments []ast.Part, closing ast.Name) {
	p.useNotation(withParameters, name.Span)
	p.form = partOf(ast.Form{Kind: ast.Apply, Span: name.Span.To(closing.Span), Name: name, Operands: arguments})
}

func (p *parser) contest(directive, chooser ast.Name, alternatives []ast.Rule, closing ast.Name) {
	p.useNotation(directive.Text, directive.Span)
	form := ast.Form{Kind: ast.Contest, Span: directive.Span.To(closing.Span), Name: chooser}
	for candidate := range slices.Chunk(alternatives, 1) {
		form.Operands = append(form.Operands, asOnePart(candidate))
	}
	p.form = partOf(form)
}

// asOnePart makes a group of an argument that is more than one part, as in sep(key '=' value, ',').
func asOnePart(alternatives []ast.Rule) ast.Part {
	first, last := &alternatives[0], &alternatives[len(alternatives)-1]
	if first == last && len(first.Parts) == 1 && first.Guards == nil && first.Action == nil && first.Prec.Text == "" && !first.Dprec.Span.IsValid() && first.Node.Text == "" {
		return first.Parts[0]
	}
	return partOf(ast.Form{Kind: ast.Group, Span: first.Span.To(last.Span), Alternatives: alternatives})
}

// widenRefs makes $a.b mean the symbol a.b, as in goyacc, if the rule has one. Otherwise b is a field of $a.
func (p *parser) widenRefs(action *ast.Action) {
	if action == nil {
		return
	}
	for i := range action.Refs {
		ref := &action.Refs[i]
		if ref.Name == "" || p.byteAt(ref.Span.End) != '.' || !strings.HasSuffix(ref.Span.Text(), ref.Name) {
			continue
		}
		end := p.wordEnd(ref.Span.End, ".")
		if p.dotted[ref.Name+p.text[ref.Span.End:end]] {
			ref.Name += p.text[ref.Span.End:end]
			ref.Span.End = end
		}
	}
}
