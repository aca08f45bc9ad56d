package load

import (
	"maps"
	"slices"

	"github.com/weft-lr/weft/diag"
)

// RefuseChoosers reports the first %choose, if there is one, for a command that runs no Go.
func (l *Language) RefuseChoosers(command string) (diags diag.List) {
	for _, a := range l.Automata {
		if len(a.Chooser) > 0 {
			chooser := a.Chooser[slices.Min(slices.Collect(maps.Keys(a.Chooser)))]
			diags.Errorf(chooser.Span, "choose-needs-go", "%s cannot call the Go function %s", command, chooser.Name).
				Fixf("use the parser that weft build generates, or try the language with %%longest in place of %%choose")
			break
		}
	}
	return diags
}
