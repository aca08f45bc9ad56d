// Package protocol has the parts of the Language Server Protocol, version 3.17, that weft uses:
// its types, under the specification's names, and the framing of its messages.
package protocol

// The error codes that the protocol adds to those of JSON-RPC.
const (
	CodeServerNotInitialized = -32002
	CodeContentModified      = -32801
	CodeRequestFailed        = -32803
)

// A Position is a line and a count of UTF-16 units in it, both from 0.
type Position struct {
	Line      int `json:"line"`
	Character int `json:"character"`
}

// A Range is the text from Start up to End.
type Range struct {
	Start Position `json:"start"`
	End   Position `json:"end"`
}

// A Location is a range of some file.
type Location struct {
	URI   string `json:"uri"`
	Range Range  `json:"range"`
}

// InitializeParams say what the editor can do.
type InitializeParams struct {
	Capabilities     Capabilities      `json:"capabilities"`
	RootURI          string            `json:"rootUri,omitempty"`
	WorkspaceFolders []WorkspaceFolder `json:"workspaceFolders,omitempty"`
}

// A WorkspaceFolder is one that the editor has open.
type WorkspaceFolder struct {
	URI string `json:"uri"`
}

// WorkspaceFoldersParams say that some were opened or closed.
type WorkspaceFoldersParams struct {
	Event struct{ Added, Removed []WorkspaceFolder }
}

// WorkspaceSymbolParams ask for the names that fit some text.
type WorkspaceSymbolParams struct {
	Query string `json:"query"`
}

// Capabilities are those of an editor that change what weft sends.
type Capabilities struct {
	Workspace struct {
		DidChangeWatchedFiles struct {
			DynamicRegistration bool `json:"dynamicRegistration"`
		} `json:"didChangeWatchedFiles"`
		WorkspaceEdit struct {
			DocumentChanges         bool      `json:"documentChanges"`
			ChangeAnnotationSupport *struct{} `json:"changeAnnotationSupport,omitempty"`
		} `json:"workspaceEdit"`
	} `json:"workspace"`
	TextDocument struct {
		Hover struct {
			ContentFormat []string `json:"contentFormat"`
		} `json:"hover"`
		DocumentSymbol struct {
			HierarchicalDocumentSymbolSupport bool `json:"hierarchicalDocumentSymbolSupport"`
		} `json:"documentSymbol"`
		CodeAction struct {
			CodeActionLiteralSupport *struct{} `json:"codeActionLiteralSupport,omitempty"`
		} `json:"codeAction"`
		Rename struct {
			PrepareSupport bool `json:"prepareSupport"`
		} `json:"rename"`
	} `json:"textDocument"`
}

// A TextDocument names a file. Its other fields come only when it is opened or changed.
type TextDocument struct {
	URI        string `json:"uri"`
	LanguageID string `json:"languageId,omitempty"`
	Version    int    `json:"version,omitempty"`
	Text       string `json:"text,omitempty"`
}

// DocumentParams are those of any message about one file. Each method has only some of the fields.
type DocumentParams struct {
	TextDocument   TextDocument    `json:"textDocument"`
	ContentChanges []ContentChange `json:"contentChanges,omitempty"`
	Position       Position        `json:"position"`
	Range          Range           `json:"range"`
	NewName        string          `json:"newName,omitempty"`
	Context        struct {
		IncludeDeclaration bool     `json:"includeDeclaration"`
		Only               []string `json:"only,omitempty"` // the kinds of code action
	} `json:"context"`
}

// A ContentChange replaces a range, or without one the whole text.
type ContentChange struct {
	Range *Range `json:"range,omitempty"`
	Text  string `json:"text"`
}

// WatchedFilesParams list files that were made, changed or deleted on disk.
type WatchedFilesParams struct {
	Changes []TextDocument `json:"changes"`
}

// PublishDiagnosticsParams replace all the diagnostics of a file.
type PublishDiagnosticsParams struct {
	URI         string       `json:"uri"`
	Version     *int         `json:"version,omitempty"`
	Diagnostics []Diagnostic `json:"diagnostics"`
}

// A Diagnostic is a message on a range.
type Diagnostic struct {
	Range    Range     `json:"range"`
	Severity Severity  `json:"severity"`
	Code     string    `json:"code"`
	Source   string    `json:"source"`
	Message  string    `json:"message"`
	Related  []Related `json:"relatedInformation,omitempty"`
}

// A Severity says how a diagnostic is shown.
type Severity int

// The severities.
const (
	SeverityError Severity = 1 + iota
	SeverityWarning
	SeverityInformation
)

