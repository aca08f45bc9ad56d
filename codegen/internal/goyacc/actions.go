package goyacc

import (
	"maps"
	"slices"
	"strings"

	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/codegen/internal/action"
	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/parser/ast"
)

// actions are the Go of the rules, and the fields that it names.
type actions struct {
	codes    []*action.Code    // by rule; nil where there is none
	accesses [][]action.Access // by rule
	tags     map[*action.Use]string
	typed    bool // the grammar names fields at all

	mentioned map[string]bool // goyacc's variables, by their names with the prefix
	enclosed  map[string]bool // those that a closure mentions, which outlive the action

	sharesVariables bool // see declareShared
}

func (y *yaccParser) readActions() {
	y.codes, y.accesses = make([]*action.Code, len(y.Rules)), make([][]action.Access, len(y.Rules))
	y.mentioned, y.enclosed = map[string]bool{}, map[string]bool{}
	watch := func(name string) bool { return strings.HasPrefix(name, y.Prefix) || name == tidbParser }
	for id, rule := range y.Rules {
		if rule.Action == nil {
			continue
		}
		code, diags := action.ParseRule(y.Grammar, lr.RuleID(id), watch)
		y.diags.Merge(diags)
		if code == nil {
			continue
		}
		y.codes[id], y.accesses[id] = code, code.Accesses
		for _, a := range y.accesses[id] {
			y.mentioned[a.Name] = true
			y.enclosed[a.Name] = y.enclosed[a.Name] || a.InClosure
		}
	}
}

// namedTags returns each <tag> of the grammar.
func (y *yaccParser) namedTags() (named []ast.Name) {
	add := func(tag ast.Name) {
		if tag.Text != "" && (len(named) == 0 || named[len(named)-1] != tag) { // the symbols of a declaration share one
			named = append(named, tag)
		}
	}
	for _, declaration := range y.Source.Declarations {
		for _, s := range declaration.Symbols {
			add(s.Type)
		}
	}
	for _, rule := range y.Rules {
		if rule.Action != nil {
			add(rule.Action.Type)
			for _, ref := range rule.Action.Refs {
				add(ref.Field)
			}
		}
	}
	return named
}

// checkActions gives each reference its tag, and checks the fields that those name.
func (y *yaccParser) checkActions() {
	named := y.namedTags()
	y.typed, y.tags = len(named) > 0, map[*action.Use]string{}
	for id, code := range y.codes {
		if code != nil {
			y.checkAction(lr.RuleID(id), code)
		} else if y.Rules[id].Action == nil {
			y.checkDefaultAction(lr.RuleID(id))
		}
	}
	y.checkTags(named)
}

// checkTags reports each unknown field once, where it is first named. Real grammars keep
// declarations of fields that are long gone, so it is an error only if an action uses one.
func (y *yaccParser) checkTags(named []ast.Name) {
	unknown := slices.DeleteFunc(named, func(tag ast.Name) bool {
		_, ok := y.fieldOf(tag.Text)
		_, isMember := y.members[tag.Text]
		return isMember || (ok || !y.closed || tag.Text == "yys") && action.IsFieldPath(tag.Text)
	})
	if len(unknown) == 0 {
		return
	}
	firstUse := map[string]diag.Span{}
	for use, tag := range y.tags {
		if first, seen := firstUse[tag]; !seen || use.Span.Start < first.Start {
			firstUse[tag] = use.Span
		}
	}
	fields := slices.Sorted(maps.Keys(y.byName))
	reported := map[string]bool{}
	for _, tag := range unknown {
		if reported[tag.Text] {
			continue
		}
		reported[tag.Text] = true
		if use, used := firstUse[tag.Text]; used {
			d := y.diags.Errorf(tag.Span, "unknown-field", "%%union has no field %s", tag.Text).Suggest(tag.Text, fields)
			if use.Start > tag.Span.Start || use.End < tag.Span.End {
				d.Notef(use, "an action uses it here")
			}
			if !y.Source.Union.IsValid() {
				d.Fixf("write a %%union and name its fields, or use weft build, which takes Go types")
			}
		} else {
			y.diags.Warnf(tag.Span, "stale-field", "%%union has no field %s, and no action uses it", tag.Text).Suggest(tag.Text, fields)
		}
	}
}

