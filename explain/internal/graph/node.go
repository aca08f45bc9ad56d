package graph

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/internal/leaf/dot"
)

// These keep a node small. A centre, and each state of a whole automaton, has all its items.
const (
	maxNeighbourItems = 6
	maxTokens         = 8  // named in one action
	lineWidth         = 60 // in bytes, after which a line of symbols is broken
)

// writeNode draws a state as a table: its number, its items, and the actions that are not edges.
func (v *View) writeNode(b *bytes.Buffer, prefix string, s lr.StateID, row []lr.Action, hidden edgeCount) {
	state := &v.States[s]
	title, fill, border, width := fmt.Sprintf("State %d", s), paleGrey, faint, 1
	switch {
	case hasConflict(state):
		title, fill, border, width = coloured("white", title+": conflict"), red, red, 2
	case v.centre[s]:
		fill, border, width = paleBlue, blue, 2
	}
	fmt.Fprintf(b, `  %s%d [label=<<table border="%d" color="%s" bgcolor="white" cellborder="0" cellspacing="0" cellpadding="2">`, prefix, s, width, border)
	fmt.Fprintf(b, "\n"+`    <tr><td bgcolor="%s"><b>%s</b></td></tr>`, fill, title)
	v.writeItems(b, s)
	actions := actionLines(state, row)
	for i := range actions {
		actions[i].brief = v.isNeighbour(s)
	}
	v.writeTokenLines(b, actions, paleGreen, green)
	v.writeTokenLines(b, conflictLines(state), paleRed, red)
	if hidden != (edgeCount{}) {
		writeRow(b, "white", coloured(faint, hidden.String()))
	}
	b.WriteString("</table>>];\n")
}

// isNeighbour reports whether s is drawn only for the sake of a centre, and so may be cut short.
func (v *View) isNeighbour(s lr.StateID) bool { return v.partial && !v.centre[s] }

func (c edgeCount) String() string {
	switch {
	case c.in == 0:
		return fmt.Sprintf("edges not drawn: %d out", c.out)
	case c.out == 0:
		return fmt.Sprintf("edges not drawn: %d in", c.in)
	}
	return fmt.Sprintf("edges not drawn: %d in, %d out", c.in, c.out)
}

func writeRow(b *bytes.Buffer, fill, markup string) {
	fmt.Fprintf(b, "\n"+`    <tr><td align="left" bgcolor="%s">%s</td></tr>`, fill, markup)
}

// wrap joins words into lines of markup of about lineWidth, all but the first indented.
func wrap(words []string) (lines []string) {
	line := words[0]
	for _, word := range words[1:] {
		if len(line)+len(word) > lineWidth {
			lines, line = append(lines, dot.HTML(line)), "  "
		}
		line += " " + word
	}
	return append(lines, dot.HTML(line))
}

// writeItems lists the kernel and the empty rules that are reduced here, or else the whole closure.
func (v *View) writeItems(b *bytes.Buffer, s lr.StateID) {
	state := &v.States[s]
	items := v.ShownItems(state)
	if v.options.Closure {
		items = v.Closure(state.Kernel)
	}

	more := 0
	if v.isNeighbour(s) && !v.options.Closure && len(items) > maxNeighbourItems+1 {
		items, more = items[:maxNeighbourItems], len(items)-maxNeighbourItems
	}
	digits := 0
	for _, item := range items {
		digits = max(digits, len(strconv.Itoa(int(item.Rule))))
	}
	for _, item := range items {
		rule := &v.Rules[item.Rule]
		prefix := coloured(faint, fmt.Sprintf("%*d ", digits, item.Rule))
		for _, line := range wrap(v.ItemWords(item)) {
			if item.Dot == 0 && !v.IsAccept(item.Rule) && len(rule.RHS) > 0 {
				line = coloured(faint, line)
			}
			writeRow(b, "white", prefix+line)
			prefix = strings.Repeat(" ", digits+1)
		}
	}
	if more > 0 {
		writeRow(b, "white", coloured(faint, fmt.Sprintf("and %d more items", more)))
	}
}

// actionLines describes the settled actions other than shifts.
func actionLines(state *lr.State, row []lr.Action) (lines tokenLines) {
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
			if loss.Reason.IsConflict() {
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
	brief  bool // count the tokens if they cannot all be named
}

type tokenLines []tokenLine

func (lines *tokenLines) add(what string, token lr.Sym) {
	i := slices.IndexFunc(*lines, func(line tokenLine) bool { return line.what == what })
	if i < 0 {
		i, *lines = len(*lines), append(*lines, tokenLine{what: what})
	}
	(*lines)[i].tokens = append((*lines)[i].tokens, token)
}

// actionName leaves out a shift's target, which its edge shows.
func actionName(action lr.Action) string {
	if action.Kind == lr.Shift {
		return "shift"
	}
	return action.String()
}

func (v *View) writeTokenLines(b *bytes.Buffer, lines tokenLines, fill, colour string) {
	for _, line := range lines {
		words := []string{line.what, "on"}
		named, rest := line.tokens, []string(nil)
		if n := len(named); n > maxTokens+1 && line.brief {
			named, rest = nil, []string{fmt.Sprintf("%d tokens", n)}
		} else if n > maxTokens+1 {
			named, rest = named[:maxTokens], []string{fmt.Sprintf("and %d more", n-maxTokens)}
		}
		for _, t := range named {
			words = append(words, v.Symbols[t].Name)
		}
		words = append(words, rest...)
		for _, markup := range wrap(words) {
			writeRow(b, fill, coloured(colour, markup))
		}
	}
}
