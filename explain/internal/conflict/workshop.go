package conflict

import (
	"slices"
	"strings"

	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/closure/weave"
	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/explain/internal/rewrite"
	"github.com/weft-lr/weft/parser"
)

// rebuildBudget bounds the states that are built or linked to test the fixes of a language, about two seconds of work.
const rebuildBudget = 300_000

// workshops are those of a language's files, which share one budget.
type workshops struct {
	language []*lr.Automaton // empty if only the grammar in hand is known
	budget   int
	byFile   map[*diag.File]*workshop
}

// A workshop builds edited versions of one file.
type workshop struct {
	*workshops
	original *version
	others   []*lr.Automaton     // those of the other files
	versions map[string]*version // by their text
}

// A version is what one text of the file builds to.
type version struct {
	*lr.Automaton

	isLinked bool
	set      *weave.Set // nil if it does not link
	faults   int        // the errors of linking, and the overlaps that are not allowed
}

func newWorkshops(language []*lr.Automaton) *workshops {
	return &workshops{language, rebuildBudget, map[*diag.File]*workshop{}}
}

// of returns the workshop of the file that an automaton comes from.
func (all *workshops) of(a *lr.Automaton) *workshop {
	if w := all.byFile[a.Source.File]; w != nil {
		return w
	}
	w := &workshop{workshops: all, original: &version{Automaton: a}, versions: map[string]*version{}}
	for _, other := range all.language {
		if other.Source != nil && other.Source.File != a.Source.File {
			w.others = append(w.others, other)
		}
	}
	all.byFile[a.Source.File] = w
	return w
}

// build returns the file after some edits, or nil if that has errors or the budget is spent.
func (w *workshop) build(edits []diag.Edit) *version {
	file := w.original.Source.File
	text := file.Apply(edits)
	if v, known := w.versions[text]; known || w.budget <= 0 {
		return v
	}
	w.versions[text] = nil
	w.budget -= len(w.original.States)
	tree, diags := parser.Grammar(diag.NewFile(file.Name, text))
	if diags.HasErrors() {
		return nil
	}
	grammar, _ := lr.NewGrammar(tree)
	if grammar == nil {
		return nil
	}
	if w.original.AsGoyacc {
		grammar.FollowGoyacc()
	}
	a, _ := lr.Build(grammar)
	if a == nil {
		w.budget = 0 // it was refused for its size
		return nil
	}
	w.budget -= max(len(a.States)-len(w.original.States), 0)
	w.versions[text] = &version{Automaton: a}
	return w.versions[text]
}

// link weaves a version with the rest of the language.
func (w *workshop) link(v *version) *version {
	if v.isLinked {
		return v
	}
	var diags diag.List
	automata := append(slices.Clip(w.others), v.Automaton)
	v.set, diags = weave.Link(automata, nil, weave.Options{})
	for _, a := range automata {
		w.budget -= len(a.States)
	}
	v.isLinked, v.faults = true, countErrors(diags)
	if v.set != nil {
		for _, o := range v.set.Overlaps {
			if !o.Allowed {
				v.faults++
			}
		}
	}
	return v
}

// isWorse reports whether a version has more faults than the original, conflicts aside. Precedence only takes
// actions away, so it can make the parser loop but makes no overlap, and the language need not be linked for it.
func (w *workshop) isWorse(v *version, kind FixKind) bool {
	if kind == ByPrecedence || len(v.Starts)+len(w.others) == 1 {
		loops := v.loops()
		return loops > 0 && loops > w.original.loops()
	}
	before, after := w.link(w.original), w.link(v)
	return after.faults > before.faults
}

func (v *version) loops() int { return countErrors(weave.CheckCycles(v.Automaton)) }

func countErrors(diags diag.List) (n int) {
	for _, d := range diags {
		if d.Severity == diag.Error {
			n++
		}
	}
	return n
}

// expects reports whether the file has a %expect that is right, and so would be wrong after a fix.
func (w *workshop) expects() bool {
	return w.original.HasExpect() && w.original.CheckConflicts(diag.Error) == nil
}

// expectSteps keeps a right %expect right in a version.
func (w *workshop) expectSteps(v *version) []rewrite.Step {
	if !w.expects() {
		return nil
	}
	shiftReduce, reduceReduce := v.CountConflicts()
	return rewrite.Expect(w.original.Source, shiftReduce, reduceReduce)
}

// conflicts counts those of a version by their signatures.
func (v *version) conflicts() map[signature]int {
	counts := map[signature]int{}
	for _, d := range v.Conflicts() {
		counts[signatureOf(v.Automaton, d)]++
	}
	return counts
}

// A signature tells a conflict by names alone, which outlast an edit as the numbers of rules and states do not.
type signature struct {
	token    string
	hasShift bool
	finished string // the nonterminals that it could reduce to
}

func signatureOf(a *lr.Automaton, d *lr.Decision) signature {
	c := &Conflict{Decision: d}
	var finished []string
	for _, id := range c.Rules() {
		finished = append(finished, a.Symbols[a.HostOf(id).LHS].Name) // a mid-rule action's own name is its number
	}
	return signature{a.Symbols[d.Terminal].Name, c.HasShift(), strings.Join(finished, " ")}
}
