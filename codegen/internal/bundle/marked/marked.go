// Package marked defines the form in which weft keeps its run time for copying: Go declarations
// in which each name that gets a prefix starts with a mark.
package marked

import (
	"fmt"
	"strings"
)

// The marks are letters, so marked code is still Go.
const (
	Public   = "ᴀ" // an exported name of api
	Private  = "ᴘ" // any other name of api
	RT       = "ʀ" // a name of rt
	Embedded = "ᴇ" // a field that is named after a type of rt
	Import   = "ɪ" // a package of the standard library
)

// Prefixes take the place of the marks.
type Prefixes struct{ Public, Private, RT, Embedded, Import string }

// Replacer returns what spells marked code with p. Some packages get no prefix.
func (p Prefixes) Replacer(unprefixed ...string) *strings.Replacer {
	var pairs []string
	for _, name := range unprefixed {
		pairs = append(pairs, Import+name+".", name+".")
	}
	return strings.NewReplacer(append(pairs, Public, p.Public, Private, p.Private, RT, p.RT, Embedded, p.Embedded, Import, p.Import)...)
}

// ImportKey and a package's path are the key of an import.
const ImportKey = "import:"

// A Decl is one declaration. The keys in Names and Uses are like "rt.Scanner" and "rt.Scanner.Fill".
// A use may also be an import, or like ".Fill" for a method of whichever type.
type Decl struct {
	File        string // like "api/error.go"
	Names, Uses []string
	Text        string // ends in a line end
	IsAligned   bool   // its layout depends on the lengths of the prefixes, so it needs gofmt once they are in
}

// IsRT reports whether d is of package rt, and not of api.
func (d Decl) IsRT() bool { return strings.HasPrefix(d.File, "rt/") }

const separator = "\n§ "

// String returns d as [Parse] reads it. No line depends on another declaration, so the texts merge as their sources do.
func (d Decl) String() string {
	return fmt.Sprintf("%s%s|%s|%t|%s\n%s", separator, d.File, strings.Join(d.Names, " "), d.IsAligned, strings.Join(d.Uses, " "), d.Text)
}

// Parse reads a heading and the declarations after it.
func Parse(text string) []Decl {
	var decls []Decl
	for _, part := range strings.Split(strings.ReplaceAll(text, "\r\n", "\n"), separator)[1:] {
		head, text, _ := strings.Cut(part, "\n")
		fields := strings.SplitN(head, "|", 4)
		decls = append(decls, Decl{File: fields[0], Names: strings.Fields(fields[1]), IsAligned: fields[2] == "true", Uses: strings.Fields(fields[3]), Text: text})
	}
	return decls
}
