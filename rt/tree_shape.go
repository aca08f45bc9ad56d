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
	OpJoinTokens        // its content, which is tokens, is gathered
	OpJoinNodes         // likewise for nodes
	OpContent           // what was gathered is the rule's content

	StepSize = 3
)

type shapeStep struct{ op, symbol, value int32 }

// A shape is a program that is ready to run. A switch on each step would mispredict, so the usual
// steps are taken out of it, and made with hardly a branch: a node, and fields for a token and two nodes.
type shape struct {
	others               []shapeStep
	token, first, second shapeStep // each has the value 0 if there is none. If there is one node, both name it
	add                  shapeStep
}

func shapeOf(program []int32) *shape {
	s := &shape{}
	for ; len(program) > 0; program = program[StepSize:] {
		switch step := (shapeStep{program[0], program[1], program[2]}); {
		case step.op == OpAdd || step.op == OpAddLeaf:
			s.add = step
		case step.op == OpNameToken && s.token.value == 0 && step.value <= MaxLowField:
			s.token = step
		case step.op == OpNameNode && s.first.value == 0:
			s.first, s.second = step, step
		case step.op == OpNameNode && s.first == s.second:
			s.second = step
		default:
			s.others = append(s.others, step)
		}
	}
	return s
}

// Reduce follows the shape of a rule that ends before the token pos. slots[0] is its first symbol and gets the
// result. For an empty rule that is the new slot, with its Start set.
func (b *Builder) Reduce(s *shape, slots []Slot, tokens []Lexeme, pos int) {
	NameToken(&tokens[slots[s.token.symbol].Start], s.token.value)
	if s.first.value != 0 {
		b.NameNode(slots[s.first.symbol].Content, s.first.value)
		b.NameNode(slots[s.second.symbol].Content, s.second.value)
	}
	if s.others != nil {
		b.follow(s.others, slots)
	}
	if result := &slots[0]; s.add.value != 0 {
		inner := slots[s.add.symbol].Inner
		if s.add.op == OpAddLeaf {
			inner = b.Next()
		}
		result.Inner, result.Content = inner, b.Add(s.add.value, inner, result.Start, pos)
	}
}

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
