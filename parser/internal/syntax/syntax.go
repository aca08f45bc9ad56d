// Package syntax words the syntax errors of the linker's three languages.
package syntax

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/parser/ast"
)

// MaxErrors is where parsing stops. A file with more is in some other language.
const MaxErrors = 10

// A Reporter collects the errors in one file. It is the error half of goyacc's lexer interface:
// [Reporter.Error] says what was found, and then the grammar's error rule says what was [Reporter.Expected].
type Reporter struct {
	File  *diag.File
	Last  diag.Span // the latest token, which is empty at the end of the file
	Diags diag.List

	unfinished *diag.Diagnostic
}

// Token notes that the bytes [start, end) are the latest token, and returns them.
func (r *Reporter) Token(start, end int) ast.Name {
	r.Last = r.File.Span(start, end)
	return ast.Name{Text: r.File.Text[start:end], Span: r.Last}
}

// GaveUp reports whether the file has so many errors that the rest is not worth reading.
func (r *Reporter) GaveUp() bool { return len(r.Diags) >= MaxErrors }

// Error reports the latest token. The argument, goyacc's own message, says nothing more.
func (r *Reporter) Error(string) {
	r.unfinished = nil
	if r.GaveUp() {
		return
	}
	at := r.Last
	if at.Start == at.End { // point after the last word, not at a line that does not exist
		end := len(strings.TrimRight(r.File.Text, " \t\n"))
		at = r.File.Span(end, end)
	}
	if cause := lexicalFault(at.Text()); cause != "" {
		r.Diags.Errorf(at, "syntax-error", "%s", cause)
	} else {
		r.unfinished = r.Diags.Errorf(at, "syntax-error", "unexpected %s", describe(at.Text()))
		// A curly quote scans as a letter, so it may be in the token before.
		if before := r.File.Text[max(0, at.Start-len("‘")):at.Start]; strings.ContainsAny(before+at.Text(), "‘’“”") {
			r.unfinished.Fixf(`write straight quotes, ' or ", in place of curly ones`)
		}
	}
}

// ExpectedEnd is [Reporter.Expected] for a list whose last member is last. A misspelt
// end keyword scans as one more member, so then the error is moved back to that.
func (r *Reporter) ExpectedEnd(last ast.Name, member, end string) {
	if _, near := diag.Nearest(last.Text, []string{end}); near && r.unfinished != nil {
		r.unfinished.Span, r.unfinished.Message = last.Span, "unexpected "+describe(last.Text)
	}
	r.Expected(member+" or "+end, end)
}

// Replace rewrites the latest error, for a rule that knows its cause.
func (r *Reporter) Replace(at diag.Span, message, fix string) {
	if d := r.unfinished; d != nil {
		d.Span, d.Message, d.Fix = at, message, fix
	}
	r.unfinished = nil
}

// Expected adds to the latest error what could have stood there, and suggests one of
// the words if the token is close to it. It does nothing if the error needs nothing more.
func (r *Reporter) Expected(what string, words ...string) {
	if d := r.unfinished; d != nil {
		d.Message += "; expected " + what
		d.Suggest(d.Span.Text(), words)
	}
	r.unfinished = nil
}

// Once reports a keyword that the file has already had at *first, and otherwise notes it there.
func (r *Reporter) Once(keyword ast.Name, first *diag.Span) {
	if first.IsValid() {
		r.Diags.Errorf(keyword.Span, "duplicate-setting", "%s is given twice", keyword.Text).Notef(*first, "it is first given here")
	} else {
		*first = keyword.Span
	}
}

// Missing reports that the file lacks a required part, and shows how one is written.
func (r *Reporter) Missing(keyword, example string) {
	r.Diags.Errorf(r.File.Span(0, 0), "missing-setting", "the file has no %s", keyword).Fixf("add: %s %s", keyword, example)
}

// Text reports whether a token is UTF-8, as all that reaches an output must be, and is an error if not.
func (r *Reporter) Text(token ast.Name) bool {
	if utf8.ValidString(token.Text) {
		return true
	}
	r.Diags.Errorf(token.Span, "syntax-error", notUTF8)
	return false
}

const notUTF8 = "this is not UTF-8 text; save the file as UTF-8"

// lexicalFault says what is wrong with a token that no place in a grammar would take.
func lexicalFault(token string) string {
	switch {
	case strings.HasPrefix(token, "/*"):
		return "this comment is never closed"
	case strings.Contains(token, "\x00") || !utf8.ValidString(token):
		return notUTF8
	case token != "" && (token[0] == '"' || token[0] == '\'') && (len(token) == 1 || token[len(token)-1] != token[0] || token == `'\'`):
		return fmt.Sprintf("this %c is never closed", token[0])
	}
	return ""
}

func describe(token string) string {
	const maxShown = 60
	switch {
	case token == "":
		return "end of file"
	case len(token) > maxShown || strings.Contains(token, "\n"):
		line, _, _ := strings.Cut(token, "\n")
		return fmt.Sprintf("%.*s...", maxShown, line)
	case len(token) == 1:
		return fmt.Sprintf("%q", token[0])
	}
	return token
}
