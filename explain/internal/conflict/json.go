package conflict

import (
	"io"

	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/explain/internal/example"
	"github.com/weft-lr/weft/explain/internal/order"
	"github.com/weft-lr/weft/explain/internal/rewrite"
	"github.com/weft-lr/weft/explain/internal/trace"
	"github.com/weft-lr/weft/internal/leaf/jsonout"
	"github.com/weft-lr/weft/parser/ast"
)

type jsonReport struct {
	Tool  ast.Tool `json:"tool"`
	Omits []string `json:"omits"`
}

type jsonConflict struct {
	State     lr.StateID    `json:"state"`
	Token     string        `json:"token"`
	Kind      string        `json:"kind"`
	IsChoice  bool          `json:"choice,omitempty"`
	Ambiguous bool          `json:"ambiguous"`
	Cause     Cause         `json:"cause"`
	Group     int           `json:"group"`
	Winner    string        `json:"winner,omitempty"`
	WinsBy    *jsonReason   `json:"winsBy,omitempty"`
	Why       string        `json:"why"`
	Sentence  []string      `json:"sentence,omitzero"`
	Examples  []jsonExample `json:"examples"`
}

// A jsonReason says what makes a tree win in written order.
type jsonReason struct {
	Reason order.Reason `json:"reason"`
	jsonRule
}

type jsonLoser struct {
	jsonRule
	Winners []jsonRule `json:"winners"`
}

type jsonRule struct {
	Rule lr.RuleID `json:"rule"`
	Line int       `json:"line"`
}

type jsonExample struct {
	Symbols []string  `json:"symbols"`
	Dot     int       `json:"dot"`
	Tree    string    `json:"tree"`
	Context []string  `json:"context"`
	Action  string    `json:"action"`
	Rule    lr.RuleID `json:"rule"`
	Item    string    `json:"item"`
	Line    int       `json:"line,omitempty"`
}

type jsonGroup struct {
	Title     string    `json:"title"`
	Cause     Cause     `json:"cause"`
	Conflicts int       `json:"conflicts"`
	Fixes     []jsonFix `json:"fixes"`
	Advice    string    `json:"advice,omitempty"`
}

type jsonFix struct {
	Kind          FixKind        `json:"kind"`
	Purpose       string         `json:"purpose"`
	Changed       int            `json:"changed"`
	Steps         []rewrite.Step `json:"edits"`
	Lost          []string       `json:"lost,omitzero"`
	StillRejected []string       `json:"stillRejected,omitzero"`
}

type jsonSettled struct {
	State  lr.StateID `json:"state"`
	Token  string     `json:"token"`
	Winner string     `json:"winner"`
	Why    string     `json:"why"`
}

type jsonState struct {
	State   lr.StateID            `json:"state"`
	Path    []string              `json:"path"`
	Items   []string              `json:"items"`
	Actions map[string]string     `json:"actions"`
	Default string                `json:"default,omitempty"`
	Gotos   map[string]lr.StateID `json:"gotos"`
}

// WriteJSON writes the analysis as one indented object. It has every conflict, whether or not the view asks for all.
func (an *Analysis) WriteJSON(w io.Writer, view View) error {
	out := jsonout.New(w)
	out.Object(func() { an.writeMembers(out, view) })
	return out.Finish()
}

func (an *Analysis) writeMembers(out *jsonout.Writer, view View) {
	out.Key("states").Value(an.Listed())
	if an.Report != nil {
		out.Key("report").Value(jsonReport{an.Report.Tool, an.Report.Omits})
	}
	if departures := an.Departures(); departures != nil {
		out.Key("bisonDiffers").Value(departures)
	}
	if an.IsGLR {
		out.Key("choices").Value(an.tallyChoices())
		out.Key("neverWin").Value(an.losersJSON())
	}
	groups, groupOf := []jsonGroup{}, map[*Conflict]int{}
	for i, g := range an.Groups {
		groups = append(groups, an.groupJSON(g))
		for _, c := range g.Conflicts {
			groupOf[c] = i
		}
	}
	out.Key("conflicts").Array(func() {
		for _, c := range an.Conflicts {
			if view.shows(c.State) {
				out.Element().Value(an.conflictJSON(c, groupOf[c]))
			}
		}
	})
	out.Key("groups").Value(groups)
	if view.Settled {
		out.Key("settled").Array(func() { an.writeSettled(out, view) })
	}
	if view.States || len(view.Only) > 0 {
		out.Key("automaton").Array(func() {
			for id, s := range an.shown(view) {
				out.Element().Value(an.stateJSON(id, s))
			}
		})
	}
}

