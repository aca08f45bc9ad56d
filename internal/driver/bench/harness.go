package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"

	"github.com/weft-lr/weft/internal/driver/testkit/testenv"
)

// A bench is what a suite works with. As in a test, a failure ends the suite.
type bench struct {
	root    string // the checkout
	scratch string // the suite's own folder, where commands run by default
	weft    string // the binary, built once
	err     error
	settings
}

// settings are the command's flags.
type settings struct {
	runs      int
	seed      uint64
	isVerbose bool
}

func runSuites(chosen []suite, flags settings) (err error) {
	scratch, err := os.MkdirTemp("", "weft-bench-")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(scratch)) }()

	b := &bench{scratch: ".", weft: filepath.Join(scratch, "weft"), settings: flags}
	if err := b.try(func(b *bench) {
		b.root = filepath.Dir(strings.TrimSpace(b.run(cmd("go", "env", "GOMOD"))))
		b.run(cmd("go", "build", "-trimpath", "-tags=netgo", "-o", b.weft, "./cmd/weft").in(b.root))
	}); err != nil {
		return err
	}
	for _, s := range chosen {
		printHeading(s.name)
		b.scratch = filepath.Join(scratch, s.name+"-suite")
		err = errors.Join(err, os.MkdirAll(b.scratch, 0o777), b.try(s.run))
	}
	return err
}

// try runs f in a goroutine of its own, which check may end.
func (b *bench) try(f func(*bench)) error {
	b.err = nil
	var done sync.WaitGroup
	done.Go(func() { f(b) })
	done.Wait()
	return b.err
}

// check ends the suite if err is not nil.
func (b *bench) check(err error) {
	if err != nil {
		b.err = err
		runtime.Goexit()
	}
}

// corpus returns a path in the corpus, or says that what needs it is skipped.
func (b *bench) corpus(elem ...string) (path string, ok bool) {
	path = filepath.Join(testenv.CorpusIn(b.root), filepath.Join(elem...))
	if _, err := os.Stat(path); err != nil {
		fmt.Printf("skipped: the corpus has no %s; set WEFT_CORPUS to its folder\n", filepath.Join(elem...))
		return "", false
	}
	return path, true
}

// program returns the path of a peer, or says that what needs it is skipped.
func (b *bench) program(name string) (path string, ok bool) {
	path, err := exec.LookPath(name)
	if err != nil {
		fmt.Printf("skipped: %s is not installed\n", name)
	}
	return path, err == nil
}

// goyacc returns the path of the goyacc that go.mod pins.
func (b *bench) goyacc() string {
	return strings.TrimSpace(b.run(cmd("go", "tool", "-n", "goyacc").in(b.root)))
}

// write puts a file, given by slash-separated name, in the scratch folder and returns its path.
func (b *bench) write(name, text string) string {
	path := filepath.Join(b.scratch, filepath.FromSlash(name))
	b.check(os.MkdirAll(filepath.Dir(path), 0o777))
	b.check(os.WriteFile(path, []byte(text), 0o666))
	return path
}

// read returns the text of a file.
func (b *bench) read(elem ...string) string {
	data, err := os.ReadFile(filepath.Join(elem...))
	b.check(err)
	return string(data)
}
