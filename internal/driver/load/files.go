package load

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/internal/leaf/source"
)

// Read returns the text at path, from the overlay or else from disk, as UTF-8 with "\n" line ends.
// A failure is reported at namedAt, the place that names the file, which may be zero.
func (loader Loader) Read(path string, namedAt diag.Span) (*diag.File, diag.List) {
	for name, text := range loader.Overlay {
		if isSamePath(name, path) {
			return source.Decode(path, []byte(text), namedAt)
		}
	}
	if loader.NoStreams && source.IsPipeOrDevice(path) {
		var diags diag.List
		diags.Errorf(namedAt, "unreadable-file", "cannot read %s: it is a pipe or a device", path)
		return nil, diags
	}
	return source.Read(path, namedAt)
}

// read adds an input. It returns nil after reporting a failure.
func (l *Log) read(loader Loader, path string, namedAt diag.Span) *diag.File {
	l.Inputs = append(l.Inputs, path)
	file, diags := loader.Read(path, namedAt)
	l.Diagnostics.Merge(diags)
	return file
}

// find sorts files, and those in folders, into grammars and a token spec.
func (loader Loader) find(paths []string) (grammars []string, spec string, diags diag.List) {
	var files []string
	for _, path := range paths {
		if !IsFolder(path) {
			files = append(files, path)
			continue
		}
		inFolder, stage := loader.FilesIn(path)
		files = append(files, inFolder...)
		diags.Merge(stage)
	}
	for _, file := range distinct(files) {
		switch {
		case !IsTokenSpec(file):
			grammars = append(grammars, file)
		case spec == "":
			spec = file
		default:
			diags.Errorf(diag.Span{}, "two-token-specs", "a language has one token spec, but here are %s and %s", spec, file).
				Fixf("name the .y files and the one .l file in place of their folder")
		}
	}
	switch {
	case len(grammars) > 0 || diags.HasErrors():
	case slices.Equal(paths, []string{spec}):
		return paths, "", nil // it was meant as the grammar, and reading it as one says what it is
	default:
		diags.Errorf(diag.Span{}, "no-grammars", "there is no grammar (a .y file) in %s", strings.Join(paths, ", "))
	}
	return grammars, spec, diags
}

// FilesIn lists the grammars and token specs in a folder, with those of the overlay, by name.
// Hidden files, which editors leave about, are none.
func (loader Loader) FilesIn(folder string) (files []string, diags diag.List) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		diags.Errorf(diag.Span{}, "unreadable-file", "cannot read the folder: %v", err)
	}
	var names []string
	for _, entry := range entries {
		if !entry.IsDir() {
			names = append(names, entry.Name())
		}
	}
	for path := range loader.Overlay {
		if isSamePath(filepath.Dir(path), folder) {
			names = append(names, filepath.Base(path))
		}
	}
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		if name[0] != '.' && IsLanguageFile(name) {
			files = append(files, filepath.Join(folder, name))
		}
	}
	return files, diags
}

// IsFolder reports whether path names a folder.
func IsFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// distinct returns paths with each file once, however it is spelled.
func distinct(paths []string) (kept []string) {
	seen := map[string]bool{}
	for _, path := range paths {
		if key := source.Absolute(path); !seen[key] {
			seen[key] = true
			kept = append(kept, path)
		}
	}
	return kept
}

func isSamePath(a, b string) bool { return source.Absolute(a) == source.Absolute(b) }
