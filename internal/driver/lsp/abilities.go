package lsp

import (
	"path"

	"github.com/weft-lr/weft/internal/driver/lsp/protocol"
)

// abilities are what an editor has said that it can take. Answers are made in their richest form, and these methods make them fit.
type abilities protocol.Capabilities

// shape fits an edit to the editor. With versions, it can refuse one for a text that has changed.
func (a abilities) shape(edit protocol.WorkspaceEdit) protocol.WorkspaceEdit {
	can := a.Workspace.WorkspaceEdit
	if !can.DocumentChanges {
		changes := map[string][]protocol.TextEdit{}
		for _, file := range edit.DocumentChanges {
			changes[file.TextDocument.URI] = file.Edits
		}
		return protocol.WorkspaceEdit{Changes: changes}
	}
	// An editor tells the server nothing of the Go files that it has open, so only the user knows that those are saved.
	const asSaved = "saved"
	for _, file := range edit.DocumentChanges {
		if can.ChangeAnnotationSupport == nil || file.TextDocument.Version != nil || path.Ext(file.TextDocument.URI) != ".go" {
			continue
		}
		edit.ChangeAnnotations = map[string]protocol.ChangeAnnotation{asSaved: {Label: "Go files, as they are saved", NeedsConfirmation: true}}
		for i := range file.Edits {
			file.Edits[i].AnnotationID = asSaved
		}
	}
	return edit
}
