// Dist builds the archives of a release, and their checksums, in dist/:
//
//	dist -version VERSION [OS/ARCH...]
//
// It runs in the module's root. With one version of Go, the same source gives the same bytes on any machine.
package main

import (
	"crypto/sha256"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strings"
)

const (
	command   = "./cmd/weft"
	outputDir = "dist"

	defaultPlatforms = "darwin/amd64 darwin/arm64 linux/amd64 linux/arm64 windows/amd64 windows/arm64"

	// shipped are the patterns of what lies beside the program. The docs use the last two folders.
	shipped = "LICENSE *.md docs examples grammars"
)

func main() {
	version := flag.String("version", "devel", "what weft --version prints, and the archives are named for")
	flag.Parse()
	platforms := flag.Args()
	if len(platforms) == 0 {
		platforms = strings.Fields(defaultPlatforms)
	}
	if err := release(*version, platforms); err != nil {
		fmt.Fprintln(os.Stderr, "dist:", err)
		os.Exit(1)
	}
}

func release(version string, platforms []string) error {
	manual, err := readShipped(os.DirFS("."))
	if err != nil {
		return err
	}
	if err := os.MkdirAll(outputDir, 0o777); err != nil {
		return err
	}
	var sums []byte
	for _, name := range platforms {
		var p platform
		p.os, p.arch, _ = strings.Cut(name, "/")
		if p.os == "" || p.arch == "" {
			return fmt.Errorf("a platform is written as linux/amd64, not %s", name)
		}
		archive, err := p.archive(version, manual)
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		if err := os.WriteFile(filepath.Join(outputDir, archive.name), archive.data, 0o666); err != nil {
			return err
		}
		fmt.Println(path.Join(outputDir, archive.name))
		sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(archive.data), archive.name)
	}
	return os.WriteFile(filepath.Join(outputDir, "SHA256SUMS"), sums, 0o666)
}

// readShipped reads the files that every archive holds. Hidden files, which editors leave about, are none.
func readShipped(source fs.FS) (files []file, err error) {
	visit := func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || strings.Contains("/"+name, "/.") {
			return err
		}
		data, err := fs.ReadFile(source, name)
		files = append(files, file{name, plain, data})
		return err
	}
	for pattern := range strings.FieldsSeq(shipped) {
		roots, _ := fs.Glob(source, pattern) // the patterns are well formed
		if len(roots) == 0 {
			return nil, fmt.Errorf("there is no %s here", pattern)
		}
		for _, root := range roots {
			if err := fs.WalkDir(source, root, visit); err != nil {
				return nil, err
			}
		}
	}
	return files, nil
}

type platform struct{ os, arch string }

func (p platform) archive(version string, manual []file) (file, error) {
	program, extension, pack := "weft", ".tar.gz", packTar
	if p.os == "windows" {
		program, extension, pack = "weft.exe", ".zip", packZip
	}
	binary, err := p.build(version)
	if err != nil {
		return file{}, err
	}
	notices, err := p.notices()
	if err != nil {
		return file{}, err
	}
	folder := strings.Join([]string{"weft", version, p.os, p.arch}, "_")
	data, err := pack(folder, append([]file{{program, executable, binary}, {"NOTICES", plain, notices}}, manual...))
	return file{folder + extension, plain, data}, err
}

func (p platform) build(version string) ([]byte, error) {
	binary := filepath.Join(outputDir, ".weft")
	defer func() { _ = os.Remove(binary) }() // a failed build leaves none
	if _, err := p.runGo("build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w -X main.release="+version, "-o", binary, command); err != nil {
		return nil, err
	}
	return os.ReadFile(binary)
}

// runGo runs the go command for p, whatever the caller's own settings are, and returns what it prints.
func (p platform) runGo(args ...string) (string, error) {
	cmd := exec.Command("go", args...)
	cmd.Env = append(os.Environ(), "GOOS="+p.os, "GOARCH="+p.arch, "CGO_ENABLED=0", "GOAMD64=v1", "GOARM64=v8.0", "GOFLAGS=-mod=readonly", "GOWORK=off")
	cmd.Stderr = os.Stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("go %s: %w", args[0], err)
	}
	return strings.TrimSpace(string(out)), nil
}
