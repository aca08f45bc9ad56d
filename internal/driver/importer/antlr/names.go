package antlr

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// The names that a generated parser has already: in its package, and the methods that no field may hide.
const (
	generatedNames = `ByteColumns ColumnUnit ErrIncomplete ErrTooAmbiguous ErrTooDeep Error Expected KindError Node NodeKind NodeOrToken
		Parse ParseEdit ParseError ParseErrors ParseInto ParseOptions ParseWith RuneColumns Span TextEdit ThreadCall Token TokenKind TokenSource Tree TreeEditor UTF16Columns`
	nodeMethods = `Children ChildrenWithTokens Comments CommentsBefore FieldName IsMissing Kind Node Parent Preorder Span String Text Tokens Walk`
)

// A namespace hands out names that differ from all others in it. A name that is taken gets a digit after it.
type namespace struct {
	keys  func(name string) []string // all that a name takes up
	taken map[string]bool
	given map[string]string
}

func newNamespace(keys func(string) []string, taken ...string) *namespace {
	n := &namespace{keys: keys, taken: map[string]bool{}, given: map[string]string{}}
	for _, key := range taken {
		n.taken[key] = true
	}
	return n
}

func itself(name string) []string { return []string{name} }

// fresh returns a name that nothing has yet.
func (n *namespace) fresh(wanted string) string {
	for name, digit := wanted, 2; ; name, digit = fmt.Sprint(wanted, digit), digit+1 {
		isFree := true
		for _, key := range n.keys(name) {
			isFree = isFree && !n.taken[key]
		}
		if isFree {
			for _, key := range n.keys(name) {
				n.taken[key] = true
			}
			return name
		}
	}
}

// of returns the same name for each use of one in the source.
func (n *namespace) of(original string) string {
	if n.given[original] == "" {
		n.given[original] = n.fresh(original)
	}
	return n.given[original]
}

// goName returns what generated code calls a kind or a field: IfStmt for if_stmt.
func goName(name string) string {
	var b strings.Builder
	for word := range strings.FieldsFuncSeq(name, func(c rune) bool { return !unicode.IsLetter(c) && !unicode.IsDigit(c) }) {
		first, size := utf8.DecodeRuneInString(word)
		b.WriteString(string(unicode.ToUpper(first)) + word[size:])
	}
	return b.String()
}
