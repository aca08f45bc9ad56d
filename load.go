package weft

import (
	"io/fs"

	"github.com/weft-lr/weft/internal/driver/pipeline"
	"github.com/weft-lr/weft/rt/api"
)

// A Language parses texts into trees that have the methods of generated ones, and the same errors.
// Package [api] has the types of both. Their kinds are strings, spelled as in the grammar.
type Language = api.Language

// Load makes a language of the grammars (.y) and the token spec (.l) at the top of a file system.
// It compiles no Go: actions are passed over, and a grammar without nodes gets one for each rule.
func Load(files fs.FS) (*Language, error) { return pipeline.Load(files, "") }

// LoadEntry is [Load] for a language in which a parse can start at several entries.
func LoadEntry(files fs.FS, entry string) (*Language, error) { return pipeline.Load(files, entry) }
