// Package bundle copies the run time, packages rt and rt/api, into a generated file.
//
// All that needs types is done once, by go generate: package index writes runtime.txt, which has each
// declaration with the names that it uses marked. What is left for each build is to follow those uses
// from the generator's own, and to put prefixes in place of the marks.
package bundle

import (
	_ "embed"
	"errors"
	"fmt"
	"go/format"
	"go/token"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/weft-lr/weft/codegen/internal/bundle/marked"
	"github.com/weft-lr/weft/internal/leaf/gosrc"
)

//go:embed runtime.txt
var runtimeText string

// Options say how the run time is spelled in one file.
type Options struct {
	Public  string // goes before api's exported names; may be empty
	Private string // goes before all other names, and imports. It must differ for each file of a package, and no one may start another
	Runtime string // the import path of what [Package] wrote, or "" to copy rt too
}

// A Bundle is the part of the run time that one generated file uses. It is safe for concurrent use.
type Bundle struct {
	options Options
	decls   []marked.Decl

	unprefixed []string // see KeepNames

	mutex sync.Mutex
	used  map[string]bool // see [marked.Decl] for the keys
}

// New returns a Bundle of which nothing is used yet.
func New(options Options) *Bundle { return newBundle(runtimeText, options) }

func newBundle(text string, options Options) *Bundle {
	return &Bundle{options: options, decls: marked.Parse(text), used: map[string]bool{}}
}

// Use has names such as "rt.Decode" and "api.ParseError" copied, with all that they need.
// An exported type of api needs its exported methods. A name such as "api/error.go" stands for all
// that the file exports, and one such as ".Fill" for that method of any type that is copied.
func (b *Bundle) Use(names ...string) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	for _, name := range names {
		b.used[name] = true
	}
}

// Omit leaves out the declarations of some names, so that the generator can write its own.
func (b *Bundle) Omit(names ...string) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	for i, d := range b.decls {
		if slices.Contains(names, d.Names[0]) {
			b.decls[i].Text, b.decls[i].Uses = "", nil
		}
	}
}

// Name uses one name such as "rt.Decode", and returns its spelling. Any name of api may be asked for,
// so that the generator can declare its own under the same prefixes.
func (b *Bundle) Name(qualified string) string {
	b.Use(qualified)
	switch pkg, name, _ := strings.Cut(qualified, "."); {
	case pkg == "rt":
		return b.options.rt() + name
	case token.IsExported(name) || strings.HasPrefix(name, "%"):
		return b.options.Public + name
	default:
		return b.options.Private + "_" + name
	}
}

// Import has a package of the standard library imported, and returns its name in the file.
func (b *Bundle) Import(importPath string) string {
	b.Use(marked.ImportKey + importPath)
	return b.importName(importPath)
}

// KeepNames has some packages imported under their own names. It must come before any is imported.
func (b *Bundle) KeepNames(packages []string) { b.unprefixed = packages }

func (b *Bundle) importName(importPath string) string {
	if slices.Contains(b.unprefixed, importPath) {
		return importPath
	}
	return b.options.Private + path.Base(strings.TrimSuffix(importPath, "/v2"))
}

// Rewrite applies [Bundle.Name] to each rt.Name and api.name in code that weft wrote, and uses each method
// that the code selects. The code may be a format, in which api.%s is an exported name.
// Users' text must not pass through it: give that as the format's arguments.
func (b *Bundle) Rewrite(code string) string {
	var out strings.Builder
	for {
		before, after, found := strings.Cut(code, ".")
		if !found {
			return out.String() + code
		}
		head := strings.TrimRightFunc(before, isNameRune)
		pkg, name := before[len(head):], after[:len(after)-len(strings.TrimLeftFunc(after, isNameRune))]
		if pkg == "api" && strings.HasPrefix(after, "%") {
			name = "%"
		}
		isSelected := head == "" && strings.HasSuffix(out.String(), ".") && !strings.HasSuffix(out.String(), "...")
		if (pkg == "rt" || pkg == "api") && name != "" && !isSelected {
			out.WriteString(head + b.Name(pkg+"."+name))
			code = after[len(name):]
			continue
		}
		b.Use("." + name)
		out.WriteString(before + ".")
		code = after
	}
}

