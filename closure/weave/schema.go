package weave

import (
	"slices"

	"github.com/weft-lr/weft/closure/lower"
	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/parser/ast"
)

// A Schema says which trees a language has: its kinds of node, their fields, and what each rule adds.
//
// A rule with "-> Kind" makes a node of its symbols. Any other rule hands its nodes and tokens to the
// rule around it. Some of those are its content, which is what a name on its left side stands for:
//
//	expr: '(' expr ')'    under expr[left], the inner node is the field, and the brackets are in none
type Schema struct {
	Kinds      []NodeKind
	Supertypes []Supertype
	Fields     []string  // the names, which kinds share
	Shapes     [][]Shape // by grammar and rule
	Yields     [][]Yield // by grammar and symbol

	IsImplied bool // it was made by [ImplySchema]
}

// A KindID indexes [Schema.Kinds].
type KindID int32

// Every schema starts with these kinds.
const (
	NoKind    KindID = iota
	ErrorKind        // holds text that could not be parsed
)

// A FieldID indexes [Schema.Fields].
type FieldID int32

// NoField is the field of a child without a name.
const NoField FieldID = 0

// MaxFields bounds the fields of a kind of node, and those that a rule hands outward.
// Each rule on the way to a node keeps a copy of them.
const MaxFields = 250

// A NodeKind is all the rules with one name after their arrow.
type NodeKind struct {
	Name   string
	Span   diag.Span // where it is first named
	Rules  []string  // as they are written
	Fields []Field
}

// A Field is a name for some children of a kind of node.
type Field struct {
	ID FieldID
	Content
	Kinds      []KindID // of its nodes
	Supertypes []int    // those that give it nodes
}

// A Shape is what one rule adds to a tree.
type Shape struct {
	Kind  KindID
	Parts []PartShape // by symbol of the right side
}

// A PartShape says what becomes of a symbol's content. At most one of the two is set.
type PartShape struct {
	Field     FieldID // it goes into this field
	IsContent bool    // it is content of the rule's left side
}

// A Yield is what a symbol hands to the rule around it.
type Yield struct {
	Content
	HoldsNodes bool    // as content or not
	IsNamed    bool    // some field takes its content, directly or through other rules
	SoleField  FieldID // the one that takes it wherever it is used, if there is such a field
}

// A Content describes the nodes or tokens that a field or symbol can hold.
type Content struct {
	Least, Most int // 0, 1 or Many

	Token, Node diag.Span // where a token, or a node, gets in; zero if none can
	Kind        KindID    // of every node, or NoKind if there are several
	Named       diag.Span // of a field: the first name that fills it
}

// Many stands for any number past one.
const Many = 2

// IsOne reports whether there is always exactly one node or token.
func (c Content) IsOne() bool { return c.Least == 1 && c.Most == 1 }

// newSchema returns the schema of a language, or nil if no rule makes a node.
func newSchema(set *Set) (*Schema, diag.List) {
	s := newShaper(set, func(_ *Grammar, rule *lr.Rule) ast.Name { return rule.Node })
	if len(s.Kinds) == int(ErrorKind)+1 {
		return nil, nil
	}
	s.checkActions()
	if s.diags.HasErrors() {
		return nil, s.diags.Distinct()
	}
	return s.finish(true)
}

// ImplySchema gives a language without nodes one for each rule that is more than one nonterminal, named
// after its left side. If there are actions, it passes over them and the names that are there for them.
func ImplySchema(set *Set) (*Schema, diag.List) {
	s := newShaper(set, impliedNode)
	s.IsImplied = true
	return s.finish(!set.FirstAction().IsValid())
}

func impliedNode(g *Grammar, rule *lr.Rule) ast.Name {
	left := &g.Symbols[rule.LHS]
	name := ast.Name{Text: left.Name, Span: left.Span}
	if left.Helper != nil {
		name.Text = left.Helper.Called
	}
	if rule.Alternative() == nil || name.Text == "" || isOneNonterminal(g, rule) {
		return ast.Name{}
	}
	return name
}

// isOneNonterminal reports whether a rule is written as a single symbol that gives a single node.
func isOneNonterminal(g *Grammar, rule *lr.Rule) bool {
	if len(rule.RHS) != 1 || len(rule.Written().Pieces) != 1 || rule.Written().Pieces[0].Kind == lower.Option {
		return false
	}
	symbol := &g.Symbols[rule.RHS[0]]
	if symbol.Helper != nil {
		return symbol.Helper.Kind == lower.Instance && symbol.Helper.Called != ""
	}
	return symbol.Kind == lr.Thread || symbol.Kind == lr.Nonterminal && !g.IsMidRule(g.RulesOf[rule.RHS[0]][0])
}

// FirstAction returns the place of the language's first action, or zero if it has none.
func (s *Set) FirstAction() diag.Span {
	for _, g := range s.Grammars {
		if i := slices.IndexFunc(g.Rules, func(r lr.Rule) bool { return r.Action != nil }); i >= 0 {
			return g.Rules[i].Action.Span
		}
	}
	return diag.Span{}
}

// A shaper is a schema in the making.
type shaper struct {
	*Schema
	set     *Set
	symbols [][]*shapedSymbol // by grammar and symbol; a call is its thread's start symbol
	rules   []*shapedRule
	diags   diag.List

	hasTooManyFields bool
}

