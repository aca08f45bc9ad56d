package lsp

import (
	"path"
	"slices"
	"strings"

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

// code shows the user's text as it is.
func (a abilities) code(text string) protocol.Markup {
	if !slices.Contains(a.TextDocument.Hover.ContentFormat, protocol.Markdown) {
		return protocol.Markup{Kind: protocol.PlainText, Value: text}
	}
	fence := "```"
	for strings.Contains(text, fence) {
		fence += fence
	}
	return protocol.Markup{Kind: protocol.Markdown, Value: fence + "yacc\n" + text + "\n" + fence}
}

func (a abilities) takesFixes() bool {
	return a.TextDocument.CodeAction.CodeActionLiteralSupport != nil
}

// offers returns the server's own capabilities. Some may have options only if the editor knows those.
func (a abilities) offers() object {
	const incremental = 2
	offers := object{
		"positionEncoding":           "utf-16",
		"textDocumentSync":           object{"openClose": true, "change": incremental},
		"completionProvider":         object{"triggerCharacters": []string{"%", "$", "@", `"`, "'", "<"}},
		"semanticTokensProvider":     object{"full": true, "legend": object{"tokenTypes": tokenTypes(), "tokenModifiers": []string{"declaration"}}},
		"workspace":                  object{"workspaceFolders": object{"supported": true, "changeNotifications": true}},
		"renameProvider":             true,
		"definitionProvider":         true,
		"referencesProvider":         true,
		"hoverProvider":              true,
		"documentSymbolProvider":     true,
		"documentHighlightProvider":  true,
		"documentFormattingProvider": true,
		"foldingRangeProvider":       true,
		"workspaceSymbolProvider":    true,
	}
	if a.TextDocument.Rename.PrepareSupport {
		offers["renameProvider"] = object{"prepareProvider": true}
	}
	if a.takesFixes() {
		offers["codeActionProvider"] = object{"codeActionKinds": []string{quickFix}}
	}
	return offers
}
