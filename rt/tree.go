package rt

import (
	"encoding/binary"
	"sort"
	"sync"
)

// TreeTables describe the trees of a language.
type TreeTables struct {
	Kinds, Fields []string // the first of each is empty, and stands for none
	Tokens        []string // by column: the alias, or else the name
	Newline       int32    // the column of the line end of a %layout, or 0
}

// KindError is the kind of the nodes that hold text which could not be parsed.
const KindError = 1

// A Tree is the nodes, tokens and comments of a source, with its own copy of the text.
// It never changes, so goroutines may share it.
type Tree struct {
	Tables *TreeTables
	Text   string

	nodes        []nodeRecord  // each before those inside it, so the root is the first
	tokens       []tokenRecord // and after them the comments
	firstComment int32
	notes        []note  // sorted
	missing      []int32 // the tokens that a repair invented, in ascending order

	highNodes, highTokens []highBits // nil unless the language has more kinds or fields than a byte can tell apart

	indexing sync.Once
	columns  *Columns
}

// The records have no pointers and no padding. A number that is too large for its byte is stored as large,
// and a note has the real one.
const large = 255

// A nodeRecord describes a node by distances, which are small for nearly all.
type nodeRecord struct {
	first       packed // its first token
	tokens      uint8  // how many it has
	inside      uint8  // how many nodes it has below it; they follow it
	parent      uint8  // how far back its parent is; 0 in the root
	kind, field uint8
}

type tokenRecord struct {
	start       packed
	length      uint8
	kind, field uint8
}

// highBits are those of a kind and a field that a record has no room for.
type highBits struct{ kind, field uint16 }

// A packed is a number of 32 bits that needs no alignment.
type packed [4]byte

func (p *packed) get() int32  { return int32(binary.LittleEndian.Uint32(p[:])) }
func (p *packed) set(n int32) { binary.LittleEndian.PutUint32(p[:], uint32(n)) }

// A note holds what has no room in a record.
type note struct {
	topic, subject int32
	values         [3]int32
}

// The topics of notes, each with its subject and values.
const (
	longText  = iota // the start of a token or comment: its length
	largeNode        // a node: the ends of its tokens and of the nodes inside it
	farParent        // a node: its parent, which all since the last such note share if theirs is far
	crowded          // a node with many children: none. Plus a field: the cursor at its first child, and how many it has
)

// note returns the first note that is not before a topic and subject, and whether it has just those.
func (t *Tree) note(topic, subject int32) (values [3]int32, isExact bool) {
	i := sort.Search(len(t.notes), func(i int) bool {
		return t.notes[i].topic > topic || t.notes[i].topic == topic && t.notes[i].subject >= subject
	})
	if i == len(t.notes) {
		return values, false
	}
	return t.notes[i].values, t.notes[i].topic == topic && t.notes[i].subject == subject
}

// Columns returns the index of the source's lines, which is made on the first call.
func (t *Tree) Columns() *Columns {
	t.indexing.Do(func() { t.columns = NewColumns(t.Text) })
	return t.columns
}

// NodeAt returns the innermost node that holds the byte at an offset, or else the root.
func (t *Tree) NodeAt(offset int) Node {
	token := t.tokenAfter(offset)
	n := Node{t, int32(sort.Search(len(t.nodes)-1, func(i int) bool { return t.nodes[i+1].first.get() >= token }))}
	for n.Index > 0 && n.Span().End <= offset {
		n = n.Parent()
	}
	return n
}

// TokenAt returns the token or comment that holds the byte at an offset, if one does.
func (t *Tree) TokenAt(offset int) (token int32, ok bool) {
	if i := t.tokenAfter(offset) - 1; i >= 0 && offset < t.TokenSpan(i).End {
		return i, true
	}
	i := t.commentAfter(offset) - 1
	return i, i >= t.firstComment && offset < t.TokenSpan(i).End
}

// tokenAfter returns the first token that starts after an offset.
func (t *Tree) tokenAfter(offset int) int32 { return startingAfter(t.tokens[:t.firstComment], offset) }

func (t *Tree) commentAfter(offset int) int32 {
	return t.firstComment + startingAfter(t.tokens[t.firstComment:], offset)
}

// isCommentBefore reports whether there is such a comment, and it starts before an offset.
func (t *Tree) isCommentBefore(comment int32, offset int) bool {
	return int(comment) < len(t.tokens) && int(t.tokens[comment].start.get()) < offset
}

func startingAfter(records []tokenRecord, offset int) int32 {
	return int32(sort.Search(len(records), func(i int) bool { return int(records[i].start.get()) > offset }))
}

// TokenSpan returns the bytes of a token or comment.
func (t *Tree) TokenSpan(token int32) Span {
	r := &t.tokens[token]
	start, length := r.start.get(), int32(r.length)
	if length == large {
		values, _ := t.note(longText, start)
		length = values[0]
	}
	return Span{int(start), int(start + length)}
}

// TokenKind returns the column of a token or comment.
func (t *Tree) TokenKind(token int32) int32 {
	kind := int32(t.tokens[token].kind)
	if t.highTokens != nil {
		kind |= int32(t.highTokens[token].kind) << 8
	}
	return kind
}

func (t *Tree) tokenField(token int32) int32 {
	field := int32(t.tokens[token].field)
	if t.highTokens != nil {
		field |= int32(t.highTokens[token].field) << 8
	}
	return field
}

func (t *Tree) nodeField(node int32) int32 {
	field := int32(t.nodes[node].field)
	if t.highNodes != nil {
		field |= int32(t.highNodes[node].field) << 8
	}
	return field
}

// IsMissing reports whether a repair invented a token.
func (t *Tree) IsMissing(token int32) bool {
	return t.missing != nil && t.missingBefore(token+1) > t.missingBefore(token)
}

// missingBefore counts the invented tokens before one.
func (t *Tree) missingBefore(token int32) int32 {
	return int32(sort.Search(len(t.missing), func(i int) bool { return t.missing[i] >= token }))
}

// ends returns the token and the node that come first after a node and all inside it.
func (t *Tree) ends(node int32) cursor {
	r := &t.nodes[node]
	if r.tokens == large {
		return t.largeEnds(node)
	}
	return cursor{r.first.get() + int32(r.tokens), node + 1 + int32(r.inside)}
}

func (t *Tree) largeEnds(node int32) cursor {
	values, _ := t.note(largeNode, node)
	return cursor{values[0], values[1]}
}

// A cursor is a place between two children of a node: the next token, and the next node.
type cursor struct{ token, node int32 }

// starts returns the cursor before a node's first child.
func (t *Tree) starts(node int32) cursor { return cursor{t.nodes[node].first.get(), node + 1} }

// isAtNode reports whether the child at a cursor, which is not yet at the end, is a node.
func (t *Tree) isAtNode(at, end cursor) bool {
	return at.node < end.node && t.nodes[at.node].first.get() == at.token
}

// step returns the field of the child at a cursor, and the cursor after that child.
func (t *Tree) step(at, end cursor) (int32, cursor) {
	if t.isAtNode(at, end) {
		return t.nodeField(at.node), t.ends(at.node)
	}
	return t.tokenField(at.token), cursor{at.token + 1, at.node}
}