// Related is another place that bears on a diagnostic.
type Related struct {
	Location Location `json:"location"`
	Message  string   `json:"message"`
}

// A CodeAction is a fix that the editor can offer.
type CodeAction struct {
	Title       string        `json:"title"`
	Kind        string        `json:"kind"`
	Diagnostics []Diagnostic  `json:"diagnostics,omitempty"`
	IsPreferred bool          `json:"isPreferred,omitempty"`
	Edit        WorkspaceEdit `json:"edit"`
}

// A WorkspaceEdit holds edits of several files, in one of two forms.
type WorkspaceEdit struct {
	Changes           map[string][]TextEdit       `json:"changes,omitempty"` // by URI
	DocumentChanges   []TextDocumentEdit          `json:"documentChanges,omitempty"`
	ChangeAnnotations map[string]ChangeAnnotation `json:"changeAnnotations,omitempty"`
}

// A TextDocumentEdit holds the edits of one version of a file.
type TextDocumentEdit struct {
	TextDocument VersionedDocument `json:"textDocument"`
	Edits        []TextEdit        `json:"edits"`
}

// A VersionedDocument has no version if it is the file as it is saved.
type VersionedDocument struct {
	URI     string `json:"uri"`
	Version *int   `json:"version"`
}

// A TextEdit replaces a range.
type TextEdit struct {
	Range        Range  `json:"range"`
	NewText      string `json:"newText"`
	AnnotationID string `json:"annotationId,omitempty"`
}

// A ChangeAnnotation says something of a group of edits.
type ChangeAnnotation struct {
	Label             string `json:"label"`
	NeedsConfirmation bool   `json:"needsConfirmation"`
}

// A Hover describes the name in a range.
type Hover struct {
	Contents Markup `json:"contents"`
	Range    Range  `json:"range"`
}

// The kinds of markup.
const (
	PlainText = "plaintext"
	Markdown  = "markdown"
)

// Markup is text of one of those kinds.
type Markup struct {
	Kind  string `json:"kind"`
	Value string `json:"value"`
}

// A CompletionItem is a word that could be written at the cursor.
type CompletionItem struct {
	Label    string   `json:"label"`
	Kind     ItemKind `json:"kind"`
	Detail   string   `json:"detail,omitempty"`
	TextEdit TextEdit `json:"textEdit"`
}

// An ItemKind chooses the icon of a completion.
type ItemKind int

// Some of the kinds of completion.
const (
	ItemFunction ItemKind = 3
	ItemField    ItemKind = 5
	ItemVariable ItemKind = 6
	ItemClass    ItemKind = 7
	ItemModule   ItemKind = 9
	ItemValue    ItemKind = 12
	ItemEnum     ItemKind = 13
	ItemKeyword  ItemKind = 14
	ItemFile     ItemKind = 17
)

// A DocumentSymbol is an entry in the outline of a file.
type DocumentSymbol struct {
	Name           string           `json:"name"`
	Detail         string           `json:"detail,omitempty"`
	Kind           SymbolKind       `json:"kind"`
	Range          Range            `json:"range"`
	SelectionRange Range            `json:"selectionRange"`
	Children       []DocumentSymbol `json:"children,omitempty"`
}

// A SymbolKind chooses the icon of an entry in an outline.
type SymbolKind int

// Some of the kinds of entry.
const (
	SymbolFile     SymbolKind = 1
	SymbolModule   SymbolKind = 2
	SymbolClass    SymbolKind = 5
	SymbolField    SymbolKind = 8
	SymbolEnum     SymbolKind = 10
	SymbolFunction SymbolKind = 12
	SymbolVariable SymbolKind = 13
	SymbolConstant SymbolKind = 14
)

// SymbolInformation is an entry in a flat list of names.
type SymbolInformation struct {
	Name          string     `json:"name"`
	Kind          SymbolKind `json:"kind"`
	Location      Location   `json:"location"`
	ContainerName string     `json:"containerName,omitempty"`
}

// SemanticTokens colour a file.
type SemanticTokens struct {
	Data []int `json:"data"`
}

// A FoldingRange is some lines that can be hidden behind the first.
type FoldingRange struct {
	StartLine int    `json:"startLine"`
	EndLine   int    `json:"endLine"`
	Kind      string `json:"kind,omitempty"`
}

// A DocumentHighlight marks a use of the name at the cursor.
type DocumentHighlight struct {
	Range Range         `json:"range"`
	Kind  HighlightKind `json:"kind"`
}

// A HighlightKind tells uses from definitions.
type HighlightKind int

// Some of the kinds of highlight.
const (
	HighlightRead  HighlightKind = 2
	HighlightWrite HighlightKind = 3
)
