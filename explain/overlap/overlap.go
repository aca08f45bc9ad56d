// Package overlap explains the overlaps of a set of grammars: the choices between
// threads and actions that one token cannot make.
package overlap

import (
	"fmt"
	"slices"
	"strings"

	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/closure/weave"
	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/explain/example"
)

// An Explanation is an overlap in words and examples.
type Explanation struct {
	*weave.Overlap
	Summary string // the tokens and what can be done on them
	Choices []Choice
	Outcome string // how the parser chooses, if the overlap is allowed
	Fix     string // empty if it is allowed
}

// A Choice is one of the rivals of an overlap.
type Choice struct {
	weave.Rival
	Text    string    // such as "call expr"
	Span    diag.Span // in the rule that it takes on
	Example *example.Example
}

// Explain explains every overlap of a set, those that %contest allows too.
func Explain(set *weave.Set) []*Explanation {
	e := newExplainer(set)
	explanations := make([]*Explanation, len(set.Overlaps))
	for i := range set.Overlaps {
		explanations[i] = e.explain(&set.Overlaps[i])
	}
	return explanations
}

// Check reports, as errors, the overlaps that no %contest allows.
func Check(set *weave.Set) (diags diag.List) {
	e := newExplainer(set)
	for i := range set.Overlaps {
		if o := &set.Overlaps[i]; !o.Allowed {
			e.report(e.explain(o), &diags)
		}
	}
	return diags
}

type explainer struct {
	*weave.Set
	finders map[weave.GrammarID]*example.Finder
}

func newExplainer(set *weave.Set) *explainer {
	return &explainer{set, map[weave.GrammarID]*example.Finder{}}
}

func (e *explainer) report(x *Explanation, diags *diag.List) {
	// The error is at a call, since that is where the fix goes.
	inCaller := slices.IndexFunc(x.Choices, func(c Choice) bool { return c.Grammar == x.Caller })
	if x.Kind == weave.Continuation {
		inCaller = len(x.Choices) - 1
	}
	d := diags.Errorf(x.Choices[inCaller].Span, "overlap", "%s", x.Summary).Fixf("%s", x.Fix)
	for _, c := range x.Choices {
		span := c.Span
		if span == d.Span {
			span = diag.Span{}
		}
		if text := e.Grammars[c.Grammar].Name + " can " + c.Text; c.Example == nil {
			d.Notef(span, "%s", text)
		} else {
			d.Notef(span, "%s, as in: %s", text, c.Example)
		}
		if c.Origin.IsValid() {
			d.Notef(c.Origin, "%s", e.originText(x, c))
		}
	}
}

func (e *explainer) originText(x *Explanation, c Choice) string {
	return fmt.Sprintf("%s can start with %s", e.Grammars[c.Grammar].Symbols[c.Terminal].Name, e.Tokens[x.Witness].Name)
}

func (e *explainer) explain(o *weave.Overlap) *Explanation {
	x := &Explanation{Overlap: o}
	var texts []string
	for _, r := range o.Rivals[:min(len(o.Rivals), weave.MaxRivals)] {
		c := e.choice(o, r)
		x.Choices, texts = append(x.Choices, c), append(texts, c.Text)
	}
	if more := len(o.Rivals) - len(texts); more > 0 {
		texts = append(texts, fmt.Sprintf("do %d other things", more))
	}
	caller := e.Grammars[o.Caller].Name
	x.Summary = fmt.Sprintf("on %s, %s can %s", e.tokensText(o), caller, either(texts))
	advice := "start the alternatives with different tokens"
	switch o.Kind {
	case weave.Start:
		x.Outcome = "the longest match of a thread wins, then the order of %contest, then the grammar's own action, then an empty match"
	case weave.Lookahead:
		x.Outcome = "yacc's rules decide, and " + caller + " will " + x.Choices[0].Text
		if !e.takes(o) {
			x.Outcome = "yacc's rules decide"
		}
	case weave.Continuation:
		thread, called := e.Grammars[o.Rivals[0].Grammar].Name, e.Grammars[o.Threads[0]].Name
		x.Summary = fmt.Sprintf("%s can both continue the thread %s and follow its call in %s", e.tokensText(o), thread, caller)
		if thread != called {
			x.Summary = fmt.Sprintf("%s can both continue the thread %s and follow %s's call of %s, which can end in %[2]s", e.tokensText(o), thread, caller, called)
		}
		x.Choices[2].Text += " and then take " + e.Tokens[o.Witness].Name
		x.Choices[2].Origin = diag.Span{}
		x.Outcome = "threads are greedy, so " + thread + " goes on"
		advice = "put a different token after the call"
	}
	if !o.Allowed {
		x.Fix = fmt.Sprintf("%s; or add %s to %s: %s", advice, e.contestText(o), e.Grammars[o.Caller].Source.File.Name, x.Outcome)
		if o.Kind == weave.Continuation && o.Threads[0] != o.Rivals[0].Grammar {
			x.Fix += " (a %contest for any of the calls between them does as well)"
		}
	}
	return x
}

