package output

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/weft-lr/weft/internal/leaf/source"
)

// The names of the standard streams, as resolve gives them.
const (
	standardOutput = "/dev/stdout"
	standardError  = "/dev/stderr"
)

// maxLinks ends a loop of symbolic links, where Linux does.
const maxLinks = 40

// resolve follows the symbolic links in a path, even to a file that does not exist yet.
// It stops at an open descriptor, which is a link too: to the log that a shell appends to, say.
func resolve(path string) string {
	for range maxLinks {
		switch path {
		case "-", standardOutput, "/dev/fd/1", "/proc/self/fd/1":
			return standardOutput
		case standardError, "/dev/fd/2", "/proc/self/fd/2":
			return standardError
		}
		if isDescriptor(path) {
			return path
		}
		dir, name := filepath.Split(path)
		if linked, err := filepath.EvalSymlinks(dir); dir != "" && err == nil {
			dir = linked + string(filepath.Separator)
		}
		target, err := os.Readlink(dir + name)
		switch {
		case err != nil:
			return dir + name
		case filepath.IsAbs(target):
			path = target
		default:
			path = dir + target // Join would drop a ".." that follows a link
		}
	}
	return path
}

func isDescriptor(path string) bool {
	return path == standardOutput || path == standardError || strings.HasPrefix(path, "/dev/fd/") || strings.HasPrefix(path, "/proc/self/fd/")
}

// IsStandardOutput reports whether a path is one of the names for standard output.
func IsStandardOutput(path string) bool { return resolve(path) == standardOutput }

// IsStream reports whether an output is written to and not replaced: "-" for standard output, an open descriptor, a device or a pipe.
func IsStream(path string) bool {
	return isDescriptor(resolve(path)) || source.IsPipeOrDevice(path)
}

func (f File) stream() error {
	switch resolve(f.Path) {
	case standardOutput:
		_, err := os.Stdout.Write(f.Data)
		return err
	case standardError:
		_, err := os.Stderr.Write(f.Data)
		return err
	}
	out, err := os.OpenFile(f.Path, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return err
	}
	_, err = out.Write(f.Data)
	return cmp.Or(err, out.Close())
}

// PortableName returns a file's name with an underscore added if Windows keeps it for a device,
// as it does aux and aux.fsc. Such a file cannot be checked out there, nor be part of a Go module.
func PortableName(name string) string {
	stem, _, _ := strings.Cut(name, ".")
	upper := strings.ToUpper(stem)
	isPort := len(upper) > 3 && (upper[:3] == "COM" || upper[:3] == "LPT") && slices.Contains(strings.Split("0123456789¹²³", ""), upper[3:])
	if isPort || slices.Contains([]string{"CON", "PRN", "AUX", "NUL"}, upper) {
		return stem + "_" + name[len(stem):]
	}
	return name
}
