package lsp_test

import "testing"

// The grammar declares Token, which clashes with a generated name unless there is a prefix.
func TestGenerateLinesAreReadAsTheCommandReadsThem(t *testing.T) {
	for lines, hasPrefix := range map[string]bool{
		"weft build":                   false,
		"weft build -o -p":             false,
		"weft build -o my.go -no-such": false,
		"other build -p Q":             false,
		"weft build -prefix Q":         true,
		"weft build -prefix=Q":         true,
		"weft build -lpQ":              true,
		`weft build . -p "\x51"`:       true,
		"weft build -p $GOPACKAGE":     true,
		"weft --strict build -p Q":     true,
		"go tool -modfile=../tools/weft weft build --diagnostics json -p Q": true,
		"go run example.com/weft/cmd/weft@v1.0.0 build -p Q -- g.y t.l":     true,
		"-command make go tool weft build -p Q\n//go:generate make .":       true,
	} {
		e := start(t, files{
			"doc.go": "package lang\n\n//go:generate " + lines + "\n",
			"g.y":    "%{\npackage lang\ntype Token struct{}\n%}\n%token WORD\n%%\nlist: WORD+\n",
			"t.l":    "%%\n[a-z]+ WORD\n",
		}).open("g.y")
		if got := e.diagnostics(); (got == nil) != hasPrefix {
			t.Errorf("after %q the diagnostics are %v", lines, got)
		}
	}
}

func TestAGenerateLineSaysThatAGrammarIsForGoyacc(t *testing.T) {
	// Without a %union it would be taken for one for weft build, where a conflict is an error.
	e := start(t, files{"doc.go": "package p\n//go:generate goyacc -p sum g.y\n", "g.y": "%{\npackage p\n%}\n%%\ne: 'n' { _ = sumlex } | e '+' e\n"})
	e.open("g.y").wantDiagnostics("g.y: warning conflicts «e '+' e»")
}

func TestTheTreeFlagIsFollowed(t *testing.T) {
	e := start(t, files{"doc.go": "package p\n//go:generate weft build --tree\n", "g.y": "%%\ne: 'n' {}\n"})
	e.open("g.y").wantDiagnostics("g.y: error nodes-and-actions «{}»")
}
