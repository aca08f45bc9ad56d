package load

import (
	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/parser"
	"github.com/weft-lr/weft/parser/ast"
)

// A GrammarFile is a grammar or a y.output, with what each stage made of it. After an error the later fields are nil.
type GrammarFile struct {
	File     *diag.File
	Syntax   *ast.Grammar    // what could be parsed, even after errors; nil for a y.output
	Automata []*lr.Automaton // the file's own first
}

// addGrammar loads one file, and returns its automata or nil.
func (l *Language) addGrammar(path string) []*lr.Automaton {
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
	return f.Automata
}

func (l *Language) buildGrammar(f *GrammarFile) {
	var diags diag.List
	f.Syntax, diags = parser.Grammar(f.File)
	if !l.Diagnostics.Merge(blameKind(grammarKind, f.File, diags)) {
		return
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
	f.Automata, diags = lr.BuildFile(grammar)
	l.Diagnostics.Merge(diags)
}

func (l *Language) readReport(f *GrammarFile) {
	listing, diags := parser.Report(f.File)
	if !l.Diagnostics.Merge(diags) {
		return
	}
	automaton, diags := lr.FromReport(listing)
	l.Diagnostics.Merge(diags)
	if automaton != nil {
		f.Automata = append(f.Automata, automaton)
	}
}
