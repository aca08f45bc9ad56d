package load

import (
	"path/filepath"
	"strings"

	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/parser"
)

// A fileKind is one of the kinds of file that lie side by side in a project, and so get mixed up.
type fileKind string

const (
	unknownKind   fileKind = ""
	grammarKind   fileKind = "a grammar"
	tokenSpecKind fileKind = "a token spec"
	reportKind    fileKind = "a y.output"
	controlKind   fileKind = "a control file"
	alphabetKind  fileKind = "an alphabet"
	firstSetKind  fileKind = "a first-set file"
	goKind        fileKind = "Go source"
)

// blameKind returns the diagnostics of parsing file as the kind wanted.
// If it did not parse and is plainly of another kind, one error that says so takes their place.
func blameKind(want fileKind, file *diag.File, diags diag.List) diag.List {
	if !diags.HasErrors() {
		return diags
	}
	kind, advice := kindOf(file)
	if kind == unknownKind || kind == want {
		return diags
	}
	var cause diag.List
	cause.Errorf(diag.Span{}, "wrong-file-kind", "%s is %s, not %s", file.Name, kind, want).Fixf("%s", advice)
	return cause
}

// kindOf tells what a file is, and what can be done with it.
func kindOf(file *diag.File) (kind fileKind, advice string) {
	// A word in a comment or a quoted token does not start a line.
	hasLine := func(start string) bool {
		return strings.HasPrefix(file.Text, start) || strings.Contains(file.Text, "\n"+start)
	}
	switch {
	case hasLine("%%") && HasExtension(file.Name, ".y"):
		return grammarKind, "weft yacc and weft build make a parser of a grammar, and weft compile makes what weft link takes"
	case hasLine("%%") && HasExtension(file.Name, ".l"):
		return tokenSpecKind, "give it to weft lex, or to weft build with its grammars"
	case hasLine("%%"):
		return unknownKind, ""
	case parser.IsReport(file.Text):
		return reportKind, "name the file that it was made from; only weft explain, graph and trace read a y.output"
	case HasExtension(file.Name, ".go"):
		return goKind, "to name an output, put -o before it"
	case hasLine("file-of-T-alphabet"), hasLine("emitfile"):
		return controlKind, "give it to weft link"
	case hasLine("T-alphabet"):
		return alphabetKind, "give weft link the control file that names it"
	case hasLine("list-of-native-first-set-terminals"):
		return firstSetKind, "give weft link the control file that lists it"
	}
	return unknownKind, ""
}

// HasExtension reports whether a path ends in an extension, in any letter case.
func HasExtension(path, extension string) bool {
	return strings.EqualFold(filepath.Ext(path), extension)
}

// IsTokenSpec reports whether a path is named as a token spec is.
func IsTokenSpec(path string) bool { return HasExtension(path, ".l") }

// IsLanguageFile reports whether a path is named as a grammar or a token spec is.
func IsLanguageFile(path string) bool { return HasExtension(path, ".y") || IsTokenSpec(path) }
