package rt

import (
	"sort"
	"sync"
)

// TreeTables describe the trees of a language.
type TreeTables struct {
	Kinds, Fields []string // the first of each is empty, and stands for none
	Tokens        []string // by column: the alias, or else the name
	Newline       int32    // the column of the line end of a %layout, or 0

	// These are only there for editing.
	Lists             []ListForm
	Starts, StartBase []int32 // see StartsHere; where each state's record is
}

// KindError is the kind of the nodes that hold text which could not be parsed.
const KindError = 1

// A Tree is the nodes, tokens and comments of a source, with its own copy of the text.
// Until its memory is reused it never changes, so goroutines may share it.
type Tree struct {
	Tables *TreeTables

	nodes        []record // in preorder: each before those inside it, so the root is the first
	tokens       []record // in order, then the comments, then one to spare
	firstComment int32
	endOfTokens  int32 // and of comments

	// What has no room in a record.
	large                 []nodeExtent // in the order of reductions
	notes                 []note       // sorted
	highNodes, highTokens []highBits   // empty unless the language has more kinds or fields than a record can tell apart
	missing               []int32      // the tokens that a repair invented, in ascending order
	errors                []int32      // likewise the nodes of kind Error

	// A string must stay as it is, so a tree that is reused keeps the source as bytes until its text is asked for.
	text       string
	source     []byte
	length     int
	generation uint32 // how often it was reused
	copying    sync.Once

	// Many programs never ask for these, so each is made on first use.
	linking, indexing sync.Once
	parents           []byte      // by node, how far back its parent is, or tooLarge
	links             []largeLink // beside large
	columns           *Columns
}

// A record is a node or a token. Counts are small for nearly all, so they get a byte each.
//
//	        first        rest, from its lowest byte
//	node    first token  kind, field, tokens, nodes inside
//	token   offset       kind, more of kind, length, field
//
// If a node's count of tokens is tooLarge, first is an index into Tree.large. If a token's length is, a note has it.
type record struct{ first, rest int32 }

const (
	nodeFieldShift, countShift, topShift = 8, 16, 24
	countBits                            = 0xFF << countShift
	tooLarge, mostInside                 = 255, 127
)

func (r record) inside() int32     { return r.rest >> topShift }
func (r record) count() uint8      { return uint8(r.rest >> countShift) }
func (r record) isEmpty() bool     { return r.rest&countBits == 0 }
func (r record) isLarge() bool     { return ^r.rest&countBits == 0 }
func (r record) nodeField() uint8  { return uint8(r.rest >> nodeFieldShift) }
func (r record) tokenField() uint8 { return uint8(r.rest >> topShift) }

// A nodeExtent is a node's first token, and how many tokens and nodes it has. A node is large if a count has no room
// in its record. Those around it are then large too.
type nodeExtent struct{ first, tokens, inside int32 }

// highBits are those of a kind and a field that a record has no room for.
type highBits struct{ kind, field uint16 }

// A note is the length of a long token, or helps to find the children of a crowded node.
type note struct {
	subject, topic, value int32
	at                    cursor
}

// The topics of notes. A field is one too: then the subject has, before the cursor, that many children in the field.
const (
	longToken   = -2
	crowdedNode = -1
)

// note returns the first note that is not before a subject, topic and value, and whether it has that subject and topic.
func (t *Tree) note(subject, topic, value int32) (i int, ok bool) {
	wanted := note{subject: subject, topic: topic, value: value}
	i = sort.Search(len(t.notes), func(i int) bool { return compareNotes(t.notes[i], wanted) >= 0 })
	return i, i < len(t.notes) && t.notes[i].subject == subject && t.notes[i].topic == topic
}

func compareNotes(x, y note) int {
	switch {
	case x.subject != y.subject:
		return int(x.subject - y.subject)
	case x.topic != y.topic:
		return int(x.topic - y.topic)
	}
	return int(x.value - y.value)
}

// Text returns the source.
func (t *Tree) Text() string {
	if t.source != nil {
		t.copying.Do(func() { t.text = string(t.source) })
	}
	return t.text
}

// Columns returns the index of the source's lines, which is made on the first call.
func (t *Tree) Columns() *Columns {
	t.indexing.Do(func() { t.columns = NewColumns(t.Text()) })
	return t.columns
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
func (t *Tree) tokenAfter(offset int) int32 { return t.startingAfter(0, t.firstComment, offset) }

func (t *Tree) commentAfter(offset int) int32 {
	return t.startingAfter(t.firstComment, t.endOfTokens, offset)
}

func (t *Tree) startingAfter(from, to int32, offset int) int32 {
	return from + int32(sort.Search(int(to-from), func(i int) bool { return t.tokenStart(from+int32(i)) > offset }))
}

// isCommentBefore reports whether there is such a comment, and it starts before an offset.
func (t *Tree) isCommentBefore(comment int32, offset int) bool {
	return comment < t.endOfTokens && t.tokenStart(comment) < offset
}

func (t *Tree) tokenStart(token int32) int { return int(t.tokens[token].first) }

// TokenSpan returns the bytes of a token or comment.
func (t *Tree) TokenSpan(token int32) Span {
	start, length := t.tokenStart(token), int(t.tokens[token].count())
	if length == tooLarge {
		i, _ := t.note(token, longToken, 0)
		length = int(t.notes[i].value)
	}
	return Span{start, start + length}
}

func (t *Tree) isEmptyToken(token int32) bool { return t.tokens[token].isEmpty() }

// TokenKind returns the column of a token or comment.
func (t *Tree) TokenKind(token int32) int32 {
	kind := int32(uint16(t.tokens[token].rest))
	if int(token) < len(t.highTokens) {
		kind |= int32(t.highTokens[token].kind) << 16
	}
	return kind
}

func (t *Tree) fieldOfToken(token int32) int32 {
	field := int32(t.tokens[token].tokenField())
	if int(token) < len(t.highTokens) {
		field |= int32(t.highTokens[token].field) << 8
	}
	return field
}

func (t *Tree) fieldOfNode(node int32) int32 {
	field := int32(t.nodes[node].nodeField())
	if int(node) < len(t.highNodes) {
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

// A cursor is a place between two children of a node: the next token, and the next node.
type cursor struct{ token, node int32 }

// extent returns the cursors before and after a node's children.
func (t *Tree) extent(node int32) (at, end cursor) {
	r := t.nodes[node]
	if r.isLarge() {
		n := &t.large[r.first]
		return cursor{n.first, node + 1}, cursor{n.first + n.tokens, node + 1 + n.inside}
	}
	return cursor{r.first, node + 1}, cursor{r.first + int32(r.count()), node + 1 + r.inside()}
}

// step returns the child at a cursor, which is not yet at the end, and the cursor after that child.
func (t *Tree) step(at, end cursor) (child Child, next cursor) {
	if at.node < end.node {
		if start, next := t.extent(at.node); start.token == at.token {
			return Child{Node: t.node(at.node), Field: t.fieldOfNode(at.node)}, next
		}
	}
	return Child{Token: at.token, Field: t.fieldOfToken(at.token)}, cursor{at.token + 1, at.node}
}
