package pipeline

import (
	"io"
	"sync"

	"github.com/weft-lr/weft/closure/interp"
	"github.com/weft-lr/weft/closure/weave"
	"github.com/weft-lr/weft/codegen"
	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/internal/driver/load"
	"github.com/weft-lr/weft/internal/leaf/jsonout"
	"github.com/weft-lr/weft/lexer"
)

// ParseOptions are the choices of [NewParser].
type ParseOptions struct {
	Command string // that asks, for messages
	Entry   string // the grammar to start in; may be empty if there is only one
	Tree    bool   // give each rule a node; a language without nodes gets them anyway
}

// A Parser makes the trees of a language with the reference interpreter.
type Parser struct {
	Result
	language *load.Language
	entry    weave.GrammarID
	repairer func() *codegen.Repairer // made at the first error
}

// NewParser loads a language. The parser can be used unless its diagnostics have errors.
func NewParser(paths []string, options ParseOptions) *Parser {
	p := &Parser{}
	defer p.limitDiagnostics()
	l := p.take(load.Loader{}.Language(paths...))
	p.Diagnostics.Merge(l.Link())
	p.Diagnostics.Merge(l.CheckChoices())
	if p.Diagnostics.HasErrors() {
		return p
	}
	if l.Lexer() == nil {
		p.Diagnostics.Errorf(diag.Span{}, "no-token-spec", "%s needs a token spec, and the language has no .l file", options.Command).
			Fixf("add one, and name it after the grammar or name their folder")
		return p
	}
	p.checkSpareTokens(l)
	p.Diagnostics.Merge(l.Lexer().RefuseHooks(options.Command))
	p.Diagnostics.Merge(l.RefuseChoosers(options.Command))
	if options.Tree || l.Set.Schema == nil {
		p.implyNodes(l.Set)
	} else {
		p.Diagnostics.Merge(codegen.CheckNames(l.Set))
	}
	p.use(l, p.Result.entry(l.Set, options.Entry))
	return p
}

// ParserOf returns a parser for an entry of a language that is linked, and has nodes and a token spec.
func ParserOf(l *load.Language, entry weave.GrammarID) *Parser {
	p := &Parser{}
	p.use(l, entry)
	return p
}

func (p *Parser) use(l *load.Language, entry weave.GrammarID) {
	p.language, p.entry = l, entry
	p.repairer = sync.OnceValue(func() *codegen.Repairer { return codegen.NewRepairer(l.Set, l.Lexer(), l.TokenOf) })
}

// implyNodes does what --tree asks for.
func (r *Result) implyNodes(set *weave.Set) {
	if set.Schema != nil {
		r.Diagnostics.Errorf(set.Schema.Kinds[weave.ErrorKind+1].Span, "has-nodes", "--tree is for a language without nodes, and this is one").
			Fixf("leave out --tree")
		return
	}
	schema, diags := weave.ImplySchema(set)
	set.Schema = schema
	r.Diagnostics.Merge(diags)
}

// A Parsed is a text with its tree and its errors.
type Parsed struct {
	File   *diag.File
	Tree   *interp.Tree
	Errors diag.List

	set *weave.Set
}

// ParseFile parses a file. It returns nil after reporting that the file cannot be read.
func (p *Parser) ParseFile(path string) *Parsed {
	if file, _ := p.readStored(path); file != nil {
		return p.Parse(file)
	}
	return nil
}

// Parse parses a text, and repairs it if it has errors.
func (p *Parser) Parse(file *diag.File) *Parsed {
	l := p.language
	parsed := &Parsed{File: file, set: l.Set}
	result, comments, err := p.interpret([]byte(file.Text))
	around := interp.Surroundings{Length: len(file.Text), Comments: comments}
	if err != nil {
		parsed.Errors.Errorf(file.Span(result.Reach, result.Reach), "too-large", "%v", err)
	} else if result.Root == nil {
		mending := p.repairer().Mend(p.entry, []byte(file.Text))
		parsed.Errors = repairErrors(file, mending)
		if mending.Text != nil {
			result, around.Comments, _ = p.interpret(mending.Text) // without a root, the tree is one Error node
			around.Missing, around.Dropped = mending.Restore(result.Tokens, around.Comments)
		}
	}
	if layout := l.Lexer().Layout; layout != nil {
		around.Newline = l.TokenOf[layout.Newline]
	}
	parsed.Tree = interp.NewTree(l.Set, result, around)
	return parsed
}

// interpret parses a text up to its first error, after which the result has no root.
func (p *Parser) interpret(src []byte) (result *interp.Result, comments []interp.Token, err error) {
	text := p.language.Scan(src, lexer.DFA)
	text.Scanner.KeepSkipped(true)
	result, err = interp.Parse(p.language.Set, p.entry, text.Input, interp.Options{MaxErrors: 1, NoExpected: true})
	if err != nil || len(result.Errors) > 0 {
		result.Root = nil
	}
	for _, t := range text.Scanner.Skipped() {
		comments = append(comments, interp.Token{Kind: weave.Token(t.Kind), Start: int(t.Start), End: int(t.End)})
	}
	return result, comments, err
}

// repairErrors returns the errors of a mended file, each with its repair as a fix.
func repairErrors(file *diag.File, mending *codegen.Mending) (diags diag.List) {
	for _, e := range mending.Errors {
		d := diags.Errorf(file.Span(e.Span.Start, e.Span.End), "syntax-error", "%s", e.Message)
		for _, edit := range e.Edits {
			d.Edit(file.Span(edit.Span.Start, edit.Span.End), edit.Text)
		}
		if e.Found.Kind < 0 {
			lexer.BlameStorage(d)
		}
	}
	return diags
}

// WriteOutline writes the tree, with a line for each node, token and comment.
func (p *Parsed) WriteOutline(w io.Writer) error { return p.Tree.WriteOutline(w, p.set, p.File.Text) }

// WriteJSON writes the name of the file, its errors and its tree, on one line.
func (p *Parsed) WriteJSON(w io.Writer) error {
	j := jsonout.New(w)
	j.InlineObject(func() {
		j.Key("file").Compact(p.File.Name)
		j.Key("errors").InlineArray(func() {
			for _, d := range p.Errors {
				j.Element().InlineObject(func() {
					line, column := p.File.Position(d.Span.Start)
					j.Key("line").Compact(line)
					j.Key("column").Compact(column)
					j.Key("start").Compact(d.Span.Start)
					j.Key("end").Compact(d.Span.End)
					j.Key("message").Compact(d.Message)
				})
			}
		})
		p.Tree.WriteJSON(j.Key("tree"), p.set, p.File.Text)
	})
	return j.Finish()
}
