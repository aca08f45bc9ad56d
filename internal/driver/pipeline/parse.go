package pipeline

import (
	"io"

	"github.com/weft-lr/weft/closure/table"
	"github.com/weft-lr/weft/closure/weave"
	"github.com/weft-lr/weft/codegen"
	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/explain"
	"github.com/weft-lr/weft/internal/driver/load"
	"github.com/weft-lr/weft/internal/leaf/jsonout"
	"github.com/weft-lr/weft/lexer"
	"github.com/weft-lr/weft/rt"
)

// ParseOptions are the choices of [NewParser].
type ParseOptions struct {
	Command string // that asks, for messages
	Entry   string // where to start; may be empty if there is only one entry
	Tree    bool   // give each rule a node; a language without nodes gets them anyway
}

// A Parser makes the trees of a language, with the run time of generated parsers and tables that are only in memory.
type Parser struct {
	Result
	machine *table.Linked
	tables  *rt.Language
	entry   int32
}

// NewParser loads a language. The parser can be used unless its diagnostics have errors.
func NewParser(paths []string, options ParseOptions) *Parser {
	return newParser(load.Loader{}.Language(paths...), options)
}

func newParser(l *load.Language, options ParseOptions) *Parser {
	p := &Parser{}
	defer p.limitDiagnostics()
	p.take(l)
	p.Diagnostics.Merge(l.Link())
	p.Diagnostics.Merge(explain.CheckChoices(l.Automata, l.Set))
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
	if entry := p.Result.entry(l.Set, options.Entry); !p.Diagnostics.HasErrors() {
		p.use(l, entry)
	}
	return p
}

// ParserOf returns a parser for an entry of a language that is linked, and has nodes and a token spec.
func ParserOf(l *load.Language, entry weave.ThreadID) *Parser {
	p := &Parser{}
	p.use(l, entry)
	return p
}

func (p *Parser) use(l *load.Language, entry weave.ThreadID) {
	p.machine = table.FromSet(l.Set)
	p.tables, p.entry = p.machine.Load(l.Vocabulary()), int32(p.machine.Entry(entry))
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
	File    *diag.File
	Tree    *rt.Tree
	Errors  diag.List
	Repairs [][]rt.Edit // by error. An error itself has only edits that are sure

	set *weave.Set
}

// ParseFile parses a file. It returns nil after reporting that the file cannot be read.
func (p *Parser) ParseFile(path string) *Parsed {
	if file, data := p.readStored(path); file != nil {
		return p.parse(file, data, nil)
	}
	return nil
}

// Parse parses a text, and repairs it if it has errors.
func (p *Parser) Parse(file *diag.File) *Parsed { return p.parse(file, []byte(file.Text), nil) }

func (p *Parser) parse(file *diag.File, src []byte, watcher *rt.Watcher) *Parsed {
	parser := p.tables.Start(src, p.entry, &rt.Options{Watcher: watcher})
	defer parser.Release()
	parser.RunAll()
	parsed := &Parsed{File: file, Tree: new(rt.Tree), set: p.machine.Set}
	parser.FinishTree(parsed.Tree)
	for _, e := range parser.Errors {
		parsed.addError(e)
	}
	return parsed
}

// addError adds an error of the run time, with its repair as a fix if that is sure.
func (p *Parsed) addError(e *rt.Error) {
	span := p.File.Span(e.Span.Start, e.Span.End)
	if p.Repairs = append(p.Repairs, e.Edits); e.Err != nil {
		p.Errors.Errorf(span, "too-large", "%v", e.Err)
		return
	}
	d := p.Errors.Errorf(span, "syntax-error", "%s", e.Message)
	for _, edit := range e.Edits {
		if e.IsSure {
			d.Edit(p.File.Span(edit.Span.Start, edit.Span.End), edit.Text)
		}
	}
	if e.Found.Kind == rt.Invalid {
		lexer.BlameStorage(d)
	}
}

// mended returns the text with the edits of all its errors made, or nil if some error has no repair.
func (p *Parsed) mended() []byte {
	text, at := []byte{}, 0
	for _, edits := range p.Repairs {
		if edits == nil {
			return nil
		}
		for _, edit := range edits {
			text, at = append(append(text, p.File.Text[at:edit.Span.Start]...), edit.Text...), edit.Span.End
		}
	}
	return append(text, p.File.Text[at:]...)
}

// WriteOutline writes the tree, with a line for each node, token and comment.
func (p *Parsed) WriteOutline(w io.Writer) error { return rt.Node{Tree: p.Tree}.WriteOutline(w) }

// WriteJSON writes the name of the file, its errors and its tree, on one line.
func (p *Parsed) WriteJSON(w io.Writer) error {
	var names []string
	for _, token := range p.set.Tokens {
		names = append(names, token.Name)
	}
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
		j.Key("tree").Stream(func(w io.Writer) error { return rt.Node{Tree: p.Tree}.WriteJSON(w, names) })
	})
	return j.Finish()
}
