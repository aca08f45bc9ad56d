package example

import (
	"slices"

	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/explain/internal/tree"
)

// proof replays the moves that led to a node, and the reductions from there to a meeting.
func (s *search) proof(last int32, meeting [2]uint8) Proof {
	proof := Proof{Verdict: Ambiguous, Work: s.work, Trail: &Trail{}}
	var path []node
	for id := last; id >= 0; id = s.nodes[id].parent {
		path = append(path, s.nodes[id])
	}
	var stack []lr.Sym // at the conflict
	for _, n := range path {
		if n.deepened {
			stack = append(stack, s.states[s.cells[s.nodes[n.parent].stacks[0]].base].Symbol)
		}
	}
	slices.Reverse(path)
	for _, n := range path {
		if n.deepened {
			proof.Trail.bases = append(proof.Trail.bases, s.cells[n.stacks[0]].base)
		}
		proof.Trail.shapes = append(proof.Trail.shapes, s.shape(n.config))
	}
	context := s.Path(s.cells[s.nodes[last].stacks[0]].base)

	for side, action := range s.actions {
		b := builder{graph: s.graph, nodes: s.leaves(stack), dot: len(stack), example: &Example{Action: action, Context: context}}
		if action.Kind == lr.Reduce {
			b.reduce(action.Rule)
		}
		for _, n := range path {
			if n.parent >= 0 && !n.deepened {
				b.reduceTo(s.moves(s.nodes[n.parent].config, side), int32(n.stops[side]))
				b.nodes = append(b.nodes, s.leaves([]lr.Sym{s.states[s.top(n.stacks[side])].Symbol})...)
			}
		}
		b.reduceTo(s.moves(s.nodes[last].config, side), int32(meeting[side]))
		b.example.Tree = b.nodes[0]
		proof.Examples[side] = b.example
	}
	if !s.look.Proves(proof.Examples) {
		return Proof{Verdict: Unknown, Work: s.work}
	}
	return proof
}

// A builder is a parser's stack of trees.
type builder struct {
	*graph
	nodes   []*tree.Node
	dot     int // the height of the stack at the conflict, or -1 once a tree has taken the dot
	example *Example
}

func (b *builder) reduceTo(r *reach, at int32) {
	if at > 0 {
		b.reduceTo(r, r.stops[at].previous)
		b.reduce(r.stops[at].rule)
	}
}

func (b *builder) reduce(id lr.RuleID) {
	rule := &b.Rules[id]
	start := len(b.nodes) - len(rule.RHS)
	children := slices.Clone(b.nodes[start:])
	if start <= b.dot {
		b.example.Item = lr.Item{Rule: id, Dot: int32(b.dot - start)}
		children, b.dot = slices.Insert(children, b.dot-start, tree.Dot()), -1
	}
	b.nodes = append(b.nodes[:start], b.branch(rule.LHS, children))
	b.example.Root = rule.LHS
}
