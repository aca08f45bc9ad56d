package page

import (
	"encoding/json"
	"strconv"

	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/closure/weave"
	"github.com/weft-lr/weft/explain/internal/conflict"
	"github.com/weft-lr/weft/explain/internal/rewrite"
	"github.com/weft-lr/weft/explain/internal/trace"
	"github.com/weft-lr/weft/explain/internal/tree"
	"github.com/weft-lr/weft/internal/leaf/bitset"
)

// data is what the scripts read of one grammar. Symbols, rules and states go by their numbers.
type data struct {
	Summary   string            `json:"summary"`
	Omissions string            `json:"omissions"`
	Listed    int               `json:"listed"`
	Terminals int               `json:"terminals"`
	Symbols   []symbol          `json:"symbols"`
	Rules     []rule            `json:"rules"`
	States    []state           `json:"states"`
	Written   []definition      `json:"written"`
	Decisions []json.RawMessage `json:"decisions"`
	TokenOf   []weave.Token     `json:"tokenOf"`
	ThreadOf  []weave.ThreadID  `json:"threadOf"`
	Groups    []group           `json:"groups"`
	Conflicts []conflictData    `json:"conflicts"`

	// Sets holds each set of states or terminals once, as pairs of the gap before a run and its length.
	// The half a million shifts of a SQL grammar are mostly the same few runs of keywords.
	Sets []json.RawMessage `json:"sets"`

	setIndex map[string]int
}

type symbol struct {
	Name  string   `json:"name"`
	Alias string   `json:"alias,omitempty"`
	Level int      `json:"level,omitempty"`
	Assoc lr.Assoc `json:"assoc,omitempty"`
	Place int      `json:"place,omitempty"` // of a call, in its contest
}

type rule struct {
	LHS  lr.Sym   `json:"lhs"`
	RHS  []lr.Sym `json:"rhs"`
	Prec lr.Sym   `json:"prec"`
	Line int      `json:"line,omitempty"`
	order
}

// An order is an [lr.Order].
type order struct {
	Rank    int      `json:"rank"`
	Picks   [][2]int `json:"picks,omitempty"`
	Extends bool     `json:"extends,omitempty"`
	IsLazy  bool     `json:"lazy,omitempty"`
	Level   int      `json:"level,omitempty"`
	Least   int      `json:"least,omitempty"`
}

type state struct {
	Symbol     lr.Sym     `json:"s"`
	Kernel     [][2]int32 `json:"k"` // rule and dot
	Next       int        `json:"n"` // the set of states that its edges lead to
	Reductions [][2]int   `json:"r,omitempty"`
	Default    lr.RuleID  `json:"d"`
	Accepts    bool       `json:"a,omitempty"`
	Settled    []settled  `json:"c,omitempty"`
	row
}

// A settled is a terminal on which a state had several actions.
type settled struct {
	Terminal lr.Sym        `json:"t"`
	Kind     lr.ActionKind `json:"kind"`
	Rule     lr.RuleID     `json:"rule,omitempty"`
	Why      string        `json:"why"`
}

type group struct {
	Title  string `json:"title"`
	Size   string `json:"size"`
	Best   int    `json:"best"`
	Fixes  []fix  `json:"fixes,omitempty"`
	Advice string `json:"advice"`
}

type fix struct {
	Lead     string             `json:"lead"`
	Purpose  string             `json:"purpose"`
	Steps    []rewrite.Step     `json:"edits"`
	Cautions []conflict.Caution `json:"cautions,omitempty"`
}

type conflictData struct {
	State     lr.StateID    `json:"state"`
	Token     lr.Sym        `json:"token"`
	Group     int           `json:"group"`
	Situation string        `json:"situation"`
	Outcome   string        `json:"outcome"`
	Examples  []exampleData `json:"examples"`
	Trial     *trial        `json:"trial,omitempty"`
}

type exampleData struct {
	Heading string   `json:"heading"`
	Wins    bool     `json:"wins,omitempty"`
	Item    [2]int32 `json:"item"`
	Context []lr.Sym `json:"context,omitempty"`
	Tree    [][2]int `json:"tree"` // in preorder: the symbol, or -1 for the dot; its children, or -1 for a leaf
}

type trial struct {
	Caption string   `json:"caption"`
	Tokens  []string `json:"tokens"`
	Step    int      `json:"step"`
}

