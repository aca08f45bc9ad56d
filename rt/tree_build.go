package rt

import "slices"

// A Builder collects nodes while the parser reduces. Its arrays are reused, and Finish copies them into a tree.
//
// Two numbers in each slot of the stack serve it. One is the first node that lies in the slot's symbol.
// The other is the symbol's content: what gets a field when an outer rule names the symbol.
// That is the index of one node or token, or [NoContent], or below that a join of two contents.
type Builder struct {
	// In the order of reductions, so each after those inside it. The records are a tree's, but for the count of nodes
	// inside: in a leaf it is negative, and counts the small nodes that begin with that one.
	nodes []record
	large []nodeExtent

	high  []highBits // beside nodes, up to the last that has any
	joins [][2]int32

	// A join, or a field above MaxLow, is named only by Finish. That keeps the usual case small enough to inline.
	namedNodes, namedTokens []naming

	// Only for Finish.
	open            []openNodes
	crowded, counts []int32
	notes           []note
}

// NoContent is the content of a symbol that has nothing to name.
const NoContent = -1

// MaxLow is the highest kind or field that has room in a record.
const MaxLow = 255

type naming struct{ content, field int32 }

// Reset readies the builder for a parse.
func (b *Builder) Reset() {
	b.nodes, b.large, b.high, b.joins = b.nodes[:0], b.large[:0], b.high[:0], b.joins[:0]
	b.namedNodes, b.namedTokens = b.namedNodes[:0], b.namedTokens[:0]
}

// Size returns how many records the builder has room for, so that a pool can let a large one go.
func (b *Builder) Size() int { return cap(b.nodes) + cap(b.joins) + cap(b.namedTokens) }

// makeRoom grows arrays that the next batch of tokens may fill. Append would take many more steps, and leave their garbage.
func (b *Builder) makeRoom(in *Input) {
	b.nodes, b.large, b.joins = withRoom(b.nodes, in), withRoom(b.large, in), withRoom(b.joins, in)
}

func withRoom[Record any](records []Record, in *Input) []Record {
	const room = 4 * batchSize
	if len(records) < batchSize || cap(records)-len(records) >= room {
		return records
	}
	return append(make([]Record, 0, in.likelySize(len(records))+2*room), records...)
}

// Next returns the node that will be made next.
func (b *Builder) Next() int32 { return int32(len(b.nodes)) }

// Add makes a node the content of a slot. It has the slot's tokens up to next, and its nodes.
func (b *Builder) Add(s *Slot, kind int32, next int) {
	s.Content = b.add(wholeNode{first: s.Start, next: int32(next), inner: s.Inner, kind: kind})
}

// AddUsual is Add for a small node that there is room for, and reports false of any other.
// It is only just small enough to be inlined.
func (b *Builder) AddUsual(s *Slot, kind uint8, next int) bool {
	node, inner := len(b.nodes), s.Inner
	tokens, inside := int32(next)-s.Start, int32(node)-inner
	if node >= cap(b.nodes) || tokens >= tooLarge || inside > mostInside {
		return false
	}
	b.nodes = append(b.nodes, record{s.Start, int32(kind) | tokens<<countShift | inside<<topShift})
	b.nodes[inner].rest -= 1 << topShift
	s.Content = int32(node)
	return true
}

// AddUsualLeaf is AddUsual for a node that holds no other. It sets the slot's Inner in any case.
func (b *Builder) AddUsualLeaf(s *Slot, kind uint8, next int) bool {
	node, tokens := len(b.nodes), int32(next)-s.Start
	if node >= cap(b.nodes) || tokens >= tooLarge {
		s.Inner = int32(node)
		return false
	}
	b.nodes = append(b.nodes, record{s.Start, int32(kind) | tokens<<countShift | -1<<topShift})
	s.Inner, s.Content = int32(node), int32(node)
	return true
}

