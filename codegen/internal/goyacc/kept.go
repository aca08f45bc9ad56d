package goyacc

import (
	"cmp"
	"fmt"
	"go/token"
	"maps"
	"slices"
	"strings"

	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/codegen/internal/action"
	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/internal/leaf/bitset"
)

// keeping says which fields an action may point to, as &$1, $1.Method or a closure can.
//
// Such a pointer may outlive the action, and under goyacc it then sees each value that comes to its place.
// So those fields are kept in a second stack that is treated just as goyacc treats its only one: it belongs
// to the parser, every shift copies them all, and every action works on the one variable yyVAL.
// The other fields pay nothing for it.
type keeping struct {
	kept        bitset.Set // fields
	named       bitset.Set // those that an action reaches through yyS, yyDollar or yyVAL, in any symbol
	lending     lending
	lendsResult bool
	doubts      map[string]bool // Go expressions; the sum of them is positive if an action does lend
	methods     map[string]bool // the exported names that those look up

	whole    bool      // all of the union is kept
	wholeUse diag.Span // the first use that asks for that, if it is in the grammar
}

// lending says whether actions make pointers into the stack.
type lending int

const (
	neverLends lending = iota
	mayLend            // it depends on Go types, which the parser looks at when the program starts
	lends
)

func (y *yaccParser) findKeptFields() {
	y.kept, y.named = bitset.New(len(y.fields)), bitset.New(len(y.fields))
	y.doubts, y.methods = map[string]bool{}, map[string]bool{}
	y.findIndirectTypes()
	for _, accesses := range y.accesses {
		for _, a := range accesses {
			if a.Use != nil {
				y.keepForReference(a)
			} else {
				y.keepForName(a)
			}
		}
	}
	y.keepForReaders()
	if y.whole {
		for field := range y.fields {
			y.kept.Add(field)
		}
	}
}

// findIndirectTypes marks the fields whose type has a name, but which some action shows to be a pointer or an interface.
func (y *yaccParser) findIndirectTypes() {
	isIndirect := map[string]bool{}
	y.references(func(_ lr.RuleID, a action.Access, field int) {
		if a.IsPointer && len(a.Path) == 0 && y.tags[a.Use] == y.fields[field].Name {
			isIndirect[y.fields[field].Type] = true
		}
	})
	for i := range y.fields {
		y.fields[i].Indirect = y.fields[i].Indirect || isIndirect[y.fields[i].Type]
	}
}

func (y *yaccParser) keepForReference(a action.Access) {
	tag := y.tags[a.Use]
	field, known := y.fieldOf(tag)
	if y.isMember(a.Use) {
		return // it is a copy
	}
	if a.InClosure && !a.Use.IsResult {
		y.enclosed[y.Prefix+"Dollar"] = true
	}
	how := lends
	switch {
	case !known:
		y.keepWhole(a.Span)
	case tag == y.fields[field].Name:
		how = y.lendingOf(a, field)
	}
	if known && how != neverLends {
		y.kept.Add(field)
	}
	y.lending = max(y.lending, how)
	y.lendsResult = y.lendsResult || how != neverLends && a.Use.IsResult && canLend(a)
}

// keepForName looks at yyVAL.f, yyDollar[i].f and yyS[i].f. Any other use of those variables may reach any field.
func (y *yaccParser) keepForName(a action.Access) {
	path := a.Path
	switch strings.TrimPrefix(a.Name, y.Prefix) {
	case "VAL":
		y.lendsResult = y.lendsResult || canLend(a) && (a.InClosure || len(path) > 1 || slices.Contains(path, action.Address))
	case "S", "Dollar":
		if len(path) > 0 && path[0] == action.Element {
			path = path[1:]
		}
	case "rcvr":
		if len(path) > 0 && path[0] == "stack" {
			y.keepWhole(a.Span)
		}
		return
	default:
		return
	}
	if len(path) > 0 {
		if field, known := y.fieldOf(path[0]); known && y.fields[field].Name == path[0] {
			y.lending = lends
			y.kept.Add(field)
			y.named.Add(field)
			return
		}
	}
	y.keepWhole(a.Span)
	y.lendsResult = y.lendsResult || a.Name == y.Prefix+"VAL" && canLend(a)
}

