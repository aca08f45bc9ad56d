package goyacc

import (
	"slices"
	"strings"

	"github.com/weft-lr/weft/codegen/internal/action"
	"github.com/weft-lr/weft/internal/leaf/bitset"
)

// union is what is known of yySymType.
type union struct {
	declared *action.Union // the fields as written; nil if there are none, and the user declares the type
	fields   []action.Field
	byName   map[string]int // into fields
	closed   bool           // byName has all that a tag can name

	members    map[string]action.Field // those that share one field, in Vitess's dialect
	fastAppend bool
}

func (y *yaccParser) readUnion(fastAppend bool) {
	y.byName, y.fastAppend = map[string]int{}, fastAppend
	plain, shared := y.Source.Union, y.Source.Union
	isVitess := shared != y.Source.Struct && (y.Source.Struct.IsValid() || fastAppend)
	if isVitess {
		plain = y.Source.Struct
	}
	y.closed = y.Source.Union.IsValid()
	if plain.IsValid() {
		declared, diags := action.ParseUnion(plain)
		y.closed = y.diags.Merge(diags)
		if y.closed {
			y.declared, y.fields = declared, declared.Fields
		}
	}
	for i, field := range y.fields {
		y.byName[field.Name] = i
		y.closed = y.closed && field.Name != ""
	}
	if isVitess {
		y.readMembers(shared)
	}
}

// fieldOf returns the field that a tag such as "pos" or "pos.line" lies in.
func (u *union) fieldOf(tag string) (field int, ok bool) {
	if end := strings.IndexAny(tag, ".["); end >= 0 {
		tag = tag[:end]
	}
	field, ok = u.byName[tag]
	return field, ok && tag != ""
}

func (u *union) namesOf(fields bitset.Set) (names []string) {
	for field := range fields.All() {
		names = append(names, u.fields[field].Name)
	}
	return slices.Clip(names)
}

// hasOnlyScalars reports whether the union plainly cannot refer to anything.
func (u *union) hasOnlyScalars() bool {
	scalars := strings.Fields("bool byte rune int int8 int16 int32 int64 uint uint8 uint16 uint32 uint64 float32 float64")
	return u.closed && !slices.ContainsFunc(u.fields, func(f action.Field) bool { return !slices.Contains(scalars, f.Type) })
}

func (y *yaccParser) writeUnion() {
	w := y.User
	// Without a %union the user declares the type, as under goyacc.
	if y.Source.Union.IsValid() {
		w.WriteString(w.Sprintf("\ntype yySymType struct {\nyys int;"))
		if y.members != nil {
			w.WriteString(sharedField + " interface{};")
		}
		if y.declared != nil {
			w.WriteString(y.declared.Text(y.Directive))
		}
		w.WriteString("}\n")
	}
	y.writeAccessors()
	w.WriteString("\n" + y.Resume() + "\n")
	y.writeBox()
}
