package conflict

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/explain/internal/example"
)

// A View chooses what to write. The zero View has each group with its best example.
type View struct {
	All     bool         // the examples of every conflict, not one for each group
	Settled bool         // also what precedence settled
	States  bool         // also every state
	Only    []lr.StateID // if not empty: just these states, with all their conflicts
}

func (v *View) shows(state lr.StateID) bool {
	return len(v.Only) == 0 || slices.Contains(v.Only, state)
}

const (
	textWidth = 96

	// maxMembers is how many lines list the conflicts of a group, unless all are asked for.
	maxMembers = 12

	// indexFrom is the number of groups from which a table of them comes first.
	indexFrom = 3
)

type textWriter struct {
	*Analysis
	View
	out *bufio.Writer
}

// WriteText writes the analysis for a person to read, under the name of its input.
func (an *Analysis) WriteText(w io.Writer, name string, view View) error {
	t := &textWriter{an, view, bufio.NewWriter(w)}
	t.printf("%s: %s\n", name, an.Summary())
	t.paragraph("", an.Omissions())
	t.departures()
	if len(an.Groups) >= indexFrom && len(view.Only) == 0 {
		t.index()
	}
	if view.States || len(view.Only) > 0 {
		t.states()
	}
	for i, g := range an.Groups {
		t.group(i+1, g)
	}
	if view.Settled {
		t.settled()
	}
	return t.out.Flush()
}

func (t *textWriter) printf(format string, args ...any) { fmt.Fprintf(t.out, format, args...) }

// paragraph writes a blank line and then text, if there is any.
func (t *textWriter) paragraph(indent, text string) {
	if text != "" {
		t.printf("\n")
		t.fill(indent, indent, strings.Split(text, " "))
	}
}

// fill writes words in lines that start with first and then with indent.
func (t *textWriter) fill(first, indent string, words []string) {
	t.out.WriteString(first)
	column := utf8.RuneCountInString(first)
	for i, word := range words {
		width := utf8.RuneCountInString(word)
		if i > 0 && column+1+width > textWidth {
			t.out.WriteString("\n" + indent)
			column = len(indent)
		} else if i > 0 {
			t.out.WriteByte(' ')
			column++
		}
		t.out.WriteString(word)
		column += width
	}
	t.out.WriteByte('\n')
}

func (t *textWriter) plural() string {
	if t.IsGLR {
		return "choices"
	}
	return "conflicts"
}

func (t *textWriter) index() {
	t.printf("\n  cause  %9s\n", t.plural())
	for i, g := range t.Groups {
		t.printf("  %5d  %9d  %s\n", i+1, len(g.Conflicts), t.Title(g))
	}
}

func (t *textWriter) group(number int, g *Group) {
	shown := []*Conflict{g.Best}
	if t.All || len(t.Only) > 0 {
		shown = slices.DeleteFunc(slices.Clone(g.Conflicts), func(c *Conflict) bool { return !t.shows(c.State) })
	}
	if len(shown) == 0 {
		return
	}
	t.printf("\n%d. %s (%s)\n", number, t.Title(g), g.Size())
	for _, c := range shown {
		t.conflict(c)
	}
	if len(g.Conflicts) > 1 && len(t.Only) == 0 {
		t.members(g)
	}
	for i, fix := range g.Fixes {
		t.fix(fix, i > 0)
	}
	t.paragraph("   ", t.Advice(g))
}

func (t *textWriter) fix(fix *Fix, isOther bool) {
	lead := fix.Lead()
	if isOther {
		lead = "Other " + strings.ToLower(lead)
	}
	t.paragraph("   ", lead+fix.Purpose)
	for _, step := range fix.Steps {
		t.fill("     ", "     ", strings.Split(step.Where+":", " "))
		for _, line := range step.Lines {
			t.printf("       %s\n", strings.ReplaceAll(line, "\n", "\n       "))
		}
	}
	for _, caution := range fix.Cautions() {
		t.fill("     "+caution.Caption+" ", "       ", caution.Tokens)
	}
}

func (t *textWriter) conflict(c *Conflict) {
	t.paragraph("   ", t.Situation(c))
	shared := !slices.ContainsFunc(c.Examples, func(e *example.Example) bool { return !slices.Equal(e.Context, c.Examples[0].Context) })
	if shared {
		t.context(c.Examples[0])
	}
	for _, e := range c.Examples {
		t.printf("\n   %s   %s\n", t.Heading(c, e), t.placed(e.Item))
		if !shared {
			t.context(e)
		}
		t.diagram(e)
	}
	t.paragraph("   ", t.Outcome(c))
	if trial := t.Trial(c); trial != nil {
		t.fill("   "+trial.Caption()+" ", "       ", spelled(trial.Tokens))
	}
}

func (t *textWriter) context(e *example.Example) {
	if len(e.Context) > 0 {
		t.fill("   Earlier in the input: ", "     ", t.names(e.Context))
	}
}

func (t *textWriter) diagram(e *example.Example) {
	t.printf("\n")
	for line := range strings.Lines(e.Diagram()) {
		t.printf("       %s", line)
	}
}

// placed returns an item and where its rule is.
func (t *textWriter) placed(item lr.Item) string {
	if place := t.Place(item.Rule); place != "" {
		return t.WrittenItem(item) + "   (" + place + ")"
	}
	return t.WrittenItem(item)
}

// A member is the conflicts of a group that have the same state and rules.
type member struct {
	state  lr.StateID
	rules  []lr.RuleID
	tokens []lr.Sym
}

// members lists where a group's conflicts are. Those on the same tokens go together.
func (t *textWriter) members(g *Group) {
	var members []*member
	inState := 0 // the first member for the present state
	for _, c := range g.Conflicts {
		if inState < len(members) && members[inState].state != c.State {
			inState = len(members)
		}
		rules := c.Rules()
		if i := slices.IndexFunc(members[inState:], func(m *member) bool { return slices.Equal(m.rules, rules) }); i >= 0 {
			members[inState+i].tokens = append(members[inState+i].tokens, c.Token)
		} else {
			members = append(members, &member{c.State, rules, []lr.Sym{c.Token}})
		}
	}
	slices.SortStableFunc(members, func(a, b *member) int {
		return cmp.Or(cmp.Compare(len(b.tokens), len(a.tokens)), slices.Compare(a.tokens, b.tokens))
	})

	t.printf("\n   Where this cause makes %s:\n", t.plural())
	for i, m := range members {
		if i == maxMembers && !t.All && len(members) > i+1 {
			t.printf("     and in %d more places, which --all shows\n", len(members)-i)
			break
		}
		if i == 0 || !slices.Equal(m.tokens, members[i-1].tokens) {
			t.fill("     on ", "        ", t.names(m.tokens))
		}
		label := fmt.Sprintf("state %-4d", m.state)
		for _, id := range m.rules {
			t.printf("       %s %s\n", label, t.numbered(id))
			label = strings.Repeat(" ", len(label))
		}
	}
}

// numbered returns a finished rule with its number and line.
func (t *textWriter) numbered(id lr.RuleID) string {
	text := t.WrittenItem(t.Finished(id))
	if line := t.Line(id); line > 0 {
		return fmt.Sprintf("%s   (rule %d, line %d)", text, id, line)
	}
	return fmt.Sprintf("%s   (rule %d)", text, id)
}
