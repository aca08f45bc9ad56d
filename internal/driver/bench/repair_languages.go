package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/weft-lr/weft"
	"github.com/weft-lr/weft/examples/golang"
	"github.com/weft-lr/weft/examples/java"
	"github.com/weft-lr/weft/examples/javascript"
	"github.com/weft-lr/weft/examples/json"
	"github.com/weft-lr/weft/examples/lua"
	"github.com/weft-lr/weft/examples/python"
)

// errorOf drops the tree of a generated parser.
func errorOf[Tree any](parse func([]byte) (Tree, error)) func([]byte) error {
	return func(src []byte) error {
		_, err := parse(src)
		return err
	}
}

// brokenLanguages returns the examples that have real sources on this machine.
func brokenLanguages(b *bench) (languages []*brokenLanguage) {
	add := func(folder, extension string, timed func([]byte) error, roots ...string) {
		name := filepath.Base(folder)
		language, err := weft.LoadEntry(os.DirFS(filepath.Join(b.root, folder)), map[string]string{"javascript": "script"}[name])
		b.check(err)
		l := &brokenLanguage{Language: language, name: name, timed: timed}
		if timed == nil {
			l.timed = errorOf(language.Parse)
		}
		for _, root := range roots {
			if _, err := os.Stat(root); err != nil {
				fmt.Printf("skipped: %s needs the sources in %s\n", name, root)
				return
			}
			for _, src := range b.handWritten(root, extension, 1) {
				if len(src) >= 2000 && len(src) <= 60_000 {
					l.sources = append(l.sources, []byte(src))
				}
			}
		}
		languages = append(languages, l)
	}
	add("examples/golang", ".go", errorOf(golang.Parse), filepath.Join(strings.TrimSpace(b.run(cmd("go", "env", "GOROOT"))), "src"))
	if program, ok := b.program("python3"); ok {
		add("examples/python", ".py", errorOf(python.Parse), strings.TrimSpace(b.run(cmd(program, "-c", "import sysconfig; print(sysconfig.get_path('stdlib'))"))))
	}
	if program, ok := b.program("npm"); ok {
		add("examples/javascript", ".js", errorOf(javascript.ParseScript), filepath.Join(strings.TrimSpace(b.run(cmd(program, "root", "--global"))), "npm"))
	}
	add("examples/lua", ".lua", errorOf(lua.Parse), "/usr/share/nmap/nselib", "/usr/share/lua/5.1/pl")                                          // Debian's nmap-common and lua-penlight
	add("examples/json", ".json", errorOf(json.Parse), "/usr/share/iso-codes/json")                                                             // iso-codes
	add("internal/driver/bench/testdata/repair/protobuf", ".proto", nil, "/usr/share/grpc-proto", "/usr/include/google/protobuf")               // grpc-proto and libprotobuf-dev
	add("internal/driver/bench/testdata/repair/css", ".css", nil, "/usr/share/javascript/codemirror", "/usr/share/javascript/jquery-ui/themes") // libjs-codemirror and libjs-jquery-ui
	add("internal/driver/bench/testdata/repair/cmake", ".cmake", nil, "/usr/share/cmake-3.25/Modules")                                          // cmake-data
	add("internal/driver/bench/testdata/repair/xkb", "", nil, "/usr/share/X11/xkb/symbols")                                                     // xkb-data
	add("internal/driver/bench/testdata/repair/openscad", ".scad", nil, "/usr/share/openscad/libraries")                                        // openscad-mcad
	// Nothing was tuned on this one.
	add("internal/driver/bench/testdata/repair/vala", ".vapi", nil, "/usr/share/vala-0.56/vapi") // valac-0.56-vapi
	if jdk := os.Getenv("WEFT_JDK"); jdk != "" {
		add("examples/java", ".java", errorOf(java.Parse), jdk)
	} else {
		fmt.Println("skipped: java needs WEFT_JDK to name a folder of Java sources")
	}
	return languages
}

// reportWorstShapes times texts that are as hard as can be to repair, each against a valid one of its size.
func reportWorstShapes(b *bench) {
	for _, shape := range []struct {
		name                  string
		parse                 func([]byte) error
		head, bad, good, tail string
		count, errors         int
	}{
		{"match (((((((((( ] in Python", errorOf(python.Parse), "", "match (((((((((( ]\n", "match = (((((a)))))\n", "", 50, 50},
		{"f(a b) in Go", errorOf(golang.Parse), "package p\nfunc f() {\n", "f(a b)\n", "f(a,b)\n", "}\n", 100, 100},
		{") ] } in Go", errorOf(golang.Parse), "package p\nfunc f() {\n", ") ] } x\n", "f(a, b)\n", "}\n", 100, 100},
		{"[1 1 1 in JSON", errorOf(json.Parse), "[", "1 ", "1,", "1]", 100_000, 100},
	} {
		trial := func(line string) func() time.Duration {
			src := []byte(shape.head + strings.Repeat(line, shape.count) + shape.tail)
			return func() time.Duration {
				start := time.Now()
				_ = shape.parse(src) // its errors are the point
				return time.Since(start)
			}
		}
		times := b.bestOf(trial(shape.bad), trial(shape.good))
		reportUnder(fmt.Sprint(shape.count, " times ", shape.name), times[0], 30*times[1]+time.Duration(shape.errors)*time.Millisecond)
	}
}
