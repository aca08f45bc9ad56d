package diag

import (
	"encoding/json"
	"io"

	"github.com/weft-lr/weft/internal/leaf/jsonout"
)

type jsonSpan struct {
	File      string `json:"file"`
	Line      int    `json:"line"`
	Column    int    `json:"column"`
	EndLine   int    `json:"endLine"`
	EndColumn int    `json:"endColumn"`
}

type jsonNote struct {
	Span    *jsonSpan `json:"span,omitempty"`
	Message string    `json:"message"`
}

type jsonDiagnostic struct {
	Severity Severity   `json:"severity"`
	Code     Code       `json:"code"`
	Span     *jsonSpan  `json:"span,omitempty"`
	Message  string     `json:"message"`
	Notes    []jsonNote `json:"notes,omitempty"`
	Fix      string     `json:"fix,omitempty"`
	Edits    []Edit     `json:"edits,omitempty"`
}

// WriteJSON writes l as one JSON array, which is empty when there is nothing to report.
func (l List) WriteJSON(w io.Writer) error {
	all := make([]jsonDiagnostic, len(l))
	for i, d := range l {
		all[i] = jsonDiagnostic{Severity: d.Severity, Code: d.Code, Span: spanJSON(d.Span), Message: d.Message, Fix: d.Fix, Edits: d.Edits}
		for _, note := range d.Notes {
			all[i].Notes = append(all[i].Notes, jsonNote{spanJSON(note.Span), note.Message})
		}
	}
	out := jsonout.New(w)
	out.Value(all)
	return out.Finish()
}

// MarshalJSON gives s as the lines and columns of its ends.
func (s Span) MarshalJSON() ([]byte, error) { return json.Marshal(spanJSON(s)) }

func spanJSON(s Span) *jsonSpan {
	if !s.IsValid() {
		return nil
	}
	out := &jsonSpan{File: s.File.Name}
	out.Line, out.Column = s.File.Position(s.Start)
	out.EndLine, out.EndColumn = s.File.Position(s.End)
	return out
}
