package conflict

import (
	"cmp"
	"slices"

	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/explain/internal/loss"
	"github.com/weft-lr/weft/explain/internal/rewrite"
)

// A Fix is a change to the grammar's text that was tried: it removes every conflict of its group and makes no new one.
type Fix struct {
	Kind    FixKind
	Purpose string // a sentence that goes on from [Fix.Lead]
	Steps   []rewrite.Step

	// Changed counts the conflicts of the group that a change of precedence turns the other way.
	Changed int

	// Lost is a sentence that the parser accepts before the fix and rejects after it.
	// StillRejected is one of the rules that the group's conflicts cost, and the fix does not win back. Each is nil if there is none.
	Lost, StillRejected []string
}

// A FixKind says what a fix changes. Its value is its name in JSON.
type FixKind string

// The kinds of fix.
const (
	ByPrecedence FixKind = "precedence"
	ByIELR       FixKind = "ielr"
	ByInline     FixKind = "inline"
	ByGLR        FixKind = "glr"
)

// Edits returns the edits of the grammar's file that make the fix. There are none if it must be
// made by hand, as when the actions of a grammar for goyacc are too involved to merge.
func (f *Fix) Edits() []diag.Edit { return rewrite.Edits(f.Steps) }

// harm ranks a fix: the least harmful comes first.
func (f *Fix) harm() int {
	switch {
	case f.Lost != nil:
		return 2
	case f.StillRejected != nil:
		return 1
	}
	return 0
}

// maxFixedGroups bounds the groups that fixes are tried for. The largest come first.
const maxFixedGroups = 100

// maxApproaches bounds the places that the search for a lost sentence starts from, and maxContexts the ways to each.
const (
	maxApproaches = 100
	maxContexts   = 15
)

// A fixer proposes fixes and tests them.
type fixer struct {
	*Analysis
	*workshop
	firsts *lr.FirstSets
}

// findFixes tries precedence on ambiguities only. Anywhere else it would hide that the parser rejects sentences which the rules allow.
func (an *Analysis) findFixes(all *workshops) {
	if an.Report != nil || len(an.Groups) == 0 {
		return
	}
	f := &fixer{Analysis: an, workshop: all.of(an.Automaton), firsts: lr.NewFirstSets(an.Grammar)}
	for i, g := range an.Groups {
		g.isPastLimit = i >= maxFixedGroups || f.budget <= 0
		if i < maxFixedGroups && !g.Best.IsChoice && !an.isDropped() {
			f.tryFixes(g)
		}
	}
	f.joinByFixes()
	f.offerGLR()
}

func (f *fixer) tryFixes(g *Group) {
	switch g.Cause {
	case Ambiguity:
		f.tryPrecedence(g)
		f.tryInliningOperators(g)
		if g.Fixes == nil {
			f.trySplittingOperators(g)
		}
	case Merging:
		f.tryIELR(g)
		f.tryInliningEarlyRules(g)
	default:
		f.tryInliningEarlyRules(g)
	}
	slices.SortStableFunc(g.Fixes, func(a, b *Fix) int { return cmp.Compare(a.harm(), b.harm()) })
}

// joinByFixes makes one group of ambiguities that must be mended together, if a fix does mend them together.
// Those are the ones that the same token's lack of a level leaves unsettled, and the ones that have the same fixes.
func (f *fixer) joinByFixes() {
	candidates := slices.DeleteFunc(slices.Clone(f.Groups), func(g *Group) bool {
		return g.Cause != Ambiguity || !g.Best.HasShift() || g.isPastLimit || g.Best.IsChoice
	})
	sameEdits := func(a, b *Fix) bool { return a.Edits() != nil && slices.Equal(a.Edits(), b.Edits()) }
	together := partition{}
	for _, g := range candidates {
		tokens := unranked(f.Grammar, g)
		for _, other := range candidates {
			if f.isTouchedBy(tokens, other) || g.Fixes != nil && slices.EqualFunc(g.Fixes, other.Fixes, sameEdits) {
				together.unite(g, other)
			}
		}
	}
	for _, part := range together.parts(candidates) {
		if len(part) == 1 || f.isDropped() {
			continue
		}
		all := f.joined(part)
		f.tryFixes(all)
		isBetterAlone := func(g *Group) bool { return g.Fixes != nil && g.Fixes[0].Lost == nil && all.Fixes[0].Lost != nil }
		if all.Fixes != nil && !slices.ContainsFunc(part, isBetterAlone) {
			f.Groups[slices.Index(f.Groups, part[0])] = all
			f.Groups = slices.DeleteFunc(f.Groups, func(g *Group) bool { return slices.Contains(part, g) })
		}
	}
	f.sortGroups()
}

