package pipeline

import (
	"slices"

	"github.com/weft-lr/weft/closure/lower"
	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/parser/ast"
	"github.com/weft-lr/weft/rt"
)

// A ruleLog notes the rules that some valid inputs use. It parses them as if every rule had an action.
type ruleLog struct {
	*Parser
	acting *rt.Language
	isUsed []bool // by the machine's rule
}

func (p *Parser) newRuleLog() *ruleLog {
	l := p.tables
	acting := &rt.Language{Tables: l.Tables, Names: l.Names, Threads: l.Threads, Scan: l.Scan, Explore: l.Explore, Test: l.Test, Readings: l.Readings}
	acting.Effects = slices.Repeat([]int32{rt.RunsCode}, len(acting.Effects))
	return &ruleLog{p, acting.Ready(), make([]bool, len(acting.Effects))}
}

// add takes an input that has been parsed. A nil log takes none.
func (log *ruleLog) add(parsed *Parsed) {
	if log == nil || len(parsed.Errors) > 0 {
		return
	}
	parser := log.acting.Start([]byte(parsed.File.Text), log.entry, &rt.Options{FailFast: true})
	defer parser.Release()
	top, state, pos := parser.Entry()
	for rule := 0; rule != rt.Stop; top, state, pos, rule = parser.Run(top, state, pos, rule) {
		log.isUsed[rule] = true
	}
}

// unused reports the alternatives that no input has used, but none inside another such, and no error rule.
func (log *ruleLog) unused() (diags diag.List) {
	isKnown := map[*ast.Rule]bool{}
	var visit func(piece *lower.Piece, isUsed bool)
	visit = func(piece *lower.Piece, isUsed bool) {
		if piece.Taken == nil {
			return
		}
		source := piece.Taken.Source
		if isWritten := source.LHS.Text != "" || piece.Term != nil && piece.Kind == lower.Group; isWritten && !isUsed && !isKnown[source] {
			diags.Warnf(source.Span, "untested-alternative", "no valid case uses this alternative").Fixf("add a case that does")
			return
		}
		isKnown[source] = true
		for i := range piece.Pieces {
			visit(&piece.Pieces[i], isUsed)
		}
	}
	for _, isUsed := range []bool{true, false} {
		for number, rule := range log.machine.Rules {
			if rule.ID == lr.NoRule || log.isUsed[number] != isUsed {
				continue
			}
			if plain := &log.machine.Set.Grammars[rule.Grammar].Rules[rule.ID]; !slices.Contains(plain.RHS, lr.Error) {
				visit(plain.Written(), isUsed)
			}
		}
	}
	diags.Sort()
	return diags.Distinct()
}
