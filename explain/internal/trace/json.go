package trace

import (
	"fmt"
	"io"
	"math"

	"github.com/weft-lr/weft/internal/leaf/jsonout"
)

type jsonStep struct {
	Grammar   string   `json:"grammar,omitempty"`
	Depth     *int     `json:"depth,omitempty"`
	States    []int    `json:"states"`
	Symbols   []string `json:"symbols"`
	Action    Kind     `json:"action"`
	Lookahead string   `json:"lookahead"`
	Position  int      `json:"position"`
	State     *int     `json:"state,omitempty"`
	Rule      *int     `json:"rule,omitempty"`
	Text      string   `json:"text,omitempty"`
	Default   bool     `json:"default,omitempty"`
	Decision  string   `json:"decision,omitempty"`
	Threads   []string `json:"threads,omitempty"`
	Contested bool     `json:"contested,omitempty"`
	Length    *int     `json:"length,omitempty"`
	Source    string   `json:"source,omitempty"`
	Branch    int      `json:"stack,omitempty"`
	Branches  []int    `json:"stacks,omitempty"`
}

// MaxListedFrames keeps the JSON, which grows with the square of the nesting, to about a gigabyte.
const MaxListedFrames = 100 * MaxSteps

// WriteJSON writes t as one object with a line for each step. Every step has its
// whole stacks, so they are written one at a time and never held together.
func (t *Trace) WriteJSON(w io.Writer) error {
	size := 0
	for i := range t.Steps {
		size += t.Steps[i].Stack.Depth
	}
	if size > MaxListedFrames {
		return fmt.Errorf("the stacks of all steps hold %d symbols, and the limit for JSON is %d; leave out --json", size, MaxListedFrames)
	}
	out := jsonout.New(w)
	out.InlineObject(func() {
		out.Key("accepted").Compact(t.Outcome == Accepted)
		out.Key("steps").Array(func() { t.writeSteps(out) })
		if t.Outcome == Accepted {
			out.Key("tree").Compact(t.Tree.String())
			return
		}
		out.Key("expected").Compact(append([]string{}, t.Expected...))
		out.Key("position").Compact(t.Furthest)
	})
	return out.Finish()
}

func (t *Trace) writeSteps(out *jsonout.Writer) {
	var frames []*Frame
	states, symbols := []int{}, []string{}
	for i := range t.Steps {
		step := &t.Steps[i]
		frames, states, symbols = step.Stack.top(frames[:0], math.MaxInt), states[:0], symbols[:0]
		for _, frame := range frames {
			states = append(states, frame.State)
			if frame.Below != nil {
				symbols = append(symbols, frame.Symbol)
			}
		}
		line := jsonStep{
			States: states, Symbols: symbols, Action: step.Kind, Lookahead: step.Lookahead,
			Position: step.Position, Text: step.Text, Default: step.Default, Decision: step.Decision,
			Threads: step.Threads, Contested: step.Contested, Source: step.Source, Branch: step.Branch, Branches: step.Branches,
		}
		if t.hasCalls {
			line.Grammar, line.Depth = step.Grammar, &step.Depth
		}
		switch step.Kind {
		case Shift:
			line.State = &step.Number
		case Reduce:
			line.Rule = &step.Number
		case Choose:
			line.State, line.Length = &step.Number, &step.Length
		case Finish:
			line.Length = &step.Length
		}
		out.Element().Compact(line)
	}
}
