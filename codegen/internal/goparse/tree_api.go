package goparse

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/weft-lr/weft/closure/weave"
	"github.com/weft-lr/weft/codegen/internal/emit"
	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/internal/leaf/gosrc"
)

const (
	// treeNames are those that the run time of trees exports, without their prefix.
	treeNames = "Tree Node NodeKind NodeOrToken KindError TextEdit ColumnUnit ByteColumns RuneColumns UTF16Columns"

	// nodeMethods are those of every node that no field may hide. Any other is then reached through the embedded node.
	nodeMethods = "Kind Span Text String FieldName IsMissing Parent Children ChildrenWithTokens Preorder Walk Tokens Comments CommentsBefore"
)

// CheckNames reports the names that would clash in a language's generated parser.
func CheckNames(set *weave.Set) diag.List {
	p := newParser(set, BuildOptions{})
	p.nameConstants()
	p.checkNames(nil)
	return p.diags
}

// camelCase returns the exported Go name for a name in a grammar: IfStmt for if_stmt.
func camelCase(name string) (exported string) {
	for word := range strings.FieldsFuncSeq(gosrc.Identifier(name), func(r rune) bool { return r == '_' }) {
		initial, size := utf8.DecodeRuneInString(word)
		exported += string(unicode.ToUpper(initial)) + word[size:]
	}
	return exported
}

// exportedCase is camelCase for a name that stands alone, and so has to start with a capital.
func exportedCase(name string) string {
	exported := camelCase(name)
	if initial, _ := utf8.DecodeRuneInString(exported); !unicode.IsUpper(initial) {
		return "X" + exported
	}
	return exported
}

func (p *setParser) kindConstant(kind weave.KindID) string {
	return p.Exported + "Kind" + p.kindNames[kind]
}

func (p *setParser) kindType(kind weave.KindID) string { return p.Exported + p.kindNames[kind] }

// hasType reports whether a kind gets a type of its own. Each takes Go some 15 ms to compile, so a large language may spare those without fields.
func (p *setParser) hasType(kind weave.KindID) bool {
	return kind != weave.NoKind && (len(p.Schema.Kinds[kind].Fields) > 0 || !slices.ContainsFunc(p.Grammars, func(g *weave.Grammar) bool {
		types, _ := g.Source.Define("api.node.types")
		return types == "with-fields"
	}))
}

// nameKinds gives each kind of node its name in Go, and reports those of kinds and fields that something else has.
// An implied kind was not named with Go in mind, so it gives way.
func (p *setParser) nameKinds(taken map[string]bool) {
	p.kindNames = make([]string, len(p.Schema.Kinds))
	p.kindNames[weave.ErrorKind] = "Error"
	for name := range strings.FieldsSeq(treeNames) {
		taken[p.Exported+name] = true
	}
	taken[p.Exported+"TreeEditor"] = taken[p.Exported+"TreeEditor"] || p.options.Editing
	methods := map[string]bool{p.Exported + "Node": true}
	for name := range strings.FieldsSeq(nodeMethods) {
		methods[name] = true
	}
	for id, kind := range p.ownKinds {
		clash := func() string {
			for _, name := range []string{p.kindType(id), p.kindConstant(id)} {
				if taken[name] {
					return name
				}
			}
			return ""
		}
		p.kindNames[id] = exportedCase(kind.Name)
		for p.Schema.IsImplied && clash() != "" {
			p.kindNames[id] += "_"
		}
		if name := clash(); name != "" {
			p.diags.Errorf(kind.Span, "name-clash", "for the node %s, the generated file would declare %s twice", kind.Name, name).Fixf("rename the node")
		}
		taken[p.kindType(id)], taken[p.kindConstant(id)], methods["As"+p.kindNames[id]] = true, true, true
	}
	for _, kind := range p.ownKinds {
		p.checkFields(kind, methods)
	}
	p.nameSupertypes(taken, methods)
	p.diags = p.diags.Distinct()
}

func (p *setParser) checkFields(kind *weave.NodeKind, methods map[string]bool) {
	earlier := map[string]diag.Span{}
	for _, field := range kind.Fields {
		name := p.Schema.Fields[field.ID]
		method := exportedCase(name)
		if methods[method] {
			p.diags.Errorf(field.Named, "name-clash", "the field %s would hide %s, which every node has", name, method).Fixf("rename the field")
		} else if other, twice := earlier[method]; twice {
			p.diags.Errorf(field.Named, "name-clash", "two fields of %s are both %s in Go", kind.Name, method).
				Notef(other, "this is the other").Fixf("spell them alike, or rename one")
		}
		earlier[method] = field.Named
	}
}

// ownKinds yields the kinds of node that the grammars name.
func (p *setParser) ownKinds(yield func(weave.KindID, *weave.NodeKind) bool) {
	for id := weave.ErrorKind + 1; int(id) < len(p.Schema.Kinds); id++ {
		if !yield(id, &p.Schema.Kinds[id]) {
			return
		}
	}
}

