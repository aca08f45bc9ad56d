package rt

// A Builder collects nodes while the parser reduces. Its arrays are reused, and Finish copies them into a tree.
//
// Two numbers in each slot of the stack serve it. One is the first node that lies in the slot's symbol.
// The other is the symbol's content: the nodes or tokens that get a field when an outer rule names the
// symbol. They are linked in a ring, so that two rings join in one step, and the slot has any one of them.
type Builder struct {
	nodes []rawNode // in the order of reductions, so each after those inside it
	named []rawName // the tokens in rings, and those with a field above MaxLowField

	// Only for Finish.
	counts []int32
	large  []largeNode
	notes  []note
}

// NoContent is the empty ring.
const NoContent = -1

// While a node or token waits in a ring, its field is negative: the complement of the next one's index.
type (
	rawNode struct { // with no more than four fields, the compiler builds it in registers
		tokenRange
		label

		// How many nodes are inside it. If none are, it is negative, and counts the nodes that begin with this one.
		inside int32
	}
	tokenRange struct{ first, next int32 }
	label      struct{ kind, field int32 }
	rawName    struct{ token, field int32 }
)

// below returns how many nodes are inside n.
func (n *rawNode) below() int32 { return n.inside &^ (n.inside >> 31) }

// begun returns how many nodes begin with n, if it is a leaf.
func (n *rawNode) begun() int32 { return n.below() - n.inside }

// Reset readies the builder for a parse.
func (b *Builder) Reset() { b.nodes, b.named = b.nodes[:0], b.named[:0] }

// Size returns how many records the builder has room for, so that a pool can let a large one go.
func (b *Builder) Size() int { return cap(b.nodes) + cap(b.named) }

// makeRoom grows arrays that the next batch of tokens may fill. Append would take many more steps, and leave their garbage.
func (b *Builder) makeRoom(in *Input) {
	b.nodes, b.named = withRoom(b.nodes, in), withRoom(b.named, in)
}

func withRoom[Record any](records []Record, in *Input) []Record {
	const room = 4 * batchSize
	if len(records) == 0 || cap(records)-len(records) >= room {
		return records
	}
	return append(make([]Record, 0, in.likelySize(len(records))+2*room), records...)
}

// Next returns the node that will be made next.
func (b *Builder) Next() int32 { return int32(len(b.nodes)) }

// Add makes a node of the tokens from first up to next, and of the nodes from inner on. It returns a ring of that node.
func (b *Builder) Add(kind, inner, first int32, next int) int32 {
	i := int32(len(b.nodes))
	b.nodes = append(b.nodes, rawNode{tokenRange{first, int32(next)}, label{kind, ^i}, i - inner})
	b.nodes[inner].inside--
	return i
}

// AddLeaf is Add for a node that holds no other.
func (b *Builder) AddLeaf(kind, first int32, next int) (node, ring int32) {
	i := int32(len(b.nodes))
	b.nodes = append(b.nodes, rawNode{tokenRange{first, int32(next)}, label{kind, ^i}, -1})
	return i, i
}

// MaxLowField is the highest field that goes in the top byte of a token's Kind, and so needs no record of its own.
// The parser is done with a token by the time it is named.
const MaxLowField, fieldShift = 255, 24

// NameToken gives a token a field up to [MaxLowField].
func NameToken(t *Lexeme, field int32) { t.Kind |= field << fieldShift }

// bareKind returns the kind of a token that may have been named.
func bareKind(t Lexeme) int32 { return t.Kind & (1<<fieldShift - 1) }

// AddToken gives a token any field, or if that is 0, returns a ring of the token.
func (b *Builder) AddToken(token, field int32) int32 {
	i := int32(len(b.named))
	if field == 0 {
		field = ^i
	}
	b.named = append(b.named, rawName{token, field})
	return i
}

// JoinNodes makes one ring of two rings of nodes.
func (b *Builder) JoinNodes(ring, other int32) int32 {
	if ring == NoContent {
		return other
	}
	if other != NoContent {
		b.nodes[ring].field, b.nodes[other].field = b.nodes[other].field, b.nodes[ring].field
	}
	return ring
}

// JoinTokens makes one ring of two rings of tokens.
func (b *Builder) JoinTokens(ring, other int32) int32 {
	if ring == NoContent {
		return other
	}
	if other != NoContent {
		b.named[ring].field, b.named[other].field = b.named[other].field, b.named[ring].field
	}
	return ring
}

// NameNodes gives a ring of nodes a field.
func (b *Builder) NameNodes(ring, field int32) {
	for i := ring; i != NoContent; {
		n := &b.nodes[i]
		if i, n.field = ^n.field, field; i == ring {
			return
		}
	}
}

// NameTokens gives a ring of tokens a field.
func (b *Builder) NameTokens(ring, field int32) {
	for i := ring; i != NoContent; {
		n := &b.named[i]
		if i, n.field = ^n.field, field; i == ring {
			return
		}
	}
}

// NameNode is NameNodes for a ring that has just one.
func (b *Builder) NameNode(node, field int32) { b.nodes[node].field = field }
