package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// notices returns the licences of all that is compiled into the program for p.
func (p platform) notices() ([]byte, error) {
	goRoot, err := p.runGo("env", "GOROOT")
	if err != nil {
		return nil, err
	}
	listing, err := p.runGo("list", "-deps", "-f", "{{with .Module}}{{if not .Main}}{{.Path}} {{.Version}}\t{{.Dir}}{{end}}{{end}}", command)
	if err != nil {
		return nil, err
	}
	modules := slices.Compact(slices.Sorted(strings.SplitSeq(listing, "\n")))

	text := []byte("The weft program includes the following software, each under its own licence.\n")
	for _, module := range append([]string{"Go's run time and standard library, and goyacc's parser driver\t" + goRoot}, modules...) {
		title, dir, _ := strings.Cut(module, "\t")
		licence, err := licenceIn(dir)
		if err != nil {
			return nil, err
		}
		text = fmt.Appendf(text, "\n%s\n%s\n%s", title, strings.Repeat("=", len(title)), licence)
	}
	return text, nil
}

// licenceIn returns the terms at the root of a module. To have none is an error, since we could not then ship it.
func licenceIn(dir string) (text []byte, err error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	for _, entry := range entries {
		name, _, _ := strings.Cut(strings.ToUpper(entry.Name()), ".")
		if slices.Contains([]string{"COPYING", "LICENCE", "LICENSE", "NOTICE", "PATENTS"}, name) {
			data, err := os.ReadFile(filepath.Join(dir, entry.Name()))
			if err != nil {
				return nil, err
			}
			text = fmt.Appendf(text, "\n%s\n", data)
		}
	}
	if text == nil {
		return nil, fmt.Errorf("%s holds no licence", dir)
	}
	return text, nil
}
