package lr

import (
	"cmp"

	"github.com/weft-lr/weft/closure/lower"
	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/parser/ast"
)

// NewGrammar lowers a syntax tree to plain rules, resolves their names and checks that they make sense.
// The grammar is nil after errors.
func NewGrammar(source *ast.Grammar) (g *Grammar, diags diag.List) {
	if len(source.Rules) == 0 {
		diags.Errorf(source.File.Span(0, 0), "no-rules", "the grammar has no rules")
		return nil, diags
	}
	plain := &lower.Grammar{Start: cmp.Or(source.Start, source.Rules[0].LHS)}
	if !lower.IsPlain(source) {
		plain, diags = lower.Lower(source)
	}
	if plain != nil {
		r := newResolver(source, plain)
		g = r.resolve()
		diags.Merge(r.diags)
	}
	diags = diags.Limit(diag.MaxAlike)
	diags.Sort()
	if diags.HasErrors() {
		return nil, diags
	}
	if source.IsForGoyacc() {
		g.FollowGoyacc()
	}
	return g, diags
}

func (r *resolver) resolve() *Grammar {
	r.IsGLR = GLRDirective(r.Source).IsValid()
	r.declareTerminals()
	r.declareNonterminals()
	r.resolveRules()
	r.resolveStart()
	r.checkTypedOnly()
	r.resolveCandidates()
	r.resolveBoundary()
	r.resolveContest()
	r.resolveSoft()
	r.resolveLabels()
	r.checkCodes()
	r.index()
	r.resolveOperators()
	r.checkProductive()
	r.checkRepeats()
	if r.diags.HasErrors() { // a misspelt name cuts off the symbol that was meant
		return nil
	}
	r.checkReachable()
	r.addStarts()
	return r.Grammar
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

func (r *resolver) resolveStart() {
	start := r.plain.Start
	for _, name := range r.Source.Starts {
		isDefined := r.find(name) != NoSym
		if s := r.use(name); isDefined && r.IsTerminal(s) {
			r.diags.Errorf(name.Span, "bad-start", "the start symbol %s is not a nonterminal", name.Text)
		}
	}
	r.Rules[AcceptRule] = Rule{LHS: Sym(r.Terminals), RHS: []Sym{orUnknown(r.find(start)), End}, Prec: NoSym}
}

func (r *resolver) checkTypedOnly() {
	for _, name := range r.typedOnly {
		if !r.undeclared[name.Text] && !r.plain.Expanded[name.Text] {
			r.suggest(r.diags.Warnf(name.Span, "unused-type", "%s has a type, but is neither a token nor has rules", name.Text), name)
		}
	}
}

// orUnknown lets the checks go on past a name that is undeclared.
func orUnknown(s Sym) Sym {
	if s == NoSym {
		return Unknown
	}
	return s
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
