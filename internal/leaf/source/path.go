package source

import (
	"os"
	"path/filepath"
	"slices"
)

// Absolute returns path from the root. If the working folder is gone it returns path, and using that will fail.
func Absolute(path string) string {
	if full, err := filepath.Abs(path); err == nil {
		return full
	}
	return path
}

// IsAmong reports whether the file at path is one of others, under whatever name.
func IsAmong(path string, others []string) bool {
	file, err := os.Stat(path)
	return err == nil && slices.ContainsFunc(others, func(other string) bool {
		info, err := os.Stat(other)
		return err == nil && os.SameFile(file, info)
	})
}

// IsPipeOrDevice reports whether path names something that is neither a regular file nor a folder.
func IsPipeOrDevice(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.IsDir() && !info.Mode().IsRegular()
}
