package pipeline

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/weft-lr/weft/closure/link"
	"github.com/weft-lr/weft/codegen"
	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/internal/driver/load"
	"github.com/weft-lr/weft/internal/leaf/gosrc"
	"github.com/weft-lr/weft/internal/leaf/output"
	"github.com/weft-lr/weft/parser/ast"
)

// LinkOptions says what [Link] reads and makes.
type LinkOptions struct {
	Control   string   // the control file
	Output    string   // where the tables go; the control file's emitfile if empty
	Documents []string // where the linker document goes, in the format of each extension
	NoTables  bool     // only link, to ask the set questions
}

// Validate reports an output whose extension names no format.
func (o LinkOptions) Validate() error {
	if o.Output != "" && !output.IsStream(o.Output) && tableLanguage(o.Output) == unknownTables {
		return errors.New(unknownLanguage(o.Output))
	}
	for _, path := range o.Documents {
		if documentWriter(path) == nil {
			return fmt.Errorf("cannot tell the format of %s: a document's name ends in .html, .md, .w or .dot", path)
		}
	}
	return nil
}

// Link links the first-set files that a control file lists. The set is nil if they do not link.
func Link(options LinkOptions) (*link.Set, *Result) {
	r := &Result{}
	set := r.link(load.Loader{}, options)
	r.limitDiagnostics()
	r.Diagnostics.Sort()
	return set, r
}

func (r *Result) link(loader load.Loader, options LinkOptions) *link.Set {
	if err := options.Validate(); err != nil {
		r.Diagnostics.Errorf(diag.Span{}, "unknown-format", "%v", err)
		return nil
	}
	files := loader.LinkerFiles(options.Control)
	r.Inputs = files.Inputs
	r.Diagnostics.Merge(files.Diagnostics)
	settings := files.Control
	if settings == nil {
		return nil
	}
	tablesPath := cmp.Or(options.Output, load.BesideControl(options.Control, settings.Emit))
	formatName := keptAt(tablesPath, settings.Emit.Text) // a stream gets the emitfile's language
	if tableLanguage(formatName) == unknownTables {
		r.Diagnostics.Errorf(settings.Emit.Span, "unknown-format", "%s", unknownLanguage(settings.Emit.Text))
	}

	set, diags := link.Link(files.Alphabet, files.FirstSets)
	r.Diagnostics.Merge(diags)
	if r.Diagnostics.HasErrors() {
		return nil
	}
	r.Diagnostics.Merge(set.Warnings())

	if !options.NoTables && r.hasRoomFor(formatName, set) {
		r.emitTables(set, tablesPath, tableLanguage(formatName), settings)
	}
	for _, path := range options.Documents {
		if r.hasRoomFor(keptAt(path, streamedDocument), set) {
			r.emit(path, documentWriter(path)(set, filepath.Base(options.Control)))
		}
	}
	return set
}

// hasRoomFor refuses an output that would spell out too many names.
func (r *Result) hasRoomFor(path string, set *link.Set) bool {
	spellsOut := load.HasExtension(path, ".json") || load.HasExtension(path, ".md") || load.HasExtension(path, ".w")
	if !spellsOut || set.Listed() <= link.MaxListed {
		return true
	}
	r.Diagnostics.Errorf(diag.Span{}, "too-large", "%s would list %d names in first sets, and the limit is %d", path, set.Listed(), link.MaxListed).
		Fixf("write the tables in Go or C++, and the document in HTML")
	return false
}

func (r *Result) emitTables(set *link.Set, path string, language tableFormat, settings *ast.Control) {
	var preamble ast.Name
	if language == tableLanguage(settings.Emit.Text) {
		preamble = settings.Preamble
	}
	var data []byte
	var diags diag.List
	switch language {
	case goTables:
		pkg := cmp.Or(gosrc.DeclaredPackage(preamble.Text), packageAt(keptAt(path, tablesFile)))
		diags = gosrc.CheckPackage(pkg, preamble.Span)
		if diags == nil {
			data, diags = codegen.TablesGo(set, pkg, preamble)
		}
	case cppTables:
		data, diags = codegen.TablesCpp(set, preamble)
	case jsonTables:
		data = codegen.TablesJSON(set)
	}
	if r.Diagnostics.Merge(diags) {
		r.emit(path, data)
	}
}

// A tableFormat is a language that the tables can be written in.
type tableFormat uint8

const (
	unknownTables tableFormat = iota
	goTables
	cppTables
	jsonTables
)

// tableLanguage returns the language that a file's extension picks.
func tableLanguage(path string) tableFormat {
	switch strings.ToLower(filepath.Ext(path)) {
	case ".go":
		return goTables
	case ".cpp", ".cc", ".cxx":
		return cppTables
	case ".json":
		return jsonTables
	}
	return unknownTables
}

func unknownLanguage(path string) string {
	return fmt.Sprintf("cannot tell the language of %s: the tables' name ends in .go, .cpp, .cc, .cxx or .json", path)
}

// streamedDocument gives a document that goes to a stream its format.
const streamedDocument = "document.md"

// documentWriter returns the writer that a file's extension picks, or nil.
func documentWriter(path string) func(set *link.Set, title string) []byte {
	switch strings.ToLower(filepath.Ext(keptAt(path, streamedDocument))) {
	case ".html", ".htm":
		return codegen.DocumentHTML
	case ".md":
		return codegen.DocumentMarkdown
	case ".w":
		return codegen.DocumentCWEB
	case ".dot", ".gv":
		return codegen.DocumentDOT
	}
	return nil
}
