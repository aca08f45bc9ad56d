package lsp

import (
	"slices"

	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/explain"
	"github.com/weft-lr/weft/internal/driver/lsp/protocol"
	"github.com/weft-lr/weft/internal/driver/lsp/workspace"
	"github.com/weft-lr/weft/internal/driver/pipeline"
)

// maxConflicts bounds the rules of a family that are marked. A grammar that has lost its precedence can have thousands.
const maxConflicts = 500

// A reviewer takes the steps of one check.
type reviewer struct {
	*check
	*mapper
	review *pipeline.Review // nil for the linker's files

	faults, lateFaults diag.List
	conflicts          []explain.Finding
	hasGenerated       bool
}

// load takes the quick step.
func (r *reviewer) load() {
	switch first := r.family.Files[0]; first.Kind {
	case workspace.Control:
		r.faults = pipeline.ReviewLink(r.loader(), first.Name)
		return
	case workspace.Alphabet, workspace.FirstSet:
		r.faults = first.Faults
		return
	}
	r.review = r.family.Review(r.loader())
	r.faults = r.review.Faults
	for _, d := range r.review.Conflicts {
		r.conflicts = append(r.conflicts, explain.Finding{Diagnostic: d})
	}
}

// generate runs the generator, once, and reports whether that brought news.
func (r *reviewer) generate() bool {
	if r.review == nil || r.hasGenerated {
		return false
	}
	r.lateFaults, r.hasGenerated = r.review.Generate(), true
	return len(r.lateFaults) > 0
}

// explain finds examples and fixes, and reports whether that brought news.
func (r *reviewer) explain() bool {
	if r.conflicts == nil {
		return false
	}
	r.conflicts = r.review.Explain(r.ctx)
	return true
}

// marks returns all that is found so far, by path.
func (r *reviewer) marks() map[string][]mark {
	marks := map[string][]mark{}
	add := func(at diag.Span, m mark) { marks[at.File.Name] = append(marks[at.File.Name], m) }
	for _, d := range slices.Concat(r.faults, r.lateFaults) {
		at := d.Span
		if !at.IsValid() {
			at = r.family.Files[0].Span(0, 0)
		}
		m := r.markFault(at, d)
		if r.family.IsForFlex() {
			m.Severity = protocol.SeverityInformation // editors send every .l file here
		}
		add(at, m)
	}
	conflicts := r.conflicts[:min(len(r.conflicts), maxConflicts)]
	isMarked := map[diag.Span]bool{}
	for _, f := range conflicts {
		isMarked[f.Span] = true
	}
	for _, f := range conflicts {
		m := r.markConflict(f)
		add(f.Span, m)
		// A rule that would shift has no fault of its own, but it is half of the story.
		for _, note := range f.Notes {
			if note.Span.IsValid() && !isMarked[note.Span] {
				isMarked[note.Span] = true
				add(note.Span, m.asHint(r.rangeOf(note.Span)))
			}
		}
	}
	return marks
}
