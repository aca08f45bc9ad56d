package rewrite

import (
	"fmt"
	"slices"
	"strings"

	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/parser/ast"
)

// A Candidate is an alternative that is to take part in a contest.
type Candidate struct {
	*ast.Rule
	Name  string // of the nonterminal that will stand for it
	IsNew bool   // that nonterminal is yet to be written, with the alternative as its rule
}

// Longest puts one %longest in the place of some alternatives of a nonterminal, which are given in their order.
// The nonterminal's values are of valueType, if that is not empty. It returns nil if they cannot simply be moved.
func Longest(g *ast.Grammar, candidates []Candidate, valueType string) (steps []Step) {
	var names, added, rules []string
	for _, c := range candidates {
		if len(c.Parts) == 0 || !isSelfContained(c.Rule) {
			return nil
		}
		names = append(names, c.Name)
		if c.IsNew {
			added, rules = append(added, c.Name), append(rules, c.Name+": "+c.Rule.Body().Text()+" ;")
		}
	}

	first, contest := candidates[0], ast.Contest.Spell("", names...)
	replace := Step{
		Where: fmt.Sprintf("In the place of the %d alternatives of %s that start alike, from line %d", len(candidates), first.LHS.Text, first.Span.Line()),
		Lines: []string{first.LHS.Text + ": " + contest},
		Edits: []diag.Edit{{Span: first.Body(), Text: contest}},
	}
	for _, c := range candidates[1:] {
		span, ok := removal(g, c.Rule)
		if !ok {
			return nil
		}
		replace.Edits = append(replace.Edits, diag.Edit{Span: span})
	}
	if added == nil {
		return []Step{replace}
	}
	text := "\n" + strings.Join(rules, "\n")
	steps = []Step{replace, {Where: "Add after the rules of " + first.LHS.Text, Lines: rules, Edits: insert(g.File, endOfRules(g, first.LHS.Text), text)}}
	if valueType != "" {
		steps = append(steps, Declare(g, "%type <"+valueType+"> "+strings.Join(added, " ")))
	}
	return steps
}

// isSelfContained reports whether the body of an alternative is all of it, and means the same under another left side.
func isSelfContained(rule *ast.Rule) bool {
	startsEarlier := len(rule.Parts) > 0 && (rule.Parts[0].Action != nil || rule.Prec.Text != "" && rule.Prec.Span.Start < rule.Span.Start)
	if startsEarlier || rule.Label.Text != "" {
		return false
	}
	namesLeftSide := func(ref ast.Ref) bool { return ref.Name == rule.LHS.Text }
	return !looksBelow(rule) && (rule.Action == nil || !slices.ContainsFunc(rule.Action.Refs, namesLeftSide))
}

// removal returns what to delete to be rid of an alternative. It reports false if later ones hang on its left side.
func removal(g *ast.Grammar, rule *ast.Rule) (span diag.Span, ok bool) {
	span = rule.Head.To(rule.Body())
	if !rule.IsFirst() {
		// The blanks before the | go too, unless they end a comment.
		before := strings.TrimRight(g.File.Text[:span.Start], " \t\n")
		if line := before[strings.LastIndexByte(before, '\n')+1:]; !strings.Contains(line, "//") {
			span.Start = len(before)
		}
		return span, true
	}
	span.End = pastSemicolon(g.File, span.End)
	return span, !slices.ContainsFunc(g.Rules, func(other ast.Rule) bool { return other.LHS.Span == rule.LHS.Span && other.Head != rule.Head })
}

// endOfRules returns the offset after the last alternative of a nonterminal.
func endOfRules(g *ast.Grammar, lhs string) (end int) {
	for i := range g.Rules {
		if g.Rules[i].LHS.Text == lhs {
			end = g.Rules[i].Body().End
		}
	}
	return pastSemicolon(g.File, end)
}

func pastSemicolon(file *diag.File, offset int) int {
	if rest, found := strings.CutPrefix(strings.TrimLeft(file.Text[offset:], " \t\n"), ";"); found {
		return len(file.Text) - len(rest)
	}
	return offset
}
