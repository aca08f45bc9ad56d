// Package lower turns the rules of a grammar, as they are written, into plain rules: a left
// side and a list of symbols. It does no I/O, and leaves numbering and most checks to package lr.
//
// Options, groups and %inline rules are written out in place, so they add no conflict:
//
//	a: b? (c | d)    becomes    a: c | d | b c | b d
//
// What cannot be written out becomes a helper: a nonterminal that is named by its own text.
//
//	a: b+            becomes    a: b+    and    b+: b | b+ b
//
// So do parts of an alternative whose options would multiply to too many rules.
//
// The stage has two steps. Binding makes a [Term] of each part, with arguments in the place of
// parameters. Expansion makes a [Rule] of each way through an alternative's terms, and records the way as a [Piece].
package lower

import (
	"slices"

	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/internal/leaf/arena"
	"github.com/weft-lr/weft/parser/ast"
)

// A Rule is a plain rule.
type Rule struct {
	LHS     *Term
	Parts   []Part
	Prec    ast.Name // its %prec, or that of something written out in it
	Node    ast.Name // the kind after ->
	Written Piece    // the alternative that it comes from, and the way taken through that
}

// A Part is a symbol of a plain rule. Its term is of a kind that is not written out.
type Part struct {
	*Term

	// Field is the part's own [name], or else that of the nearest option, group or %inline rule whose
	// content it is. Parts that inherit one name have the same span here.
	Field ast.Name

	// Separator marks what is not content: a condition, the second argument of sep, and in a list or a group
	// with a name, or where an option is absent, quoted tokens beside other symbols. A name for the whole does not reach it.
	Separator bool
}

// A Grammar is the plain rules of a file: its own in their order, and then those of the helpers.
type Grammar struct {
	Rules []Rule
	Start ast.Name

	// Expanded holds the names that are no symbols: those of %inline rules, and of rules with parameters or flags.
	Expanded map[string]bool
}

// Lower returns the plain rules of a grammar. They are nil after errors.
func Lower(source *ast.Grammar) (*Grammar, diag.List) {
	l := newLowering(source, source.GLRDirective().IsValid())
	l.lowerRules()
	if l.budget < 0 && !l.prefersHelpers {
		l = newLowering(source, true)
		l.lowerRules()
	}
	if l.diags.HasErrors() {
		return nil, l.diags
	}
	l.checkUsed()
	return l.Grammar, l.diags
}

func (l *lowering) lowerRules() {
	l.findStart()
	// A start symbol stays a plain one, with every flag off.
	starts := append([]ast.Name{l.Start}, l.source.Starts...)
	for name, d := range l.definitions {
		if d.reads != 0 && !slices.ContainsFunc(starts, func(start ast.Name) bool { return start.Text == name }) {
			l.Expanded[name] = true
		}
	}
	for _, start := range starts {
		if d := l.definitions[start.Text]; d != nil {
			l.allowed(d.rules, 0, start)
		}
	}
	var lhs *Term
	for i := range l.source.Rules {
		rule := &l.source.Rules[i]
		if _, on := l.settingsOf(rule.Guards); l.Expanded[rule.LHS.Text] || on != 0 {
			continue
		}
		if lhs == nil || lhs.Name() != rule.LHS {
			lhs = l.symbol(rule.LHS)
		}
		l.expand(lhs, l.bindAlternative(rule, scope{}))
	}
	l.expandPending()
	l.defineExcepts()
	l.expandPending()
}

func (l *lowering) expandPending() {
	// Taking the newest first follows an endless expansion straight to its limit.
	for len(l.pending) > 0 && !l.stopped {
		helper := l.pending[len(l.pending)-1]
		l.pending = l.pending[:len(l.pending)-1]
		l.expandHelper(helper)
	}
}

// IsPlain reports whether a grammar's rules are plain as they are written. [Lower] then finds no fault, and keeps their order.
func IsPlain(source *ast.Grammar) bool {
	for i := range source.Rules {
		rule := &source.Rules[i]
		if len(rule.Params) > 0 || hasLevels(rule) {
			return false
		}
		for j := range rule.Parts {
			if part := &rule.Parts[j]; part.Form != nil || ast.IsCondition(part.Symbol.Text) {
				return false
			}
		}
	}
	hasParams := func(d ast.Declared) bool { return len(d.Params) > 0 }
	return len(source.Inline) == 0 && !source.HasSettings && !slices.ContainsFunc(source.Declarations, func(d ast.Declaration) bool {
		return slices.ContainsFunc(d.Symbols, hasParams)
	})
}

// hasLevels reports whether an alternative shows that its rule orders operators.
func hasLevels(rule *ast.Rule) bool { return rule.IsLooser() || rule.Assoc.Text != "" }

// A lowering is a grammar in the making.
type lowering struct {
	*Grammar
	*names

	helpers   map[string]*Helper // by the key of their term
	pending   []*Term            // the first use of each helper that has no rules yet
	expanding *Helper            // the one whose rules are being made
	budget    int                // what is left of MaxGrowth, and of the size of the file as written
	excepts   []*Term            // the first use of each ~x

	prefersHelpers bool // a small automaton matters more than one without conflicts
	hasValues      bool

	alternatives arena.Arena[Alternative]
	termLists    arena.Arena[*Term]
	pieces       arena.Arena[Piece]
	parts        arena.Arena[Part]
}

func newLowering(source *ast.Grammar, prefersHelpers bool) *lowering {
	l := &lowering{
		Grammar: &Grammar{Rules: make([]Rule, 0, len(source.Rules)), Expanded: map[string]bool{}},
		names:   readNames(source),
		helpers: map[string]*Helper{},
		budget:  MaxGrowth,

		prefersHelpers: prefersHelpers,
		hasValues:      hasValues(source),
	}
	for name, d := range l.definitions {
		if d.isInline || len(d.params()) > 0 {
			l.Expanded[name] = true
		}
	}
	for i := range source.Rules {
		l.budget += 2 * (1 + len(source.Rules[i].Parts)) // each is bound once and expanded once
	}
	return l
}

// findStart takes %start, or else the first rule that is a nonterminal.
func (l *lowering) findStart() {
	l.Start = l.source.Start
	for i := 0; l.Start.Text == "" && i < len(l.source.Rules); i++ {
		if lhs := l.source.Rules[i].LHS; !l.Expanded[lhs.Text] {
			l.Start = lhs
		}
	}
	if l.Start.Text == "" {
		l.Start = l.source.Rules[0].LHS
	}
	for _, start := range append([]ast.Name{l.Start}, l.source.Starts...) {
		if l.Expanded[start.Text] {
			l.errorf(start.Span, "bad-start", "%s cannot be the start symbol: it is %%inline or has parameters", start.Text).
				Fixf("start with a plain rule that uses it")
		}
	}
}
