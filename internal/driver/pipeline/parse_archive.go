package pipeline

import (
	"bytes"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/tools/txtar"

	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/lexer"
)

const (
	// In an archive of cases, the files with these endings hold what is expected of the input with the rest of the name.
	treeEnding, errorsEnding = ".tree", ".errors"

	// An empty file of this name says that the input before it ends without a newline, which txtar cannot.
	noNewline = "no newline"
)

func isExpectation(name string) bool {
	return strings.HasSuffix(name, treeEnding) || strings.HasSuffix(name, errorsEnding)
}

// An archive is a txtar file of cases. It keeps the bytes as they are stored, so that an update changes no input.
type archive struct {
	head    []byte // all before the first marker
	comment []byte // that, as it is in file
	parts   []part
	index   map[string]int // of the first part with each name
	file    *diag.File     // the comment and the parts, with "\n" for their line ends
}

// A part is a file in an archive. The line end of its marker is what an editor or git has made of "\n", and is read as that.
type part struct {
	txtar.File
	marker  diag.Span
	lineEnd []byte
	stored  []byte // with its marker
}

func readArchive(path string, stored []byte) *archive {
	lf, cr, crlf := []byte("\n"), []byte("\r"), []byte("\r\n")
	start, usual := len(stored)-len(bytes.TrimPrefix(stored, []byte(lexer.ByteOrderMark))), lf
	if first := regexp.MustCompile(`(?:^|[\r\n])-- [^\r\n]+ --(\r\n?|\n)`).FindSubmatch(stored[start:]); first != nil {
		usual = first[1]
	}
	if !bytes.HasSuffix(stored, lf) && !bytes.HasSuffix(stored, usual) {
		stored = slices.Concat(stored, usual)
	}
	lines := stored // as txtar can read them, at the same offsets
	if bytes.Equal(usual, cr) {
		lines = bytes.ReplaceAll(stored, cr, lf)
	}
	parsed := txtar.Parse(lines[start:])
	offset := start + len(parsed.Comment)
	a := &archive{head: stored[:offset], comment: bytes.ReplaceAll(parsed.Comment, crlf, lf), index: map[string]int{}}
	text := slices.Clone(a.comment)
	for i, f := range parsed.Files {
		marker, _, _ := bytes.Cut(lines[offset:], lf)
		end := offset + len(marker) + 1 + len(f.Data)
		p := part{File: f, lineEnd: stored[offset+len(bytes.TrimSuffix(marker, cr)) : offset+len(marker)+1], stored: stored[offset:end]}
		marker = bytes.TrimSuffix(marker, cr)
		p.Data = bytes.ReplaceAll(p.stored[len(marker)+len(p.lineEnd):], p.lineEnd, lf)
		p.marker = diag.Span{Start: len(text), End: len(text) + len(marker)}
		text = append(append(append(text, marker...), '\n'), p.Data...)
		if _, seen := a.index[f.Name]; !seen {
			a.index[f.Name] = i
		}
		a.parts, offset = append(a.parts, p), end
	}
	a.file = diag.NewFile(path, string(text))
	for i := range a.parts {
		a.parts[i].marker.File = a.file
	}
	return a
}

// cutsNewline reports whether a part is a [noNewline] after an input. One with a tree is an input like any other.
func (a *archive) cutsNewline(i int) bool {
	_, isInput := a.index[noNewline+treeEnding]
	return !isInput && 0 < i && i < len(a.parts) && a.parts[i].Name == noNewline &&
		len(bytes.TrimSpace(a.parts[i].Data)) == 0 && !isExpectation(a.parts[i-1].Name) && a.parts[i-1].Name != noNewline
}

// checkNames refuses what an update would lose.
func (a *archive) checkNames() (diags diag.List) {
	diags = a.checkMarkers(0, a.comment)
	for i, f := range a.parts {
		if a.cutsNewline(i) {
			continue
		}
		if isExpectation(f.Name) {
			diags.Merge(a.checkMarkers(f.marker.End+1, f.Data))
		}
		input := strings.TrimSuffix(f.Name, filepath.Ext(f.Name))
		_, hasInput := a.index[input]
		if first := a.index[f.Name]; first != i {
			diags.Errorf(f.marker, "bad-case", "there are two files called %s", f.Name).Notef(a.parts[first].marker, "the first is here")
		} else if isExpectation(f.Name) && (!hasInput || isExpectation(input)) {
			diags.Errorf(f.marker, "bad-case", "%s says what is expected of %s, but there is no such input", f.Name, input).
				Fixf("remove it, or rename it")
		}
	}
	return diags
}

// checkMarkers reports a line that would start a file but for some blanks, in a part that is no input.
func (a *archive) checkMarkers(offset int, part []byte) (diags diag.List) {
	for line := range strings.Lines(string(part)) {
		if marker := strings.TrimSpace(line); strings.HasPrefix(marker, "-- ") && strings.HasSuffix(marker, " --") {
			start := offset + strings.Index(line, marker)
			diags.Errorf(a.file.Span(start, start+len(marker)), "bad-case", "this line starts no file, because there are blanks around it").Fixf("remove them")
		}
		offset += len(line)
	}
	return diags
}

// compare reports the first line in which a stored file differs from what the language gives now. An absent file is an empty one.
func (a *archive) compare(input string, now txtar.File) (diags diag.List) {
	const fix = "if the change is meant, run weft test --update"
	i, isStored := a.index[now.Name]
	if !isStored {
		if first, _, _ := strings.Cut(string(now.Data), "\n"); first != "" {
			diags.Errorf(a.parts[a.index[input]].marker, "case-differs", "there is no %s, which would start: %s", now.Name, first).Fixf(fix)
		}
		return diags
	}
	// Blank lines may set one case apart from the next.
	lines := func(data []byte) []string {
		return append(strings.Split(strings.TrimRight(string(data), " \t\n"), "\n"), "")
	}
	stored, actual, offset := lines(a.parts[i].Data), lines(now.Data), a.parts[i].marker.End+1
	for n := range min(len(stored), len(actual)) {
		if strings.TrimRight(stored[n], " \t") != actual[n] {
			offset = min(offset, len(a.file.Text))
			d := diags.Errorf(a.file.Span(offset, offset+len(stored[n])), "case-differs", "%s has changed", now.Name).Fixf(fix)
			if actual[n] == "" {
				d.Notef(diag.Span{}, "it now ends before this line")
			} else {
				d.Notef(diag.Span{}, "this line is now %q", actual[n])
			}
			break
		}
		offset += len(stored[n]) + 1
	}
	return diags
}