func (an *Analysis) ruleJSON(id lr.RuleID) jsonRule { return jsonRule{id, an.Line(id)} }

func (an *Analysis) losersJSON() []jsonLoser {
	losers := make([]jsonLoser, len(an.Losers))
	for i, loser := range an.Losers {
		losers[i].jsonRule = an.ruleJSON(loser.Rule)
		for _, id := range loser.Winners {
			losers[i].Winners = append(losers[i].Winners, an.ruleJSON(id))
		}
	}
	return losers
}

func (an *Analysis) groupJSON(g *Group) jsonGroup {
	out := jsonGroup{Title: an.Title(g), Cause: g.Cause, Conflicts: len(g.Conflicts), Fixes: []jsonFix{}, Advice: an.Advice(g)}
	for _, fix := range g.Fixes {
		out.Fixes = append(out.Fixes, jsonFix{fix.Kind, fix.Purpose, fix.Changed, fix.Steps, fix.Lost, fix.StillRejected})
	}
	return out
}

func (an *Analysis) conflictJSON(c *Conflict, group int) jsonConflict {
	out := jsonConflict{
		State: c.State, Token: an.name(c.Token), Kind: c.Kind(), Ambiguous: c.Cause == Ambiguity,
		Cause: c.Cause, Group: group, IsChoice: c.IsChoice, Why: an.Outcome(c),
	}
	if winner, ok := an.Winner(c); ok {
		if out.Winner = winner.String(); c.IsChoice {
			v := an.verdict(c)
			out.WinsBy = &jsonReason{v.Reason, an.ruleJSON(decidingRule(v))}
		}
	}
	if trial := an.Trial(c); trial != nil {
		out.Sentence = trial.Tokens
	}
	for _, e := range c.Examples {
		out.Examples = append(out.Examples, an.exampleJSON(e))
	}
	return out
}

func (an *Analysis) exampleJSON(e *example.Example) jsonExample {
	symbols, dot := e.Tree.Leaves()
	return jsonExample{
		Symbols: symbols, Dot: dot, Tree: e.Tree.String(), Context: an.names(e.Context),
		Action: e.Action.String(), Rule: e.Item.Rule, Item: an.WrittenItem(e.Item), Line: an.Line(e.Item.Rule),
	}
}

func (an *Analysis) writeSettled(out *jsonout.Writer, view View) {
	for id, s := range an.shown(view) {
		for _, d := range s.Decisions {
			if isSettled(d) {
				out.Element().Value(jsonSettled{id, an.name(d.Terminal), d.Winner.String(), trace.Decision(an.Automaton, id, d.Terminal)})
			}
		}
	}
}

func (an *Analysis) stateJSON(id lr.StateID, s *lr.State) jsonState {
	out := jsonState{State: id, Path: an.path(id), Actions: map[string]string{}, Gotos: map[string]lr.StateID{}}
	for _, item := range an.ShownItems(s) {
		out.Items = append(out.Items, an.ItemText(item))
	}
	for _, e := range an.entries(s) {
		text := e.action.String()
		for _, t := range e.terminals {
			out.Actions[an.name(t)] = text
		}
	}
	if s.Default != lr.NoRule {
		out.Default = lr.Action{Kind: lr.Reduce, Rule: s.Default}.String()
	}
	for _, e := range s.Gotos {
		out.Gotos[an.name(e.Sym)] = e.To
	}
	return out
}
