package trace

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/weft-lr/weft/internal/leaf/english"
)

const (
	maxCallIndent  = 8  // deeper calls show their depth as a number
	maxSourceWidth = 24 // in characters
)

func grammarCell(step *Step) string {
	if step.Depth > maxCallIndent {
		return fmt.Sprintf("%*s%s", 2*maxCallIndent, "["+strconv.Itoa(step.Depth)+"] ", step.Grammar)
	}
	return strings.Repeat("  ", step.Depth) + step.Grammar
}

// threadActionCell describes a step that is neither a shift nor a reduction.
func threadActionCell(step *Step) string {
	switch {
	case step.Kind == Skip:
		return "pass over " + abridged(step.Threads)
	case step.Kind == Call && step.Contested:
		return "call " + step.Text + ", contested"
	case step.Kind == Call:
		return "call " + step.Text
	case step.Kind == Part:
		return "part into " + strings.ReplaceAll(fmt.Sprint(step.Branches), " ", "] [")
	case step.Kind == Reading:
		return fmt.Sprintf("part from %v, to read the token as %s", step.Branches, step.Lookahead)
	case step.Kind == Fail:
		return "die"
	case step.Kind == Meet:
		return fmt.Sprintf("meet %v, and go on with it", step.Branches)
	case step.Kind == Rival:
		return fmt.Sprintf("meet %v, with another tree for %s", step.Branches, step.Stack.Symbol)
	case step.Kind == Finish:
		return "finish with " + english.Count(step.Length, "token")
	case step.Kind == Choose:
		return fmt.Sprintf("choose %s, go to %d", step.Text, step.Number)
	}
	return string(step.Kind)
}

// quoted returns the start of a token's text as Go quotes it.
func quoted(source string) string {
	if shown := fmt.Sprintf("%.*s", maxSourceWidth, source); len(shown) < len(source) {
		return strconv.Quote(shown) + "…"
	}
	return strconv.Quote(source)
}
