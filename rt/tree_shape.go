package rt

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
	OpJoin              // its content is gathered
	OpContent           // what was gathered is the rule's content

	StepSize = 3
)

type shapeStep struct{ op, symbol, value int32 }

// A shape is the usual steps of a program: a node, and fields for a token, two nodes and a list. A switch on each step
// would mispredict, so the parser makes these with hardly a branch. Each has the kind or field 0 if there is none.
type shape struct {
	kind                                           uint16
	tokenField, firstField, secondField, listField uint8 // if there is one node, both first and second name it
	token, first, second, list, inner              uint8 // symbols
	isLeaf, hasOthers                              bool
}

// shapeOf returns the usual steps of a program, and the others.
func shapeOf(program []int32) (s shape, others []shapeStep) {
	for ; len(program) > 0; program = program[StepSize:] {
		step := shapeStep{program[0], program[1], program[2]}
		switch symbol, kind, field := uint8(step.symbol), uint16(step.value), uint8(step.value); {
		case int32(symbol) != step.symbol || int32(kind) != step.value:
			others = append(others, step)
		case step.op == OpAdd || step.op == OpInner:
			s.kind, s.inner = kind, symbol
		case step.op == OpAddLeaf || step.op == OpNoInner:
			s.kind, s.isLeaf = kind, true
		case step.value > MaxLow:
			others = append(others, step)
		case step.op == OpNameToken && s.tokenField == 0:
			s.token, s.tokenField = symbol, field
		case step.op == OpNameNode && s.firstField == 0:
			s.first, s.firstField, s.second, s.secondField = symbol, field, symbol, field
		case step.op == OpNameNode && s.first == s.second:
			s.second, s.secondField = symbol, field
		case step.op == OpNameNodes && s.listField == 0:
			s.list, s.listField = symbol, field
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
	s, b, slots := &r.shape, &p.Builder, p.Slots
	NameToken(&p.Tokens[slots[top+int(s.token)].Start], int32(s.tokenField))
	if s.firstField != 0 {
		b.NameNode(slots[top+int(s.first)].Content, int32(s.firstField))
		b.NameNode(slots[top+int(s.second)].Content, int32(s.secondField))
	}
	if s.listField != 0 {
		b.NameNodes(slots[top+int(s.list)].Content, int32(s.listField))
	}
	result, inner := &slots[top], slots[top+int(s.inner)].Inner
	if s.isLeaf {
		inner = b.Next()
	}
	if result.Inner = inner; s.hasOthers {
		p.follow(p.language.otherSteps[r.effect], slots[top:], pos)
	}
	if s.kind == 0 {
		return
	}
	if !b.AddUsual(result, uint8(s.kind), pos) {
		b.Add(result, int32(s.kind), pos)
	}
	if p.language.hasHighKinds { // a test of the kind would mispredict
		b.highOf(result.Content).kind = s.kind >> 8
	}
}

// follow makes the other steps of a rule. slots[0] is its first symbol, and gets the result.
func (p *Parser) follow(program []shapeStep, slots []Slot, pos int) {
	b, result, gathered := &p.Builder, &slots[0], int32(NoContent)
	for _, step := range program {
		switch symbol, value := &slots[step.symbol], step.value; step.op {
		case OpNameToken:
			b.NameTokens(p.Tokens, symbol.Start, value)
		case OpNameTokens:
			b.NameTokens(p.Tokens, symbol.Content, value)
		case OpNameNode, OpNameNodes:
			b.NameNodes(symbol.Content, value)
		case OpInner:
			result.Inner = symbol.Inner
		case OpAdd, OpAddLeaf:
			if result.Inner = symbol.Inner; step.op == OpAddLeaf {
				result.Inner = b.Next()
			}
			b.Add(result, value, pos)
		case OpJoinToken:
			gathered = b.Join(gathered, symbol.Start)
		case OpJoin:
			gathered = b.Join(gathered, symbol.Content)
		case OpContent:
			result.Content = gathered
		}
	}
}
