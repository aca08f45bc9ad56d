package report_test

import (
	"flag"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/codegen"
	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/internal/driver/testkit/grammartest"
	"github.com/weft-lr/weft/internal/driver/testkit/testenv"
	"github.com/weft-lr/weft/parser/internal/report"
)

// awkward has dots and quotes in names, a rule written twice, rules that are out of reach or never
// reduced, error as a token and as an action, and a state that only a removed shift leads to.
const awkward = `%token X a.b b.c a c UNUSED EQ
%nonassoc '<'
%left '+'
%right '^'
%%
s: e | s ';' e | error ';' | q | y.z {} X | e '.' '.' | e ' ' | e '\'' | e '\\' | e ':' | e '|' | e '"' | e '\n' | '(' ')';
dead: X buried | ;
e: e '<' e | e '+' e | e '^' e | X | e '+' e '+' EQ | e '?' e;
q: r1 X | r2 X | X X | X X | r1 | r2 '(' | a.b c X | a b.c X;
r1: ; r2: ;
buried: X;
y.z: EQ;
`

// A writer is a way of making a y.output.
type writer struct {
	name string
	args []string
	env  string
}

func writers() []writer {
	return []writer{
		{name: "weft"},
		{name: "goyacc"},
		{name: "byacc"},
		{name: "bison", env: "C"},
		{name: "bison", args: []string{"--report=itemset,lookahead,solved"}, env: "C.UTF-8"},
	}
}

func (w writer) write(t *testing.T, grammar string) string {
	t.Helper()
	if w.name == "weft" {
		return string(codegen.Report(grammartest.Build(t, grammar)))
	}
	return testenv.YaccReportIn(t, w.env, w.name, grammar, w.args...)
}

func load(text string) (*lr.Automaton, diag.List) {
	listing, diags := report.Parse(diag.NewFile("y.output", text))
	if listing == nil {
		return nil, diags
	}
	return lr.FromReport(listing)
}

func mustLoad(t *testing.T, text string) *lr.Automaton {
	t.Helper()
	if !report.Is(text) {
		t.Fatal("the report is taken for a grammar")
	}
	return grammartest.ReadReport(t, text)
}

func TestAwkwardGrammarReadsBack(t *testing.T) {
	all := writer{name: "bison", args: []string{"--report=all"}, env: "C"}
	for _, w := range append(writers(), all) {
		t.Run(w.name, func(t *testing.T) {
			grammar := awkward
			if slices.Contains(w.args, "--report=all") { // Bison takes seconds over the examples of the others
				grammar = "%left '+'\n%%\ne: e '+' e | e '*' e | 'x';"
			}
			checkSame(t, w, grammartest.Build(t, grammar), mustLoad(t, w.write(t, grammar)))
		})
	}
}

func TestRandomGrammarsReadBack(t *testing.T) {
	options := grammartest.Options{Precedence: true, Empty: true, Errors: true, Literals: true, MidRule: true}
	for _, w := range writers() {
		t.Run(w.name, func(t *testing.T) {
			t.Parallel()
			seeds := uint64(20)
			if w.name == "weft" {
				seeds = 500
			}
			for seed := range seeds {
				grammar := grammartest.Random(seed, options).String()
				want, got := grammartest.Build(t, grammar), mustLoad(t, w.write(t, grammar))
				if w.name == "goyacc" && grammartest.GoyaccMayLoseLookaheads(want) {
					continue
				}
				checkSame(t, w, want, got)
				if t.Failed() {
					t.Fatalf("seed %d:\n%s", seed, grammar)
				}
			}
		})
	}
}

var allWriters = flag.Bool("all", false, "have every tool write a report on each large grammar of the corpus")

