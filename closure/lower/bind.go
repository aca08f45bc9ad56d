package lower

import (
	"maps"
	"slices"
	"strconv"

	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/internal/leaf/english"
	"github.com/weft-lr/weft/parser/ast"
)

// A scope gives the parameters of a rule their arguments.
type scope struct {
	params    []ast.Name
	arguments []*Term
	depth     int // of the %inline rules that are being written out
	isPrelude bool
	flags     flagSet // those that are on
}

// argument returns the term that a name stands for, or nil if it is no parameter.
func (s scope) argument(name string) *Term {
	i := slices.IndexFunc(s.params, func(param ast.Name) bool { return param.Text == name })
	if i < 0 || i >= len(s.arguments) {
		return nil
	}
	return s.arguments[i]
}

// resolve returns the symbol or rule that a name means here.
func (s scope) resolve(name ast.Name) ast.Name {
	if argument := s.argument(name.Text); argument != nil {
		return argument.Name()
	}
	return name
}

func (l *lowering) bindAlternative(rule *ast.Rule, in scope) *Alternative {
	a := l.alternatives.New(Alternative{Source: rule, Terms: l.termLists.Make(len(rule.Parts)), Prec: in.resolve(rule.Prec), Level: l.levels[rule]})
	l.spend(1, rule.Span)
	for i := range rule.Parts {
		a.Terms[i] = l.bind(&rule.Parts[i], in)
	}
	return a
}

// bind returns a new term for a part.
func (l *lowering) bind(part *ast.Part, in scope) (t *Term) {
	named, on := l.settingsOf(part.Settings)
	in.flags = in.flags&^named | on
	d := l.definitions[part.Symbol.Text]
	switch argument := in.argument(part.Symbol.Text); {
	case !l.spend(1, part.Span):
		return l.symbol(part.Symbol)
	case part.Action != nil:
		t = spelling{"{...}", actionKey(part.Action)}.term(Action, part.Action.Span)
		t.Type, t.Action = part.Action.Type, part.Action
	case part.Form != nil:
		t = l.bindForm(part.Form, in)
	case argument != nil:
		if named != 0 {
			l.errorf(part.Span, "bad-flag", "%s is a parameter, which has the flags of the place where it is given", part.Symbol.Text).Fixf("set them there")
		}
		use := *argument
		t = &use
		if t.Label.Text != "" && part.Label.Text != "" {
			t = l.group(argument.Span, implied(argument.Span, argument))
		}
		t.Called = part.Symbol.Text
	case ast.IsCondition(part.Symbol.Text):
		t = l.condition(spelling{part.Symbol.Text, part.Symbol.Text}.term(Condition, part.Symbol.Span))
	case d != nil && len(d.params()) == 0 && d.isInline:
		t = l.inline(d, part.Span, nil, in)
	case d != nil && len(d.params()) == 0 && (l.Expanded[part.Symbol.Text] || d.reads&in.flags != 0):
		t = l.instance(d, part.Symbol.Span, nil, in)
	default:
		t = l.symbol(part.Symbol)
	}
	if part.Label.Text != "" {
		t.Label = part.Label
		if t.isCondition {
			l.errorf(part.Label.Span, "bad-condition", "%s is a condition, so it has no value to name", t.Text).Fixf("remove the name")
		}
	}
	return t
}

