// Package importer is the pipeline of weft import, which turns the files of other tools into weft's.
//
// It stands above the other pipelines, because they generate the parser that it reads ANTLR's grammars with.
package importer

import (
	"path/filepath"
	"strings"

	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/internal/driver/importer/antlr"
	"github.com/weft-lr/weft/internal/driver/importer/flex"
	"github.com/weft-lr/weft/internal/driver/load"
	"github.com/weft-lr/weft/internal/driver/pipeline"
	"github.com/weft-lr/weft/internal/leaf/output"
	"github.com/weft-lr/weft/internal/leaf/source"
)

// Options are the choices of [Import].
type Options struct {
	Output string // the folder to write to
	Start  string // the start rule of an ANTLR grammar, or "" to pick one
}

// An importer is one run of the pipeline.
type importer struct {
	pipeline.Result
	Options
}

// IsANTLR reports whether a path names a grammar for ANTLR. Any other file is taken for a flex or golex spec.
func IsANTLR(path string) bool { return load.HasExtension(path, ".g4") }

// Import converts the .g4 files of one language, or one flex or golex spec.
func Import(paths []string, options Options) *pipeline.Result {
	im := &importer{Options: options}
	var files []*diag.File
	for _, path := range paths {
		if !source.IsAmong(path, im.Inputs) {
			file, diags := im.read(path, diag.Span{})
			files = append(files, file)
			im.Diagnostics.Merge(diags)
		}
	}
	switch {
	case im.Diagnostics.HasErrors():
	case IsANTLR(paths[0]):
		im.importANTLR(files)
	default:
		im.importFlex(files[0])
	}
	im.Diagnostics.Sort()
	return &im.Result
}

func (im *importer) read(path string, namedAt diag.Span) (*diag.File, diag.List) {
	im.Inputs = append(im.Inputs, path)
	return source.Read(path, namedAt)
}

func (im *importer) importANTLR(files []*diag.File) {
	language, diags := antlr.Convert(files, antlr.Options{
		Start: im.Start,
		Open: func(name diag.Span) (*diag.File, diag.List) {
			return im.read(filepath.Join(filepath.Dir(name.File.Name), name.Text()+".g4"), name)
		},
	})
	if !im.Diagnostics.Merge(diags) {
		return
	}
	if language.Grammar != "" {
		im.add(language.Name+".y", language.Grammar)
	}
	im.add(language.Name+".l", language.Spec)
}

func (im *importer) importFlex(file *diag.File) {
	if spec, diags := flex.Convert(file); im.Diagnostics.Merge(diags) {
		im.add(strings.TrimSuffix(filepath.Base(file.Name), filepath.Ext(file.Name))+".l", spec)
	}
}

// add formats an output. It is the user's from then on, so a later import does not replace it.
func (im *importer) add(name, text string) {
	path := filepath.Join(im.Output, output.PortableName(name))
	if formatted, diags := pipeline.Format(diag.NewFile(path, text)); im.Diagnostics.Merge(diags) {
		im.Emit(path, []byte(formatted))
	}
}
