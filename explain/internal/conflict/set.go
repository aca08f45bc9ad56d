package conflict

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/closure/weave"
	"github.com/weft-lr/weft/explain/internal/overlap"
	"github.com/weft-lr/weft/explain/internal/rewrite"
	"github.com/weft-lr/weft/internal/leaf/english"
	"github.com/weft-lr/weft/internal/leaf/jsonout"
)

// A SetAnalysis holds the conflicts of each grammar of a set, and the overlaps between them.
type SetAnalysis struct {
	Set      *weave.Set  // nil if the grammars were not linked, and then no overlaps were looked for
	Grammars []*Analysis // as in the set
	Overlaps []*overlap.Explanation
}

// AnalyzeSet is [Analyze] for a set of grammars.
func AnalyzeSet(set *weave.Set, effort int) *SetAnalysis {
	s := &SetAnalysis{Set: set, Overlaps: overlap.Explain(set)}
	var automata []*lr.Automaton
	for _, g := range set.Grammars {
		automata = append(automata, g.Automaton)
	}
	all := newWorkshops(automata)
	for _, a := range automata {
		s.Grammars = append(s.Grammars, analyze(context.Background(), all, a, effort))
	}
	s.offerIELR(all)
	return s
}

// offerIELR makes IELR(1) the fix of the overlaps that it was seen to remove, which only merging had made.
func (s *SetAnalysis) offerIELR(all *workshops) {
	isCandidate := func(o weave.Overlap) bool { return !o.Allowed && o.Kind == weave.Lookahead }
	mends := map[weave.GrammarID]bool{}
	for _, x := range s.Overlaps {
		a := all.language[x.Caller]
		if !isCandidate(*x.Overlap) || a.IsIELR() {
			continue
		}
		if _, tried := mends[x.Caller]; !tried {
			w := all.of(a)
			after := w.build(rewrite.Define(a.Source, "lr.type", "ielr").Edits)
			mends[x.Caller] = after != nil && w.link(after).set != nil && !slices.ContainsFunc(after.set.Overlaps, func(o weave.Overlap) bool {
				return isCandidate(o) && after.set.Grammars[o.Caller].Name == a.Name
			})
		}
		if mends[x.Caller] {
			x.Fix = "add %define lr.type ielr to " + a.Source.File.Name + ": only LALR's merging of states makes this overlap, and a test with IELR(1) had none"
		}
	}
}

// WriteText writes each grammar's analysis and then the overlaps.
func (s *SetAnalysis) WriteText(w io.Writer, view View) error {
	t := &textWriter{out: bufio.NewWriter(w)}
	for _, an := range s.Grammars {
		if err := an.WriteText(t.out, an.fileName(), view); err != nil {
			return err
		}
		if an != s.Grammars[len(s.Grammars)-1] && (len(an.Groups) > 0 || view.States || view.Settled) {
			t.printf("\n")
		}
	}
	if err := t.out.Flush(); err != nil || s.Set == nil {
		return err
	}
	return s.WriteOverlaps(w)
}

// WriteOverlaps writes the last part of WriteText.
func (s *SetAnalysis) WriteOverlaps(w io.Writer) error {
	t := &textWriter{out: bufio.NewWriter(w)}
	t.paragraph("", s.summary())
	for i, x := range s.Overlaps {
		s.writeOverlap(t, i+1, x)
	}
	return t.out.Flush()
}

func (an *Analysis) fileName() string {
	if an.Source == nil { // a y.output
		return an.Name
	}
	return an.Source.File.Name
}

func (s *SetAnalysis) summary() string {
	allowed := 0
	var directives []string
	for _, x := range s.Overlaps {
		if x.Allowed {
			allowed++
		}
		if !slices.Contains(directives, x.Directive) {
			directives = append(directives, x.Directive)
		}
	}
	if len(s.Overlaps) == 0 {
		return "No overlaps."
	}
	return fmt.Sprintf("%s, %d allowed by %s.", english.Count(len(s.Overlaps), "overlap"), allowed, english.List(directives, "or"))
}

func (s *SetAnalysis) writeOverlap(t *textWriter, number int, x *overlap.Explanation) {
	t.printf("\n")
	t.fill(fmt.Sprintf("%d. ", number), "   ", strings.Split(x.Summary, " "))
	for _, c := range x.Choices {
		g := s.Set.Grammars[c.Grammar]
		t.printf("\n   In state %d, %s can %s   (%s)\n", c.State, g.Name, c.Text, c.Span)
		if c.Origin.IsValid() {
			t.printf("   %s   (%s)\n", c.OriginText, c.Origin)
		}
		if c.Example == nil {
			continue
		}
		t.Analysis = s.Grammars[c.Grammar]
		t.context(c.Example)
		t.diagram(c.Example)
	}
	if x.Allowed {
		t.paragraph("   ", x.Directive+" allows this: "+x.Outcome+".")
	} else {
		t.paragraph("   ", "weft build refuses this. To mend it, "+x.Fix+".")
	}
}

type jsonOverlap struct {
	Kind     weave.OverlapKind `json:"kind"`
	Grammar  string            `json:"grammar"`
	Threads  []string          `json:"threads"`
	Tokens   []string          `json:"tokens"`
	Allowed  bool              `json:"allowed"`
	Summary  string            `json:"summary"`
	Outcome  string            `json:"outcome"`
	Fix      string            `json:"fix,omitempty"`
	Examples []jsonChoice      `json:"examples"`
}

type jsonChoice struct {
	Grammar string     `json:"grammar"`
	State   lr.StateID `json:"state"`
	Text    string     `json:"text"`
	jsonExample
}

// WriteJSON writes the analysis as one indented object. Each of its grammars has the keys that it would have alone.
func (s *SetAnalysis) WriteJSON(w io.Writer, view View) error {
	out := jsonout.New(w)
	out.Object(func() {
		out.Key("grammars").Array(func() {
			for _, an := range s.Grammars {
				out.Element().Object(func() {
					out.Key("name").Value(an.Name)
					out.Key("file").Value(an.fileName())
					out.Key("thread").Value(an.IsThread())
					an.writeMembers(out, view)
				})
			}
		})
		out.Key("overlaps").Array(func() {
			for _, x := range s.Overlaps {
				out.Element().Value(s.overlapJSON(x))
			}
		})
	})
	return out.Finish()
}

func (s *SetAnalysis) overlapJSON(x *overlap.Explanation) jsonOverlap {
	out := jsonOverlap{
		Kind: x.Kind, Grammar: s.Grammars[x.Caller].Name, Tokens: []string{},
		Allowed: x.Allowed, Summary: x.Summary, Outcome: x.Outcome, Fix: x.Fix,
	}
	for _, thread := range x.Threads {
		out.Threads = append(out.Threads, s.Set.Threads[thread].Name)
	}
	for _, t := range x.Tokens {
		out.Tokens = append(out.Tokens, s.Set.Tokens[t].Name)
	}
	for _, c := range x.Choices {
		if an := s.Grammars[c.Grammar]; c.Example != nil {
			out.Examples = append(out.Examples, jsonChoice{an.Name, c.State, c.Text, an.exampleJSON(c.Example)})
		}
	}
	return out
}
