package trace

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/weft-lr/weft/rt"
)

// A row shows the top of the stacks and the start of the input, so that the table fits
// a wide terminal and does not grow with the square of the sentence.
const (
	maxFrames       = 10
	maxSymbolsWidth = 44
	maxInputWidth   = 32
	lineWidth       = 100 // of the list of expected tokens
)

// A row holds the cells of the table: step, grammar, states, symbols, input and action.
type row [6]string

// WriteText writes the table of steps, and then the tree or the expected tokens.
func (t *Trace) WriteText(w io.Writer) error {
	rows := []row{{"step", "grammar", "states", "symbols", "input", "action"}}
	for i := range t.Steps {
		step := &t.Steps[i]
		states, symbols := stackCells(step.Stack)
		rows = append(rows, row{strconv.Itoa(i + 1), grammarCell(step), states, symbols, t.inputCell(step), branchCell(step) + actionCell(step)})
	}
	var widths [5]int
	for _, r := range rows {
		for column := range widths {
			widths[column] = max(widths[column], utf8.RuneCountInString(r[column]))
		}
	}

	out := bufio.NewWriter(w)
	for i, r := range rows {
		fmt.Fprintf(out, "%*s  ", widths[0], r[0])
		if t.hasCalls {
			fmt.Fprintf(out, "%-*s  ", widths[1], r[1])
		}
		fmt.Fprintf(out, "%-*s  %-*s  %*s  %s\n", widths[2], r[2], widths[3], r[3], widths[4], r[4], r[5])
		if i > 0 && t.Steps[i-1].Decision != "" {
			fmt.Fprintf(out, "%*s  └─ %s\n", widths[0], "", t.Steps[i-1].Decision)
		}
	}
	switch t.Outcome {
	case Accepted:
		fmt.Fprintf(out, "\n%s", t.Tree.Indented())
	case Rejected:
		writeExpected(out, t.Expected)
	}
	return out.Flush()
}

func stackCells(stack *Frame) (states, symbols string) {
	shown, width := 1, len(stack.Symbol)
	for f := stack.Below; f != nil && shown < maxFrames; f = f.Below {
		width += 1 + len(f.Symbol)
		if width > maxSymbolsWidth && f.Below != nil {
			break
		}
		shown++
	}
	var numbers, names []string
	if shown <= stack.Depth {
		numbers, names = []string{"…"}, []string{"…"}
	}
	for _, f := range stack.top(nil, shown) {
		numbers = append(numbers, strconv.Itoa(f.State))
		if f.Below != nil {
			names = append(names, f.Symbol)
		}
	}
	return strings.Join(numbers, " "), strings.Join(names, " ")
}

func (t *Trace) inputCell(step *Step) string {
	cell, token := step.Lookahead, step.token
	next := min(step.Position+1, len(t.input))
	if t.input[next-1] != token { // a reading that was given up
		next, _ = slices.BinarySearchFunc(t.input, token.End, func(t rt.Lexeme, end int32) int { return int(t.Start - end) })
	}
	for ; token.Kind > rt.Invalid && int(token.Kind) < len(t.tokens); next++ {
		if next == len(t.input) || len(cell)+1+len(t.nameOf(t.input[next])) > maxInputWidth {
			return cell + " …"
		}
		token = t.input[next]
		cell += " " + t.nameOf(token)
	}
	return cell
}

// branchCell names the stack that makes a step, while there are several.
func branchCell(step *Step) string {
	if step.Branch == 0 {
		return ""
	}
	return fmt.Sprintf("[%d] ", step.Branch)
}

func actionCell(step *Step) string {
	switch {
	case step.Kind == Shift && step.Source != "":
		return fmt.Sprintf("shift %s %s, go to %d", step.Text, quoted(step.Source), step.Number)
	case step.Kind == Shift:
		return fmt.Sprintf("shift %s, go to %d", step.Text, step.Number)
	case step.Kind == Reduce && step.Default:
		return fmt.Sprintf("reduce %d (%s) by default", step.Number, step.Text)
	case step.Kind == Reduce:
		return fmt.Sprintf("reduce %d (%s)", step.Number, step.Text)
	}
	return threadActionCell(step)
}

func writeExpected(out io.Writer, tokens []string) {
	line := "expected:"
	if len(tokens) == 0 {
		line += " nothing"
	}
	for _, token := range tokens {
		if len(line)+1+len(token) > lineWidth {
			fmt.Fprint(out, "\n", line)
			line = "         "
		}
		line += " " + token
	}
	fmt.Fprint(out, "\n", line, "\n")
}
