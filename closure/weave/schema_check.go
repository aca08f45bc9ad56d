package weave

import (
	"cmp"
	"slices"

	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/diag"
)

func (s *shaper) checkActions() {
	if action := s.set.FirstAction(); action.IsValid() {
		s.diags.Errorf(action, "nodes-and-actions", "this is an action, but the language makes nodes").
			Notef(s.Kinds[ErrorKind+1].Span, "a node is made here").
			Fixf("write -> Kind in place of the action, and do its work on the tree")
	}
}

func (s *shaper) checkField(kind *NodeKind, field FieldID, c Content) {
	if c.Token.IsValid() && c.Node.IsValid() {
		s.diags.Errorf(c.Named, "mixed-field", "the field %s of %s can hold both a token and a node", s.Fields[field], kind.Name).
			Notef(c.Token, "it can be this token").
			Notef(c.Node, "or this node").
			Fixf("make a node of the token, with -> Kind after its alternative, or use two names")
	}
}

func (s *shaper) checkFieldCount(r *shapedRule, holds holdings) {
	if len(holds) > MaxFields && len(holds.fields()) > MaxFields {
		s.hasTooManyFields = true
		s.diags.Errorf(cmp.Or(r.Span, r.Head), "too-large", "with this alternative, one node would have more than the limit of %d fields", MaxFields).
			Fixf("give some of the alternatives a kind of their own, with -> Kind")
	}
}

// checkStarts holds each entry to one root, with no field left outside it.
func (s *shaper) checkStarts() {
	for _, id := range s.set.Entries() {
		thread := s.set.Threads[id]
		start, name := s.startOf(id), s.set.Grammars[thread.Grammar].Symbols[thread.Symbol].Name
		if start.holds == nil {
			continue // only an error rule can match it
		}
		if nodes := start.holds[allNodes]; !nodes.IsOne() {
			count := "no node"
			if nodes.Most == Many {
				count = "several nodes"
			}
			s.diags.Errorf(start.culprit(), "no-root", "the start symbol %s can give %s here, but a tree has one root", name, count).
				Fixf("add -> Kind to the alternative, or start with a rule such as file: %s -> File", name)
			continue
		}
		for _, field := range start.holds.fields() {
			s.diags.Errorf(start.holds[field].Named, "field-without-node", "the field %s can lie outside every node", s.Fields[field]).
				Fixf("add -> Kind to its alternative, or to one around it")
		}
	}
}

// culprit returns the first rule of a symbol that does not give exactly one node.
func (symbol *shapedSymbol) culprit() diag.Span {
	i := slices.IndexFunc(symbol.rules, func(r *shapedRule) bool {
		holds := r.holdings()
		return r.Kind == NoKind && holds != nil && !holds[allNodes].IsOne()
	})
	return cmp.Or(symbol.rules[i].Span, symbol.rules[i].Head)
}

// checkParts warns of error rules, and of names that never hold anything.
func (s *shaper) checkParts() {
	if s.IsImplied {
		return
	}
	isFilled := map[diag.Span]bool{}
	for _, r := range s.rules {
		for i, part := range r.Rule.Parts() {
			if r.Shape.Parts[i].Field != NoField && r.right[i].holds[ownContent].Most > 0 {
				isFilled[part.Field.Span] = true
			}
		}
	}
	for _, r := range s.rules {
		for i, part := range r.Rule.Parts() {
			if r.RHS[i] == lr.Error {
				s.diags.Warnf(part.Span, "unused-error-rule", "a language with nodes does not use error rules").Fixf("remove this alternative")
			} else if part.Field.Text != "" && !isFilled[part.Field.Span] {
				s.diags.Warnf(part.Field.Span, "empty-field", "the field %s never holds anything, so no node has it", part.Field.Text).
					Fixf("remove the name; or if the parts under it have names of their own, make a node of them with -> Kind")
			}
		}
	}
}
