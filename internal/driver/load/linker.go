package load

import (
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/internal/leaf/source"
	"github.com/weft-lr/weft/parser"
	"github.com/weft-lr/weft/parser/ast"
)

// LinkerFiles are a control file and those that it names, ready for package link.
type LinkerFiles struct {
	Log
	Control   *ast.Control    // nil after an error in it, and then nothing else is read
	Alphabet  *ast.Alphabet   // nil after an error in it
	FirstSets []*ast.FirstSet // one with errors is marked as damaged
}

// LinkerFiles loads the control file at path, and all that it names.
func (loader Loader) LinkerFiles(path string) *LinkerFiles {
	l := &LinkerFiles{}
	file := l.read(loader, path, diag.Span{})
	if file == nil {
		return l
	}
	control, diags := parser.Control(file)
	if l.Diagnostics.Merge(blameKind(controlKind, file, diags)) {
		l.Control = control
		l.loadListed(loader, path)
	}
	return l
}

// A listedFile is a first-set file that a control file names.
type listedFile struct {
	path     string
	listedAt diag.Span
	parsed   *ast.FirstSet
	diags    diag.List
}

// loadListed reads and parses the alphabet and the first-set files.
func (l *LinkerFiles) loadListed(loader Loader, controlPath string) {
	listed := l.listFiles(controlPath, l.Control.Files)

	// Most of a link's time goes to opening small files, so all processors share them out.
	var next atomic.Int64
	loadRest := func() {
		for i := next.Add(1) - 1; i < int64(len(listed)); i = next.Add(1) - 1 {
			listed[i].load(loader)
		}
	}
	var workers sync.WaitGroup
	const filesPerWorker = 16
	for range min(runtime.GOMAXPROCS(0)-1, len(listed)/filesPerWorker) {
		workers.Go(loadRest)
	}
	if file := l.read(loader, BesideControl(controlPath, l.Control.Alphabet), l.Control.Alphabet.Span); file != nil {
		if alphabet, diags := parser.Alphabet(file); l.Diagnostics.Merge(diags) {
			l.Alphabet = alphabet
		}
	}
	loadRest()
	workers.Wait()

	// One file can have two paths, through a link or in another letter case. It then shows as two of one name.
	byName := make(map[string]*listedFile, len(listed))
	for i := range listed {
		f := &listed[i]
		l.Inputs = append(l.Inputs, f.path)
		name := f.parsed.ThreadName.Text
		if earlier := byName[name]; earlier != nil && source.IsAmong(earlier.path, []string{f.path}) {
			l.listedTwice(f.listedAt, earlier.listedAt)
			continue
		}
		byName[name] = f
		l.Diagnostics.Merge(f.diags)
		l.FirstSets = append(l.FirstSets, f.parsed)
	}
}

func (l *LinkerFiles) listFiles(controlPath string, names []ast.Name) []listedFile {
	listed := make([]listedFile, 0, len(names))
	indexes := make(map[string]int, len(names))
	for _, name := range names {
		path := BesideControl(controlPath, name)
		if earlier, twice := indexes[path]; twice {
			l.listedTwice(name.Span, listed[earlier].listedAt)
			continue
		}
		indexes[path] = len(listed)
		listed = append(listed, listedFile{path: path, listedAt: name.Span})
	}
	return listed
}

func (l *LinkerFiles) listedTwice(at, first diag.Span) {
	l.Diagnostics.Warnf(at, "duplicate-file", "%s is listed twice, and is linked once", at.Text()).Notef(first, "it is first listed here")
}

func (f *listedFile) load(loader Loader) {
	file, diags := loader.Read(f.path, f.listedAt)
	if file == nil {
		f.parsed, f.diags = &ast.FirstSet{Damaged: true}, diags
		return
	}
	f.parsed, f.diags = parser.FirstSet(file)
}

// BesideControl returns the path of a file that a control file names. A backslash is a separator on every system.
func BesideControl(controlPath string, name ast.Name) string {
	path := filepath.FromSlash(strings.ReplaceAll(name.Text, `\`, "/"))
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	dir := filepath.Dir(controlPath)
	if strings.HasPrefix(path, "..") { // above a linked folder is its target's parent, not the link's
		if target, err := filepath.EvalSymlinks(dir); err == nil {
			dir = target
		}
	}
	return filepath.Join(dir, path)
}
