package pipeline

import (
	"io/fs"

	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/internal/driver/load"
	"github.com/weft-lr/weft/rt/api"
)

// Load makes a parser of the grammars and the token spec at the top of a file system.
// entry says where a parse starts, and may be empty if there is only one. Faults in the files are a [diag.List].
func Load(files fs.FS, entry string) (*api.Language, error) {
	entries, err := fs.ReadDir(files, ".")
	if err != nil {
		return nil, err
	}
	loader, paths := load.Loader{Overlay: map[string]string{}}, []string(nil)
	for _, file := range entries {
		if name := file.Name(); !file.IsDir() && name[0] != '.' && load.IsLanguageFile(name) {
			text, err := fs.ReadFile(files, name)
			if err != nil {
				return nil, err
			}
			loader.Overlay[name], paths = string(text), append(paths, name)
		}
	}
	if paths == nil {
		var diags diag.List
		diags.Errorf(diag.Span{}, "no-grammars", "there is no grammar (a .y file) at the top of the file system").Fixf("give it their folder, as fs.Sub does")
		return nil, diags.Err()
	}
	language := loader.Language(paths...)
	p := newParser(language, ParseOptions{Command: "weft.Load", Entry: entry})
	if err := p.Diagnostics.Err(); err != nil {
		return nil, err
	}
	p.machine.AddEditing(p.tables.Tree, language.Vocabulary())
	return api.NewLanguage(p.tables, p.entry), nil
}