func (l *lowering) bindForm(form *ast.Form, in scope) *Term {
	isLazy := form.Kind == ast.Lazy
	if isLazy {
		form = form.Operands[0].Form
	}
	operands := make([]*Term, len(form.Operands))
	for i := range form.Operands {
		operands[i] = l.bind(&form.Operands[i], in)
	}
	switch form.Kind {
	case ast.Option:
		return l.option(spell(ast.Option, "", operands...), form.Span, operands[0], isLazy)
	case ast.Star, ast.Plus:
		return l.repeat(form, operands[0], isLazy)
	case ast.Apply:
		return l.apply(in.resolve(form.Name), form.Span, operands, in)
	case ast.Contest:
		return l.contest(form, operands)
	case ast.Ahead, ast.NotAhead:
		return l.lookAhead(form.Kind, form.Span, operands[0])
	case ast.Except:
		return l.except(form.Span, operands[0])
	}
	rules := make([]*ast.Rule, len(form.Alternatives))
	for i := range rules {
		rules[i] = &form.Alternatives[i]
	}
	var alternatives []*Alternative
	for _, rule := range l.allowed(rules, in.flags, ast.Name{Text: "this group", Span: form.Span}) {
		alternatives = append(alternatives, l.bindAlternative(rule, in))
	}
	return l.group(form.Span, alternatives...)
}

// implied returns an alternative that is not written anywhere.
func implied(at diag.Span, terms ...*Term) *Alternative {
	return &Alternative{Source: &ast.Rule{Head: at, Span: at}, Terms: terms}
}

func (l *lowering) option(as spelling, at diag.Span, operand *Term, isLazy bool) *Term {
	t := as.lazyIf(isLazy).term(Option, at)
	t.Alternatives, t.IsLazy = []*Alternative{implied(at, operand)}, isLazy
	return l.measure(t)
}

// group makes a helper of a group with a node or an action, each of which needs a reduction of its own.
func (l *lowering) group(at diag.Span, alternatives ...*Alternative) *Term {
	t := spellGroup(alternatives).term(Group, at)
	t.Alternatives = alternatives
	l.measure(t)
	if slices.ContainsFunc(alternatives, func(a *Alternative) bool {
		return a.Source.Node.Text != "" || a.Source.Action != nil || a.midRule() != nil
	}) {
		t.Kind, t.Alternatives, t.ways, t.size = Instance, nil, 1, 1
		l.enlist(t, &Helper{Alternatives: alternatives})
	}
	return t
}

// midRule returns an action in the middle of an alternative, or nil.
func (a *Alternative) midRule() *Term {
	if i := slices.IndexFunc(a.Terms, func(t *Term) bool { return t.Kind == Action }); i >= 0 {
		return a.Terms[i]
	}
	return nil
}

// apply makes the term for a rule with its arguments.
func (l *lowering) apply(name ast.Name, at diag.Span, arguments []*Term, in scope) *Term {
	switch d := l.lookUp(name.Text, in); {
	case d == nil:
		l.errorf(name.Span, "bad-arguments", "%s is given arguments, but it is not a rule with parameters", name.Text).
			Fixf("if a group follows it, put a blank before the bracket").
			Suggest(name.Text, append(l.ruleNames(), slices.Sorted(maps.Keys(l.prelude))...))
	case len(arguments) != len(d.params()):
		l.wrongCount(name, d, len(arguments))
	case d.isInline:
		return l.inline(d, at, arguments, in)
	default:
		return l.instance(d, at, arguments, in)
	}
	return l.symbol(name)
}

// instance makes the helper for a rule with its arguments.
func (l *lowering) instance(d *definition, at diag.Span, arguments []*Term, in scope) *Term {
	kind, label := Instance, ast.Name{}
	if d.isList {
		kind, label = List, takeLabel(arguments[0])
	}
	t := l.use(d, kind, at, arguments, in)
	l.enlist(l.measure(t), &Helper{definition: d, flags: in.flags & d.reads})
	t.Label = label
	return t
}

// use starts the term for an %inline rule or a rule with parameters.
func (l *lowering) use(d *definition, kind Kind, at diag.Span, arguments []*Term, in scope) *Term {
	name := d.name().Text
	as := spelling{name, name}
	if arguments != nil {
		as = spell(ast.Apply, name, arguments...)
	}
	flags := l.spellFlags(in.flags & d.reads)
	t := spelling{as.text + flags, as.key + flags}.term(kind, at)
	t.Operands, t.Called, d.isUsed = arguments, name, true
	if d.isPrelude {
		t.key = "%" + t.key // apart from a rule of the file's with that name
	} else {
		t.Rule = name
		l.setType(t.Meaning, name)
	}
	return t
}

