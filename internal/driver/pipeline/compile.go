package pipeline

import (
	"path/filepath"

	"github.com/weft-lr/weft/closure/weave"
	"github.com/weft-lr/weft/codegen"
	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/internal/driver/load"
)

// What Compile puts in its folder, and what its control file asks the linker for.
const (
	alphabetFile   = "alphabet.fsc"
	controlFile    = "control.fsc"
	firstSetFolder = "fsc"
	tablesFile     = "tables.go"
)

// Compile turns grammars into the linker's inputs, in dir: an alphabet, a first-set file for each
// grammar, and a control file, unless dir has one that was written or edited by hand.
func Compile(dir string, grammars ...string) *Result {
	r := &Result{}
	defer r.limitDiagnostics()
	language := r.take(load.Loader{}.Grammars(grammars...))
	r.Diagnostics.Merge(language.CheckConflicts(diag.Warning))
	if !language.IsWhole() {
		return r
	}
	automata := language.Automata
	alphabet, sets, diags := weave.FirstSets(automata)
	// The thread may come from elsewhere, through a control file written by hand.
	r.Diagnostics.Merge(weave.CheckImports(automata, diag.Warning))
	if !r.Diagnostics.Merge(diags) {
		return r
	}

	r.emit(filepath.Join(dir, alphabetFile), codegen.Alphabet(alphabet))
	files := nameFirstSetFiles(sets)
	for i, set := range sets {
		r.emit(filepath.Join(dir, files[i]), codegen.FirstSet(set))
	}
	inUse := r.emitControl(dir, files)
	r.checkLeftovers(filepath.Join(dir, firstSetFolder), inUse)
	return r
}
