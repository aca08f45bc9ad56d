// Package source reads input files, however an editor saved them.
package source

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
	"syscall"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/weft-lr/weft/diag"
)

var errTooLarge = fmt.Errorf("it is larger than the limit of %d MiB", diag.MaxFileSize>>20)

// Read returns the file at path as UTF-8 with "\n" line ends.
// A failure is reported at namedAt, the place that names the file, which may be zero.
func Read(path string, namedAt diag.Span) (*diag.File, diag.List) {
	data, diags := ReadBytes(path, namedAt)
	if diags != nil {
		return nil, diags
	}
	return Decode(path, data, namedAt)
}

// Decode is [Read] for the bytes of a file that are already in memory.
func Decode(path string, data []byte, namedAt diag.Span) (*diag.File, diag.List) {
	if len(data) > diag.MaxFileSize {
		return nil, unreadable(path, namedAt, errTooLarge)
	}
	text, _, err := transform.String(unicode.BOMOverride(transform.Nop), string(data))
	if err != nil {
		return nil, unreadable(path, namedAt, err)
	}
	text = strings.ReplaceAll(text, "\r\n", "\n")
	return diag.NewFile(path, strings.ReplaceAll(text, "\r", "\n")), nil
}

// ReadBytes returns the file at path exactly as it is stored.
func ReadBytes(path string, namedAt diag.Span) ([]byte, diag.List) {
	data, err := readLimited(path)
	if err != nil {
		return nil, unreadable(path, namedAt, err)
	}
	return data, nil
}

func readLimited(path string) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	info, err := f.Stat()
	if err != nil {
		return nil, err
	}
	if info.Size() > diag.MaxFileSize {
		return nil, errTooLarge
	}
	// A pipe has no size, so the limit is applied to the reading too.
	buffer := bytes.NewBuffer(make([]byte, 0, info.Size()+bytes.MinRead))
	if _, err := buffer.ReadFrom(io.LimitReader(f, diag.MaxFileSize+1)); err != nil {
		return nil, err
	}
	if buffer.Len() > diag.MaxFileSize {
		return nil, errTooLarge
	}
	return buffer.Bytes(), nil
}

func unreadable(path string, namedAt diag.Span, err error) (diags diag.List) {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	d := diags.Errorf(namedAt, "unreadable-file", "cannot read %s: %v", path, err)
	if errors.Is(err, syscall.EISDIR) && !namedAt.IsValid() {
		d.Fixf("name a file in it")
	} else if path == "-" {
		d.Fixf("name a file; on Unix, standard input is /dev/stdin")
	}
	return diags
}
