package golex

import (
	"fmt"
	"go/token"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/weft-lr/weft/codegen/internal/emit"
	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/internal/leaf/gosrc"
	"github.com/weft-lr/weft/lexer"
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

// An api is what a whole file has beyond a fragment.
type api struct {
	Named        []namedKind
	New, NewYacc string
	Yacc         string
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
	names := &emit.Naming{Exported: options.Prefix, Prefix: "lex" + options.Prefix}
	public := &api{Yacc: options.Yacc, New: options.constructor("Lexer"), NewYacc: options.constructor("YaccLexer")}
	var kinds lexer.Kinds
	taken := emit.TokenNames{"EOF": true, "NoMatch": true, "BadPop": true, "TooLong": true}
	for _, t := range l.Tokens {
		kind := t.Char
		if kind == 0 {
			kind = unicode.MaxRune + 1 + int32(len(public.Named))
			public.Named = append(public.Named, namedKind{t.Name, taken.Take(t.Name), t.Skipped})
		}
		kinds.Tokens = append(kinds.Tokens, kind)
	}
	if diags := options.check(l, public); diags != nil {
		return nil, diags
	}

	fragment := generate(l, kinds, names, public)
	file := fmt.Appendf(nil, "%spackage %s\n\nimport (\n", gosrc.Header("lex"), options.Package)
	for _, imported := range fragment.Imports {
		file = fmt.Appendf(file, "\t%s\n", imported)
	}
	return slices.Concat(file, []byte(")\n\n"), fragment.Code), nil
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