// typeOf returns the tag of a symbol. That of a mid-rule action is on the action.
func (y *yaccParser) typeOf(s lr.Sym) string {
	if s == lr.NoSym {
		return ""
	}
	if rules := y.RulesOf[s]; len(rules) == 1 && y.IsMidRule(rules[0]) {
		return y.Rules[rules[0]].Action.Type.Text
	}
	return y.Symbols[s].Type.Text
}

func (y *yaccParser) checkDefaultAction(id lr.RuleID) {
	rule := &y.Rules[id]
	want := y.typeOf(rule.LHS)
	if want == "" || len(rule.RHS) == 0 || y.typeOf(rule.RHS[0]) == want {
		return
	}
	y.diags.Errorf(y.RuleSpan(id), "type-clash", "the default action $$ = $1 does not give %s its type <%s>", y.Symbols[rule.LHS].Name, want).
		Fixf("write an action, or give %s that type", y.Symbols[rule.RHS[0]].Name)
}

func (y *yaccParser) checkAction(id lr.RuleID, code *action.Code) {
	y.checkReach(code)
	for i := range code.Uses {
		if use := &code.Uses[i]; use.Location {
			y.diags.Errorf(use.Span, "unsupported", "weft yacc has no locations such as %s", use.Span.Text()).
				Fixf("keep positions in a field of %%union, or use weft build")
		} else {
			y.tags[use] = y.tagOf(id, use)
		}
	}
}

// checkReach refuses the ways in which an action can steer goyacc's loop, which weft's is not.
func (y *yaccParser) checkReach(code *action.Code) {
	for _, label := range code.Gotos {
		if name := label.Text(); name != "ret0" && name != "ret1" {
			y.diags.Errorf(label, "unsupported", "an action cannot jump to %s, which is outside it", name).
				Fixf("end the action with break, or the parse with return, goto ret0 or goto ret1")
		}
	}
	for _, a := range code.Accesses {
		isChanged := a.Assigned && len(a.Path) == 0 || slices.Equal(a.Path, []string{action.Address})
		if isChanged && slices.Contains([]string{y.Prefix + "state", y.Prefix + "p", y.Prefix + "S"}, a.Name) && !code.Declares(a.Name) {
			y.diags.Errorf(a.Span, "unsupported", "an action can read %s, but not change it", a.Name)
		}
	}
}

func (y *yaccParser) tagOf(id lr.RuleID, use *action.Use) string {
	sym, tag := use.Sym, use.Field.Text
	if tag == "" {
		tag = y.typeOf(sym)
	}
	if tag == "" && use.IsResult {
		// goyacc gives the $$ of a mid-rule action the type of the rule around it.
		sym = y.HostOf(id).LHS
		tag = y.typeOf(sym)
	}
	if tag != "" || !y.typed {
		return tag
	}
	d := y.diags.Errorf(use.Span, "untyped-value", "%s has no type", use.Span.Text()).
		Fixf("name a field of %%union, as in $<field>%s", use.Span.Text()[1:])
	if sym != lr.NoSym && !strings.HasPrefix(y.Symbols[sym].Name, "$") {
		d.Fixf("declare one, as in %%type <field> %s", y.Symbols[sym].Name)
	}
	return ""
}

// isIdle reports whether a rule's action does no more than the default one.
func (y *yaccParser) isIdle(id lr.RuleID) bool {
	code := y.codes[id]
	return code == nil || code.IsEmpty || code.IsDefault() && y.tags[&code.Uses[0]] == y.tags[&code.Uses[1]]
}
