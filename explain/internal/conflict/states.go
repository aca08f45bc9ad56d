package conflict

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/explain/internal/trace"
	"github.com/weft-lr/weft/internal/leaf/english"
)

// shown yields the states that a view lets through.
func (an *Analysis) shown(view View) iter.Seq2[lr.StateID, *lr.State] {
	return func(yield func(lr.StateID, *lr.State) bool) {
		for id := range lr.StateID(an.Listed()) {
			if view.shows(id) && !yield(id, &an.States[id]) {
				return
			}
		}
	}
}

// An entry is an action of the settled table, with all the terminals on which a state takes it.
type entry struct {
	action    lr.Action
	terminals []lr.Sym
}

func (an *Analysis) entries(s *lr.State) (entries []entry) {
	row := make([]lr.Action, an.Terminals)
	s.Row(row)
	var shared []entry // all but shifts, which have one terminal each
	for t, action := range row {
		switch i := slices.IndexFunc(shared, func(e entry) bool { return e.action == action }); {
		case action.Kind == lr.None:
		case action.Kind == lr.Shift:
			entries = append(entries, entry{action, []lr.Sym{lr.Sym(t)}})
		case i < 0:
			shared = append(shared, entry{action, []lr.Sym{lr.Sym(t)}})
		default:
			shared[i].terminals = append(shared[i].terminals, lr.Sym(t))
		}
	}
	return append(entries, shared...)
}

// isSettled reports whether precedence removed any action in a decision.
func isSettled(d lr.Decision) bool {
	return slices.ContainsFunc(d.Losses, func(l lr.Loss) bool { return !l.Reason.IsConflict() })
}

func (t *textWriter) states() {
	for id, s := range t.shown(t.View) {
		if id == 0 {
			t.printf("\nState 0, at the start\n")
		} else {
			t.printf("\n")
			t.fill(fmt.Sprintf("State %d, after ", id), "    ", t.path(id))
		}
		for _, item := range t.ShownItems(s) {
			t.printf("  %4d  %s\n", item.Rule, t.ItemText(item))
		}
		t.printf("\n")
		const indent = "                    "
		for _, e := range t.entries(s) {
			t.fill(fmt.Sprintf("     %-11s on ", e.action.String()), indent, t.names(e.terminals))
		}
		if s.Default != lr.NoRule {
			t.printf("     reduce %-4d by default\n", s.Default)
		}
		for _, e := range s.Gotos {
			t.printf("     goto %-6d on %s\n", e.To, t.name(e.Sym))
		}
		for _, d := range s.Decisions {
			t.printf("     %s\n", trace.Decision(t.Automaton, id, d.Terminal))
		}
	}
}

func (t *textWriter) settled() {
	total := 0
	for _, s := range t.shown(t.View) {
		for _, d := range s.Decisions {
			if isSettled(d) {
				total++
			}
		}
	}
	t.printf("\nPrecedence settled %s\n", english.Count(total, "choice"))
	for id, s := range t.shown(t.View) {
		decisions := slices.DeleteFunc(slices.Clone(s.Decisions), func(d lr.Decision) bool { return !isSettled(d) })
		if len(decisions) == 0 {
			continue
		}
		t.printf("\n   State %d\n", id)
		width := 0
		for _, d := range decisions {
			width = max(width, len(t.name(d.Terminal)))
		}
		for _, r := range s.Reductions {
			if slices.ContainsFunc(decisions, func(d lr.Decision) bool { return r.Lookahead.Has(int(d.Terminal)) }) {
				t.printf("     %s\n", t.numbered(r.Rule))
			}
		}
		for _, d := range decisions {
			why := strings.TrimPrefix(trace.Decision(t.Automaton, id, d.Terminal), "precedence: ")
			t.printf("     on %-*s  %s\n", width, t.name(d.Terminal), why)
		}
	}
}
