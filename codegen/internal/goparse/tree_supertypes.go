package goparse

import (
	"slices"
	"strings"

	"github.com/weft-lr/weft/closure/weave"
	"github.com/weft-lr/weft/codegen/internal/emit"
)

// nameSupertypes gives each its name in Go. A nonterminal was not named with Go in mind, so it gives way to all else in the package.
func (p *setParser) nameSupertypes(taken, methods map[string]bool) {
	isTaken := func(name string) bool {
		return methods["As"+name] || slices.ContainsFunc([]string{name, name + "Visitor"}, func(own string) bool {
			return taken[p.Exported+own] || p.isUsers[p.Exported+own]
		})
	}
	for _, supertype := range p.Schema.Supertypes {
		name := exportedCase(supertype.Name)
		for suffix := "Node"; isTaken(name); suffix = "_" {
			name += suffix
		}
		taken[p.Exported+name], taken[p.Exported+name+"Visitor"] = true, true
		p.supertypeNames = append(p.supertypeNames, name)
	}
}

func (p *setParser) writeSupertype(index int, supertype *weave.Supertype) {
	w, short := p.User, p.supertypeNames[index]
	name := p.Exported + short
	doc := name + " is a node that " + emit.CommentText(supertype.Name) + " gives"
	// Go compiles the methods of Node anew for each type, so those with the same kinds are one.
	if first := slices.IndexFunc(p.Schema.Supertypes, func(s weave.Supertype) bool { return slices.Equal(s.Kinds, supertype.Kinds) }); first < index {
		same := p.supertypeNames[first]
		p.writeDoc(doc + ", which has the kinds of [" + p.Exported + same + "].")
		w.Linef("type %s = Yy%s", name, same)
		w.Linef("\n// %sVisitor has a method for each kind of %[1]s.\ntype %[1]sVisitor = Yy%sVisitor", name, same)
		w.Linef("\n// As%s returns the node as %s, if its kind is one of those.", short, name)
		w.Linef("func (n YyNode) As%s() (%s, bool) {\nreturn n.As%s()\n}", short, name, same)
		return
	}
	p.writeDoc(doc + ": " + p.listKinds(supertype.Kinds) + ".")
	w.Linef("type %s struct {\nyyNoCasts\nYyNode\n}", name)

	var constants []string
	for _, kind := range supertype.Kinds {
		constants = append(constants, p.kindConstant(kind))
	}
	w.Linef("\n// As%s returns the node as %s, if its kind is one of those.", short, name)
	w.Linef("func (n YyNode) As%s() (%s, bool) {\nswitch n.Kind() {\ncase %s:", short, name, strings.Join(constants, ", "))
	w.Linef("return %s{YyNode: n}, true\n}\nreturn %[1]s{}, false\n}", name)

	w.Linef("\n// %sVisitor has a method for each kind of %[1]s, so the compiler reports one that is left out.", name)
	w.Linef("type %sVisitor interface {", name)
	for _, kind := range supertype.Kinds {
		if p.hasType(kind) {
			w.Linef("Visit%s(%s)", p.kindNames[kind], p.kindType(kind))
		} else {
			w.Linef("Visit%s(YyNode)", p.kindNames[kind])
		}
	}
	w.Linef("}\n\n// Visit calls the method for the node's kind.\nfunc (n %s) Visit(v %[1]sVisitor) {\nswitch n.Kind() {", name)
	for _, kind := range supertype.Kinds {
		node := w.Sprintf("n.YyNode")
		if p.hasType(kind) {
			node = p.kindType(kind) + "(n)"
		}
		w.Linef("case %s:\nv.Visit%s(%s)", p.kindConstant(kind), p.kindNames[kind], node)
	}
	w.Linef("}\n}")
	p.writeFields(name, slices.DeleteFunc(slices.Clone(supertype.Fields), func(field weave.Field) bool {
		return exportedCase(p.Schema.Fields[field.ID]) == "Visit" // it is still there on each kind
	}))
}

// describeKinds says what a field of several kinds holds. A long list is left to a supertype that has just those.
func (p *setParser) describeKinds(field weave.Field) string {
	const mostListed = 12
	var casts []string
	for _, i := range field.Supertypes {
		if len(field.Kinds) > mostListed && slices.Equal(field.Kinds, p.Schema.Supertypes[i].Kinds) {
			return " Its kinds are those of [" + p.Exported + p.supertypeNames[i] + "]."
		}
		casts = append(casts, "["+p.Exported+p.supertypeNames[i]+"]")
	}
	text := " Its kind is " + p.listKinds(field.Kinds)
	if casts != nil {
		text += "; see " + strings.Join(casts, " and ")
	}
	return text + "."
}

func (p *setParser) listKinds(kinds []weave.KindID) string {
	var names []string
	for _, kind := range kinds {
		name := p.kindConstant(kind)
		if p.hasType(kind) {
			name = p.kindType(kind)
		}
		names = append(names, "["+name+"]")
	}
	last := len(names) - 1
	return strings.TrimPrefix(strings.Join(names[:last], ", ")+" or "+names[last], " or ")
}

// writeDoc writes a comment on as many lines as it needs, after an empty one.
func (p *setParser) writeDoc(text string) {
	const width = 120
	line := "\n//"
	for word := range strings.FieldsSeq(text) {
		if len(line)+len(word) > width {
			p.User.Linef("%s", line)
			line = "//"
		}
		line += " " + word
	}
	p.User.Linef("%s", line)
}
