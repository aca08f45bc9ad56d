package link

import (
	"cmp"
	"slices"
	"strings"

	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/internal/leaf/bitset"
	"github.com/weft-lr/weft/internal/leaf/digraph"
	"github.com/weft-lr/weft/parser/ast"
)

// A resolver turns the names in the files into the numbers of a Set.
type resolver struct {
	*Set
	diags diag.List

	// Faults that were reported elsewhere must not come back as others.
	incomplete bool // the alphabet or a file is damaged
	nameless   bool // a damaged file could be any thread

	indexes  map[string]int32 // into Grammars; a thread hides a monolithic grammar of its name
	listedBy []int32          // the last grammar, plus 1, whose lists had each thread
}

func (r *resolver) numberGrammars(files []*ast.FirstSet) {
	var threads, monolithic []int32 // indexes into files, which break ties
	for i, file := range files {
		r.incomplete = r.incomplete || file.Damaged
		r.nameless = r.nameless || file.Damaged && file.ThreadName.Text == ""
		if file.Monolithic.Value {
			monolithic = append(monolithic, int32(i))
		} else {
			threads = append(threads, int32(i))
		}
	}
	r.ThreadCount = len(threads)
	r.Grammars = make([]Grammar, 0, len(files))
	r.indexes = make(map[string]int32, len(files))
	for _, part := range [][]int32{threads, monolithic} {
		slices.SortFunc(part, func(a, b int32) int {
			return cmp.Or(strings.Compare(files[a].ThreadName.Text, files[b].ThreadName.Text), cmp.Compare(a, b))
		})
		for n, i := range part {
			file := files[i]
			name := file.ThreadName
			if n > 0 && name.Text != "" && name.Text == files[part[n-1]].ThreadName.Text {
				r.diags.Errorf(name.Span, "duplicate-thread", "two %ss are named %s", kind(file), name.Text).
					Notef(files[part[n-1]].ThreadName.Span, "the other is here")
			}
			if _, taken := r.indexes[name.Text]; !taken {
				r.indexes[name.Text] = int32(len(r.Grammars))
			}
			r.Grammars = append(r.Grammars, Grammar{Name: name.Text, Namespace: file.Namespace.Text, Source: file})
		}
	}
}

func kind(file *ast.FirstSet) string {
	if file.Monolithic.Value {
		return "monolithic grammar"
	}
	return "thread"
}

// resolveLists builds the graphs, and returns each grammar's native terminals as its first set so far.
func (r *resolver) resolveLists() bitset.Matrix {
	first := bitset.NewMatrix(len(r.Grammars), len(r.Terminals))
	r.Calls = make(digraph.Graph, len(r.Grammars))
	r.Uses = make(digraph.Graph, len(r.Grammars))
	r.listedBy = make([]int32, len(r.Grammars))
	for i := range r.Grammars {
		g := &r.Grammars[i]
		g.First = first.Row(i)
		r.checkCounts(g.Source)
		if r.Terminals != nil {
			r.resolveTerminals(g)
		}
		calls, uses := g.Source.Calls.Threads, g.Source.Uses.Threads
		r.Calls[i] = r.resolveThreads(i, calls, nil)
		r.Uses[i] = r.resolveThreads(i, uses, calls)
	}
	return first
}

func (r *resolver) checkCounts(file *ast.FirstSet) {
	const regenerate = "the file is stale: compile its grammar again"
	if n := file.TerminalCount; n.Span.IsValid() && r.Terminals != nil && n.Value != len(r.Terminals) {
		r.diags.Errorf(n.Span, "stale-count", "no-of-T is %d, but the alphabet has %d terminals", n.Value, len(r.Terminals)).Fixf(regenerate)
	}
	check := func(count ast.Number, length int) {
		if count.Span.IsValid() && count.Value != length {
			r.diags.Errorf(count.Span, "stale-count", "the count is %d, but the list has %d", count.Value, length).Fixf(regenerate)
		}
	}
	check(file.Native.Count, len(file.Native.Terminals))
	check(file.Calls.Count, len(file.Calls.Threads))
	check(file.Uses.Count, len(file.Uses.Threads))

	if flag := file.Transitive; flag.Span.IsValid() && !flag.Value && len(file.Calls.Threads) > 0 {
		r.diags.Warnf(flag.Span, "transitive-flag", "transitive is n, but the file lists transitive threads; the list counts").
			Fixf("write transitive y")
	}
}

