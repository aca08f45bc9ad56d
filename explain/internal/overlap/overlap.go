// Package overlap explains the overlaps of a set of grammars: the choices between
// threads and actions that one token cannot make.
package overlap

import (
	"fmt"
	"slices"

	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/closure/weave"
	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/explain/internal/example"
	"github.com/weft-lr/weft/internal/leaf/english"
)

// An Explanation is an overlap in words and examples.
type Explanation struct {
	*weave.Overlap
	Summary string // the tokens and what can be done on them
	Choices []Choice
	Outcome string // how the parser chooses, if the overlap is allowed
	Fix     string // empty if it is allowed

	Directive string // the one that allows it, or could: %contest, %longest, %choose or %glr-parser
}

// A Choice is one of the rivals of an overlap.
type Choice struct {
	weave.Rival
	Text    string    // such as "call expr"
	Span    diag.Span // in the rule that it takes on
	Example *example.Example

	OriginText string // what the rival's Origin shows, if it has one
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
	// The error is in the grammar where the fix goes.
	at := x.Choices[0]
	if x.Kind == weave.Continuation {
		at = x.Choices[2]
	}
	d := diags.Errorf(at.Span, "overlap", "%s", x.Summary).Fixf("%s", x.Fix)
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
			d.Notef(c.Origin, "%s", c.OriginText)
		}
	}
}

func (e *explainer) explain(o *weave.Overlap) *Explanation {
	x := &Explanation{Overlap: o, Directive: e.directive(o)}
	var texts []string
	for _, r := range o.Rivals[:min(len(o.Rivals), weave.MaxRivals)] {
		x.Choices = append(x.Choices, e.choice(o, r))
	}
	if o.Kind == weave.Start {
		tellCallsApart(x.Choices)
	}
	for _, c := range x.Choices {
		texts = append(texts, c.Text)
	}
	if more := len(o.Rivals) - len(texts); more > 0 {
		texts = append(texts, fmt.Sprintf("do %d other things", more))
	}
	caller := e.Grammars[o.Caller].Name
	x.Summary = fmt.Sprintf("on %s, %s can %s", e.tokensText(o), caller, english.List(texts, "or"))
	advice := "start the alternatives with different tokens"
	switch o.Kind {
	case weave.Start:
		x.Outcome = e.startOutcome(o)
	case weave.Lookahead:
		x.Outcome = e.lookaheadOutcome(x)
	case weave.Continuation:
		thread, called := e.Threads[o.Continued].Name, e.Threads[o.Threads[0]].Name
		x.Summary = fmt.Sprintf("%s can both continue the thread %s and follow its call in %s", e.tokensText(o), thread, caller)
		if thread != called {
			x.Summary = fmt.Sprintf("%s can both continue the thread %s and follow %s's call of %s, which can end in %[2]s", e.tokensText(o), thread, caller, called)
		}
		x.Choices[1].Text += fmt.Sprintf(", with %s as its $end", e.Tokens[o.Witness].Name)
		x.Choices[2].Text = fmt.Sprintf("take %s after %s", e.Tokens[o.Witness].Name, called)
		x.Choices[2].Span = e.callBefore(o.Rivals[2])
		x.Outcome = "the parser follows both, and " + thread + " goes on where both give a tree"
		advice = "put a different token after the call"
	}
	isLocal := func(thread weave.ThreadID) bool { return e.Threads[thread].IsCandidate }
	if !o.Allowed && slices.ContainsFunc(o.Threads, isLocal) { // no %contest can name those
		x.Fix = advice + ", or make all that compete here candidates of one %longest"
	} else if !o.Allowed {
		x.Fix = fmt.Sprintf("%s, or add %s to %s (%s)", advice, e.contestText(o), e.Grammars[o.Caller].Source.File.Name, x.Outcome)
		if o.Kind == weave.Continuation && o.Threads[0] != o.Continued {
			x.Fix += "; a %contest for any of the calls between them does as well"
		}
	}
	return x
}

// directive returns the contest of which an overlap's threads are candidates, or else %contest.
func (e *explainer) directive(o *weave.Overlap) string {
	caller := e.Grammars[o.Caller]
	if caller.IsGLR && !slices.ContainsFunc(o.Rivals, func(r weave.Rival) bool {
		return r.Grammar == o.Caller && isCall(caller, r) && caller.ContestRank(r.Terminal) > 0
	}) {
		return "%glr-parser"
	}
	var calls []lr.Sym
	for _, r := range o.Rivals {
		if r.Grammar == o.Caller && isCall(caller, r) && o.Kind == weave.Start {
			calls = append(calls, r.Terminal)
		}
	}
	if calls == nil && len(o.Threads) > 0 {
		calls = append(calls, lr.Sym(slices.Index(caller.ThreadOf, o.Threads[0])))
	}
	for _, call := range calls {
		if _, isChosen := caller.Chooser[call]; isChosen {
			return "%choose"
		} else if call != lr.NoSym && caller.Symbols[call].Contest > 0 {
			return "%longest"
		}
	}
	return "%contest"
}

