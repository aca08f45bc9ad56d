package lsp

import (
	"errors"

	"github.com/weft-lr/weft/internal/driver/lsp/index"
	"github.com/weft-lr/weft/internal/driver/lsp/protocol"
	"github.com/weft-lr/weft/internal/driver/lsp/workspace"
)

// A query is a request about the names in a file.
type query struct {
	*mapper
	abilities abilities
	params    protocol.DocumentParams
	index     *index.Index
	file      *workspace.File
	cursor    int
	mention   *index.Mention // at the cursor, or nil
}

// A reach says which files a query must know.
type reach uint8

const (
	ownFamily reach = iota
	allKin          // also those that borrow a file of the family, or lend it one
)

// asking makes a method of a function on queries. Of a file that cannot be read nothing is known.
func (s *server) asking(files reach, answer func(*query) (any, error)) func(protocol.DocumentParams) (any, error) {
	return func(params protocol.DocumentParams) (any, error) {
		path := s.documents.pathOf(params.TextDocument.URI, "")
		family := s.cache.FamilyOf(s.documents.loader(), path)
		if family == nil || family.File(path) == nil {
			return nil, nil
		}
		if files == allKin {
			family = s.cache.WithKin(s.documents.loader(), family)
		}
		q := &query{mapper: newMapper(s.documents), abilities: s.abilities, params: params, index: index.New(family), file: family.File(path)}
		q.cursor = q.offset(q.file.File, params.Position)
		q.mention = q.index.At(q.file.File, q.cursor)
		return answer(q)
	}
}

func (q *query) definition() (any, error) {
	if q.mention == nil {
		return nil, nil
	}
	symbol := q.mention.Symbol
	if symbol.Kind == index.File {
		return []protocol.Location{{URI: q.uriOf(symbol.Name)}}, nil
	}
	places := []protocol.Location{}
	for _, span := range symbol.Definitions() {
		places = append(places, q.location(span))
	}
	return places, nil
}

func (q *query) references() (any, error) {
	if q.mention == nil {
		return nil, nil
	}
	places := []protocol.Location{}
	for _, m := range q.mention.Symbol.Mentions {
		if m.Role != index.Defines || q.params.Context.IncludeDeclaration {
			places = append(places, q.location(m.Span))
		}
	}
	return awaited(func() (any, error) {
		for _, span := range q.index.UsesInCode(q.loader(), q.mention.Symbol) {
			places = append(places, q.location(span))
		}
		return places, nil
	}), nil
}

var errNoName = errors.New("there is no name here")

func (q *query) prepareRename() (any, error) {
	if q.mention == nil {
		return nil, errNoName
	}
	return q.rangeOf(q.mention.Span), q.mention.CheckRename()
}

func (q *query) rename() (any, error) {
	if q.mention == nil {
		return nil, errNoName
	}
	return awaited(func() (any, error) {
		edits, err := q.index.Rename(q.loader(), q.mention, q.params.NewName)
		return q.abilities.shape(q.edit(edits)), err
	}), nil
}
