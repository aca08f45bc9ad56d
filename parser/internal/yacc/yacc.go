// Package yacc reads .y files: POSIX yacc, all of goyacc, the Bison syntax that real
// grammars use, and weft's threads and notation. It finds where code starts and ends and what it
// refers to, but leaves the code itself, and all names, to later stages.
package yacc

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/internal/leaf/arena"
	"github.com/weft-lr/weft/parser/ast"
)

// maxErrors ends the reading of a file that is plainly no grammar.
const maxErrors = 20

// MaxTokens bounds the words of a grammar, with each $ or @ of its actions, and so the memory
// of its tree. It is forty times what the largest SQL grammars have.
const MaxTokens = 1_000_000

// MaxNesting bounds the brackets inside one another, and the operators after one symbol.
const MaxNesting = 50

// Parse reads a grammar. After errors the tree holds what could be read.
func Parse(file *diag.File) (*ast.Grammar, diag.List) {
	grammar, diags := parse(file)
	if slices.ContainsFunc(grammar.Notation, func(used ast.Name) bool { return used.Text == withParameters }) {
		grammar.Prelude = readPrelude()
	}
	return grammar, diags
}

func parse(file *diag.File) (*ast.Grammar, diag.List) {
	p := &parser{scanner: scanner{file: file, text: file.Text}, grammar: &ast.Grammar{File: file}, dotted: map[string]bool{}, isStart: map[string]bool{}, defined: map[string]ast.Name{}}
	if nul := strings.IndexByte(file.Text, 0); nul >= 0 {
		p.diags.Errorf(file.Span(nul, nul+1), "binary-file", "this is not a text file: it holds a NUL byte").
			Fixf("save the grammar as UTF-8")
		return p.grammar, p.diags
	}
	yyParse(p)
	for _, span := range p.predicates {
		p.directive(ast.Name{Text: predicate, Span: span}, nil)
	}
	p.grammar.Section = p.rulesMark
	if len(p.grammar.Rules) == 0 && !p.diags.HasErrors() {
		p.diags.Errorf(p.rulesMark, "no-rules", "the grammar has no rules after %%%%")
	}
	if len(p.diags) >= maxErrors {
		p.diags = p.diags[:maxErrors]
		p.diags[maxErrors-1].Notef(diag.Span{}, "the rest of the file is not read")
	}
	p.separateCharacterStrings()
	p.diags.Merge(p.warnings.Limit(maxErrors))
	p.diags.Sort()
	return p.grammar, p.diags
}

// A parser is the lexer that goyacc's parser calls, and the tree that its actions build.
type parser struct {
	scanner
	grammar *ast.Grammar
	isStart map[string]bool
	defined map[string]ast.Name // by variable, the value of its latest %define

	declaredType ast.Name // the last <type> of the current declaration
	aliasable    bool     // a string that comes next names the symbol before it

	form   ast.Part        // the latest, until its alternative takes it
	spare  []*alternative  // those that are finished, whose buffers can be used again
	dotted map[string]bool // the symbols of the current alternative that have a dot in their names
	parts  arena.Arena[ast.Part]
}

func at(lexer yyLexer) *parser { return lexer.(*parser) }

// Error reports a syntax error at the token last read.
func (p *parser) Error(string) {
	if p.gaveUp() {
		return
	}
	found, before := p.token, p.previous
	defer func() { p.chooser = diag.Span{} }()
	switch {
	case found.kind == endOfFile && !p.rulesMark.IsValid():
		p.diags.Errorf(found.span, "syntax-error", "the file ends before any rules").
			Fixf("put a line with %%%% between the declarations and the rules")
	case operand(before.kind) != "":
		p.diags.Errorf(before.span, "syntax-error", "%s needs %s", before.span.Text(), operand(before.kind))
	case isPrefix(before.kind) && p.rulesMark.IsValid():
		p.diags.Errorf(before.span, "syntax-error", "%s needs a token or a group after it", before).
			Fixf("a character that is a token needs quotes: %s", before)
	case p.chooser.IsValid():
		p.diags.Errorf(p.chooser, "syntax-error", "%%choose needs %s", operand(CHOOSE))
	case before.kind == TYPE && p.rulesMark.IsValid() && !p.unended.IsValid():
		p.diags.Errorf(before.span, "syntax-error", "a type in a rule needs an action after it").Fixf("give a symbol its type with %%type")
	case found.unclosed.IsValid():
		p.diags.Errorf(found.unclosed, "syntax-error", "this ( has no closing )").Fixf("close it; a bracket that is a token needs quotes: '('")
	case p.rulesMark.IsValid() && p.unended.Start > p.rulesMark.Start:
		p.diags.Errorf(p.unended, "syntax-error", "a declaration among the rules must end with a semicolon").Fixf("move it before the first %%%%")
	case found.kind == RULE_NAME:
		p.diags.Errorf(found.span, "syntax-error", "the rule for %s stands among the declarations", found.span.Text()).
			Fixf("put a line with %%%% before the first rule")
		p.stopped = true
	case !p.rulesMark.IsValid():
		p.diags.Errorf(found.span, "syntax-error", "unexpected %s among the declarations", found)
	case isDeclaration(found.kind):
		p.diags.Errorf(found.span, "syntax-error", "%s belongs before the first %%%%", found)
	case before.kind == SECTION || before.kind == ';':
		d := p.diags.Errorf(found.span, "syntax-error", "unexpected %s: a rule starts with its name and a colon", found)
		if found.kind == NAME {
			d.Fixf("write %s:", found)
		}
	default:
		d := p.diags.Errorf(found.span, "syntax-error", "unexpected %s among the rules", found)
		if found.kind < utf8.RuneSelf && found.kind != endOfFile && found.kind != '}' {
			d.Fixf("a character that is a token needs quotes: '%c'", found.kind)
		}
	}
}