func (b *Builder) highOf(node int32) *highBits {
	for len(b.high) <= int(node) {
		b.high = append(b.high, highBits{})
	}
	return &b.high[node]
}

// Join returns the content that has two others.
func (b *Builder) Join(content, other int32) int32 {
	if content == NoContent {
		return other
	}
	if other == NoContent {
		return content
	}
	b.joins = append(b.joins, [2]int32{content, other})
	return NoContent - int32(len(b.joins))
}

// NameNode gives a node a field up to [MaxLow]. Nothing is given two fields.
func (b *Builder) NameNode(node, field int32) { b.nodes[node].rest |= field << nodeFieldShift }

// NameNodes gives a content of nodes any field.
func (b *Builder) NameNodes(content, field int32) {
	if content >= 0 && field <= MaxLow {
		b.NameNode(content, field)
	} else if content != NoContent {
		b.namedNodes = append(b.namedNodes, naming{content, field})
	}
}

// NameToken gives a token a field up to [MaxLow], in the top byte of its Kind. The parser is done with it by then.
func NameToken(t *Lexeme, field int32) { t.Kind |= field << topShift }

// bareKind returns the kind of a token that may have been named.
func bareKind(t Lexeme) int32 { return t.Kind & (1<<topShift - 1) }

// NameTokens gives a content of tokens any field.
func (b *Builder) NameTokens(tokens []Lexeme, content, field int32) {
	if content >= 0 && field <= MaxLow {
		NameToken(&tokens[content], field)
	} else if content != NoContent {
		b.namedTokens = append(b.namedTokens, naming{content, field})
	}
}

// split replaces the naming of each join by those of the nodes or tokens in it.
func (b *Builder) split(namings []naming) []naming {
	if len(namings) > 0 {
		namings = slices.Grow(namings, len(b.joins))
	}
	for i := 0; i < len(namings); i++ {
		n := namings[i]
		for n.content < NoContent {
			join := b.joins[NoContent-1-n.content]
			n.content, namings = join[0], append(namings, naming{join[1], n.field})
		}
		namings[i] = n
	}
	return namings
}

func (b *Builder) extentOf(n record) nodeExtent {
	if n.isLarge() {
		return b.large[n.first]
	}
	return nodeExtent{n.first, int32(n.count()), max(n.inside(), 0)}
}

// A wholeNode has all that the builder knows of a node. Its tokens are those from first up to next.
type wholeNode struct{ first, next, inner, kind, field int32 }

func (b *Builder) whole(node int32) wholeNode {
	raw, extent, high := b.nodes[node], b.extentOf(b.nodes[node]), highBits{}
	if int(node) < len(b.high) {
		high = b.high[node]
	}
	return wholeNode{
		first: extent.first, next: extent.first + extent.tokens, inner: node - extent.inside,
		kind:  int32(high.kind)<<8 | int32(uint8(raw.rest)),
		field: int32(high.field)<<8 | int32(raw.nodeField()),
	}
}

func (b *Builder) add(n wholeNode) (node int32) {
	node = b.Next()
	extent := nodeExtent{n.first, n.next - n.first, node - n.inner}
	if extent.tokens >= tooLarge || extent.inside > mostInside {
		b.nodes = append(b.nodes, record{int32(len(b.large)), n.kind&MaxLow | tooLarge<<countShift})
		b.large = append(b.large, extent)
	} else {
		b.nodes = append(b.nodes, record{n.first, n.kind&MaxLow | extent.tokens<<countShift | extent.inside<<topShift})
		b.nodes[n.inner].rest -= 1 << topShift
	}
	if n.kind > MaxLow {
		b.highOf(node).kind = uint16(n.kind >> 8)
	}
	b.nameAny(node, n.field)
	return node
}

// nameAny gives a node any field, at once.
func (b *Builder) nameAny(node, field int32) {
	if b.NameNode(node, field&MaxLow); field > MaxLow {
		b.highOf(node).field = uint16(field >> 8)
	}
}