func newData(an *conflict.Analysis) *data {
	d := &data{
		Summary: an.Summary(), Omissions: an.Omissions(), Listed: an.Listed(), Terminals: an.Terminals,
		Written: definitionsOf(an.Grammar), Groups: []group{}, Conflicts: []conflictData{},
		setIndex: map[string]int{},
	}
	for _, s := range an.Symbols {
		d.Symbols = append(d.Symbols, symbol{Name: s.Name, Alias: s.Alias, Level: s.Level, Assoc: s.Assoc})
	}
	for id, o := range an.Orders() {
		r, written := &an.Rules[id], order{o.Rank, nil, o.Extends, o.IsLazy, o.Level, o.Least}
		for _, pick := range o.Picks {
			written.Picks = append(written.Picks, [2]int{pick.Before, pick.Way})
		}
		d.Rules = append(d.Rules, rule{r.LHS, append([]lr.Sym{}, r.RHS...), r.Prec, an.Line(lr.RuleID(id)), written})
	}
	scratch := bitset.New(len(an.States))
	for id := range lr.StateID(len(an.States)) {
		d.States = append(d.States, d.state(an, id, scratch))
	}
	for i, g := range an.Groups {
		d.addGroup(an, i, g)
	}
	return d
}

func (d *data) state(an *conflict.Analysis, id lr.StateID, next bitset.Set) state {
	s := &an.States[id]
	clear(next)
	for _, edges := range [][]lr.Edge{s.Shifts, s.Gotos} {
		for _, e := range edges {
			next.Add(int(e.To))
		}
	}
	out := state{Symbol: s.Symbol, Next: d.set(next), Default: s.Default, Accepts: s.Accepts}
	for _, item := range s.Kernel {
		out.Kernel = append(out.Kernel, [2]int32{int32(item.Rule), item.Dot})
	}
	for _, r := range s.Reductions {
		out.Reductions = append(out.Reductions, [2]int{int(r.Rule), d.set(r.Lookahead)})
	}
	for _, c := range s.Decisions {
		out.Settled = append(out.Settled, settled{c.Terminal, c.Winner.Kind, c.Winner.Rule, trace.Decision(an.Automaton, id, c.Terminal)})
	}
	return out
}

// set returns the index in d.Sets of a set.
func (d *data) set(members bitset.Set) int {
	var runs []int
	end := 0
	for n := range members.All() {
		if n > end || runs == nil {
			runs = append(runs, n-end, 0)
		}
		runs[len(runs)-1]++
		end = n + 1
	}
	text := []byte{'['}
	for i, n := range runs {
		if i > 0 {
			text = append(text, ',')
		}
		text = strconv.AppendInt(text, int64(n), 10)
	}
	index, known := d.setIndex[string(text)]
	if !known {
		index = len(d.Sets)
		d.setIndex[string(text)], d.Sets = index, append(d.Sets, append(text, ']'))
	}
	return index
}

func (d *data) addGroup(an *conflict.Analysis, index int, g *conflict.Group) {
	out := group{Title: an.Title(g), Size: g.Size(), Advice: an.Advice(g)}
	for _, f := range g.Fixes {
		out.Fixes = append(out.Fixes, fix{f.Lead(), f.Purpose, f.Steps, f.Cautions()})
	}
	for _, c := range g.Conflicts {
		if c == g.Best {
			out.Best = len(d.Conflicts)
		}
		d.Conflicts = append(d.Conflicts, newConflict(an, index, c))
	}
	d.Groups = append(d.Groups, out)
}

func newConflict(an *conflict.Analysis, group int, c *conflict.Conflict) conflictData {
	out := conflictData{State: c.State, Token: c.Token, Group: group, Situation: an.Situation(c), Outcome: an.Outcome(c)}
	winner, _ := an.Winner(c)
	for _, e := range c.Examples {
		item := [2]int32{int32(e.Item.Rule), e.Item.Dot}
		out.Examples = append(out.Examples, exampleData{an.Heading(c, e), e.Action == winner, item, e.Context, preorder(e.Tree)})
	}
	if t := an.Trial(c); t != nil {
		out.Trial = &trial{t.Caption(), t.Tokens, t.Step}
	}
	return out
}

func preorder(root *tree.Node) (nodes [][2]int) {
	for v := range root.Walk() {
		switch {
		case v.IsDot:
			nodes = append(nodes, [2]int{-1, -1})
		case v.Expanded:
			nodes = append(nodes, [2]int{int(v.ID), len(v.Children)})
		default:
			nodes = append(nodes, [2]int{int(v.ID), -1})
		}
	}
	return nodes
}
