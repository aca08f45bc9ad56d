package lexer

import (
	"iter"
	"strings"
	"unicode/utf8"

	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/lexer/bytecode"
	"github.com/weft-lr/weft/lexer/internal/dfa"
	"github.com/weft-lr/weft/lexer/internal/nfa"
	"github.com/weft-lr/weft/rt"
)

// An Engine is what finds matches. They all find the same.
type Engine string

// The engines.
const (
	DFA Engine = "dfa"
	NFA Engine = "nfa"

	Table Engine = "" // no bytecode, but the run time's tables of the DFA
)

// Program returns the bytecode that an engine runs.
func (l *Lexer) Program(engine Engine) *bytecode.Program {
	if engine == NFA {
		return l.NFA
	}
	return l.DFA
}

// A Lexeme is a token as [Lexer.Scan] yields it: the bytes [Start, End) of an input.
type Lexeme struct {
	Kind       int // an index into Lexer.Tokens, or a fault such as rt.NoMatch
	Start, End int

	fault rt.ScanFault
	words string
}

// Scan yields the tokens of input, lexical errors among them, and nothing for its end.
// It has no parser to ask, so it takes the best match even of a soft token, and the first token of a rule with a call.
func (l *Lexer) Scan(input []byte, engine Engine) iter.Seq[Lexeme] {
	return func(yield func(Lexeme) bool) {
		var s rt.Scanner
		s.Init(l.tablesFor(engine, input))
		s.Reset(input)
		for next := make([]rt.Lexeme, 1); s.Fill(next) > 0 && next[0].Kind != rt.End; {
			token := next[0]
			lexeme := Lexeme{Kind: int(token.Kind) - firstScanKind, Start: int(token.Start), End: int(token.End)}
			if token.Kind == rt.Invalid {
				lexeme.fault = s.Cause(token)
				lexeme.Kind, lexeme.words = int(lexeme.fault.Kind), s.Words(lexeme.fault)
			}
			if !yield(lexeme) {
				return
			}
		}
	}
}

// firstScanKind is the kind that Scan gives to the first token of a spec.
const firstScanKind = rt.Invalid + 1

// tablesFor returns tables that never pause, and that leave matching in one input to an engine.
func (l *Lexer) tablesFor(engine Engine, input []byte) *rt.ScanTables {
	made := l.unpaused()
	var match func(entry bytecode.PC, start int) bytecode.Match
	switch engine {
	case NFA:
		match = nfa.NewMachine(l.NFA, input).Match
	case DFA:
		match = dfa.NewMachine(l.DFA, input).Match
	default:
		return made.ScanTables
	}
	tables, starts := *made.ScanTables, l.Program(engine).Starts
	tables.Fast, tables.Head = nil, nil
	tables.Match = func(entry int, start int32) (action, end int32) {
		if best := match(starts[entry], int(start)); best.Rule != bytecode.NoRule {
			return made.actionOf[best.Rule], int32(best.End)
		}
		return 0, start
	}
	return &tables
}

func (l *Lexer) makeUnpaused() *tableMaker {
	kinds := Kinds{Invalid: rt.Invalid}
	for i := range l.Tokens {
		kinds.Tokens = append(kinds.Tokens, int32(firstScanKind+i))
	}
	made := l.newTableMaker(kinds)
	made.SoftOnly, made.Contexts = nil, nil
	for i := range made.Actions {
		made.Actions[i].IsSoft, made.Actions[i].Hook = false, 0
	}
	return made
}

// Diagnose describes a token of the scanned file if it is a lexical error, and else returns nil.
func (l *Lexer) Diagnose(file *diag.File, token Lexeme) diag.List {
	if token.Kind >= 0 {
		return nil
	}
	return l.diagnose(file, token.fault, token.words)
}

// DiagnoseToken describes an invalid token that a scanner has found in a file.
func (l *Lexer) DiagnoseToken(file *diag.File, s *rt.Scanner, token rt.Lexeme) diag.List {
	fault := s.Cause(token)
	return l.diagnose(file, fault, s.Words(fault))
}

func (l *Lexer) diagnose(file *diag.File, fault rt.ScanFault, words string) (diags diag.List) {
	span := file.Span(int(fault.Place.Start), int(fault.Place.End))
	switch fault.Kind {
	case rt.NoMatch:
		d := diags.Errorf(span, "no-rule-matches", "no rule matches %q", span.Text())
		if mode := fault.Mode; mode != 0 {
			d.Message += " in the mode " + l.Modes[mode].Name
		}
		if !l.Bytes && !utf8.ValidString(span.Text()) {
			d.Fixf("this byte is not UTF-8: convert the file, or give the spec %%option bytes")
		}
		BlameStorage(d)
	case rt.BadPop:
		diags.Errorf(span, "nothing-to-pop", "the rule for %q pops a mode, but none was pushed", span.Text())
	case rt.Unclosed:
		diags.Errorf(span, "unclosed-mode", "%s", words).
			Fixf("close it; if the input may end here, give the spec the rule <%s><<EOF>> skip", l.Modes[fault.Mode].Name)
	case rt.NoCloser:
		diags.Errorf(span, "unclosed-token", "%s", words)
	case rt.BadDedent, rt.MixedTabs:
		diags.Errorf(span, "bad-indentation", "%s", words)
	default:
		diags.Errorf(span, "lexical-error", "%s", words)
	}
	return diags
}

// BlameStorage gives an error at a token of scanned text a fix, if the way the file was saved is its likely cause.
func BlameStorage(d *diag.Diagnostic) {
	const stored = "the input is scanned as it is stored; "
	switch file, token := d.Span.File.Text, d.Span.Text(); {
	case strings.HasPrefix(file, "\xff\xfe") || strings.HasPrefix(file, "\xfe\xff"):
		d.Fixf(stored + "it is UTF-16, so save it as UTF-8")
	case d.Span.Start < len(ByteOrderMark) && strings.HasPrefix(file, ByteOrderMark):
		d.Fixf(stored + `add the rule \uFEFF skip for a byte-order mark`)
	case strings.HasSuffix(token, "\r"):
		d.Fixf(stored + `add \r to the rule for line ends`)
	}
}
