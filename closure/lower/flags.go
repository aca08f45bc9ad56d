package lower

import (
	"slices"
	"strings"

	"github.com/weft-lr/weft/parser/ast"
)

// A flag is on or off for each use of a rule. The use inherits it from the rule around it, unless it sets it, as expr[+In] does.
// An alternative that starts with a guard, as in [+In], exists only where the flags agree with that. A rule becomes
// one helper for each setting that is used, of just those flags that can make a difference to it.

// MaxFlags is as many as a flagSet holds.
const MaxFlags = 64

// A flagSet has a bit for each name of %flag.
type flagSet uint64

func (n *names) readFlags() {
	for _, name := range n.source.Flags {
		if len(n.flags) == MaxFlags {
			n.errorf(name.Span, "too-large", "a grammar has at most %d flags", MaxFlags)
			break
		}
		if !slices.Contains(n.flags, name.Text) {
			n.flags = append(n.flags, name.Text)
		}
	}
	if n.source.HasSettings {
		n.findFlagsRead()
	}
}

// settingsOf returns the flags that some settings name, and those of them that are on.
func (n *names) settingsOf(settings []ast.Setting) (named, on flagSet) {
	for _, setting := range settings {
		i := slices.Index(n.flags, setting.Flag.Text)
		if i < 0 {
			n.errorf(setting.Flag.Span, "bad-flag", "%s is not a flag", setting.Flag.Text).
				Fixf("declare it: %%flag %s", setting.Flag.Text).Suggest(setting.Flag.Text, n.flags)
			continue
		}
		if named&(1<<i) != 0 {
			n.errorf(setting.Flag.Span, "bad-flag", "%s is named twice here", setting.Flag.Text)
		}
		if named |= 1 << i; setting.IsOn {
			on |= 1 << i
		}
	}
	return named, on
}

// findFlagsRead gives each definition the flags that its guards read, and those that it passes on to rules that read them.
func (n *names) findFlagsRead() {
	type use struct {
		by       *definition
		inherits flagSet
	}
	uses := map[*definition][]use{}
	var visit func(d *definition, guards []ast.Setting, parts []ast.Part, inherits flagSet)
	visit = func(d *definition, guards []ast.Setting, parts []ast.Part, inherits flagSet) {
		guarded, _ := n.settingsOf(guards)
		d.reads |= guarded & inherits
		for _, part := range parts {
			set, _ := n.settingsOf(part.Settings)
			name, inner := part.Symbol.Text, inherits&^set
			if form := part.Form; form != nil {
				name = form.Name.Text
				visit(d, nil, form.Operands, inner)
				for _, a := range form.Alternatives {
					visit(d, a.Guards, a.Parts, inner)
				}
				if slices.ContainsFunc(d.params(), func(param ast.Name) bool { return param.Text == name }) {
					d.reads |= inner // it may apply any rule
				}
			}
			if used := n.definitions[name]; used != nil {
				uses[used] = append(uses[used], use{d, inner})
			}
		}
	}
	var changed []*definition
	for i := range n.source.Rules {
		rule := &n.source.Rules[i]
		d := n.definitions[rule.LHS.Text]
		visit(d, rule.Guards, rule.Parts, ^flagSet(0))
		changed = append(changed, d)
	}
	for changed = slices.Compact(changed); len(changed) > 0; changed = changed[1:] {
		for _, u := range uses[changed[0]] {
			if more := changed[0].reads & u.inherits &^ u.by.reads; more != 0 {
				u.by.reads, changed = u.by.reads|more, append(changed, u.by)
			}
		}
	}
}

// allowed returns the alternatives whose guards hold. It reports a use that is left with none.
func (n *names) allowed(rules []*ast.Rule, flags flagSet, use ast.Name) []*ast.Rule {
	if !n.source.HasSettings {
		return rules
	}
	rules = slices.DeleteFunc(slices.Clone(rules), func(rule *ast.Rule) bool {
		named, on := n.settingsOf(rule.Guards)
		return flags&named != on
	})
	if len(rules) == 0 {
		n.errorf(use.Span, "bad-flag", "%s has no alternative for the flags that are on here", use.Text).Fixf("guard the alternative that uses it")
	}
	return rules
}

// spellFlags returns those that are on as they would be set, such as [+In, +Await].
func (n *names) spellFlags(flags flagSet) string {
	var words []string
	for i, name := range n.flags {
		if flags&(1<<i) != 0 {
			words = append(words, "+"+name)
		}
	}
	if words == nil {
		return ""
	}
	return "[" + strings.Join(words, ", ") + "]"
}