func (r *resolver) resolveTerminals(g *Grammar) {
	for _, name := range g.Source.Native.Terminals {
		if terminal, ok := r.terminalNumbers[name.Text]; ok {
			r.addMeaning(g.First, terminal)
			continue
		}
		d := r.diags.Errorf(name.Span, "unknown-terminal", "terminal %s is not in the alphabet", name.Text)
		if r.worthSuggesting() {
			d.Suggest(name.Text, r.Terminals)
		}
	}
}

// resolveThreads returns the threads in refs that the caller has not listed yet.
// It is silent about a fault that it has met in the caller's earlier list.
func (r *resolver) resolveThreads(caller int, refs, earlier []ast.ThreadRef) (callees []int32) {
	var reported map[[2]string]bool
	for i, ref := range refs {
		callee, known := r.indexes[ref.Name.Text]
		if known && r.isCallable(callee, ref) {
			if r.listedBy[callee] != int32(caller)+1 {
				r.listedBy[callee] = int32(caller) + 1
				callees = append(slices.Grow(callees, len(refs)-i), callee)
			}
			continue
		}
		if reported == nil {
			reported = map[[2]string]bool{}
			for _, ref := range earlier {
				reported[[2]string{ref.Namespace.Text, ref.Name.Text}] = true
			}
		}
		if !reported[[2]string{ref.Namespace.Text, ref.Name.Text}] {
			r.reportCall(ref)
		}
	}
	return callees
}

func (r *resolver) isCallable(callee int32, ref ast.ThreadRef) bool {
	return int(callee) < r.ThreadCount && (ref.Namespace.Text == "" || ref.Namespace.Text == r.Grammars[callee].Namespace)
}

func (r *resolver) reportCall(ref ast.ThreadRef) {
	name := ref.Name.Text
	index, known := r.indexes[name]
	if !known {
		if !r.nameless {
			d := r.diags.Errorf(ref.Name.Span, "unknown-thread", "thread %s is called, but is not linked", name).
				Fixf("add its first-set file to the control file")
			if r.worthSuggesting() {
				d.Suggest(name, Names(r.Threads()))
			}
		}
		return
	}
	switch callee := r.Grammars[index].Source; {
	case callee.Monolithic.Value:
		r.diags.Errorf(ref.Span(), "monolithic-call", "%s is a monolithic grammar, and only a thread can be called", name).
			Notef(cmp.Or(callee.Monolithic.Span, callee.ThreadName.Span), "it is made monolithic here")
	case !callee.Damaged && !r.isDuplicate(index):
		r.diags.Errorf(ref.Namespace.Span, "wrong-namespace", "thread %s is in namespace %s, not %s", name, callee.Namespace.Text, ref.Namespace.Text).
			Notef(callee.Namespace.Span, "its namespace is given here").
			Fixf("write %s::%s", callee.Namespace.Text, name)
	}
}

// isDuplicate reports whether a second thread has the name of this one, and so could be the one meant.
func (r *resolver) isDuplicate(thread int32) bool {
	return int(thread)+1 < r.ThreadCount && r.Grammars[thread+1].Name == r.Grammars[thread].Name
}

// worthSuggesting bounds the searches for a near name, each of which looks at all the names.
func (r *resolver) worthSuggesting() bool {
	return len(r.diags) <= diag.MaxSuggestions
}

// Names returns the names of grammars.
func Names(grammars []Grammar) []string {
	names := make([]string, len(grammars))
	for i, g := range grammars {
		names[i] = g.Name
	}
	return names
}