func TestCorpusReadsBack(t *testing.T) {
	large := 0
	for _, path := range testenv.CorpusFiles(t, "grammars/*.y") {
		grammar, tools := testenv.ReadFile(t, path), writers()[:4]
		if len(grammar) > 100_000 && !*allWriters { // the other tools take seconds over these, so they take turns
			tools, large = []writer{tools[0], tools[3-large%3]}, large+1
		}
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			built := grammartest.Build(t, grammar)
			for _, w := range tools {
				want, got := built, mustLoad(t, w.write(t, grammar))
				if w.name == "bison" || w.name == "byacc" {
					want = grammartest.AsBison(built)
				}
				checkSame(t, w, want, got)
				if w.name == "goyacc" && slices.ContainsFunc(want.Symbols, func(s lr.Symbol) bool { return s.Level > goyaccLevels }) {
					continue
				}
				if countConflicts(got) != countConflicts(want) {
					t.Errorf("%s: got %d conflicts, want %d", w.name, countConflicts(got), countConflicts(want))
				}
			}
		})
	}
}

// goyaccLevels is how many precedence levels goyacc can tell apart.
const goyaccLevels = 63

func countConflicts(a *lr.Automaton) (n int) {
	for range a.Conflicts() {
		n++
	}
	return n
}

func TestConflictsThatByaccOnlyCounts(t *testing.T) {
	// On '+', rule p is in conflict with the shift, which q then beats. On '-', either p or o is.
	const declarations = "%left LOW\n%left '+' '-'\n%%\n"
	certain := mustLoad(t, writers()[2].write(t, declarations+"s: p '+' | q '+' | 'x' '+'; p: 'x'; q: 'x' %prec '+';"))
	if countConflicts(certain) != 1 || len(certain.Report.Omits) != 2 {
		t.Errorf("got %d conflicts, leaving out %q", countConflicts(certain), certain.Report.Omits)
	}
	uncertain := mustLoad(t, writers()[2].write(t, declarations+"s: o '-' | p '-' | q '-' | 'x' '-'; o: 'x' %prec LOW; p: 'x'; q: 'x' %prec '-';"))
	if !slices.Contains(uncertain.Report.Omits, "some of the conflicts that it counts (in 1 of its states)") {
		t.Errorf("it is said to leave out only %q", uncertain.Report.Omits)
	}
}

// checkSame walks the automata of a grammar and of its report side by side.
func checkSame(t *testing.T, w writer, want, got *lr.Automaton) {
	t.Helper()
	c := comparison{want: want, got: got, symbols: matchSymbols(want, got)}
	twin := map[lr.StateID]lr.StateID{0: 0}
	for queue := []lr.StateID{0}; len(queue) > 0 && !t.Failed(); queue = queue[1:] {
		id := queue[0]
		g, s := &got.States[id], &want.States[twin[id]]
		if got.Report.Tool == "goyacc" && twin[id] != id {
			t.Errorf("%s: state %d has become %d", w.name, twin[id], id)
		}
		edges := 0
		for _, e := range slices.Concat(g.Shifts, g.Gotos) {
			if e.Sym == lr.End {
				continue
			}
			edges++
			to, seen := twin[e.To]
			if !seen {
				to = s.Next(c.symbols[e.Sym])
				twin[e.To], queue = to, append(queue, e.To)
			}
			if to == lr.NoState || to != s.Next(c.symbols[e.Sym]) {
				t.Fatalf("%s: state %d has a wrong edge on %s", w.name, id, got.Symbols[e.Sym].Name)
			}
		}
		if edges != len(s.Shifts)+len(s.Gotos) {
			t.Errorf("%s: state %d has %d edges, want %d", w.name, id, edges, len(s.Shifts)+len(s.Gotos))
		}
		if int(id) < got.Listed() {
			c.checkActions(t, w, id, s)
		}
	}
}

type comparison struct {
	want, got *lr.Automaton
	symbols   []lr.Sym // by symbol of got, the same in want
}

