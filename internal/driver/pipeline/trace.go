package pipeline

import (
	"slices"
	"strings"

	"github.com/weft-lr/weft/closure/table"
	"github.com/weft-lr/weft/closure/weave"
	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/explain"
	"github.com/weft-lr/weft/internal/driver/load"
	"github.com/weft-lr/weft/lexer"
	"github.com/weft-lr/weft/rt"
)

// TraceOptions say what [Trace] parses.
type TraceOptions struct {
	Entry string   // the grammar to start in; may be empty if there is only one
	Words []string // each names a token
	Text  string   // if not empty, a file for the token spec to scan in place of Words
}

// Trace parses a sentence with a language or a y.output.
// A sentence that is not accepted has a trace and an error; faulty input has no trace.
func Trace(paths []string, options TraceOptions) (*explain.Trace, *Result) {
	r := &Result{}
	l := r.study(paths)
	if l == nil {
		return nil, r
	}
	set := r.tracedSet(l, options)
	if r.Diagnostics.HasErrors() {
		return nil, r
	}
	entry := r.entry(set, options.Entry)
	source := r.traceSource(l, set, options)
	if r.Diagnostics.HasErrors() {
		return nil, r
	}

	parse := explain.RunSet(set, vocabularyOf(l, source), entry, source)
	diags := parse.Diagnose(source.File)
	switch {
	case !source.IsText && len(options.Words) == 0:
		mentionText(l, diags)
	case !source.IsText || parse.Outcome != explain.Rejected:
	case set.Schema != nil:
		parse, diags = traceRepaired(l, entry, source.File, parse)
	case parse.Found.Kind != rt.Invalid:
		lexer.BlameStorage(diags[0])
	}
	r.Diagnostics.Merge(diags)
	if parse.Outcome == explain.TooLong {
		return nil, r
	}
	return parse, r
}

// traceRepaired returns the errors of a text that a language with nodes rejects, and the trace of the text that their repairs make of it.
func traceRepaired(l *load.Language, entry weave.ThreadID, file *diag.File, rejected *explain.Trace) (*explain.Trace, diag.List) {
	parsed := ParserOf(l, entry).Parse(file)
	diags, mended := parsed.Errors, parsed.mended()
	if mended == nil {
		return rejected, diags
	}
	for i, d := range diags {
		for _, edit := range parsed.Repairs[i] {
			switch old := file.Text[edit.Span.Start:edit.Span.End]; {
			case old == "":
				d.Notef(diag.Span{}, "the trace goes on with %q put in", edit.Text)
			case edit.Text == "":
				d.Notef(diag.Span{}, "the trace goes on without %.40q", old)
			default:
				d.Notef(diag.Span{}, "the trace goes on with %q in the place of %.40q", edit.Text, old)
			}
		}
	}
	source := explain.Source{File: diag.NewFile(file.Name, string(mended)), IsText: true}
	return explain.RunSet(l.Set, l.Vocabulary(), entry, source), diags
}

func vocabularyOf(l *load.Language, source explain.Source) (v table.Vocabulary) {
	if source.IsText {
		v = l.Vocabulary()
	}
	return v
}

// tracedSet returns the set to parse with. Conflicts and overlaps are only warnings, since a trace is a way to study them.
func (r *Result) tracedSet(l *load.Language, options TraceOptions) *weave.Set {
	switch {
	case len(l.Automata) == 1 && l.Set == nil && l.Spec == nil && options.Text == "" && options.Entry == "" && l.Automata[0].Conditions() == nil:
		return weave.Alone(l.Automata[0])
	case l.Files[0].Syntax == nil:
		r.Diagnostics.Errorf(diag.Span{}, "wrong-file-kind", "--text and --entry need grammars, and %s is a y.output", l.Files[0].File.Name)
		return nil
	case l.Set == nil: // study could do without, and a parse cannot
		r.Diagnostics = slices.Clone(l.Diagnostics)
		r.Diagnostics.Merge(l.Link())
	}
	if len(l.Automata) > 1 {
		r.Diagnostics.Merge(asWarnings(explain.CheckChoices(l.Automata, l.Set)))
	}
	r.Diagnostics.Merge(l.RefuseChoosers("weft trace"))
	r.limitDiagnostics()
	return l.Set
}

// traceSource returns the input to trace.
func (r *Result) traceSource(l *load.Language, set *weave.Set, options TraceOptions) explain.Source {
	if options.Text == "" {
		source, diags := explain.ReadWords(set, options.Words)
		mentionText(l, diags)
		r.Diagnostics.Merge(diags)
		return source
	}
	if l.Lexer() == nil {
		r.Diagnostics.Errorf(diag.Span{}, "no-token-spec", "--text needs a token spec, and the language has no .l file").
			Fixf("add one, or name the tokens in place of --text")
		return explain.Source{}
	}
	file, _ := r.readStored(options.Text)
	if !r.Diagnostics.Merge(l.Lexer().RefuseHooks("weft trace --text")) || file == nil {
		return explain.Source{}
	}
	return explain.Source{File: file, IsText: true}
}

// mentionText tells of --text, for a sentence that is missing or seems to be source text.
func mentionText(l *load.Language, diags diag.List) {
	if l.Lexer() != nil && len(diags) > 0 {
		diags[len(diags)-1].Notef(diag.Span{}, "the arguments name tokens; to scan a text with the token spec, give --text FILE")
	}
}

// entry finds the entry with a name, or the only one.
func (r *Result) entry(set *weave.Set, name string) weave.ThreadID {
	var entries []weave.ThreadID
	var names []string
	for id, thread := range set.Threads {
		if thread.IsEntry {
			entries, names = append(entries, weave.ThreadID(id)), append(names, set.EntryName(weave.ThreadID(id)))
		}
	}
	if i := slices.Index(names, name); i >= 0 || name == "" && len(entries) == 1 {
		return entries[max(i, 0)]
	}
	var d *diag.Diagnostic
	if name == "" {
		d = r.Diagnostics.Errorf(diag.Span{}, "which-entry", "a parse can start in any of %d grammars", len(entries))
	} else {
		d = r.Diagnostics.Errorf(diag.Span{}, "which-entry", "%s is not an entry: a grammar without %%thread, or one with %%export", name)
	}
	d.Fixf("give --entry one of %s", strings.Join(names, ", ")).Suggest(name, names)
	return weave.NoThread
}