// takes reports whether the first rival is what the parser does on the witness. Under %nonassoc none is.
func (e *explainer) takes(o *weave.Overlap) bool {
	r := o.Rivals[0]
	return o.Witness == weave.NoToken || e.Grammars[r.Grammar].Rows[r.State].Plan(o.Witness).Else.Kind != weave.Fail
}

func (e *explainer) choice(o *weave.Overlap, r weave.Rival) Choice {
	g := e.Grammars[r.Grammar]
	c := Choice{Rival: r}
	if r.Action.Kind == lr.Reject {
		c.Text, c.Span = "fail by %nonassoc", g.Symbols[r.Terminal].Span
		return c
	}
	if e.finders[r.Grammar] == nil {
		e.finders[r.Grammar] = example.NewFinder(g.Automaton)
	}
	c.Span, c.Example = g.ItemSpan(g.Item(r)), e.finders[r.Grammar].Shortest(r.State, r.Terminal, r.Action)
	name, isThread := g.Symbols[r.Terminal].Name, g.CalleeOf[r.Terminal] != weave.NoGrammar
	isOuterCall := o.Kind == weave.Continuation && r == o.Rivals[2]
	switch {
	case r.Action.Kind == lr.Accept:
		c.Text = "finish"
	case r.Action.Kind == lr.Shift && !isThread:
		c.Text = "shift " + name
	case r.Action.Kind == lr.Shift && (r.Origin.IsValid() || isOuterCall):
		c.Text = "call " + name
	case r.Action.Kind == lr.Shift:
		c.Text = "call " + name + " for an empty match"
	case isThread:
		c.Text = fmt.Sprintf("reduce (%s) before %s", g.RuleText(r.Action.Rule), name)
	case r.Terminal == lr.End && g.IsThread():
		c.Text = fmt.Sprintf("reduce (%s) and finish", g.RuleText(r.Action.Rule))
	default:
		c.Text = fmt.Sprintf("reduce (%s)", g.RuleText(r.Action.Rule))
	}
	return c
}

// contestText returns the directive that would allow an overlap.
func (e *explainer) contestText(o *weave.Overlap) string {
	caller := e.Grammars[o.Caller]
	text := "%contest"
	for _, thread := range o.Threads {
		if !slices.ContainsFunc(caller.Contest, func(s lr.Sym) bool { return caller.CalleeOf[s] == thread }) {
			text += " " + e.Grammars[thread].Name
		}
	}
	return text
}

// maxTokens keeps a summary on one line when a thread starts with hundreds of keywords.
const maxTokens = 4

func (e *explainer) tokensText(o *weave.Overlap) string {
	var names []string
	for _, t := range o.Tokens[:min(len(o.Tokens), maxTokens)] {
		names = append(names, e.Tokens[t].Name)
	}
	if more := len(o.Tokens) - len(names); more > 0 {
		names = append(names, fmt.Sprintf("%d more", more))
	}
	if names == nil {
		return "%invisible or %any"
	}
	return either(names)
}

// either joins words as in "a, b or c".
func either(words []string) string {
	last := len(words) - 1
	if last == 0 {
		return words[0]
	}
	return strings.Join(words[:last], ", ") + " or " + words[last]
}
