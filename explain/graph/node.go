package graph

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/internal/dot"
)

// These keep a node small. A centre, and each state of a whole automaton, has all its items.
const (
	maxNeighbourItems = 6
	maxTokens         = 8  // named in one action
	lineWidth         = 56 // in bytes, after which a line of symbols is broken
)

// writeNode draws a state as a table: its number, its items, and the actions that are not edges.
func (v *View) writeNode(b *bytes.Buffer, s lr.StateID, row []lr.Action, hidden edgeCount) {
	state := &v.States[s]
	title, fill, border, width := fmt.Sprintf("State %d", s), paleGrey, faint, 1
	switch {
	case hasConflict(state):
		title, fill, border, width = coloured("white", title+": conflict"), red, red, 2
	case v.centre[s]:
		fill, border, width = paleBlue, blue, 2
	}
	fmt.Fprintf(b, `  s%d [label=<<table border="%d" color="%s" bgcolor="white" cellborder="0" cellspacing="0" cellpadding="2">`, s, width, border)
	fmt.Fprintf(b, "\n"+`    <tr><td colspan="2" bgcolor="%s"><b>%s</b></td></tr>`, fill, title)
	v.writeItems(b, s)
	for _, line := range v.actionLines(state, row) {
		writeRow(b, paleGreen, green, v.words(line))
	}
	for _, line := range conflictLines(state) {
		writeRow(b, paleRed, red, v.words(line))
	}
	if hidden != (edgeCount{}) {
		writeRow(b, "white", faint, []string{hidden.String()})
	}
	b.WriteString("</table>>];\n")
}

func (c edgeCount) String() string {
	switch {
	case c.in == 0:
		return fmt.Sprintf("edges not drawn: %d out", c.out)
	case c.out == 0:
		return fmt.Sprintf("edges not drawn: %d in", c.in)
	}
	return fmt.Sprintf("edges not drawn: %d in, %d out", c.in, c.out)
}

func writeRow(b *bytes.Buffer, fill, colour string, words []string) {
	fmt.Fprintf(b, "\n"+`    <tr><td colspan="2" align="left" balign="left" bgcolor="%s">%s</td></tr>`, fill, coloured(colour, wrap(words)))
}

// wrap joins words into markup with lines of about lineWidth.
func wrap(words []string) string {
	var b strings.Builder
	width := 0
	for i, word := range words {
		if i > 0 && width+len(word) > lineWidth {
			b.WriteString("<br/>     ")
			width = 0
		}
		if i > 0 {
			b.WriteByte(' ')
		}
		b.WriteString(dot.HTML(word))
		width += len(word) + 1
	}
	return b.String()
}

// writeItems lists the kernel and the empty rules that are reduced here, or else the whole closure.
func (v *View) writeItems(b *bytes.Buffer, s lr.StateID) {
	state := &v.States[s]
	items := slices.Clone(state.Kernel)
	if v.options.Closure {
		items = v.Closure(state.Kernel)
	} else {
		for _, r := range state.Reductions {
			if len(v.Rules[r.Rule].RHS) == 0 {
				items = append(items, lr.Item{Rule: r.Rule})
			}
		}
	}

	more := 0
	if isNeighbour := v.partial && !v.centre[s] && !v.options.Closure; isNeighbour && len(items) > maxNeighbourItems+1 {
		items, more = items[:maxNeighbourItems], len(items)-maxNeighbourItems
	}
	for _, item := range items {
		rule := &v.Rules[item.Rule]
		words := []string{v.Symbols[rule.LHS].Name + ":"}
		for _, symbol := range rule.RHS {
			words = append(words, v.Symbols[symbol].Name)
		}
		text := wrap(slices.Insert(words, 1+int(item.Dot), "•"))
		if item.Dot == 0 && item.Rule != lr.AcceptRule && len(rule.RHS) > 0 {
			text = coloured(faint, text)
		}
		fmt.Fprintf(b, "\n"+`    <tr><td align="right" valign="top"><font color="%s">%d</font></td><td align="left" balign="left">%s</td></tr>`, faint, item.Rule, text)
	}
	if more > 0 {
		writeRow(b, "white", faint, []string{fmt.Sprintf("and %d more items", more)})
	}
}

// actionLines describes the settled actions other than shifts.
func (v *View) actionLines(state *lr.State, row []lr.Action) (lines tokenLines) {
	state.Row(row)
	var last lr.Action
	var name string
	for t, action := range row {
		if action.Kind == lr.None || action.Kind == lr.Shift {
			continue
		}
		if action != last {
			last, name = action, actionName(action)
		}
		lines.add(name, lr.Sym(t))
	}
	return lines
}

// conflictLines has a line for each set of rivals.
func conflictLines(state *lr.State) (lines tokenLines) {
	for _, d := range state.Decisions {
		var losers []string
		for _, loss := range d.Losses {
			if loss.Reason >= lr.ByShift {
				losers = append(losers, actionName(loss.Action))
			}
		}
		if losers != nil {
			lines.add(actionName(d.Winner)+" beats "+strings.Join(losers, ", "), d.Terminal)
		}
	}
	return lines
}

// A tokenLine says what happens on some tokens.
type tokenLine struct {
	what   string
	tokens []lr.Sym
}

type tokenLines []tokenLine

func (lines *tokenLines) add(what string, token lr.Sym) {
	i := slices.IndexFunc(*lines, func(line tokenLine) bool { return line.what == what })
	if i < 0 {
		i, *lines = len(*lines), append(*lines, tokenLine{what: what})
	}
	(*lines)[i].tokens = append((*lines)[i].tokens, token)
}

func actionName(action lr.Action) string {
	switch action.Kind {
	case lr.Shift:
		return "shift"
	case lr.Reduce:
		return fmt.Sprintf("reduce %d", action.Rule)
	case lr.Accept:
		return "accept"
	}
	return "error"
}

func (v *View) words(line tokenLine) []string {
	words := []string{line.what, "on"}
	for i, t := range line.tokens {
		if i == maxTokens && len(line.tokens) > maxTokens+1 {
			return append(words, fmt.Sprintf("and %d more", len(line.tokens)-i))
		}
		words = append(words, v.Symbols[t].Name)
	}
	return words
}