func (n *names) wrongCount(name ast.Name, d *definition, given int) {
	fault := n.errorf(name.Span, "bad-arguments", "%s has %s, but here it has %d", name.Text, english.Count(len(d.params()), "parameter"), given)
	if d.isPrelude {
		fault.Fixf("it is defined as %s", d.rules[len(d.rules)-1])
		return
	}
	fault.Notef(d.name().Span, "its first rule is here")
	if len(d.params()) == 0 {
		fault.Fixf("if a group follows it, put a blank before the bracket")
	}
}

// inline binds the alternatives of an %inline rule for one use.
func (l *lowering) inline(d *definition, at diag.Span, arguments []*Term, in scope) *Term {
	name, t := d.name().Text, l.use(d, Inline, at, arguments, in)
	switch {
	case d.isOpen:
		l.stop(at, "bad-inline", "%s is %%inline, so it cannot be used inside itself", name).Fixf("take %%inline off it, or off a rule on the way here")
	case in.depth > MaxDepth:
		l.stop(at, "too-large", "%%inline rules are nested more than %d deep", MaxDepth).Fixf("take %%inline off one of them")
	default:
		d.isOpen = true
		for _, rule := range l.allowed(d.rulesAt(at), in.flags, t.Name()) {
			a := l.bindAlternative(rule, scope{rule.Params, arguments, in.depth + 1, d.isPrelude, in.flags})
			if action := a.midRule(); action != nil {
				l.errorf(action.Span, "bad-inline", "an %%inline rule cannot have an action in its middle").Fixf("take %%inline off %s", name)
			}
			t.Alternatives = append(t.Alternatives, a)
		}
		d.isOpen = false
	}
	if d.isPrelude && len(t.Alternatives) == 1 && len(t.Alternatives[0].Terms) == 1 {
		// It has no names of its own to keep from the rule around it, so it is only a shorter spelling.
		only := t.Alternatives[0].Terms[0]
		only.Text, only.Called = t.Text, t.Called
		return only
	}
	return l.measure(t)
}

// contest makes a group with one alternative for each candidate.
func (l *lowering) contest(form *ast.Form, operands []*Term) *Term {
	t := spell(ast.Contest, form.Name.Text, operands...).term(Group, form.Span)
	contest := &Contest{Chooser: form.Name, key: t.key}
	seen := map[string]bool{}
	for rank, operand := range operands {
		switch {
		case operand.Kind == Token && !ast.IsLiteral(operand.Text) && !l.tokens[operand.Text]:
			// Package lr reports it as undeclared, and suggests a name.
		case operand.Kind != Thread && operand.Kind != Nonterminal && (operand.Kind != Instance || operand.Operands == nil && operand.Rule == ""):
			l.errorf(operand.Span, "bad-contest", "a candidate is a nonterminal or a thread, and %s is neither", operand.Text).
				Fixf("give it a rule of its own that is not %%inline, and name that")
		case seen[operand.key]:
			l.errorf(operand.Span, "bad-contest", "%s is a candidate twice", operand.Text)
		}
		l.checkApplied(operand)
		seen[operand.key] = true
		candidate := spelling{operand.Text, strconv.Itoa(rank) + t.key}.term(Candidate, operand.Span)
		candidate.Label, candidate.Called, candidate.Operands = operand.Label, operand.Called, []*Term{operand}
		candidate.Contest, candidate.Rank = contest, rank
		t.Alternatives = append(t.Alternatives, implied(operand.Span, candidate))
	}
	return l.measure(t)
}

// enlist gives a term its helper, which is the given one if this is its first use.
func (l *lowering) enlist(t *Term, fresh *Helper) {
	t.Helper = l.helpers[t.key]
	if t.Helper == nil {
		t.Helper, l.helpers[t.key] = fresh, fresh
		first := *t
		fresh.First, l.pending = &first, append(l.pending, &first)
	}
}
