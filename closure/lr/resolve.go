package lr

import (
	"cmp"
	"strconv"

	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/parser/ast"
)

// NewGrammar resolves the names of a syntax tree and checks that its rules make sense.
// The grammar is nil after errors.
func NewGrammar(source *ast.Grammar) (*Grammar, diag.List) {
	r := newResolver(&Grammar{Source: source, Name: cmp.Or(source.Thread.Text, NameOf(source.File))})
	if len(source.Rules) == 0 {
		r.diags.Errorf(source.File.Span(0, 0), "no-rules", "the grammar has no rules")
		return nil, r.diags
	}
	r.declareTerminals()
	r.declareNonterminals()
	r.resolveRules()
	r.resolveBoundary()
	r.resolveContest()
	r.checkCodes()
	r.index()
	r.checkProductive()
	if !r.diags.HasErrors() { // a misspelt name cuts off the symbol that was meant
		r.checkReachable()
	}
	diags := r.diags.Limit(diag.MaxAlike)
	if diags.Sort(); diags.HasErrors() {
		return nil, diags
	}
	return r.Grammar, diags
}

// declareNonterminals enters those that %start and %type name, which goyacc numbers first.
func (r *resolver) declareNonterminals() {
	r.addHidden(Symbol{Name: "$accept"})
	start := r.Source.Start
	for _, declaration := range r.Source.Declarations {
		if start.Text != "" && start.Span.Start < declaration.Span.Start {
			r.use(start)
			start = ast.Name{}
		}
		if declaration.Kind != ast.DeclareType {
			continue
		}
		for _, d := range declaration.Symbols {
			if s := r.find(d.Name); s != NoSym {
				r.setType(s, d)
			} else {
				r.typedOnly = append(r.typedOnly, d.Name)
			}
		}
	}
	if start.Text != "" {
		r.use(start)
	}
}

func (r *resolver) resolveRules() {
	source := r.Source
	r.Rules = make([]Rule, 1, len(source.Rules)+1)
	parts := 0
	for i := range source.Rules {
		parts += len(source.Rules[i].Parts)
	}
	symbols := make([]Sym, parts)
	for i := range source.Rules {
		rule := &source.Rules[i]
		n := len(rule.Parts)
		r.resolveRule(rule, symbols[:n:n])
		symbols = symbols[n:]
	}

	start := source.Start
	if start.Text == "" {
		start = source.Rules[0].LHS
	} else if s := r.find(start); s != NoSym && r.IsTerminal(s) {
		r.diags.Errorf(start.Span, "bad-start", "the start symbol %s is not a nonterminal", start.Text)
	}
	r.Rules[AcceptRule] = Rule{LHS: Sym(r.Terminals), RHS: []Sym{orUnknown(r.find(start)), End}, Prec: NoSym}

	for _, name := range r.typedOnly {
		if !r.undeclared[name.Text] {
			r.suggest(r.diags.Warnf(name.Span, "unused-type", "%s has a type, but is neither a token nor has rules", name.Text), name)
		}
	}
}

func (r *resolver) resolveRule(source *ast.Rule, rhs []Sym) {
	rule := Rule{LHS: r.find(source.LHS), RHS: rhs, Prec: NoSym, Source: source, Action: source.Action, Depth: len(rhs)}
	if r.IsTerminal(rule.LHS) {
		r.ruleForTerminal(source.LHS, rule.LHS)
	}
	for i := range source.Parts {
		part := &source.Parts[i]
		if part.Action != nil {
			rhs[i] = r.addHidden(Symbol{Name: "$$" + strconv.Itoa(len(r.Rules)), Type: part.Action.Type, Span: part.Action.Span})
			r.Rules = append(r.Rules, Rule{LHS: rhs[i], Prec: NoSym, Source: source, Action: part.Action, Depth: i})
			continue
		}
		rhs[i] = orUnknown(r.use(part.Symbol))
		// A call stands where one grammar would have a nonterminal, so it counts only if given a level.
		if s := rhs[i]; r.Symbols[s].Kind == Token || r.Symbols[s].Level > 0 {
			rule.Prec = s
		}
	}
	if source.Prec.Text != "" {
		if rule.Prec = r.use(source.Prec); !r.IsTerminal(rule.Prec) {
			r.diags.Errorf(source.Prec.Span, "bad-prec", "%%prec needs a token, and %s is a nonterminal", source.Prec.Text)
		}
	}
	r.Rules = append(r.Rules, rule)
}

// orUnknown lets the checks go on past a name that is undeclared.
func orUnknown(s Sym) Sym {
	if s == NoSym {
		return Unknown
	}
	return s
}

func (r *resolver) ruleForTerminal(lhs ast.Name, s Sym) {
	if r.undeclared[lhs.Text] {
		return
	}
	r.undeclared[lhs.Text] = true
	what := "a token"
	if r.Symbols[s].Kind == Thread {
		what = "an imported thread"
	}
	d := r.diags.Errorf(lhs.Span, "rule-for-token", "%s is %s, so it cannot have rules", lhs.Text, what)
	if declared := r.Symbols[s].Span; declared.IsValid() {
		d.Notef(declared, "it is declared here")
	}
}

func (r *resolver) resolveBoundary() {
	listed := map[Sym]bool{End: true, NoSym: true}
	for _, name := range r.Source.Boundary {
		switch s := r.use(name); {
		case listed[s]:
		case r.Symbols[s].Kind != Token || s == Error:
			r.diags.Errorf(name.Span, "bad-boundary", "%%boundary lists tokens of the input, and %s is not one", name.Text)
		default:
			r.Boundary, listed[s] = append(r.Boundary, s), true
		}
	}
	if len(r.Source.Boundary) > 0 && !r.IsThread() {
		r.diags.Errorf(r.Source.Boundary[0].Span, "bad-boundary", "only a thread has a %%boundary: this grammar reads to the end of its input").
			Fixf("add %%thread and a name")
	}
}

func (r *resolver) resolveContest() {
	var imports []string
	for _, thread := range r.Source.Imports {
		imports = append(imports, thread.Text)
	}
	listed := map[Sym]bool{}
	for _, name := range r.Source.Contest {
		switch s := r.find(name); {
		case s == NoSym || r.Symbols[s].Kind != Thread:
			d := r.diags.Errorf(name.Span, "bad-contest", "%%contest names %s, which is not an imported thread", name.Text).
				Fixf("add %%import %s", name.Text)
			if r.worthSuggesting() {
				d.Suggest(name.Text, imports)
			}
		case !listed[s]:
			r.Contest, listed[s] = append(r.Contest, s), true
		}
	}
}
