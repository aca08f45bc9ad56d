package pipeline

import (
	"bytes"
	"strings"

	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/internal/driver/load"
	"github.com/weft-lr/weft/internal/leaf/source"
	"github.com/weft-lr/weft/lexer"
	"github.com/weft-lr/weft/parser"
)

// Format returns a grammar or a token spec in the standard layout. After errors the text is empty.
func Format(file *diag.File) (text string, diags diag.List) {
	if load.IsTokenSpec(file.Name) {
		return lexer.Format(file)
	}
	return parser.FormatGrammar(file)
}

// FormatFiles formats some files, and those in some folders. The outputs are the files that change;
// with check, each of those is an error instead.
func FormatFiles(paths []string, check bool) *Result {
	r := &Result{}
	isDone := map[string]bool{}
	for _, path := range paths {
		files := []string{path}
		if load.IsFolder(path) {
			var diags diag.List
			files, diags = load.Loader{}.FilesIn(path)
			r.Diagnostics.Merge(diags)
		}
		for _, name := range files {
			if !isDone[source.Absolute(name)] {
				isDone[source.Absolute(name)] = true
				r.format(name, check)
			}
		}
	}
	r.limitDiagnostics()
	return r
}

func (r *Result) format(path string, check bool) {
	stored, diags := source.ReadBytes(path, diag.Span{})
	if !r.Diagnostics.Merge(diags) {
		return
	}
	file, diags := source.Decode(path, stored, diag.Span{})
	if !r.Diagnostics.Merge(diags) {
		return
	}
	text, diags := Format(file)
	switch {
	case !r.Diagnostics.Merge(diags) || text == file.Text:
	case check:
		at := 0
		for at < min(len(text), len(file.Text)) && text[at] == file.Text[at] {
			at++
		}
		r.Diagnostics.Errorf(file.Span(at, at), "unformatted", "the layout differs from here on").Fixf("run weft fmt %s", path)
	default:
		r.Outputs = append(r.Outputs, Output{Path: path, Data: savedLike(stored, text)})
	}
}

// savedLike gives a text the line ends of a stored file, and its UTF-8 byte-order mark.
func savedLike(stored []byte, text string) []byte {
	if line, _, _ := bytes.Cut(stored, []byte("\n")); bytes.HasSuffix(line, []byte("\r")) {
		text = strings.ReplaceAll(text, "\n", "\r\n")
	}
	if mark := "\uFEFF"; bytes.HasPrefix(stored, []byte(mark)) {
		text = mark + text
	}
	return []byte(text)
}
