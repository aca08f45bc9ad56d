package rt

import "math"

// The shape of a rule is a program of steps. Each is an operation, the index of a symbol in the rule, and a field or kind.
const (
	OpNameToken  = iota // the symbol, which is a token, gets the field
	OpNameTokens        // its content, which is tokens, gets the field
	OpNameNode          // likewise for one node
	OpNameNodes         // and for any number
	OpInner             // the rule's first node is the symbol's
	OpNoInner           // the rule has no symbol that can hold nodes
	OpAdd               // make a node of the kind, as the rule's content; the first node in it is the symbol's
	OpAddLeaf           // the same, if no symbol can hold nodes
	OpJoinToken         // the symbol, which is a token, is gathered as content
	OpJoinTokens        // its content, which is tokens, is gathered
	OpJoinNodes         // likewise for nodes
	OpContent           // what was gathered is the rule's content

	StepSize = 3
)

type shapeStep struct{ op, symbol, value int32 }

// A shape is the usual steps of a program: a node, and fields for a token and two nodes. A switch on each step
// would mispredict, so the parser makes these with hardly a branch. Each has the kind or field 0 if there is none.
type shape struct {
	kind                        int32
	firstField, secondField     uint16 // if there is one node, both name it
	tokenField                  uint8
	token, first, second, inner uint8 // symbols
	isLeaf, hasOthers           bool
}

// shapeOf returns the usual steps of a program, and the others, which come before the node is made.
func shapeOf(program []int32) (s shape, others []shapeStep) {
	for ; len(program) > 0; program = program[StepSize:] {
		step := shapeStep{program[0], program[1], program[2]}
		symbol, isSmall := uint8(step.symbol), step.symbol <= math.MaxUint8 && step.value <= math.MaxUint16
		switch {
		case step.op == OpAddLeaf:
			s.kind, s.isLeaf = step.value, true
		case step.op == OpAdd && isSmall:
			s.kind, s.inner = step.value, symbol
		case step.op == OpAdd:
			s.kind, others = step.value, append(others, shapeStep{OpInner, step.symbol, 0})
		case step.op == OpNameToken && isSmall && s.tokenField == 0 && step.value <= MaxLowField:
			s.token, s.tokenField = symbol, uint8(step.value)
		case step.op == OpNameNode && isSmall && s.firstField == 0:
			s.first, s.firstField, s.second, s.secondField = symbol, uint16(step.value), symbol, uint16(step.value)
		case step.op == OpNameNode && isSmall && s.first == s.second:
			s.second, s.secondField = symbol, uint16(step.value)
		default:
			others = append(others, step)
		}
	}
	s.hasOthers = others != nil
	return s, others
}

// build follows the shape of a rule that ends before the token pos. Its first symbol is at top, and gets the result.
// For an empty rule that is the new slot, with its Start set.
func (p *Parser) build(r *rule, top, pos int) {
	s := &r.shape
	NameToken(&p.Tokens[p.Slots[top+int(s.token)].Start], int32(s.tokenField))
	if s.firstField != 0 {
		p.Builder.NameNode(p.Slots[top+int(s.first)].Content, int32(s.firstField))
		p.Builder.NameNode(p.Slots[top+int(s.second)].Content, int32(s.secondField))
	}
	if s.hasOthers {
		p.Builder.follow(p.language.otherSteps[r.effect], p.Slots[top:])
	}
	if result := &p.Slots[top]; s.kind != 0 {
		inner := p.Slots[top+int(s.inner)].Inner
		if s.isLeaf {
			inner = p.Builder.Next()
		}
		result.Inner, result.Content = inner, p.Builder.Add(s.kind, inner, result.Start, pos)
	}
}

// follow makes the other steps of a rule. slots[0] is its first symbol, and gets the result.
func (b *Builder) follow(program []shapeStep, slots []Slot) {
	result, gathered := &slots[0], int32(NoContent)
	for _, step := range program {
		switch symbol, value := &slots[step.symbol], step.value; step.op {
		case OpNameToken:
			b.AddToken(symbol.Start, value)
		case OpNameTokens:
			b.NameTokens(symbol.Content, value)
		case OpNameNode:
			b.NameNode(symbol.Content, value)
		case OpNameNodes:
			b.NameNodes(symbol.Content, value)
		case OpInner:
			result.Inner = symbol.Inner
		case OpNoInner:
			result.Inner = b.Next()
		case OpJoinToken:
			gathered = b.JoinTokens(gathered, b.AddToken(symbol.Start, 0))
		case OpJoinTokens:
			gathered = b.JoinTokens(gathered, symbol.Content)
		case OpJoinNodes:
			gathered = b.JoinNodes(gathered, symbol.Content)
		case OpContent:
			result.Content = gathered
		}
	}
}