// isTouchedBy reports whether to give some tokens a level would settle a conflict of a group. The tokens are sorted.
func (f *fixer) isTouchedBy(tokens []lr.Sym, g *Group) bool {
	hasLevel := func(t lr.Sym) bool {
		_, isGiven := slices.BinarySearch(tokens, t)
		return isGiven || t != lr.NoSym && f.Symbols[t].Level != 0
	}
	isSettled := func(c *Conflict) bool {
		return hasLevel(c.Token) && slices.ContainsFunc(c.Decision.Losses, func(l lr.Loss) bool {
			if l.Reason != lr.ByShift {
				return false
			}
			prec := f.Rules[l.Action.Rule].Prec
			return hasLevel(prec) && (f.Symbols[prec].Level == 0 || f.Symbols[c.Token].Level == 0)
		})
	}
	return slices.ContainsFunc(g.Conflicts, isSettled)
}

// tryRewrite builds the grammar with a fix that changes its automaton, and offers the fix if the group is gone.
// It returns the new version, or nil.
func (f *fixer) tryRewrite(g *Group, fix *Fix) *version {
	after := f.build(fix.Edits())
	if after == nil || !f.removesOnly(g, after) || !f.offer(g, fix, after) {
		return nil
	}
	return after
}

// offer adds a fix to its group, with what it does to the language. It reports false
// if the fix breaks the grammar, or hides a conflict that goes on costing its sentence.
func (f *fixer) offer(g *Group, fix *Fix, after *version) bool {
	if f.isWorse(after, fix.Kind) {
		return false
	}
	if !f.IsGLR { // with it, only what weft build refuses gets a fix, so there is no parser to compare with
		fix.Lost = f.lost(g, f.Automaton, after.Automaton)
	}
	fix.StillRejected = f.stillRejected(g, fix, after.Automaton)
	if fix.StillRejected != nil && g.Cause != Ambiguity && len(after.conflicts()) == 0 {
		return false
	}
	fix.Steps = append(fix.Steps, f.expectSteps(after)...)
	g.Fixes = append(g.Fixes, fix)
	return true
}

// stillRejected returns a sentence that the conflicts of a group cost both before and after a fix, if it finds one.
// An ambiguity can cost some too, where a text has only the tree of the action that loses.
func (f *fixer) stillRejected(g *Group, fix *Fix, after *lr.Automaton) []string {
	if trial := f.Trial(g.Best); trial != nil && trial.IsRejected && !loss.Accepts(after, f.Grammar, trial.sentence) {
		return trial.Tokens
	}
	if fix.Kind != ByPrecedence || fix.Changed > 0 || f.IsGLR {
		return nil
	}
	return f.lost(g, f.reducing(g), after)
}

// reducing returns the automaton in which the conflicts of a group go to their first reductions.
func (f *fixer) reducing(g *Group) *lr.Automaton {
	a := *f.Automaton
	a.States = slices.Clone(a.States)
	for _, c := range g.Conflicts {
		state := &a.States[c.State]
		state.Decisions = slices.Clone(state.Decisions)
		state.Decision(c.Token).Winner = lr.Action{Kind: lr.Reduce, Rule: c.Rules()[0]}
	}
	return &a
}

// lost returns a sentence that one parser accepts and another rejects, if it finds one. It looks hardest at the conflicts of a group.
func (f *fixer) lost(g *Group, before, after *lr.Automaton) []string {
	b := loss.Baseline{Automaton: before, Examples: f.examples()}
	type place struct {
		state lr.StateID
		rule  lr.RuleID
	}
	seen, belongs := map[place]bool{}, g.decisions()
	for state, d := range f.LiveConflicts() {
		if !belongs[d] {
			continue
		}
		for _, rule := range (&Conflict{Decision: d}).Rules() {
			if !seen[place{state, rule}] && len(seen) < maxApproaches {
				seen[place{state, rule}] = true
				b.Approaches = append(b.Approaches, b.Examples.Approaches(state, rule, maxContexts))
			}
		}
	}
	if sentence, found := b.Lost(after); found {
		return f.names(sentence)
	}
	return nil
}

func (g *Group) decisions() map[*lr.Decision]bool {
	decisions := make(map[*lr.Decision]bool, len(g.Conflicts))
	for _, c := range g.Conflicts {
		decisions[c.Decision] = true
	}
	return decisions
}

func (f *fixer) signatures(g *Group) map[signature]bool {
	signatures := map[signature]bool{}
	for _, c := range g.Conflicts {
		signatures[signatureOf(f.Automaton, c.Decision)] = true
	}
	return signatures
}

// removesOnly reports whether a version has lost the conflicts of a group, and has none of a new kind.
func (f *fixer) removesOnly(g *Group, after *version) bool {
	left, belongs := map[signature]int{}, g.decisions()
	for _, d := range f.Automaton.Conflicts() {
		if !belongs[d] {
			left[signatureOf(f.Automaton, d)]++
		}
	}
	// Other conflicts may now be in more states, but those that look like the group's must be fewer by all of it.
	ofGroup := f.signatures(g)
	for s, count := range after.conflicts() {
		if left[s] == 0 || ofGroup[s] && count > left[s] {
			return false
		}
	}
	return true
}