type shapedSymbol struct {
	rules, users []*shapedRule // those that have it on the left, and on the right
	rank         rank
	holds        holdings // nil while no way to match it is known
	isNamed      bool
	soleField    FieldID
}

type shapedRule struct {
	*lr.Rule
	*Shape
	left  *shapedSymbol
	right []*shapedSymbol

	isList bool // it adds to a list that the notation implies, which is its first symbol
}

func newShaper(set *Set, nodeOf func(*Grammar, *lr.Rule) ast.Name) *shaper {
	s := &shaper{set: set, Schema: &Schema{Kinds: []NodeKind{ErrorKind: {Name: "Error"}}, Fields: []string{NoField: ""}}}
	s.addSymbols()
	kinds, listed := map[string]KindID{}, map[diag.Span]bool{}
	for id, g := range set.Grammars {
		s.Shapes = append(s.Shapes, make([]Shape, len(g.Rules)))
		for number := range g.OwnRules() {
			r := s.addRule(GrammarID(id), number)
			node := nodeOf(g, r.Rule)
			if node.Text == "" {
				continue
			}
			if kinds[node.Text] == NoKind {
				kinds[node.Text], s.Kinds = KindID(len(s.Kinds)), append(s.Kinds, NodeKind{Name: node.Text, Span: node.Span})
			}
			r.Kind = kinds[node.Text]
			if written := alternativeWith(r.Node, *r.Written()); !listed[written.Span] {
				listed[written.Span] = true
				s.Kinds[r.Kind].Rules = append(s.Kinds[r.Kind].Rules, written.String())
			}
		}
	}
	return s
}

// alternativeWith returns the alternative that names a node: the piece's own, or that of an %inline rule in it.
func alternativeWith(node ast.Name, piece lower.Piece) *ast.Rule {
	if piece.Taken == nil {
		return nil
	}
	if piece.Taken.Source.Node == node {
		return piece.Taken.Source
	}
	for _, inner := range piece.Pieces {
		if written := alternativeWith(node, inner); written != nil {
			return written
		}
	}
	return nil
}

func (s *shaper) addSymbols() {
	for _, g := range s.set.Grammars {
		symbols := make([]*shapedSymbol, len(g.Symbols))
		for i, symbol := range g.Symbols {
			symbols[i] = &shapedSymbol{}
			switch {
			case lr.Sym(i) == lr.End:
				symbols[i].holds = holdings{}
			case lr.Sym(i) == lr.Error: // it is never shifted
			case symbol.Kind == lr.Token || symbol.Kind == lr.Any:
				symbols[i] = nil // each use of a token stands for itself
			case symbol.Kind != lr.Nonterminal && symbol.Kind != lr.Thread: // it takes no text
				symbols[i].holds = holdings{}
			}
		}
		s.symbols = append(s.symbols, symbols)
	}
	for id, g := range s.set.Grammars {
		for sym, callee := range g.ThreadOf {
			if callee != NoThread {
				s.symbols[id][sym] = s.startOf(callee)
			}
		}
	}
}

func (s *shaper) startOf(id ThreadID) *shapedSymbol {
	return s.symbols[s.set.Threads[id].Grammar][s.set.Threads[id].Symbol]
}

func (s *shaper) addRule(id GrammarID, number lr.RuleID) *shapedRule {
	g := s.set.Grammars[id]
	rule := &g.Rules[number]
	r := &shapedRule{Rule: rule, Shape: &s.Shapes[id][number], left: s.symbols[id][rule.LHS]}
	r.Shape.Parts = make([]PartShape, len(rule.RHS))
	for i, sym := range rule.RHS {
		symbol := s.symbols[id][sym]
		if symbol == nil {
			symbol = tokenSymbol(rule.Parts()[i])
		}
		r.right, symbol.users = append(r.right, symbol), append(symbol.users, r)
	}
	helper := g.Symbols[rule.LHS].Helper
	r.isList = helper != nil && helper.Kind == lower.List && len(rule.RHS) > 1 && rule.RHS[0] == rule.LHS
	r.left.rules, s.rules = append(r.left.rules, r), append(s.rules, r)
	return r
}

func (s *shaper) finish(usesNames bool) (*Schema, diag.List) {
	s.settle(raiseRank)
	fields := map[string]FieldID{}
	for _, r := range s.rules {
		r.findContent()
		if usesNames {
			s.findFields(r, fields)
		}
	}
	s.settle(s.widenHoldings)
	s.typeFields()
	if s.hasTooManyFields {
		return nil, s.diags
	}
	s.findYields()
	s.checkStarts()
	s.checkParts()
	s.diags.Sort()
	if s.diags.HasErrors() {
		return nil, s.diags.Distinct()
	}
	s.findKinds()
	return s.Schema, s.diags.Distinct()
}

// settle updates the left side of each rule until none changes.
func (s *shaper) settle(update func(*shapedRule) (changed bool)) {
	pending, isPending := slices.Clone(s.rules), map[*shapedRule]bool{}
	for _, r := range pending {
		isPending[r] = true
	}
	for ; len(pending) > 0 && !s.hasTooManyFields; pending = pending[1:] {
		r := pending[0]
		isPending[r] = false
		if !update(r) {
			continue
		}
		for _, user := range r.left.users {
			if !isPending[user] {
				isPending[user], pending = true, append(pending, user)
			}
		}
	}
}
