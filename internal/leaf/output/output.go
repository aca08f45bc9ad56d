// Package output writes generated files so that a failure changes none of them.
package output

import (
	"bytes"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/weft-lr/weft/diag"
)

// A File is the whole content that a path should have.
type File struct {
	Path string
	Data []byte
}

// Check reports each file whose content on disk is missing or different.
func Check(files []File) (diags diag.List) {
	for _, f := range files {
		switch {
		case f.Path == os.DevNull:
		case IsStream(f.Path):
			diags.Errorf(diag.Span{}, "stale-output", "%s is not a file, so there is nothing to check", f.Path).
				Fixf("name the file that the output is kept in")
		case !f.IsCurrent():
			diags.Errorf(diag.Span{}, "stale-output", "%s is out of date", f.Path).
				Fixf("run the same command without --check")
		}
	}
	return diags
}

// Write brings the files up to date and leaves alone those that already are. It refuses to replace any of inputs, under whatever name.
//
// Each file is written beside its target, and none is moved into place until all are complete.
// Streams come last, since they cannot be taken back. If any step fails, the earlier ones are undone.
func Write(files []File, inputs []string) (diags diag.List) {
	if diags = collisions(files); diags != nil {
		return diags
	}
	var replacements []*replacement
	var streams []File
	for _, f := range files {
		switch {
		case IsStream(f.Path):
			streams = append(streams, f)
		case !f.IsCurrent():
			r := &replacement{File: f}
			replacements = append(replacements, r)
			diags.Merge(unwritable(f.Path, r.prepare(inputs)))
		}
	}
	for _, r := range replacements {
		if diags == nil {
			diags = unwritable(r.Path, r.commit())
		}
	}
	for _, f := range streams {
		if diags == nil {
			diags = unwritable(f.Path, f.stream())
		}
	}
	if diags != nil {
		for _, r := range slices.Backward(replacements) {
			diags.Merge(unwritable(r.Path, r.undo()))
		}
	}
	return diags
}

// IsCurrent reports whether the file has its content already. It may have CRLF line ends, which is how git may check it out.
func (f File) IsCurrent() bool {
	info, err := os.Stat(f.Path)
	if err != nil || !info.Mode().IsRegular() || info.Size() < int64(len(f.Data)) || info.Size() > 2*int64(len(f.Data)) {
		return false
	}
	if info.Size() == int64(len(f.Data)) {
		return f.isStored()
	}
	old, err := os.ReadFile(f.Path)
	return err == nil && bytes.Equal(bytes.ReplaceAll(old, []byte("\r\n"), []byte("\n")), f.Data)
}

// isStored compares a piece at a time, since a report can take more memory than all the work of making it.
func (f File) isStored() bool {
	old, err := os.Open(f.Path)
	if err != nil {
		return false
	}
	defer old.Close()
	const pieceSize = 64 << 10
	buffer := make([]byte, min(pieceSize, len(f.Data)))
	for piece := range slices.Chunk(f.Data, pieceSize) {
		if n, err := io.ReadFull(old, buffer[:len(piece)]); err != nil || !bytes.Equal(buffer[:n], piece) {
			return false
		}
	}
	return true
}

func collisions(files []File) (diags diag.List) {
	seen := map[string]bool{}
	for _, f := range files {
		path, err := filepath.Abs(resolve(f.Path))
		if err == nil && seen[path] && f.Path != os.DevNull {
			diags.Merge(unwritable(f.Path, errors.New("two outputs have that name")))
		}
		seen[path] = true
	}
	return diags
}

// unwritable reports err, unless it is nil.
func unwritable(path string, err error) (diags diag.List) {
	if err == nil {
		return nil
	}
	if cause := errors.Unwrap(err); cause != nil {
		err = cause // without the temporary file's name
	}
	diags.Errorf(diag.Span{}, "unwritable-file", "cannot write %s: %v", path, err)
	return diags
}
