package api

import "github.com/weft-lr/weft/rt"

// A TreeEditor gathers changes to a tree's source. Nodes, spans and indexes are always those of that tree.
// The later lines of a new text are indented like its first, and end as the source's do.
type TreeEditor struct{ editor rt.Editor }

// Edit returns an editor without changes.
func (t *Tree) Edit() *TreeEditor { return &TreeEditor{rt.Editor{Tree: &t.tree}} }

// Replace puts a text in the place of a span, such as a node's or a token's.
func (e *TreeEditor) Replace(span Span, text string) { e.editor.Replace(rt.Span(span), text) }

// Insert adds one item to a field of a node, with its separator: before the item at an index, or at the field's length after all.
func (e *TreeEditor) Insert(parent Node, field string, index int, text string) {
	e.editor.Insert(parent.node, field, index, text)
}

// Delete takes a node out of its parent, with its separator and its leading and trailing comments.
func (e *TreeEditor) Delete(item Node) { e.editor.Delete(item.node) }

// DeleteToken is Delete for a token in a field.
func (e *TreeEditor) DeleteToken(item Token) { e.editor.DeleteToken(rt.Span(item.Span)) }

// Apply makes all the changes, and returns what parse gives for the new source. Every other byte stays as it was.
// It may call parse several times. There is no tree if changes overlap, or if an insertion or deletion would change more than its list.
func (e *TreeEditor) Apply(parse func(src []byte) (*Tree, error)) (*Tree, error) {
	var last *Tree
	changed, err := e.editor.Apply(func(src []byte) (_ *rt.Tree, err error) {
		if last, err = parse(src); last == nil {
			return nil, err
		}
		return &last.tree, err
	})
	if changed == nil {
		return nil, err
	}
	return last, err
}

// nodesExpectedAt returns the kinds of node, and the fields, that can start after src[:offset].
func nodesExpectedAt(l *rt.Language, src []byte, offset int, entry int32, hooks rt.Hooks) (kinds []NodeKind, fields []string) {
	kindNumbers, fieldNumbers := l.StartingAt(src, offset, entry, hooks)
	for _, kind := range kindNumbers {
		kinds = append(kinds, kindNumbered(l.Tree, kind))
	}
	for _, field := range fieldNumbers {
		fields = append(fields, l.Tree.Fields[field])
	}
	return kinds, fields
}
