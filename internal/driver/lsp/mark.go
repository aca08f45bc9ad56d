package lsp

import (
	"reflect"
	"slices"
	"strings"

	"github.com/sourcegraph/jsonrpc2"

	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/explain"
	"github.com/weft-lr/weft/internal/driver/lsp/protocol"
	"github.com/weft-lr/weft/internal/driver/lsp/workspace"
)

const quickFix = "quickfix"

// A mark is a diagnostic as an editor shows it, with its fixes. It holds on to no text or automaton.
type mark struct {
	protocol.Diagnostic
	fixes []protocol.CodeAction
}

// diagnostic converts d. The message has the notes too, since not every editor shows related places.
func (m *mapper) diagnostic(at diag.Span, d *diag.Diagnostic) protocol.Diagnostic {
	shown := protocol.Diagnostic{Range: m.rangeOf(at), Severity: protocol.SeverityWarning, Code: string(d.Code), Source: "weft"}
	if d.Severity == diag.Error {
		shown.Severity = protocol.SeverityError
	}
	lines := []string{d.Message}
	for _, note := range d.Notes {
		if !note.Span.IsValid() {
			lines = append(lines, note.Message)
			continue
		}
		lines = append(lines, workspace.Place(note.Span)+": "+note.Message)
		shown.Related = append(shown.Related, protocol.Related{Location: m.location(note.Span), Message: note.Message})
	}
	if d.Fix != "" {
		lines = append(lines, "fix: "+d.Fix)
	}
	shown.Message = strings.Join(lines, "\n")
	return shown
}

func (m *mapper) markFault(at diag.Span, d *diag.Diagnostic) mark {
	marked := mark{Diagnostic: m.diagnostic(at, d)}
	if len(d.Edits) == 0 {
		return marked
	}
	title := d.Fix
	if name, isGuess := strings.CutPrefix(title, "did you mean "); isGuess {
		title = "Write " + strings.TrimSuffix(name, "?")
	}
	marked.fixes = []protocol.CodeAction{{Title: title, Kind: quickFix, IsPreferred: true, Edit: m.edit(d.Edits)}}
	return marked
}

func (m *mapper) markConflict(f explain.Finding) mark {
	marked := mark{Diagnostic: m.diagnostic(f.Span, f.Diagnostic)}
	for i, fix := range f.Fixes {
		if edits := fix.Edits(); edits != nil {
			isBest := i == 0 && f.Edits != nil // and loses no input
			marked.fixes = append(marked.fixes, protocol.CodeAction{Title: fix.Title(), Kind: quickFix, IsPreferred: isBest, Edit: m.edit(edits)})
		}
	}
	return marked
}

// asHint returns the mark for another place, where it is no fault.
func (m mark) asHint(at protocol.Range) mark {
	m.Range, m.Severity = at, protocol.SeverityInformation
	return m
}

// codeAction offers the fixes on some lines. It waits for those that are still being tested.
func (s *server) codeAction(params protocol.DocumentParams) (any, error) {
	if only := params.Context.Only; len(only) > 0 && !slices.Contains(only, quickFix) && !slices.Contains(only, "") {
		return []protocol.CodeAction{}, nil // as on saving, which must not wait
	}
	path := s.documents.pathOf(params.TextDocument.URI, "")
	doc := s.documents[path]
	return awaited(func() (any, error) {
		marks, ok := s.checker.await(path, doc)
		if !ok {
			return nil, &jsonrpc2.Error{Code: protocol.CodeContentModified, Message: "the text has changed"}
		}
		if !s.abilities.takesFixes() {
			marks = nil
		}
		fixes := fixesOn(marks, params.Range)
		for i := range fixes {
			fixes[i].Edit = s.abilities.shape(fixes[i].Edit)
		}
		return fixes, nil
	}), nil
}

func fixesOn(marks []mark, lines protocol.Range) []protocol.CodeAction {
	actions := []protocol.CodeAction{}
	for _, m := range marks {
		if m.Range.End.Line < lines.Start.Line || lines.End.Line < m.Range.Start.Line {
			continue
		}
		for _, fix := range m.fixes {
			// The rules of one conflict share their fixes.
			i := slices.IndexFunc(actions, func(a protocol.CodeAction) bool { return a.Title == fix.Title && reflect.DeepEqual(a.Edit, fix.Edit) })
			if i < 0 {
				i, actions = len(actions), append(actions, fix)
			}
			actions[i].Diagnostics = append(actions[i].Diagnostics, m.Diagnostic)
		}
	}
	return actions
}