// keepForReaders keeps whole values if code outside the actions seems to read the stack of a yyParserImpl.
func (y *yaccParser) keepForReaders() {
	const read = ".stack["
	reads := func(code string) bool {
		return strings.Contains(code, y.Prefix+"ParserImpl") && strings.Contains(code, read)
	}
	if file := y.Source.File; reads(file.Text) {
		at := strings.Index(file.Text, read) + len(".")
		y.keepWhole(file.Span(at, at+len("stack")))
	} else if slices.ContainsFunc(y.neighbours, reads) {
		y.keepWhole(diag.Span{})
	}
}

func (y *yaccParser) keepWhole(at diag.Span) {
	y.lending, y.whole, y.wholeUse = lends, true, cmp.Or(y.wholeUse, at)
}

// canLend reports whether an access makes a pointer, given the right types. $1.x = 0 and $1.x[0] never do.
func canLend(a action.Access) bool {
	return a.InClosure || len(a.Path) > 0 && !a.Assigned && a.Path[len(a.Path)-1] != action.Element
}

// lendingOf judges an access to a field, and notes any doubt.
func (y *yaccParser) lendingOf(a action.Access, field int) lending {
	switch {
	case !canLend(a):
		return neverLends
	case a.InClosure || a.Path[0] == action.Address:
		return lends
	case y.fields[field].Indirect:
		return neverLends
	case a.Path[len(a.Path)-1] == action.Address:
		return lends
	}
	var path strings.Builder
	for _, step := range a.Path {
		fmt.Fprintf(&path, ", %q", step)
		if token.IsExported(step) {
			y.methods[step] = true
		}
	}
	y.doubts[y.User.Sprintf("yyPointers(&yyZero.%s%s)", y.fields[field].Name, &path)] = true
	return mayLend
}

// writeStack declares the two parts of the stack, and whether actions point into the second.
func (y *yaccParser) writeStack() {
	w := y.User
	if y.whole {
		w.Linef("\ntype yySlot struct{ yys int }\n\ntype yyKept = yySymType")
	} else {
		w.Linef("\ntype yySlot = yySymType\n\ntype yyKept struct {")
		for field := range y.kept.All() {
			w.Linef("%s %s", y.fields[field].Name, y.fields[field].Type)
		}
		w.Linef("}")
	}
	if y.lending != mayLend {
		w.Linef("\nconst yyLends = %s", y.boolean(y.lending == lends))
		w.Linef("\nfunc yyStackOf(p *yyParserImpl) []yyKept { return p.%s[:] }", y.stackField())
		return
	}
	w.Linef("\nvar yyLends = 0 < %s", strings.Join(slices.Sorted(maps.Keys(y.doubts)), " +\n"))
	w.Linef("\nfunc yyStackOf(p *yyParserImpl) []yyKept {")
	w.Linef("if len(p.yystack) == 0 {\np.yystack = make([]yyKept, yyInitialStackSize)\n}\nreturn p.yystack\n}")
	w.Linef("\nfunc yyMethod(t __yyreflect__.Type, name string) (method __yyreflect__.Method) {\nswitch name {")
	for _, name := range slices.Sorted(maps.Keys(y.methods)) {
		w.Linef("case %q:\nmethod, _ = t.MethodByName(%[1]q)", name)
	}
	w.Linef("}\nreturn method\n}")
}

// ownStack returns the field of yyParserImpl for the kept fields. Where it may never be needed, it is made on demand.
func (y *yaccParser) ownStack() string {
	if y.lending == mayLend {
		return y.Rename("yystack []yyKept")
	}
	return y.stackField() + y.Rename(" [yyInitialStackSize]yyKept")
}

// stackField has goyacc's name only if it has all that goyacc's has.
func (y *yaccParser) stackField() string {
	if y.whole {
		return "stack"
	}
	return y.Rename("yystack")
}