func isNameRune(r rune) bool {
	return r == '_' || '0' <= r && r <= '9' || 'a' <= r|0x20 && r|0x20 <= 'z'
}

// Code returns the declarations that have been used so far, formatted and each after an empty line,
// and the import specs that they and [Bundle.Import] need.
func (b *Bundle) Code() (code string, imports []string, err error) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	used := maps.Clone(b.used)
	reached := b.reach(used)
	for _, key := range slices.Sorted(maps.Keys(used)) {
		if importPath, ok := strings.CutPrefix(key, marked.ImportKey); ok {
			imports = append(imports, strings.TrimPrefix(fmt.Sprintf("%s %q", b.importName(importPath), importPath), importPath+" "))
		}
	}
	declared := map[string]bool{}
	for _, d := range b.decls {
		for _, name := range d.Names {
			declared[name] = true
		}
	}
	needsImport := false
	for _, key := range slices.Sorted(maps.Keys(used)) {
		if strings.HasPrefix(key, "rt.") {
			needsImport = b.options.Runtime != ""
			if b.used[key] && !declared[key] {
				err = errors.Join(err, fmt.Errorf("the run time has no %s", key))
			}
		}
	}
	if needsImport {
		imports = append(imports, fmt.Sprintf("%srt %q", b.options.Private, b.options.Runtime))
	}
	code, formatErr := b.spell(reached)
	return code, imports, errors.Join(err, formatErr)
}

// reach adds to used all that it leads to, and returns the declarations to copy, in their order.
func (b *Bundle) reach(used map[string]bool) []marked.Decl {
	isCopied := make([]bool, len(b.decls))
	for hasGrown := true; hasGrown; {
		hasGrown = false
		for i, d := range b.decls {
			if isCopied[i] || b.options.Runtime != "" && d.IsRT() || !isWanted(d, used) {
				continue
			}
			isCopied[i], hasGrown = true, true
			for _, key := range slices.Concat(d.Names, d.Uses) {
				used[key] = true
			}
		}
	}
	var reached []marked.Decl
	for i, d := range b.decls {
		if isCopied[i] && d.Text != "" {
			reached = append(reached, d)
		}
	}
	return reached
}

func isWanted(d marked.Decl, used map[string]bool) bool {
	for _, key := range d.Names {
		first, last := strings.IndexByte(key, '.'), strings.LastIndexByte(key, '.')
		if isMethod := first < last; used[key] ||
			isMethod && used[key[:last]] && used[key[last:]] ||
			!isMethod && used[d.File] && token.IsExported(key[last+1:]) {
			return true
		}
	}
	return false
}

// rt returns what goes before the names of package rt.
func (o Options) rt() string {
	if o.Runtime != "" {
		return o.Private + "rt."
	}
	return o.Private
}

func (b *Bundle) spell(decls []marked.Decl) (string, error) {
	o := b.options
	prefixes := marked.Prefixes{Public: o.Public, Private: o.Private + "_", Import: o.Private, RT: o.rt(), Embedded: o.embedded()}
	replacer := prefixes.Replacer(b.unprefixed...)
	var code strings.Builder
	for _, d := range decls {
		text := replacer.Replace(d.Text)
		if d.IsAligned {
			formatted, err := format.Source([]byte(text))
			if err != nil {
				return "", err
			}
			text = string(formatted)
		}
		code.WriteString("\n" + text)
	}
	return code.String(), nil
}

// Package returns all of rt as the one file of a package, for [Options.Runtime].
func Package(name string) ([]byte, error) { return wholePackage(runtimeText, name) }

func wholePackage(text, name string) ([]byte, error) {
	b := newBundle(text, Options{})
	for _, d := range b.decls {
		if d.IsRT() {
			b.Use(d.Names...)
		}
	}
	code, imports, err := b.Code()
	if err != nil {
		return nil, err
	}
	head, err := format.Source(fmt.Appendf(nil,
		"%s// Package %s is the run time of parsers that weft generates. Only they should use it.\npackage %[2]s\n\nimport (\n%s\n)\n",
		gosrc.Header("build"), name, strings.Join(imports, "\n")))
	return append(head, code...), err
}