// startOutcome says which tree wins where several of the rivals of one state lead to one.
func (e *explainer) startOutcome(o *weave.Overlap) string {
	g := e.Grammars[o.Caller]
	calls := slices.DeleteFunc(slices.Clone(o.Rivals), func(r weave.Rival) bool { return !isCall(g, r) })
	switch chooser, isChosen := g.Chooser[calls[0].Terminal]; {
	case g.IsGLR && g.ContestRank(calls[0].Terminal) == 0:
		return "the parser follows each, and written order picks among trees"
	case len(calls) == 1:
		return "the parser follows both, and " + g.Symbols[calls[0].Terminal].Name + " wins where both give a tree"
	case isChosen:
		return "the parser follows each, and " + chooser.Name + " picks among those that give a tree"
	}
	return "the parser follows each, and among trees the longest match wins, then the thread that is named first"
}

func isCall(g *weave.Grammar, r weave.Rival) bool {
	return r.Action.Kind == lr.Shift && g.ThreadOf[r.Terminal] != weave.NoThread
}

// lookaheadOutcome says what is left of the rivals once precedence has had its say.
func (e *explainer) lookaheadOutcome(x *Explanation) string {
	r := x.Rivals[0]
	if x.Witness != weave.NoToken {
		switch d := e.Grammars[r.Grammar].Decision(r.State, x.Witness); {
		case d.Test == nil && len(d.Moves) == 0:
			return "%nonassoc makes it an error"
		case len(d.Moves) == 1:
			return "precedence decides, and " + e.Grammars[r.Grammar].Name + " will " + x.Choices[0].Text
		}
	}
	return "the parser follows each, and written order picks among trees"
}

// tellCallsApart says where each call is written, if two would read alike. One nonterminal can be a candidate of two contests.
func tellCallsApart(choices []Choice) {
	counts := map[string]int{}
	for _, c := range choices {
		counts[c.Text]++
	}
	for i, c := range choices {
		if counts[c.Text] > 1 && c.Action.Kind == lr.Shift {
			choices[i].Text += fmt.Sprintf(" (at %s)", c.Span)
		}
	}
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
	name, isThread := g.Symbols[r.Terminal].Name, g.ThreadOf[r.Terminal] != weave.NoThread
	if r.Origin.IsValid() {
		c.OriginText = name + " can start with " + e.Tokens[o.Witness].Name
	}
	switch {
	case r.Action.Kind == lr.Accept:
		c.Text = "finish"
	case r.Action.Kind == lr.Shift && !isThread:
		c.Text = "shift " + name
	case r.Action.Kind == lr.Shift && r.Origin.IsValid():
		c.Text = "call " + name
	case r.Action.Kind == lr.Shift:
		c.Text = "call " + name + " for an empty match"
	case isThread:
		c.Text = fmt.Sprintf("reduce (%s) before %s", g.RuleText(r.Action.Rule), name)
	case r.Terminal == lr.End && (g.IsThread() || o.Witness != weave.End):
		c.Text = fmt.Sprintf("reduce (%s) and finish", g.RuleText(r.Action.Rule))
	default:
		c.Text = fmt.Sprintf("reduce (%s)", g.RuleText(r.Action.Rule))
	}
	return c
}

// callBefore returns the position of the call that led to a rival's state, if possible in the rival's own rule.
func (e *explainer) callBefore(r weave.Rival) diag.Span {
	g := e.Grammars[r.Grammar]
	kernel := g.States[r.State].Kernel
	item := kernel[max(0, slices.Index(kernel, g.Item(r)))]
	return g.ItemSpan(lr.Item{Rule: item.Rule, Dot: item.Dot - 1})
}

// contestText returns the directive that would allow an overlap.
func (e *explainer) contestText(o *weave.Overlap) string {
	caller := e.Grammars[o.Caller]
	text := "%contest"
	for _, thread := range o.Threads {
		if !slices.ContainsFunc(caller.Contest, func(s lr.Sym) bool { return caller.ThreadOf[s] == thread }) {
			text += " " + e.Threads[thread].Name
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
	return english.List(names, "or")
}
