package index

import (
	"slices"
	"strings"

	"github.com/weft-lr/weft/closure/weave"
	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/internal/driver/load"
	"github.com/weft-lr/weft/internal/driver/lsp/workspace"
	"github.com/weft-lr/weft/parser/ast"
)

// addLinkSet indexes the files of the linker.
func (x *Index) addLinkSet() {
	for _, f := range x.Family.Files {
		switch {
		case f.Control != nil:
			for _, name := range workspace.Listed(f.Control) {
				x.mention(name.Span, x.shared(File, load.BesideControl(f.Name, name)), Uses)
			}
		case f.Alphabet != nil:
			x.addTerminals(f.Alphabet.Terminals, Defines)
		case f.FirstSet != nil:
			x.addFirstSet(f.File, f.FirstSet)
		}
	}
}

func (x *Index) addTerminals(names []ast.Name, role Role) {
	for _, name := range names {
		x.mention(name.Span, x.shared(Terminal, weave.TokenName(name.Text)), role)
	}
}

func (x *Index) addFirstSet(file *diag.File, f *ast.FirstSet) {
	x.addTerminals(f.Native.Terminals, Uses)
	for _, ref := range slices.Concat(f.Calls.Threads, f.Uses.Threads) {
		x.mention(ref.Name.Span, x.shared(Thread, ref.Name.Text), Uses)
	}
	name := f.ThreadName
	thread := x.shared(Thread, name.Text)
	if f.Monolithic.Value { // nothing can call it, and a thread may have its name
		thread = x.symbol(Thread, name.Text, name.Span)
	}
	if i := strings.Index(name.Span.Text(), name.Text); i >= 0 && name.Span.IsValid() {
		thread.Home = file
		x.mention(inside(name.Span, i, name.Text), thread, Defines)
	}
}