// writeTree declares what the run time of trees leaves open, and a type for each kind of node.
func (p *setParser) writeTree() {
	w, schema := p.User, p.Schema
	w.Linef("\n// A YyNodeKind says which rules made a node.\ntype YyNodeKind %s", gosrc.IntType(0, int32(len(schema.Kinds)-1)))
	w.Linef("\n// The kinds of node. YyKindError holds text that could not be parsed.\nconst (\nYyKindError YyNodeKind = iota + 1")
	for id := range p.ownKinds {
		w.Linef("%s", p.kindConstant(id))
	}
	w.Linef(")\n\n// String returns the name after the arrow of the kind's rules.\nfunc (k api.NodeKind) String() string {")
	w.Linef("if names := yyLanguage().Tree.Kinds; int(k) < len(names) {\nreturn names[k]\n}\nreturn \"\"\n}")
	w.Linef("\nfunc api.nodeKind(n rt.Node) api.NodeKind { return api.NodeKind(n.Kind()) }")
	if p.options.Editing {
		p.runtime.Use("api/tree_edit.go")
		w.Linef("\nfunc api.kindNumbered(_ *rt.TreeTables, kind int32) api.NodeKind { return api.NodeKind(kind) }")
	} else {
		p.runtime.Omit("api.Tree.Edit")
	}
	p.runtime.Use("api/tree.go", "api/tree_node.go")
	p.writeCastMask()
	for id, kind := range p.ownKinds {
		if p.hasType(id) {
			p.writeKind(id, kind)
		}
	}
	for i := range schema.Supertypes {
		p.writeSupertype(i, &schema.Supertypes[i])
	}
}

// writeCastMask declares what keeps the type of each kind from inheriting the As method of every other.
// Go compiles each inherited method anew, which would take time in the square of the number of kinds.
// Two methods of one name hide each other. Fields would too, but the compiler goes over them all at each use of the type.
func (p *setParser) writeCastMask() {
	w := p.User
	w.Linef("\n// yyNoCasts hides the As methods of a node whose kind is known.\ntype yyNoCasts struct{}")
	var names []string
	for id := range p.ownKinds {
		if p.hasType(id) {
			names = append(names, p.kindNames[id])
		}
	}
	for _, name := range append(names, p.supertypeNames...) {
		w.Linef("\nfunc (yyNoCasts) As%s() {}", name)
	}
}

func (p *setParser) writeKind(id weave.KindID, kind *weave.NodeKind) {
	w, name := p.User, p.kindType(id)
	w.Linef("\n// %s is a node made by:\n//", name)
	for _, rule := range kind.Rules {
		w.Linef("//\t%s", emit.CommentText(rule))
	}
	w.Linef("type %s struct {\nyyNoCasts\nYyNode\n}", name)
	w.Linef("\n// As%s returns the node as %s, if that is its kind.", p.kindNames[id], name)
	w.Linef("func (n YyNode) As%s() (%s, bool) {\nif n.Kind() != %s {\nreturn %[2]s{}, false\n}\nreturn %[2]s{YyNode: n}, true\n}", p.kindNames[id], name, p.kindConstant(id))
	p.writeFields(name, kind.Fields)
}

func (p *setParser) writeFields(receiver string, fields []weave.Field) {
	isMethod := map[string]bool{}
	for _, field := range fields {
		isMethod[exportedCase(p.Schema.Fields[field.ID])] = true
	}
	for _, field := range fields {
		p.writeField(receiver, field, isMethod)
	}
}

func (p *setParser) writeField(receiver string, field weave.Field, isMethod map[string]bool) {
	w, name := p.User, p.Schema.Fields[field.ID]
	method := exportedCase(name)
	// The run time finds a token or a node; a node of one kind is then wrapped in its type.
	find, each, found := "node", "eachNode", p.Rename("YyNode")
	if field.Token.IsValid() {
		find, each, found = "token", "eachToken", p.Rename("YyToken")
	}
	result, wrap := found, strings.Clone
	if p.hasType(field.Kind) {
		result = p.kindType(field.Kind)
		wrap = func(node string) string { return w.Sprintf("%s{YyNode: %s}", result, node) }
	}

	kinds := ""
	if field.Node.IsValid() && !p.hasType(field.Kind) {
		kinds = p.describeKinds(field)
	}
	switch node, named := p.Rename("n.YyNode"), find+" named "+emit.CommentText(name); {
	case field.Most == weave.Many:
		yield := "yield"
		if result != found {
			yield = w.Sprintf("func(child %s) bool { return yield(%s) }", found, wrap("child"))
		}
		p.writeDoc(method + " yields each " + named + "." + kinds)
		w.Linef("func (n %s) %s() %s.Seq[%s] {", receiver, method, p.runtime.Import("iter"), result)
		w.Linef("return func(yield func(%s) bool) {\n%s(%s, %d, %s)\n}\n}", result, p.runtime.Name("api."+each+"In"), node, field.ID, yield)
		if count, at := "Num"+method, method+"At"; !isMethod[count] && !isMethod[at] {
			isMethod[count], isMethod[at] = true, true
			w.Linef("\n// %s returns how many %s there are.", count, method)
			w.Linef("func (n %s) %s() int {\nreturn api.countIn(%s, %d)\n}", receiver, count, node, field.ID)
			w.Linef("\n// %s returns one of them, or the zero value if there is none at the index.", at)
			w.Linef("func (n %s) %s(index int) %s {", receiver, at, result)
			w.Linef("return %s\n}", wrap(w.Sprintf("api.childIn(%s, %d, index).%s", node, field.ID, exportedCase(find))))
		}
	case field.Least == 0:
		p.writeDoc(method + " returns the " + named + ", if there is one." + kinds)
		w.Linef("func (n %s) %s() (%s, bool) {", receiver, method, result)
		if call := w.Sprintf("%s(%s, %d)", p.runtime.Name("api."+find+"In"), node, field.ID); result == found {
			w.Linef("return %s\n}", call)
		} else {
			w.Linef("child, ok := %s\nreturn %s, ok\n}", call, wrap("child"))
		}
	default:
		p.writeDoc(method + " returns the " + named + "." + kinds)
		w.Linef("func (n %s) %s() %s {\nreturn %s\n}", receiver, method, result, wrap(w.Sprintf("%s(%s, %d)", p.runtime.Name("api."+find+"Of"), node, field.ID)))
	}
}
