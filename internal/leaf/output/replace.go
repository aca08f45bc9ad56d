package output

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/weft-lr/weft/internal/leaf/source"
)

// A replacement puts an output in the place of a file, in steps that can be undone.
type replacement struct {
	File
	target     string   // Path without its links
	temporary  string   // where the output waits
	newFolders []string // those made for it, the innermost first
	isDone     bool

	old     fs.FileInfo // nil if there was no file
	oldData []byte
}

// prepare writes the output beside its target.
func (r *replacement) prepare(inputs []string) (err error) {
	r.target = resolve(r.Path)
	r.old, err = os.Stat(r.Path)
	switch {
	case err == nil && r.old.IsDir(), r.Path != "" && os.IsPathSeparator(r.Path[len(r.Path)-1]):
		return errors.New("it is a folder")
	case errors.Is(err, fs.ErrNotExist):
		err = r.makeFolders()
	case err != nil:
	case source.IsAmong(r.Path, inputs):
		return errors.New("it is one of the inputs")
	default:
		r.oldData, err = os.ReadFile(r.Path)
	}
	if err != nil {
		return err
	}
	// The leading dot hides what a killed run leaves behind from the go command.
	r.temporary = filepath.Join(filepath.Dir(r.target), ".weft-"+rand.Text())
	return r.writeTemporary(r.Data)
}

func (r *replacement) makeFolders() error {
	for dir := filepath.Dir(r.target); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Lstat(dir); err == nil {
			break
		}
		r.newFolders = append(r.newFolders, dir)
	}
	return os.MkdirAll(filepath.Dir(r.target), 0o777)
}

func (r *replacement) writeTemporary(data []byte) error {
	if err := os.WriteFile(r.temporary, data, 0o666); err != nil || r.old == nil {
		return err
	}
	return os.Chmod(r.temporary, r.old.Mode().Perm())
}

func (r *replacement) commit() error {
	err := os.Rename(r.temporary, r.target)
	r.isDone = err == nil
	return err
}

// undo takes back as much as was done. It fails only if the target is left changed.
func (r *replacement) undo() (err error) {
	switch {
	case r.isDone && r.old == nil:
		err = os.Remove(r.target)
	case r.isDone:
		err = r.restore()
	}
	for _, leftover := range append([]string{r.temporary}, r.newFolders...) {
		_ = os.Remove(leftover) // it may never have been made
	}
	return err
}

func (r *replacement) restore() error {
	if err := r.writeTemporary(r.oldData); err != nil {
		return err
	}
	// To make, an old file with a new time would look current.
	if err := os.Chtimes(r.temporary, r.old.ModTime(), r.old.ModTime()); err != nil {
		return err
	}
	return os.Rename(r.temporary, r.target)
}
