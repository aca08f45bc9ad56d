package goyacc

import (
	"maps"
	"slices"

	"github.com/weft-lr/weft/codegen/internal/action"
	"github.com/weft-lr/weft/diag"
)

// In the dialect of Vitess's generator only %struct declares fields. The members of %union take turns
// in one interface, which keeps the stack small. A member that is not the one stored there reads as zero,
// unless it is an interface that the stored one implements.

// sharedField is the name of that interface, which lexers may set.
const sharedField = "union"

func (y *yaccParser) readMembers(span diag.Span) {
	shared, diags := action.ParseMembers(span)
	if !y.diags.Merge(diags) {
		y.closed = false
		return
	}
	y.members = map[string]action.Field{}
	for _, member := range shared.Fields {
		if member.Name == "" {
			y.diags.Errorf(member.Span, "unsupported", "a member of %%union needs a name here").Fixf("name it, or embed it in %%struct")
		}
		// Where both declare a name, the later one counts.
		if field, twice := y.byName[member.Name]; !twice || field == len(y.fields) || y.fields[field].Span.Start < span.Start {
			y.members[member.Name], y.byName[member.Name] = member, len(y.fields)
		}
	}
	y.byName[sharedField] = len(y.fields)
	y.fields = append(y.fields, action.Field{Name: sharedField, Type: "interface{}", Span: span, Indirect: true})
}

func (y *yaccParser) isMember(use *action.Use) bool {
	_, ok := y.members[y.tags[use]]
	return ok
}

// writeAccessors declares the method by which a program reads each member, such as exprUnion.
func (y *yaccParser) writeAccessors() {
	for _, name := range slices.Sorted(maps.Keys(y.members)) {
		member := y.members[name]
		y.User.Linef("\n%sfunc (yyvalue *yySymType) %sUnion() %s {", y.Directive(member.Span.File, member.Span.Line()), name, member.Type)
		y.User.Linef("yymember, _ := yyvalue.%s.(%s)\nreturn yymember\n}", sharedField, member.Type)
	}
}

// writeBox declares the way to the slice that an interface holds, for -f.
func (y *yaccParser) writeBox() {
	if y.members == nil || !y.fastAppend {
		return
	}
	y.Imports = append(y.Imports, `__yyunsafe__ "unsafe"`)
	y.User.Linef("// yyBox returns where an interface keeps its value.")
	y.User.Linef("func yyBox(value *interface{}) __yyunsafe__.Pointer {")
	y.User.Linef("return (*[2]__yyunsafe__.Pointer)(__yyunsafe__.Pointer(value))[1]\n}\n")
}

// assignsMember returns where an action first assigns a member to $$ as a whole.
func (y *yaccParser) assignsMember(accesses []action.Access, tag string) (first action.Access, ok bool) {
	for _, a := range accesses {
		if a.Use != nil && a.Use.IsResult && y.tags[a.Use] == tag && a.Assigned && len(a.Path) == 0 {
			return a, true
		}
	}
	return first, false
}

// bindMember gives a member a variable. As under Vitess's generator, $$ is a new variable from its first
// assignment on, which starts as zero unless that appends to it, and which is always stored.
func (b *binder) bindMember(use *action.Use, field int) string {
	w, tag := b.User, b.tags[use]
	goType, place := b.members[tag].Type, b.place(use, field)
	first, assigns := b.assignsMember(b.accesses[b.id], tag)
	isStored := use.IsResult && assigns && use.Span.Start >= first.Span.Start
	name := b.variable(use, tag)
	if use.IsResult && !isStored {
		name = w.Sprintf("yyCarried_%s", tag)
	}
	if !b.isNew(name) {
		return name
	}
	if isStored && !first.Appended {
		b.Before = append(b.Before, "var "+name+" "+goType)
	} else {
		b.Before = append(b.Before, name+", _ := "+place+".("+goType+")", "_ = "+name)
	}
	switch {
	case !isStored:
	case first.Appended && b.fastAppend:
		// A slice without capacity may be the one that Go shares among all such interfaces.
		b.After = append(b.After,
			w.Sprintf("if yyold, _ := %s.(%s); cap(yyold) > 0 {", place, goType),
			w.Sprintf("\t*(*%s)(yyBox(&%s)) = %s", goType, place, name),
			"} else {", "\t"+place+" = "+name, "}")
	default:
		b.After = append(b.After, place+" = "+name)
	}
	return name
}
