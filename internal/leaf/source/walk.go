package source

import (
	"iter"
	"os"
	"path/filepath"
)

// IsIgnoredByGo reports whether the go command passes over a file or folder of some name when it looks for packages.
func IsIgnoredByGo(name string) bool {
	return name[0] == '.' || name[0] == '_' || name == "testdata" || name == "vendor"
}

// GoFolders yields a folder and those below it that the pattern ./... takes there, each with the error of listing it.
func GoFolders(root string) iter.Seq2[string, error] {
	return func(yield func(string, error) bool) { walkGoFolders(root, yield) }
}

func walkGoFolders(folder string, yield func(string, error) bool) bool {
	entries, err := os.ReadDir(folder)
	if !yield(folder, err) {
		return false
	}
	for _, entry := range entries {
		if !entry.IsDir() || IsIgnoredByGo(entry.Name()) {
			continue
		}
		inner := filepath.Join(folder, entry.Name())
		if _, notModule := os.Stat(filepath.Join(inner, "go.mod")); notModule != nil && !walkGoFolders(inner, yield) {
			return false
		}
	}
	return true
}
