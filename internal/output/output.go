// Package output writes generated files so that no failure damages an earlier one.
package output

import (
	"bytes"
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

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
		if !f.isCurrent() {
			diags.Errorf(diag.Span{}, "stale-output", "%s is out of date", f.Path).
				Fixf("run the same command without --check")
		}
	}
	return diags
}

// Write brings the files up to date and leaves alone those that already are.
// Each is written beside its target, and none is moved into place until all are complete.
// It refuses to replace any of inputs, under whatever name.
func Write(files []File, inputs []string) (diags diag.List) {
	if diags = collisions(files); diags != nil {
		return diags
	}
	var pending []replacement
	for _, f := range files {
		if f.isCurrent() {
			continue
		}
		r, err := stage(f, inputs)
		if err != nil {
			unwritable(&diags, f.Path, err)
			continue
		}
		pending = append(pending, r)
	}
	for _, r := range pending {
		if diags != nil {
			r.abandon()
		} else if err := r.commit(); err != nil {
			unwritable(&diags, r.Path, err)
			r.abandon()
		}
	}
	return diags
}

// isCurrent also takes the content with CRLF line ends, which is how git may check it out.
func (f File) isCurrent() bool {
	info, err := os.Stat(f.Path)
	if err != nil || !info.Mode().IsRegular() || info.Size() < int64(len(f.Data)) || info.Size() > 2*int64(len(f.Data)) {
		return false
	}
	old, err := os.ReadFile(f.Path)
	return err == nil && (bytes.Equal(old, f.Data) || bytes.Equal(bytes.ReplaceAll(old, []byte("\r\n"), []byte("\n")), f.Data))
}

func collisions(files []File) (diags diag.List) {
	seen := map[string]bool{}
	for _, f := range files {
		path, err := filepath.Abs(f.Path)
		if target, err := filepath.EvalSymlinks(path); err == nil {
			path = target
		}
		if err == nil && seen[path] && f.Path != os.DevNull {
			unwritable(&diags, f.Path, errors.New("two outputs have that name"))
		}
		seen[path] = true
	}
	return diags
}

// A replacement is an output that is ready to take its place.
type replacement struct {
	File
	temporary string // empty for a device or pipe, which is written directly
}

func stage(f File, inputs []string) (replacement, error) {
	old, err := os.Stat(f.Path)
	switch {
	case err != nil:
		err = os.MkdirAll(filepath.Dir(f.Path), 0o777)
	case old.IsDir():
		err = errors.New("it is a folder")
	case !old.Mode().IsRegular():
		return replacement{File: f}, nil
	case isAmong(old, inputs):
		err = errors.New("it is one of the inputs")
	default:
		f.Path, err = filepath.EvalSymlinks(f.Path)
	}
	if err != nil {
		return replacement{}, err
	}
	// The leading dot hides what a killed run leaves behind from the go command.
	r := replacement{f, filepath.Join(filepath.Dir(f.Path), ".weft-"+rand.Text())}
	err = os.WriteFile(r.temporary, f.Data, 0o666)
	if err == nil && old != nil {
		err = os.Chmod(r.temporary, old.Mode().Perm())
	}
	if err != nil {
		r.abandon()
	}
	return r, err
}

func (r replacement) commit() error {
	if r.temporary == "" {
		return os.WriteFile(r.Path, r.Data, 0o666)
	}
	return os.Rename(r.temporary, r.Path)
}

func (r replacement) abandon() {
	_ = os.Remove(r.temporary) // the failure that led here is the one to report
}

func isAmong(file fs.FileInfo, paths []string) bool {
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil && os.SameFile(file, info) {
			return true
		}
	}
	return false
}

func unwritable(diags *diag.List, path string, err error) {
	if cause := errors.Unwrap(err); cause != nil {
		err = cause // without the temporary file's name
	}
	diags.Errorf(diag.Span{}, "unwritable-file", "cannot write %s: %v", path, err)
}
