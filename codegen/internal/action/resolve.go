package action

import (
	"slices"

	"github.com/weft-lr/weft/closure/lower"
	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/internal/leaf/english"
	grammar "github.com/weft-lr/weft/parser/ast"
)

// A Target is what a reference stands for.
type Target struct {
	IsResult bool // $$, by that or another name
	Part     int  // n of $n; below 1 it reaches under the rule

	// Only [ParseRule] sets these.
	Slot int    // its place in the stack, counted from where $$ goes
	Sym  lr.Sym // NoSym under the rule
}

// MaxNamedDepth bounds the symbols among which each $name is sought.
const MaxNamedDepth = 1000

// ParseRule parses the action of a rule that has one and is written without notation, and resolves its references.
func ParseRule(g *lr.Grammar, id lr.RuleID, watch func(name string) bool) (*Code, diag.List) {
	rule, host := &g.Rules[id], g.HostOf(id)
	c, diags := parseAfter(rule.Action, func() *lower.Alternative { return rule.Written().Taken }, rule.Depth, watch)
	if c == nil {
		return nil, diags
	}
	for i := range c.Uses {
		u := &c.Uses[i]
		u.Sym = rule.LHS
		if u.IsResult {
			continue
		}
		u.Sym = lr.NoSym
		if u.Part > 0 {
			u.Sym = host.RHS[u.Part-1]
		}
		u.Slot = u.Part - 1
		if host != rule {
			u.Slot -= rule.Depth
		}
	}
	return c, nil
}

// ParseAfter parses the action that comes after some terms of an alternative, and finds the term that each reference means.
func ParseAfter(a *lower.Alternative, terms int, watch func(name string) bool) (*Code, diag.List) {
	action := a.Source.Action
	if terms < len(a.Terms) {
		action = a.Terms[terms].Action
	}
	return parseAfter(action, func() *lower.Alternative { return a }, terms, watch)
}

// parseAfter asks for the alternative only to look up a name, since that may have the grammar lowered.
func parseAfter(action *grammar.Action, alternative func() *lower.Alternative, terms int, watch func(name string) bool) (*Code, diag.List) {
	c, diags := Parse(action, watch)
	if c == nil {
		return nil, diags
	}
	for i := range c.Uses {
		u := &c.Uses[i]
		u.IsResult, u.Part = u.Result, u.Index
		switch {
		case u.Name != "" && terms > MaxNamedDepth:
			diags.Errorf(u.Span, "too-large", "a name can refer only among %d symbols, and the rule has %d before this action", MaxNamedDepth, terms).
				Fixf("refer by number")
			return nil, diags
		case u.Name != "" && !u.findName(alternative(), terms):
			d := diags.Errorf(u.Span, "bad-reference", "nothing before this action is called %s", u.Name)
			if len(diags) <= diag.MaxAlike {
				u.advise(d, alternative().Source)
			}
		case u.Part > terms:
			diags.Errorf(u.Span, "bad-reference", "%s is out of range: the rule has %s before this action", u.Span.Text(), english.Count(terms, "symbol"))
		}
	}
	if diags != nil {
		return nil, diags
	}
	return c, nil
}

// findName resolves $name: to a label, else to a symbol of that name as goyacc does, else to the left side.
// A part itself goes before one that has the name inside it.
func (u *Use) findName(a *lower.Alternative, terms int) bool {
	before := a.Terms[:terms]
	isLabelled := func(t *lower.Term) bool { return t.Label.Text == u.Name }
	isCalled := func(t *lower.Term) bool { return t.Label.Text == "" && (t.Called == u.Name || t.Key() == u.Name) }
	if u.findPart(before, isLabelled, 0) || u.findInside(before, isLabelled) || u.findPart(before, isCalled, u.Occurrence-1) {
		return true
	}
	if u.Occurrence > 0 {
		return false
	}
	if u.findInside(before, isCalled) {
		return true
	}
	u.IsResult = terms == len(a.Terms) && (a.Source.Label.Text == u.Name || a.Source.LHS.Text == u.Name)
	return u.IsResult
}

func (u *Use) findPart(terms []*lower.Term, matches func(*lower.Term) bool, skip int) bool {
	for i, t := range terms {
		if !matches(t) {
			continue
		}
		if skip <= 0 {
			u.Part = i + 1
			return true
		}
		skip--
	}
	return false
}

// findInside looks in options and groups. Each of a group's alternatives may have the name.
func (u *Use) findInside(terms []*lower.Term, matches func(*lower.Term) bool) bool {
	var search func(*lower.Term)
	search = func(outer *lower.Term) {
		if outer.Kind != lower.Option && outer.Kind != lower.Group {
			return
		}
		for _, a := range outer.Alternatives {
			if i := slices.IndexFunc(a.Terms, matches); i >= 0 {
				u.Inside = append(u.Inside, a.Terms[i])
				continue
			}
			for _, t := range a.Terms {
				search(t)
			}
		}
	}
	for i, t := range terms {
		search(t)
		if u.Inside != nil {
			u.Part = i + 1
			return true
		}
	}
	return false
}

func (u *Use) advise(d *diag.Diagnostic, rule *grammar.Rule) {
	names := []string{rule.LHS.Text, rule.Label.Text}
	for part := range rule.AllParts() {
		if part.Label.Text == u.Name && part.Span.IsValid() && part.Span.End <= u.Span.Start {
			d.Notef(part.Label.Span, "this name is inside a list or a rule of its own, where only a tree can use it").Fixf("name the whole of that")
			return
		}
		names = append(names, part.Label.Text, part.Symbol.Text)
	}
	d.Suggest(u.Name, names)
}
