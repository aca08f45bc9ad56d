package golex

import (
	_ "embed"
	"errors"
	"fmt"
	"go/token"
	"slices"
	"strings"
	"text/template"
	"unicode"
	"unicode/utf8"

	"github.com/weft-lr/weft/codegen/internal/bundle"
	"github.com/weft-lr/weft/codegen/internal/emit"
	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/internal/leaf/gosrc"
	"github.com/weft-lr/weft/lexer"
	"github.com/weft-lr/weft/lexer/spec"
)

// Options shape a whole generated file.
type Options struct {
	Package string

	// Prefix starts every top-level name, so that several lexers can share a package.
	// With one in lower case nothing is exported.
	Prefix string

	// Yacc, if not empty, adds the adapter for a parser in the same package
	// that goyacc or weft yacc made with this prefix, usually "yy".
	Yacc string
}

// apiTemplate is the public face of a whole file. Its exported names start with Yy.
//
//go:embed api.go.tmpl
var apiTemplate string

// An api is what apiTemplate is filled in with.
type api struct {
	Named         []namedKind
	HasNamedSkips bool
	New, NewYacc  string
	Yacc          string
}

// firstNamed is the kind of the first token that is not a single character.
const firstNamed = unicode.MaxRune + 1

// FirstNamed spells firstNamed.
func (*api) FirstNamed() string { return fmt.Sprintf("%#x", firstNamed) }

// write renames the template before it fills it in, so that text from the spec is left as it is.
func (a *api) write(b *bundle.Bundle, prefix string) (string, error) {
	text := b.Rewrite((&emit.Naming{Exported: prefix}).Rename(apiTemplate))
	parsed, err := template.New("").Funcs(template.FuncMap{"import": b.Import}).Parse(text)
	if err != nil {
		return "", err
	}
	var code strings.Builder
	if err := parsed.Execute(&code, a); err != nil {
		return "", err
	}
	return emit.FormatDeclarations("\n" + code.String())
}

// A namedKind is a token that is not a single character.
type namedKind struct {
	Name     string // as a grammar spells it
	Constant string // what follows "Kind" in its constant
	Skipped  bool
}

// File returns a Go file with a lexer, or nil if there are errors.
func File(l *lexer.Lexer, options Options) ([]byte, diag.List) {
	if diags := l.RefuseHooks("a lexer from weft lex"); diags != nil {
		return nil, diags
	}
	public := &api{Yacc: options.Yacc, New: options.constructor("Lexer"), NewYacc: options.constructor("YaccLexer")}
	public.HasNamedSkips = slices.ContainsFunc(l.Rules, func(r spec.Rule) bool { return r.Skip && r.Token != spec.None })
	var kinds lexer.Kinds
	taken := emit.TokenNames{"EOF": true, "NoMatch": true, "BadPop": true, "TooLong": true}
	for _, t := range l.Tokens {
		kind := t.Char
		if kind == 0 {
			kind = firstNamed + int32(len(public.Named))
			public.Named = append(public.Named, namedKind{t.Name, taken.Take(t.Name), t.Skipped})
		}
		kinds.Tokens = append(kinds.Tokens, kind)
	}
	if diags := options.check(l, public); diags != nil {
		return nil, diags
	}

	b := bundle.New(bundle.Options{Private: "_lex" + options.Prefix + "_"})
	b.Omit("rt.Lexeme", "rt.LexemeKind")
	face, faceErr := public.write(b, options.Prefix)
	tables := Tables(l, kinds, b)
	runtime, imports, runtimeErr := b.Code()
	if err := errors.Join(faceErr, runtimeErr); err != nil {
		panic(fmt.Sprint("golex: faulty code: ", err)) // no spec can cause this
	}
	return fmt.Appendf(nil, "%spackage %s\n\nimport (\n\t%s\n)\n%s%s%s",
		gosrc.Header("lex"), options.Package, strings.Join(imports, "\n\t"), face, tables, runtime), nil
}

func (o Options) constructor(typeName string) string {
	first, size := utf8.DecodeRuneInString(o.Prefix)
	if o.Prefix == "" || unicode.IsUpper(first) {
		return "New" + o.Prefix + typeName
	}
	return "new" + string(unicode.ToUpper(first)) + o.Prefix[size:] + typeName
}

// check refuses what would make a file that does not compile.
func (o Options) check(l *lexer.Lexer, public *api) (diags diag.List) {
	diags = append(gosrc.CheckPrefix(o.Prefix), gosrc.CheckPrefix(o.Yacc)...)
	if o.Yacc == "" {
		return diags
	}
	declared := map[string]bool{public.New: true, public.NewYacc: true}
	for _, name := range strings.Fields("Lexer Token LexError YaccLexer Kind KindEOF KindNoMatch KindBadPop KindTooLong") {
		declared[o.Prefix+name] = true
	}
	for _, kind := range public.Named {
		declared[o.Prefix+"Kind"+kind.Constant] = true
	}
	if o.Prefix == o.Yacc {
		diags.Errorf(diag.Span{}, "name-clash", "the parser already declares %sLexer", o.Yacc).
			Fixf("give the lexer a prefix other than the parser's")
	}
	for _, t := range l.Tokens {
		switch {
		case t.Char != 0 || t.Skipped:
		case !token.IsIdentifier(t.Name):
			diags.Errorf(t.Span, "token-without-constant", "the parser has no Go constant called %s", t.Name).
				Fixf("write the name that the grammar's %%token line gives it")
		case declared[t.Name]:
			diags.Errorf(t.Span, "name-clash", "the parser's constant %s has the name of one of the lexer's declarations", t.Name).
				Fixf("give the lexer a --prefix")
		}
	}
	return diags
}
