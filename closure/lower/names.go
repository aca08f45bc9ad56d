package lower

import (
	"slices"
	"strconv"

	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/internal/leaf/arena"
	"github.com/weft-lr/weft/parser/ast"
)

// names is what a file says of each of its names.
type names struct {
	source      *ast.Grammar
	definitions map[string]*definition
	prelude     map[string]*definition
	types       map[string]*ast.Declared // the first that has a type
	owners      map[string]string        // the token of each alias
	imported    map[string]bool
	meanings    map[string]*Meaning
	tokens      map[string]bool // those that are declared
	flags       []string
	levels      map[*ast.Rule]int // of each alternative of a rule with levels, from 1 for the loosest
	endName     string            // the token with the number 0
	hasLevel    map[string]bool   // by key, those that have a precedence

	terms arena.Arena[Term]

	diags    diag.List
	reported map[diag.Span]bool
	stopped  bool // a limit is passed
}

// A definition is all the rules of one name.
type definition struct {
	rules     []*ast.Rule
	isInline  bool
	hasLevels bool // see hasLevels
	isList    bool // see hasListShape
	isPrelude bool
	isUsed    bool
	isOpen    bool // it is being written out

	reads flagSet // the flags that make a difference to it
}

func (d *definition) name() ast.Name     { return d.rules[0].LHS }
func (d *definition) params() []ast.Name { return d.rules[0].Params }

func readNames(source *ast.Grammar) *names {
	declared := 0
	for _, declaration := range source.Declarations {
		declared += len(declaration.Symbols)
	}
	n := &names{
		source:      source,
		definitions: map[string]*definition{},
		types:       map[string]*ast.Declared{},
		owners:      map[string]string{},
		meanings:    make(map[string]*Meaning, declared),
		imported:    map[string]bool{},
		tokens:      map[string]bool{"error": true, ast.Any: true, ast.Invisible: true},
		levels:      map[*ast.Rule]int{},
		hasLevel:    map[string]bool{},
		reported:    map[diag.Span]bool{},
	}
	for i := range source.Rules {
		n.define(&source.Rules[i])
	}
	for _, declaration := range source.Declarations {
		for i := range declaration.Symbols {
			n.declare(&declaration.Symbols[i])
			if declaration.Kind != ast.DeclareType {
				n.tokens[declaration.Symbols[i].Name.Text] = true
			}
		}
	}
	for _, declaration := range source.Declarations {
		if declaration.Kind != ast.DeclareType && declaration.Kind != ast.DeclareToken {
			for _, d := range declaration.Symbols {
				n.hasLevel[n.keyOf(d.Name.Text)] = true
			}
		}
	}
	for _, name := range source.Imports {
		n.imported[name.Text] = true
	}
	for _, name := range source.Inline {
		if d := n.definitions[name.Text]; d != nil {
			d.isInline = true
			if d.hasLevels {
				n.errorf(name.Span, "bad-inline", "%s has levels of operators, so it cannot be %%inline", name.Text).Fixf("take %%inline off it")
			}
		} else {
			n.errorf(name.Span, "bad-inline", "%%inline names %s, which has no rules", name.Text).Suggest(name.Text, n.ruleNames())
		}
	}
	for name, d := range n.definitions {
		d.isList = !d.isInline && n.types[name] == nil && hasListShape(d.rules)
		for i, level := len(d.rules)-1, 1; d.hasLevels && i >= 0; i-- {
			if n.levels[d.rules[i]] = level; d.rules[i].IsLooser() {
				level++
			}
		}
	}
	n.readFlags()
	if source.Prelude != nil {
		n.prelude = readNames(source.Prelude).definitions
		for _, d := range n.prelude {
			d.isPrelude = true
		}
	}
	return n
}

// errorf reports a fault once, however often the rule that has it is expanded.
func (n *names) errorf(at diag.Span, code diag.Code, format string, args ...any) *diag.Diagnostic {
	if n.reported[at] || n.stopped {
		return &diag.Diagnostic{}
	}
	n.reported[at] = true
	return n.diags.Errorf(at, code, format, args...)
}

func (n *names) define(rule *ast.Rule) {
	d := n.definitions[rule.LHS.Text]
	if d == nil {
		d = &definition{}
		n.definitions[rule.LHS.Text] = d
	}
	d.rules, d.hasLevels = append(d.rules, rule), d.hasLevels || hasLevels(rule)
	if !rule.IsFirst() {
		return // it shares the head that is checked below
	}
	if len(rule.Params) != len(d.params()) {
		n.wrongCount(rule.LHS, d, len(rule.Params))
	}
	seen := map[string]bool{}
	for _, param := range rule.Params {
		if seen[param.Text] {
			n.errorf(param.Span, "redeclared", "%s has two parameters called %s", rule.LHS.Text, param.Text)
		}
		seen[param.Text] = true
	}
}

func (n *names) declare(d *ast.Declared) {
	if _, taken := n.owners[d.Alias.Text]; !taken && d.Alias.Text != "" {
		n.owners[d.Alias.Text] = d.Name.Text
	}
	if d.Number.Span.IsValid() && d.Number.Value == 0 {
		n.endName = d.Name.Text
	}
	if n.types[d.Name.Text] == nil && d.Type.Text != "" {
		n.types[d.Name.Text] = d
	}
	if rules := n.definitions[d.Name.Text]; rules != nil && len(d.Params) > 0 && len(d.Params) != len(rules.params()) {
		n.wrongCount(d.Name, rules, len(d.Params))
	}
}

// ruleNames returns the names to suggest for a misspelt rule, until there are too many faults for that.
func (n *names) ruleNames() (list []string) {
	if len(n.diags) > diag.MaxAlike {
		return nil
	}
	for name := range n.definitions {
		list = append(list, name)
	}
	slices.Sort(list)
	return list
}

// symbol returns the term for a name that stands for itself.
func (n *names) symbol(name ast.Name) *Term {
	m := n.meanings[name.Text]
	if m == nil {
		m = &Meaning{Kind: Token, key: n.keyOf(name.Text), ways: 1, size: 1}
		if n.imported[name.Text] {
			m.Kind = Thread
		} else if n.definitions[name.Text] != nil {
			m.Kind = Nonterminal
		}
		n.setType(m, name.Text)
		n.meanings[name.Text] = m
	}
	return n.terms.New(Term{Meaning: m, Text: name.Text, Span: name.Span, Called: name.Text})
}

func (n *names) setType(m *Meaning, name string) {
	if d := n.types[name]; d != nil {
		m.Type, m.TypeParams = d.Type, d.Params
		if rules := n.definitions[name]; rules != nil && d.Params == nil {
			m.TypeParams = rules.params()
		}
	}
}

// keyOf is the same for all the spellings of a symbol.
func (n *names) keyOf(spelling string) string {
	if !ast.IsLiteral(spelling) {
		return spelling
	}
	if owner, isAlias := n.owners[spelling]; isAlias {
		spelling = owner
	}
	if r, ok := ast.Character(spelling); ok {
		return strconv.QuoteRune(r)
	}
	return spelling
}

// checkUsed warns of the rules that leave no trace in the plain ones, where later stages would miss them.
func (l *lowering) checkUsed() {
	for i := range l.source.Rules {
		rule := &l.source.Rules[i]
		if !l.Expanded[rule.LHS.Text] {
			continue
		}
		if d := l.definitions[rule.LHS.Text]; !d.isUsed && d.rules[0] == rule {
			l.diags.Warnf(rule.LHS.Span, "unreachable-symbol", "%s is never used", rule.LHS.Text)
		}
	}
}
