package goyacc

import (
	"github.com/weft-lr/weft/codegen/internal/action"
	"github.com/weft-lr/weft/codegen/internal/emit"
)

// Actions may read some of the variables of goyacc's loop, which weft's does not have. Each is made for the
// action that mentions it. One that a closure mentions is shared by all actions instead, as under goyacc,
// since the closure may be called during a later one.

// A variable is one of those, with its value during a reduction.
type variable struct {
	name, value string
	sharedAs    string // its type, or "" if goyacc too makes it anew for each action
}

// variables returns them for a rule with some symbols on its right, and depth symbols before its action.
func (y *yaccParser) variables(rule, length, depth int) []variable {
	w := y.User
	return []variable{
		{y.Prefix + "S", w.Sprintf("yym.kept"), "[]yyKept"},
		{y.Prefix + "Dollar", w.Sprintf("yym.kept[yytop%+d : yytop%+d]", length-depth-1, length), "[]yyKept"},
		{y.Prefix + "p", w.Sprintf("yytop - 1"), "int"},
		{y.Prefix + "pt", w.Sprintf("yytop + %d - 1", length), ""},
		{y.Prefix + "nt", w.Sprintf("%d", rule), ""},
		{y.Prefix + "state", w.Sprintf("yyGoto(yyslots[yytop-1].yys, %d)", rule), "int"},
	}
}

// declareShared declares the variables that all actions share.
func (y *yaccParser) declareShared() {
	w := emit.NewWriter(y.Naming, 1)
	for _, v := range y.variables(0, 0, 0) {
		if y.enclosed[v.name] && v.sharedAs != "" {
			w.Linef("var %s "+v.sharedAs, v.name)
			w.Linef("_ = %s", v.name)
			y.sharesVariables = true
		}
	}
	y.Parts["variables"] = w.Bytes()
	if y.enclosed[y.Prefix+"S"] {
		y.Parts["grown"] = []byte(w.Sprintf("\t\tyyS = yym.kept\n"))
	}
}

func (b *binder) bindVariables(code *action.Code) {
	if len(code.Names) == 0 && !b.sharesVariables {
		return
	}
	for _, v := range b.variables(int(b.id), len(b.rule.RHS), b.rule.Depth) {
		if b.enclosed[v.name] && v.sharedAs != "" {
			b.Before = append(b.Before, v.name+" = "+v.value)
		} else if code.Names[v.name] {
			b.Declare(v.name, v.value, false)
		}
	}
	if w := b.User; code.Names[b.Prefix+"token"] {
		b.Before = append(b.Before, w.Sprintf("yytoken = yym.pending(yytoken)"), w.Sprintf("_ = yytoken"), w.Sprintf("yybefore := yyrcvr.char"))
		b.After = append(b.After, w.Sprintf("yym.adopt(yybefore, yytop, %d)", b.id))
	}
}
