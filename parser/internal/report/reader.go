package report

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/parser/ast"
)

// A reader holds the report so far, and the steps that the layouts have in common.
type reader struct {
	ast.Report
	ids   map[string]ast.ReportSymbol
	diags diag.List

	line        string // the present line, trimmed
	start, next int    // its offset, and that of the line after it

	actions   []ast.ReportAction   // of the present state; copied to it when it ends
	defaultAt int                  // the index of its default among them, plus one
	conflicts []ast.ReportConflict // those that come before their state's heading

	sourceLines map[int32]int // by rule
}

// scan moves to the next line that is not blank. It fails at the end, and after an error.
func (r *reader) scan() bool {
	for text := r.File.Text; r.next < len(text) && r.diags == nil; {
		line, _, _ := strings.Cut(text[r.next:], "\n")
		r.next += len(line) + 1
		if trimmed := strings.TrimSpace(line); trimmed != "" {
			r.line, r.start = trimmed, r.next-1-len(line)+strings.IndexByte(line, trimmed[0])
			return true
		}
	}
	r.endState()
	return false
}

func (r *reader) span() diag.Span { return r.File.Span(r.start, r.start+len(r.line)) }

func (r *reader) symbol(name string) ast.ReportSymbol {
	id, known := r.ids[name]
	if !known {
		id = ast.ReportSymbol(len(r.Symbols))
		r.ids[name] = id
		r.Symbols = append(r.Symbols, name)
	}
	return id
}

// fail reports the present line. If nothing follows it, the likely cause is a cut.
func (r *reader) fail(what string) {
	if strings.TrimLeftFunc(r.File.Text[r.start+len(r.line):], unicode.IsSpace) == "" {
		r.cutOff("in the middle of a line")
		return
	}
	unprintable := strings.IndexFunc(r.line, func(c rune) bool { return !unicode.IsPrint(c) && c != '\t' })
	if _, hasStart := r.ids["$accept"]; !hasStart && unprintable < 0 { // only the first rule shows that the tool was guessed right
		r.unknownLayout()
		return
	}
	d := r.diags.Errorf(r.span(), "bad-report", "expected %s here, in a report of %s", what, r.Tool)
	if unprintable >= 0 {
		c, _ := utf8.DecodeRuneInString(r.line[unprintable:])
		d.Notef(diag.Span{}, "the line has the unprintable character %U, so the file was changed after %s wrote it", c, r.Tool)
	} else {
		d.Fixf("%s. If another tool wrote it, weft cannot read its layout", r.Tool.Advice())
	}
}

func (r *reader) cutOff(where string) {
	end := r.start + len(r.line)
	r.diags.Errorf(r.File.Span(end, end), "cut-off-report", "the report is cut off: it ends %s", where).
		Fixf("%s", r.Tool.Advice())
}

// hasStates reports whether the file was read without error and has a state.
func (r *reader) hasStates() bool {
	if r.diags == nil && len(r.States) == 0 {
		end := r.start + len(r.line)
		r.diags.Errorf(r.File.Span(end, end), "no-states", "the report ends before its first state").
			Fixf("%s", r.Tool.Advice())
	}
	return r.diags == nil
}

// stateHeading returns the number in a line such as "state 3".
func stateHeading(line string) (n int32, ok bool) {
	c := cursor(line)
	ok = (c.take("state ") || c.take("State ")) && c.number(&n) && c == ""
	return n, ok
}

// startState begins a state if the present line is a heading.
func (r *reader) startState() bool {
	n, ok := stateHeading(r.line)
	if !ok {
		return false
	}
	if int(n) != len(r.States) {
		r.fail(fmt.Sprintf("state %d", len(r.States)))
	}
	r.endState()
	r.States = append(r.States, ast.ReportState{Span: r.span(), Conflicts: r.conflicts})
	r.conflicts = nil
	return true
}

func (r *reader) endState() {
	if len(r.actions) > 0 {
		r.state().Actions = append(r.state().Actions, r.actions...)
		r.actions, r.defaultAt = r.actions[:0], 0
	}
}

func (r *reader) state() *ast.ReportState { return &r.States[len(r.States)-1] }

func (r *reader) addAction(name string, verb ast.Verb, target int32) {
	symbol := ast.DefaultSymbol
	if name != "." && name != "$default" {
		symbol = r.symbol(name)
	} else {
		if r.defaultAt > 0 { // the default comes last, so that one was a token with the same name
			r.actions[r.defaultAt-1].Symbol = r.symbol(name)
		}
		r.defaultAt = len(r.actions) + 1
	}
	r.actions = append(r.actions, ast.ReportAction{Symbol: symbol, Verb: verb, Target: target, Offset: int32(r.start)})
}

// addItem keeps an item if it is in the kernel; the others follow from those.
func (r *reader) addItem(rule int32, dot int) {
	if dot > 0 || rule == 0 {
		r.state().Kernel = append(r.state().Kernel, ast.ReportItem{Rule: rule, Dot: int32(dot)})
	}
}

// listedRule reads a line of Bison's or byacc's rule list, where "|" repeats the left side.
func (r *reader) listedRule() {
	c := cursor(r.line)
	var n int32
	if !c.number(&n) || int(n) != len(r.Rules) {
		r.fail("the next rule")
		return
	}
	rule := ast.ReportRule{Span: r.span()}
	if n > 0 && c.take("|") {
		rule.LHS = r.Rules[n-1].LHS
	} else if name, ok := leftSide(&c); ok {
		rule.LHS = r.symbol(name)
	} else {
		r.fail("a rule")
		return
	}
	if c != "ε" && c != "%empty" && c != "/* empty */" || r.Tool != ast.Bison {
		rule.RHS = r.symbols(c)
	}
	r.Rules = append(r.Rules, rule)
}

// leftSide reads "name:" or "name :".
func leftSide(c *cursor) (name string, ok bool) {
	name, ok = strings.CutSuffix(c.word(), ":")
	return name, name != "" && (ok || c.take(":"))
}

func (r *reader) symbols(c cursor) (symbols []ast.ReportSymbol) {
	for c != "" {
		symbols = append(symbols, r.symbol(c.word()))
	}
	return symbols
}

// spacedItem reads the right side of an item whose dot stands alone, as far as that dot.
func (r *reader) spacedItem(rule int32, c cursor) {
	if int(rule) >= len(r.Rules) {
		r.fail("an item of a listed rule")
		return
	}
	rhs := r.Rules[rule].RHS
	if len(rhs) == 0 {
		return
	}
	dot, word := 0, c.word()
	for ; dot < len(rhs) && word == r.Symbols[rhs[dot]]; word = c.word() {
		dot++
	}
	if word != "." && word != "•" {
		r.fail("an item that agrees with its rule")
		return
	}
	r.addItem(rule, dot)
}
