package conflict

import (
	"context"
	"slices"
	"strings"

	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/internal/leaf/english"
)

// A Finding is a warning on one alternative of the grammar, about conflicts in which it could be reduced.
type Finding struct {
	*diag.Diagnostic
	Fixes []*Fix // from the best; the diagnostic has the first as its own, if that loses no input
}

// maxNamedTokens keeps the message about a rule with many conflicts short.
const maxNamedTokens = 6

// A site is the conflicts of one alternative.
type site struct {
	span      diag.Span
	conflicts []*Conflict
}

// Locate warns of the conflicts of a grammar at each alternative that has any, in next to no time.
// It leaves out those that count for nothing: in states that are cut off, or allowed by %expect or %glr-parser.
func Locate(a *lr.Automaton) (diags diag.List) {
	var conflicts []*Conflict
	for state, d := range a.LiveConflicts() {
		if !isChoice(a.Grammar, d) {
			conflicts = append(conflicts, &Conflict{State: state, Token: d.Terminal, Decision: d})
		}
	}
	for _, s := range sites(a, conflicts) {
		diags = append(diags, s.warning(a.Grammar))
	}
	diags.Sort()
	return diags
}

// Examine returns the findings of a language, or nil soon after ctx is done. A grammar that is too large to analyse keeps the warnings of [Locate].
func Examine(ctx context.Context, language []*lr.Automaton) (findings []Finding) {
	all := newWorkshops(language)
	for _, a := range language {
		if located := Locate(a); located == nil || CheckSize(a) != nil {
			for _, d := range located {
				findings = append(findings, Finding{Diagnostic: d})
			}
			continue
		}
		an := analyze(ctx, all, a, 1)
		if an == nil {
			return nil
		}
		findings = append(findings, an.Findings()...)
	}
	return findings
}

// Findings returns the warnings of [Locate], one for each cause, with an example, its derivations and the tested fixes.
func (an *Analysis) Findings() (findings []Finding) {
	for _, g := range an.Groups {
		live := slices.DeleteFunc(slices.Clone(g.Conflicts), func(c *Conflict) bool { return c.IsChoice || c.IsCutOff && !an.AsGoyacc })
		for _, s := range sites(an.Automaton, live) {
			d := s.warning(an.Grammar)
			d.Message += ". " + an.Title(g)
			an.illustrateFinding(d, an.best(s.conflicts))
			if advice := an.Advice(g); advice != "" {
				d.Fixf("%s", advice)
			} else {
				d.Fixf("%s", g.Fixes[0].Title()).Edits = g.Fixes[0].Edits()
			}
			findings = append(findings, Finding{d, g.Fixes})
		}
	}
	slices.SortStableFunc(findings, func(a, b Finding) int { return a.Span.Start - b.Span.Start })
	return findings
}

func sites(a *lr.Automaton, conflicts []*Conflict) (all []*site) {
	if a.Report != nil || a.HasExpect() && a.CheckConflicts(diag.Error) == nil {
		return nil
	}
	at := map[diag.Span]*site{}
	for _, c := range conflicts {
		for _, id := range c.Rules() {
			s := at[a.RuleSpan(id)]
			if s == nil {
				s = &site{span: a.RuleSpan(id)}
				at[s.span], all = s, append(all, s)
			}
			if n := len(s.conflicts); n == 0 || s.conflicts[n-1] != c {
				s.conflicts = append(s.conflicts, c)
			}
		}
	}
	return all
}

func (s *site) warning(g *lr.Grammar) *diag.Diagnostic {
	var tokens []lr.Sym
	for _, c := range s.conflicts {
		tokens = append(tokens, c.Token)
	}
	slices.Sort(tokens)
	names := english.Abridge(namesIn(g, slices.Compact(tokens)), maxNamedTokens)
	var diags diag.List
	d := diags.Warnf(s.span, "conflicts", "%s on %s", size(s.conflicts), english.List(names, "and"))
	if g.IsGLR {
		d.Code, d.Message = "no-level", d.Message+", which %glr-parser leaves to precedence"
	}
	return d
}

// illustrateFinding adds a note at the rule of each action, with its derivation, and one with the outcome.
func (an *Analysis) illustrateFinding(d *diag.Diagnostic, c *Conflict) {
	for _, e := range c.Examples {
		d.Notef(an.RuleSpan(e.Item.Rule), "%s, as in: %s", an.Heading(c, e), e.Tree.Dotted())
	}
	outcome := an.Outcome(c)
	if trial := an.Trial(c); trial != nil {
		outcome += " " + trial.Caption() + " " + strings.Join(spelled(trial.Tokens), " ")
	}
	d.Notef(diag.Span{}, "%s", outcome)
}
