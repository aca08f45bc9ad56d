// Package old serves the old run time of weft build, and goes with it. It writes a compiled token spec as Go.
//
// A generated lexer has two ways to find a token. The tables hold the whole DFA, and a small
// loop over them does everything: errors, backing up and trailing context too.
// In front of them stands a fast path, the DFA's common states as code. It takes only tokens that
// need none of that, and on any doubt leaves the token to the tables, from its start.
//
// The rest is the templates in runtime/, of which a lexer gets only the parts that its spec needs.
// They do what [lexer.Scanner] does, and a property test holds them to it.
package old

import (
	"embed"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"text/template"

	"github.com/weft-lr/weft/codegen/internal/emit"
	"github.com/weft-lr/weft/lexer"
	"github.com/weft-lr/weft/lexer/spec"
)

// A Fragment is a lexer to be placed in a Go file among other declarations.
type Fragment struct {
	Imports []string // import specs, all of the standard library, sorted by path
	Code    []byte   // gofmt-clean declarations
}

// Embed returns a lexer with the methods of [lexer.Scanner]. For the prefix "lex" its type is lexLexer,
// whose zero value needs a Reset, and it works with lexToken and lexState. Reset(nil) lets go of the input.
// Reading and Take are there only if the spec pauses.
func Embed(l *lexer.Lexer, prefix string, kinds lexer.Kinds) Fragment {
	return generate(l, kinds, &emit.Naming{Prefix: prefix, Exported: prefix}, nil)
}

// A generator writes one lexer. In the code as it is written here, public names start with Yy and the others with yy.
type generator struct {
	*automaton
	features
	lexer    *lexer.Lexer
	kinds    lexer.Kinds
	kindType string
	tables   *emit.Writer
	guards   []spec.Set // those that have a table

	// What the fast path has used so far: its variables c and w, yyLeads, and its label for a change of mode.
	usesByte, usesWindow, usesLeads, choosesMode bool

	// By state.
	worthCoding  []bool // it can lead to a token that the fast path takes
	afterNewline []bool // the text that leads to it can hold a newline
	onReturn     []bool // that text can end in a carriage return
}

func generate(l *lexer.Lexer, kinds lexer.Kinds, names *emit.Naming, public *api) Fragment {
	g := &generator{
		automaton: decode(l.DFA), features: featuresOf(l, public), lexer: l,
		kinds: kinds, kindType: "int32", tables: emit.NewWriter(names, 0),
	}
	if public != nil {
		g.kindType = "YyKind"
	}
	g.surveyStates()
	fast := names.Rename(g.fastMethod())
	rowBlocks := g.dfaTables()
	runtime, err := writeRuntime(names, g.view(rowBlocks))
	if err != nil {
		panic(fmt.Sprint("golex: faulty template: ", err)) // no spec can cause this
	}
	return Fragment{Imports: g.imports(), Code: slices.Concat([]byte(runtime), []byte(fast), g.tables.Bytes())}
}

//go:embed runtime
var templates embed.FS

// writeRuntime renames the templates before it fills them in, so that text from the spec is left as it is.
func writeRuntime(names *emit.Naming, v view) (string, error) {
	files, err := fs.Glob(templates, "runtime/*")
	if err != nil {
		return "", err
	}
	all := template.New("")
	for _, file := range files {
		text, err := templates.ReadFile(file)
		if err != nil {
			return "", err
		}
		if _, err := all.New(file).Parse(names.Rename(string(text))); err != nil {
			return "", err
		}
	}
	var code strings.Builder
	if err := all.ExecuteTemplate(&code, "runtime/lexer.go.tmpl", v); err != nil {
		return "", err
	}
	formatted, err := emit.FormatDeclarations("\n" + code.String())
	return strings.TrimPrefix(formatted, "\n"), err
}
