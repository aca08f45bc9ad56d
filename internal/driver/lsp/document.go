package lsp

import (
	"maps"
	"net/url"
	"path/filepath"
	"strings"

	"github.com/weft-lr/weft/internal/driver/load"
	"github.com/weft-lr/weft/internal/driver/lsp/protocol"
)

// A document is a file that is open in the editor.
type document struct {
	uri     string // as the editor spells it
	text    string // with the editor's line ends
	version int
}

// documents are those that are open at one moment, by path. A change makes a new map, so work in the background can keep an old one.
type documents map[string]document

// with returns the documents after one is opened or changed.
func (d documents) with(path string, doc document) documents {
	next := documents{}
	maps.Copy(next, d)
	next[path] = doc
	return next
}

// loader returns a loader that takes the open texts in place of their files.
func (d documents) loader() load.Loader {
	overlay := make(map[string]string, len(d))
	for path, doc := range d {
		overlay[path] = doc.text
	}
	return load.Loader{Overlay: overlay, NoStreams: true}
}

// pathOf returns the path of a URI. A text that is no file gets a folder of its own, which does not exist.
func (d documents) pathOf(uri, languageID string) string {
	for path, doc := range d {
		if doc.uri == uri {
			return path
		}
	}
	if u, err := url.Parse(uri); err == nil && u.Scheme == "file" && u.Path != "" {
		path := u.Path
		if filepath.VolumeName(path[1:]) != "" { // file:///C:/a
			path = path[1:]
		} else if u.Host != "" && u.Host != "localhost" {
			path = "//" + u.Host + path
		}
		return filepath.Clean(filepath.FromSlash(path))
	}
	name := "unsaved.y"
	if languageID == "lex" || load.IsTokenSpec(uri) {
		name = "unsaved.l"
	}
	return filepath.Join(string(filepath.Separator), "not a file", url.QueryEscape(uri), name)
}

// uriOf returns the URI of a path.
func (d documents) uriOf(path string) string {
	if doc, isOpen := d[path]; isOpen {
		return doc.uri
	}
	u := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}
	if shared, isRemote := strings.CutPrefix(u.Path, "//"); isRemote {
		u.Host, u.Path, _ = strings.Cut(shared, "/")
	}
	return u.String()
}

func (s *server) didOpen(params protocol.DocumentParams) (any, error) {
	opened := params.TextDocument
	path := s.documents.pathOf(opened.URI, opened.LanguageID)
	s.documents = s.documents.with(path, document{opened.URI, opened.Text, opened.Version})
	s.checker.update(s.documents, path)
	return nil, nil
}

func (s *server) didChange(params protocol.DocumentParams) (any, error) {
	path := s.documents.pathOf(params.TextDocument.URI, "")
	doc, isOpen := s.documents[path]
	if !isOpen {
		return nil, nil
	}
	for _, change := range params.ContentChanges {
		start, end := 0, len(doc.text)
		if change.Range != nil {
			start, end = offsetIn(doc.text, change.Range.Start), offsetIn(doc.text, change.Range.End)
		}
		doc.text = doc.text[:min(start, end)] + change.Text + doc.text[max(start, end):]
	}
	doc.version = params.TextDocument.Version
	s.documents = s.documents.with(path, doc)
	s.checker.update(s.documents, path)
	return nil, nil
}

func (s *server) didClose(params protocol.DocumentParams) (any, error) {
	path := s.documents.pathOf(params.TextDocument.URI, "")
	s.documents = maps.Clone(s.documents)
	delete(s.documents, path)
	s.checker.update(s.documents, path)
	return nil, nil
}

func (s *server) didChangeOnDisk(params protocol.WatchedFilesParams) (any, error) {
	var paths []string
	for _, change := range params.Changes {
		paths = append(paths, s.documents.pathOf(change.URI, ""))
	}
	s.checker.changedOnDisk(paths)
	return nil, nil
}
