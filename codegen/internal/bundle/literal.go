package bundle

import (
	"bytes"
	"fmt"
	"path"
	"reflect"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/weft-lr/weft/rt"
)

// Literal returns the formatted expression for data of package rt, such as a *rt.Language, at a depth
// of indentation. It has the exported fields that are set. A function must be one of rt's own.
func (b *Bundle) Literal(data any, depth int) string {
	return b.literal(reflect.ValueOf(data), depth, true)
}

func (b *Bundle) literal(v reflect.Value, depth int, isTyped bool) string {
	const fewNumbers, lineLength = 8, 120
	typeName := ""
	if kind := v.Kind(); isTyped && (kind == reflect.Struct || kind == reflect.Slice || kind == reflect.Array) {
		typeName = b.typeName(v.Type())
	}
	switch v.Kind() {
	case reflect.Pointer:
		return "&" + b.literal(v.Elem(), depth, true)
	case reflect.Func:
		return b.Name(path.Base(runtime.FuncForPC(v.Pointer()).Name()))
	case reflect.String:
		return strconv.Quote(v.String())
	case reflect.Struct:
		return typeName + b.fields(v, depth, isTyped)
	case reflect.Slice, reflect.Array:
		if numbers, ok := v.Interface().([]int32); ok && len(numbers) > fewNumbers {
			lines := slices.Collect(slices.Chunk([]byte(rt.Encode(numbers)), lineLength))
			return fmt.Sprintf("%s(`\n%s`)", b.Name("rt.Decode"), bytes.Join(lines, []byte("\n")))
		}
		elements := make([]string, v.Len())
		for i := range elements {
			elements[i] = b.literal(v.Index(i), depth, false)
		}
		return typeName + "{" + strings.Join(elements, ", ") + "}"
	}
	return fmt.Sprint(v.Interface())
}

// fields writes a struct. One that is an element stays on its line.
func (b *Bundle) fields(v reflect.Value, depth int, hasLines bool) string {
	var fields []string
	for field, value := range v.Fields() {
		if field.IsExported() && !value.IsZero() {
			name := field.Name
			if field.Anonymous {
				name = b.options.embedded() + name
			}
			fields = append(fields, name+": "+b.literal(value, depth+1, true))
		}
	}
	if !hasLines || fields == nil {
		return "{" + strings.Join(fields, ", ") + "}"
	}
	// An empty line after each spares the alignment that gofmt would want.
	indent := strings.Repeat("\t", depth)
	return "{\n\t" + indent + strings.Join(fields, ",\n\n\t"+indent) + ",\n" + indent + "}"
}

func (b *Bundle) typeName(t reflect.Type) string {
	switch {
	case t.PkgPath() != "":
		return b.Name("rt." + t.Name())
	case t.Kind() == reflect.Slice:
		return "[]" + b.typeName(t.Elem())
	case t.Kind() == reflect.Array:
		return fmt.Sprintf("[%d]%s", t.Len(), b.typeName(t.Elem()))
	}
	return t.String()
}

// embedded returns what goes before the name of a field that is an embedded type of rt.
func (o Options) embedded() string {
	if o.Runtime != "" {
		return ""
	}
	return o.Private
}
