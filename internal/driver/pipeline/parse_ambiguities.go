package pipeline

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/closure/table"
	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/internal/leaf/english"
	"github.com/weft-lr/weft/rt"
)

// An AmbiguityLog finds where written order decides in some files, and which choices cost the most.
type AmbiguityLog struct {
	*Parser
	costs map[choice]cost
}

// A choice is an action with several moves, or else a token with several readings.
type choice struct{ action, token int32 }

type cost struct {
	times, moves int
	first        diag.Span
}

// NewAmbiguityLog returns an empty log.
func (p *Parser) NewAmbiguityLog() *AmbiguityLog { return &AmbiguityLog{p, map[choice]cost{}} }

// Add parses a file, and returns a line for each place where written order decided. Its errors go to the parser's diagnostics.
func (log *AmbiguityLog) Add(path string) (lines []byte) {
	file, data := log.readStored(path)
	if file == nil {
		return nil
	}
	var found []rt.Ambiguity
	watcher := &rt.Watcher{
		Derived: func(g *rt.Graph, edge int32) { found = append(found, g.Rivals(edge)...) },
		Choice: func(token rt.Lexeme, action int32, moves int) {
			c := log.costs[choice{action, token.Kind}]
			log.costs[choice{action, token.Kind}] = cost{c.times + 1, c.moves + moves, cmp.Or(c.first, file.Span(int(token.Start), int(token.End)))}
		},
	}
	log.Diagnostics.Merge(log.parse(file, data, watcher).Errors)
	// Of the nodes that start at one place, the outermost is found first.
	slices.SortStableFunc(found, func(a, b rt.Ambiguity) int { return a.Start - b.Start })
	for _, a := range slices.CompactFunc(found, func(a, b rt.Ambiguity) bool { return a.Start == b.Start }) {
		line, column := file.Position(a.Start)
		lines = fmt.Appendf(lines, "%s:%d:%d: %s wins over %s\n", file.Name, line, column, log.ruleText(int(a.Winner)), log.ruleText(int(a.Loser)))
	}
	return lines
}

func (log *AmbiguityLog) ruleText(number int) string {
	rule := log.machine.Rules[number]
	switch i := slices.IndexFunc(log.machine.Calls, func(c table.Call) bool { return c.Rule == number || c.Rule+1 == number }); {
	case number == 0:
		return "stopping"
	case i >= 0 && rule.Length == 0:
		return "calling " + log.machine.Set.Threads[log.machine.Calls[i].Thread].Name
	case i >= 0:
		return "finishing " + log.machine.Set.Threads[log.machine.Calls[i].Thread].Name
	case rule.ID == lr.NoRule:
		return "a shift of no token"
	}
	g := log.machine.Set.Grammars[rule.Grammar]
	at := g.RuleSpan(rule.ID)
	return fmt.Sprintf("%s (%s line %d)", g.RuleText(rule.ID), at.File.Name, at.Line())
}

// Summary lists the choices at which the parser has made the most moves before one stack was left.
func (log *AmbiguityLog) Summary() []byte {
	const shown = 10
	costs, total := map[string]cost{}, 0
	for _, c := range slices.SortedFunc(maps.Keys(log.costs), func(a, b choice) int { return cmp.Or(int(a.action-b.action), int(a.token-b.token)) }) {
		text, more := log.choiceText(c), log.costs[c]
		costs[text], total = cost{costs[text].times + more.times, costs[text].moves + more.moves, cmp.Or(costs[text].first, more.first)}, total+more.moves
	}
	if total == 0 {
		return nil
	}
	texts := slices.SortedFunc(maps.Keys(costs), func(a, b string) int { return cmp.Or(costs[b].moves-costs[a].moves, strings.Compare(a, b)) })
	out := fmt.Appendf(nil, "Choices took %s. These cost the most:\n", english.Count(total, "move"))
	for _, text := range texts[:min(len(texts), shown)] {
		c := costs[text]
		out = fmt.Appendf(out, "\n%4d%%  %s, as in line %d of %s: %s\n", 100*c.moves/total, english.Count(c.times, "time"), c.first.Line(), c.first.File.Name, text)
	}
	return out
}

func (log *AmbiguityLog) choiceText(c choice) string {
	text := "on " + log.tables.Names[c.token]
	if c.action == rt.Fail {
		return text + ", which has other readings"
	}
	for _, move := range log.tables.Moves(c.action) {
		if rule, reduces := log.machine.Reduces(table.Action(move)); reduces {
			text += "\n         " + log.ruleText(rule)
		} else {
			text += "\n         shifting it"
		}
	}
	return text
}
