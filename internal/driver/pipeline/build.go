package pipeline

import (
	"go/token"
	"path/filepath"
	"slices"

	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/closure/weave"
	"github.com/weft-lr/weft/codegen"
	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/explain"
	"github.com/weft-lr/weft/internal/driver/load"
)

// BuildOptions are the choices of [Build].
type BuildOptions struct {
	Output  string // the Go file; if empty, the first folder gets a weft.go
	Prefix  string // of the generated names
	NoLines bool   // leave out //line directives
	Runtime string // a folder for the run time as a package of its own; if empty, it goes into the Go file
	Tree    bool   // give a language without nodes or actions a node for each rule
	Editing bool   // add the editor of trees, and completion by kinds and fields
}

// Build compiles and links grammars and a token spec, given as files or folders
// of them (by default the working folder), and generates their parser as one Go file.
func Build(paths []string, options BuildOptions) *Result {
	if len(paths) == 0 {
		paths = []string{"."}
	}
	if options.Output == "" {
		options.Output = BuildOutput(paths)
	}

	r := &Result{}
	defer r.limitDiagnostics()
	language := r.take(load.Loader{}.Language(paths...))
	r.Diagnostics.Merge(language.Link())
	r.Diagnostics.Merge(explain.CheckChoices(language.Automata, language.Set))
	if language.Set == nil {
		return r
	}
	if !slices.ContainsFunc(r.Inputs, load.IsTokenSpec) {
		r.checkForgottenSpec(filepath.Dir(r.Inputs[0]))
	}
	if code := r.generateParser(language, options); !r.Diagnostics.HasErrors() {
		r.emit(options.Output, code)
		r.emitRuntime(options.Runtime)
	}
	return r
}

// generateParser returns the Go for a linked language, which counts only if there are no errors.
func (r *Result) generateParser(language *load.Language, options BuildOptions) []byte {
	if language.Lexer() != nil {
		r.checkSpareTokens(language)
	}
	if action := language.Set.FirstAction(); options.Tree && action.IsValid() {
		r.Diagnostics.Errorf(action, "nodes-and-actions", "this is an action, but --tree makes nodes").Fixf("leave out --tree, or remove the actions")
	} else if options.Tree && !r.Diagnostics.HasErrors() {
		r.implyNodes(language.Set)
	}
	if options.Editing && language.Set.Schema == nil && !r.Diagnostics.HasErrors() {
		r.Diagnostics.Errorf(diag.Span{}, "no-root", "--editing is for a language with nodes, and this has none").Fixf("add --tree, or write -> Kind after alternatives")
	}
	path := keptAt(options.Output, "weft.go")
	folder := r.folderOf(path)
	folder.Declared = declaredBeside(path, folder.Package)
	code, diags := codegen.Build(language.Set, codegen.BuildOptions{
		Path: path, Folder: folder, Prefix: options.Prefix, NoLines: options.NoLines,
		Runtime: r.runtimePath(options.Runtime, path), Editing: options.Editing, Vocabulary: language.Vocabulary(),
	})
	r.Diagnostics.Merge(diags)
	return code
}

// BuildOutput returns the file that [Build] writes for some paths, unless it is told another.
func BuildOutput(paths []string) string { return filepath.Join(homeOf(paths), "weft.go") }

// homeOf returns the first folder among the paths of a language, or else the folder of the first.
func homeOf(paths []string) string {
	if i := slices.IndexFunc(paths, load.IsFolder); i >= 0 {
		return paths[i]
	}
	return filepath.Dir(paths[0])
}

// checkForgottenSpec warns of a token spec that lies beside the grammars of a language that has none.
func (r *Result) checkForgottenSpec(folder string) {
	files, _ := load.Loader{}.FilesIn(folder) // a folder that cannot be listed shows no spec
	if i := slices.IndexFunc(files, load.IsTokenSpec); i >= 0 {
		r.Diagnostics.Warnf(diag.Span{}, "unused-token-spec", "%s is not among the inputs, so there is no lexer and no Parse, only ParseWith", files[i]).
			Fixf("name it too, or name the folder; a grammar that needs no lexer belongs in a folder without one")
	}
}

// checkSpareTokens warns of the names in the token spec that no grammar knows, such as a misspelt skip.
func (r *Result) checkSpareTokens(l *load.Language) {
	declared := make([]bool, len(l.Set.Tokens))
	for _, g := range l.Set.Grammars {
		if slices.ContainsFunc(g.Symbols, func(s lr.Symbol) bool { return s.Kind == lr.Any }) {
			return
		}
		for _, t := range g.TokenOf {
			if t != weave.NoToken {
				declared[t] = true
			}
		}
	}
	for i, t := range l.TokenOf {
		if produced := l.Lexer().Tokens[i]; t != weave.NoToken && !declared[t] && !produced.Skipped && token.IsIdentifier(produced.Name) {
			r.Diagnostics.Warnf(produced.Span, "unknown-token", "no grammar declares %s, so it is a syntax error wherever it comes", produced.Name).
				Fixf("write skip to drop such text, or declare %%token %s in a grammar", produced.Name)
		}
	}
}