// matchSymbols pairs symbols by name, and mid-rule actions, which each tool names in its own way, by order.
func matchSymbols(want, got *lr.Automaton) []lr.Sym {
	var midRule []lr.Sym
	for id, rule := range want.Rules {
		if want.IsMidRule(lr.RuleID(id)) {
			midRule = append(midRule, rule.LHS)
		}
	}
	symbols := make([]lr.Sym, len(got.Symbols))
	for s, symbol := range got.Symbols {
		if name := symbol.Name; strings.HasPrefix(name, "$$") || strings.HasPrefix(name, "$@") || name[0] == '@' {
			symbols[s], midRule = midRule[0], midRule[1:]
		} else {
			symbols[s] = want.Lookup(name)
		}
	}
	return symbols
}

func (c comparison) checkActions(t *testing.T, w writer, id lr.StateID, want *lr.State) {
	t.Helper()
	got := &c.got.States[id]
	gotRow, wantRow := make([]lr.Action, c.got.Terminals), make([]lr.Action, c.want.Terminals)
	got.Row(gotRow)
	want.Row(wantRow)
	for token := range lr.Sym(c.got.Terminals) {
		same := c.symbols[token]
		d, wanted := got.Decision(token), want.Decision(same)
		if d == nil && wanted == nil {
			if !c.sameAction(token, gotRow[token], wantRow[same]) {
				t.Errorf("%s: state %d on %s: got %v, want %v", w.name, id, c.got.Symbols[token].Name, gotRow[token], wantRow[same])
			}
			continue
		}
		if d != nil && wanted != nil && c.toolDiffers(w, want, wanted, got.Default) {
			continue
		}
		if d == nil || wanted == nil || d.IsConflict() != wanted.IsConflict() || !c.sameAction(token, d.Winner, wanted.Winner) || !c.sameLosers(d, wanted) {
			t.Errorf("%s: state %d on %s: got %s, want %s", w.name, id, c.got.Symbols[token].Name, fmt.Sprint(d), fmt.Sprint(wanted))
		}
	}
}

// toolDiffers knows the decisions that a tool makes otherwise than Bison and weft.
func (c comparison) toolDiffers(w writer, state *lr.State, d *lr.Decision, listedDefault lr.RuleID) bool {
	reductions, highest := 0, c.want.Symbols[d.Terminal].Level
	for _, r := range state.Reductions {
		if r.Lookahead.Has(int(d.Terminal)) {
			reductions++
			highest = max(highest, c.want.RuleLevel(r.Rule))
		}
	}
	shiftMeetsSeveral := reductions > 1 && state.Next(d.Terminal) != lr.NoState
	switch w.name {
	case "goyacc":
		return shiftMeetsSeveral || highest > goyaccLevels
	case "byacc": // its default reduction can hide an error made by %nonassoc
		return shiftMeetsSeveral || d.Winner.Kind == lr.Reject && listedDefault != lr.NoRule
	}
	return false
}

func (c comparison) sameLosers(got, want *lr.Decision) bool {
	return len(got.Losses) == len(want.Losses) && !slices.ContainsFunc(got.Losses, func(l lr.Loss) bool {
		return !slices.ContainsFunc(want.Losses, func(other lr.Loss) bool {
			sameReason := l.Reason == other.Reason || l.Reason == lr.ByPrecedence && other.Reason < lr.ByPrecedence
			return sameReason && c.sameAction(got.Terminal, l.Action, other.Action)
		})
	})
}

func (c comparison) sameAction(token lr.Sym, got, want lr.Action) bool {
	if token == lr.End && got.Kind == lr.Shift {
		return want.Kind == lr.Accept
	}
	if got.Kind != lr.Reduce || want.Kind != lr.Reduce {
		return got.Kind == want.Kind
	}
	g, w := &c.got.Rules[got.Rule], &c.want.Rules[want.Rule]
	return c.symbols[g.LHS] == w.LHS && slices.EqualFunc(g.RHS, w.RHS, func(a, b lr.Sym) bool { return c.symbols[a] == b })
}
