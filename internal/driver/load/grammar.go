package load

import (
	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/parser"
	"github.com/weft-lr/weft/parser/ast"
)

// A GrammarFile is a grammar or a y.output, with what each stage made of it. After an error the later fields are nil.
type GrammarFile struct {
	File      *diag.File
	Syntax    *ast.Grammar // what could be parsed, even after errors; nil for a y.output
	Automaton *lr.Automaton
}

// addGrammar loads one file, and returns its automaton or nil.
func (l *Language) addGrammar(path string) *lr.Automaton {
	file := l.read(l.loader, path, diag.Span{})
	if file == nil {
		return nil
	}
	f := &GrammarFile{File: file}
	l.Files = append(l.Files, f)
	if l.loader.Reports && parser.IsReport(file.Text) {
		l.readReport(f)
	} else {
		l.buildGrammar(f)
	}
	return f.Automaton
}

func (l *Language) buildGrammar(f *GrammarFile) {
	var diags diag.List
	f.Syntax, diags = parser.Grammar(f.File)
	if !l.Diagnostics.Merge(blameKind(grammarKind, f.File, diags)) {
		return
	}
	if starts := f.Syntax.Starts; len(starts) > 1 && (l.loader.Goyacc || f.Syntax.IsForGoyacc()) {
		l.Diagnostics.Warnf(starts[1].Span, "ignored-directive", "a second start symbol is ignored: weft yacc starts at the first")
		f.Syntax.Starts = starts[:1]
	}
	grammar, diags := lr.NewGrammar(f.Syntax)
	if !l.Diagnostics.Merge(diags) {
		return
	}
	if l.loader.Goyacc {
		grammar.FollowGoyacc()
	}
	if span := lr.GLRDirective(f.Syntax); span.IsValid() && !grammar.IsGLR {
		l.Diagnostics.Warnf(span, "ignored-directive", "%s is ignored: weft yacc settles every conflict as goyacc does", span.Text())
	}
	f.Automaton, diags = lr.Build(grammar)
	l.Diagnostics.Merge(diags)
}

func (l *Language) readReport(f *GrammarFile) {
	listing, diags := parser.Report(f.File)
	if !l.Diagnostics.Merge(diags) {
		return
	}
	f.Automaton, diags = lr.FromReport(listing)
	l.Diagnostics.Merge(diags)
}
