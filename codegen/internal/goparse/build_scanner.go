package goparse

import (
	"bytes"
	"fmt"
	"strconv"
	"strings"

	"github.com/weft-lr/weft/codegen/internal/golex"
	"github.com/weft-lr/weft/closure/table"
)

// lexer generates the token spec's lexer, if there is one.
func (p *setParser) lexer(m *table.Machine) golex.Fragment {
	if p.options.Lexer == nil {
		return golex.Fragment{}
	}
	return golex.Embed(p.options.Lexer, p.Rename("yyLex"), m.LexerKinds(p.options.TokenOf))
}

// softColumns returns the columns of the soft tokens that the lexer produces, spelled as numbers.
func (p *setParser) softColumns() (columns []string) {
	for i, t := range p.options.TokenOf {
		if p.options.Lexer.Tokens[i].Soft {
			columns = append(columns, strconv.Itoa(int(t)))
		}
	}
	return columns
}

// writeScanner fills the seam for tokens. The run time's yyNoScanner explains the methods.
func (p *setParser) writeScanner(fragment golex.Fragment) {
	w := p.User
	if p.options.Lexer == nil {
		w.Linef("\ntype yyLexState struct{}")
		w.Linef("\ntype yyLexeme struct{ Kind, Start, End int32 }\n\ntype yyScanner struct{ yyNoScanner }")
		return
	}
	p.Imports = append(p.Imports, fragment.Imports...)
	fmt.Fprintf(p.Tail, "\n%s\n", bytes.TrimSpace(fragment.Code))
	w.Linef("\ntype yyLexeme = yyLexToken\n\ntype yyScanner struct {\nyyNoScanner\nlexer yyLexLexer\n}")
	method := func(signature, body string) { w.Linef("\nfunc (s *yyScanner) " + signature + " {\n" + body + "\n}") }
	method("start(src []byte) bool", "s.lexer.Reset(src)\nreturn true")
	method("scan(tokens []yyLexeme) int", "return s.lexer.Fill(tokens)")
	method("fault(token yyLexeme) (string, bool)", "return s.lexer.Fault(token)")
	method("place(token yyLexeme) yyLexeme", "return s.lexer.Place(token)")
	method("state() yyLexState", "return s.lexer.State()")
	method("restore(state yyLexState)", "s.lexer.Restore(state)")
	method("retext(src []byte)", "s.lexer.Retext(src)")
	if p.Schema != nil {
		method("keepSkipped(keep bool)", "s.lexer.KeepSkipped(keep)")
		method("skipped() []yyLexeme", "return s.lexer.Skipped()")
	}
	if p.options.Lexer.Pauses() {
		method("reading(n int) (yyLexeme, int, bool)", "return s.lexer.Reading(n)")
		method("take(n int, token yyLexeme)", "s.lexer.Take(n, token)")
	}
	if soft := p.softColumns(); soft != nil {
		method("isSoft(kind int32) bool", "switch kind {\ncase "+strings.Join(soft, ", ")+":\nreturn true\n}\nreturn false")
	}
}
