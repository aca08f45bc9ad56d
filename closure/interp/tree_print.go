package interp

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/weft-lr/weft/closure/weave"
	"github.com/weft-lr/weft/internal/leaf/jsonout"
)

// mostIndents keeps the outline of a very deep tree in proportion. Deeper lines start with their depth.
const mostIndents = 40

// WriteOutline writes a line for each node, token and comment of a source's tree.
func (t *Tree) WriteOutline(w io.Writer, set *weave.Set, source string) error {
	out, indents := bufio.NewWriterSize(w, 64<<10), strings.Repeat("  ", mostIndents)
	t.walk(func(t *Tree, depth int, _ bool) {
		out.WriteString(indents[:2*min(depth, mostIndents)])
		if depth > mostIndents {
			fmt.Fprintf(out, "[%d] ", depth)
		}
		if t.Field != weave.NoField {
			out.WriteString(set.Schema.Fields[t.Field] + ": ")
		}
		if t.IsMissing {
			out.WriteString("missing ")
		}
		out.WriteString(t.describe(set, source))
		out.WriteString("\n")
	}, func() {})
	return out.Flush()
}

// describe names a node or token, and shows a token's text unless the name does.
func (t *Tree) describe(set *weave.Set, source string) string {
	if t.IsNode() {
		return set.Schema.Kinds[t.Kind].Name
	}
	name, text := cmp.Or(set.Tokens[t.Token].Alias, t.tokenName(set)), source[t.Start:t.End]
	if text == "" || name == "'"+text+"'" || name == `"`+text+`"` {
		return name
	}
	return name + " " + strconv.Quote(text)
}

func (t *Tree) tokenName(set *weave.Set) string {
	if t.Token == weave.Invalid {
		return "invalid text"
	}
	return set.Tokens[t.Token].Name
}

// WriteJSON writes a source's tree as one value, on one line.
func (t *Tree) WriteJSON(j *jsonout.Writer, set *weave.Set, source string) {
	quoted := map[string]string{} // the names, which come again and again
	member := func(key, name string) {
		if quoted[name] == "" {
			quoted[name] = jsonout.Quote(name)
		}
		j.Raw(key)
		j.Raw(quoted[name])
	}
	t.walk(func(t *Tree, _ int, isFirstChild bool) {
		if !isFirstChild {
			j.Raw(", ")
		}
		if t.IsNode() {
			member(`{"kind": `, set.Schema.Kinds[t.Kind].Name)
		} else {
			member(`{"token": `, t.tokenName(set))
		}
		if t.Field != weave.NoField {
			member(`, "field": `, set.Schema.Fields[t.Field])
		}
		j.Raw(`, "start": ` + strconv.Itoa(t.Start) + `, "end": ` + strconv.Itoa(t.End))
		if t.IsMissing {
			j.Raw(`, "missing": true`)
		}
		if t.IsNode() {
			j.Raw(`, "children": [`)
		} else {
			j.Raw(`, "text": `)
			j.Compact(source[t.Start:t.End])
			j.Raw("}")
		}
	}, func() { j.Raw("]}") })
}
