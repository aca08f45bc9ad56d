package rt

import (
	"bufio"
	"bytes"
	"encoding/json"
	"io"
	"strconv"
	"strings"
)

// outline calls enter for n, and for each node, token and comment below it.
func (n Node) outline(enter func(child Child, depth int)) {
	enter(Child{Node: n}, 0)
	n.Visit(true, func(child Child, _ Node, depth int) bool {
		enter(child, depth)
		return true
	})
}

// mostIndents keeps the outline of a very deep tree in proportion. Deeper lines start with their depth.
const mostIndents = 40

// String returns the node and all below it, a line for each.
func (n Node) String() string {
	var out strings.Builder
	if n.Tree != nil {
		_ = n.WriteOutline(&out) // a Builder does not fail
	}
	return strings.TrimSuffix(out.String(), "\n")
}

// WriteOutline writes what String returns, and a line end.
func (n Node) WriteOutline(w io.Writer) error {
	t, out, indents := n.Tree, bufio.NewWriter(w), strings.Repeat("  ", mostIndents)
	n.outline(func(child Child, depth int) {
		line := append(out.AvailableBuffer(), indents[:2*min(depth, mostIndents)]...)
		if depth > mostIndents {
			line = append(line, "["+strconv.Itoa(depth)+"] "...)
		}
		if child.Field != 0 {
			line = append(append(line, t.Tables.Fields[child.Field]...), ": "...)
		}
		if t.isChildMissing(child) {
			line = append(line, "missing "...)
		}
		out.Write(append(t.appendLabel(line, child), '\n'))
	})
	return out.Flush()
}

func (t *Tree) isChildMissing(child Child) bool {
	return child.Node.IsMissing() || child.Node.Tree == nil && t.IsMissing(child.Token)
}

// appendLabel names a node or token, and shows a token's text unless the name does.
func (t *Tree) appendLabel(line []byte, child Child) []byte {
	if child.Node.Tree != nil {
		return append(line, t.Tables.Kinds[child.Node.Kind()]...)
	}
	span := t.TokenSpan(child.Token)
	name, text := t.Tables.Tokens[t.TokenKind(child.Token)], t.Text()[span.Start:span.End]
	line = append(line, name...)
	if text == "" || name == "'"+text+"'" || name == `"`+text+`"` {
		return line
	}
	return strconv.AppendQuote(append(line, ' '), text)
}

// WriteJSON writes the node and all below it as one value, on one line. It takes the names of
// the tokens by column, since JSON has no aliases.
func (n Node) WriteJSON(w io.Writer, tokenNames []string) error {
	t, out, open, isFirst := n.Tree, bufio.NewWriter(w), 0, true
	n.outline(func(child Child, depth int) {
		text, span, isNode := out.AvailableBuffer(), t.spanOf(child), child.Node.Tree != nil
		for ; open > depth; open-- {
			text, isFirst = append(text, "]}"...), false
		}
		if !isFirst {
			text = append(text, ", "...)
		}
		if isNode {
			text = appendJSON(append(text, `{"kind": `...), t.Tables.Kinds[child.Node.Kind()])
		} else {
			text = appendJSON(append(text, `{"token": `...), tokenNames[t.TokenKind(child.Token)])
		}
		if child.Field != 0 {
			text = appendJSON(append(text, `, "field": `...), t.Tables.Fields[child.Field])
		}
		text = strconv.AppendInt(append(text, `, "start": `...), int64(span.Start), 10)
		text = strconv.AppendInt(append(text, `, "end": `...), int64(span.End), 10)
		if t.isChildMissing(child) {
			text = append(text, `, "missing": true`...)
		}
		if isNode {
			text, open = append(text, `, "children": [`...), open+1
		} else {
			text = append(appendJSON(append(text, `, "text": `...), t.Text()[span.Start:span.End]), '}')
		}
		out.Write(text)
		isFirst = isNode
	})
	out.WriteString(strings.Repeat("]}", open))
	return out.Flush()
}

// appendJSON appends a text as a JSON string. Most need no escape.
func appendJSON(to []byte, text string) []byte {
	if !strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r > '~' || r == '"' || r == '\\' }) {
		return append(append(append(to, '"'), text...), '"')
	}
	out := bytes.NewBuffer(to)
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(text) // a string and a Buffer cannot fail
	return bytes.TrimSuffix(out.Bytes(), []byte("\n"))
}
