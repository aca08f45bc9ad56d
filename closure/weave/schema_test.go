package weave_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/weft-lr/weft/closure/weave"
	"github.com/weft-lr/weft/internal/driver/testkit/settest"
)

// fieldsOf describes the fields of the kind S, as in "op:token args:node* else:Block?".
func fieldsOf(schema *weave.Schema) string {
	var fields []string
	s := slices.IndexFunc(schema.Kinds, func(kind weave.NodeKind) bool { return kind.Name == "S" })
	for _, field := range schema.Kinds[s].Fields {
		holds := "node"
		if field.Token.IsValid() {
			holds = "token"
		} else if field.Kind != weave.NoKind {
			holds = schema.Kinds[field.Kind].Name
		}
		if field.Most == weave.Many {
			holds += "*"
		} else if field.Least == 0 {
			holds += "?"
		}
		fields = append(fields, schema.Fields[field.ID]+":"+holds)
	}
	slices.Sort(fields)
	return strings.Join(fields, " ")
}

func TestFieldTypes(t *testing.T) {
	for _, test := range []struct{ rules, want string }{
		{`s: A[a] B?[b] '+'*[c] -> S`, "a:token b:token? c:token*"},
		{`s: A[a] -> S | B[a] B[b] -> S`, "a:token b:token?"},
		{`s: A[a] A[a] -> S`, "a:token*"},
		{`s: p[a] -> S; p: A -> P | '(' p ')'`, "a:P"},
		{`s: p[a] -> S; p: A -> P | B -> Q`, "a:node"},
		{`s: p[a] -> S; p: %empty | A q; q: B -> Q`, "a:Q?"},
		{`s: (A q)[a] -> S; q: B -> Q`, "a:Q"},
		{`s: (A q)+[a] -> S; q: B -> Q`, "a:Q*"},
		{`s: sep(A, q)[a] -> S; q: B -> Q`, "a:token*"},
		{`s: p[a] -> S; p: '(' A ')' | '[' p ']'`, "a:token"},
		{`s: p[a] -> S; p: '(' op ')'; op: '+' | '-'`, "a:token"},
		{`s: p[a] -> S; p: '(' sep(q, ',') ')' | q; q: B -> Q`, "a:Q*"},
		{`s: p[a] -> S; p: '(' A? ')'`, "a:token?"},
		{`s: p[a] -> S; p: '<' ('=' | '>')?`, "a:token*"},
		{`s: p[a] -> S; p: '+' '='`, "a:token*"},
		{`s: p[a] -> S; p: A | B[b]`, "a:token? b:token?"},
		{`s: p -> S; p: A[a] | p A[b] q; q: B[c] -> Q`, "a:token b:token*"},
		{`s: %longest(p | q)[a] -> S; p: A -> P; q: A B -> P`, "a:P"},
		{`s: (A[k] B -> Pair)*[a] -> S`, "a:Pair*"},
	} {
		l, diags := settest.Load(settest.Texts{"s.y": "%token A B\n%%\n" + test.rules})
		if diags.HasErrors() {
			t.Fatalf("%s: %v", test.rules, diags.Err())
		}
		if got := fieldsOf(l.Set.Schema); got != test.want {
			t.Errorf("%s: got %s, want %s", test.rules, got, test.want)
		}
	}
}

func TestKindsAndSupertypes(t *testing.T) {
	for _, test := range []struct{ rules, want string }{
		{`s: e[a] -> S; e: A[x] -> P | B[x] B[y] -> Q | '(' e ')'`, "a: P Q from e; e: P Q with x"},
		{`s: list[a] -> S; list: e | list ',' e; e: A -> P | f; f: B -> Q | '-' -> R`, "a: P Q R from e; e: P Q R with"},
		{`s: rest -> S; rest: (p | q)[a] e*[b]; p: A -> P; q: B -> Q; e: p | '-' -> R`, "a: P Q from; b: P R from e; e: P R with"},
		{`s: e[a] -> S; e: A[x] -> P | '-' p[x] -> Q; p: A -> P`, "a: P Q from e; e: P Q with"},
		{`s: e -> S; e: A -> P | B -> Q`, ""},
	} {
		l, diags := settest.Load(settest.Texts{"s.y": "%token A B\n%%\n" + test.rules})
		if diags.HasErrors() {
			t.Fatalf("%s: %v", test.rules, diags.Err())
		}
		schema := l.Set.Schema
		listed := func(name string, kinds []weave.KindID) string {
			name += ":"
			for _, kind := range kinds {
				name += " " + schema.Kinds[kind].Name
			}
			return name
		}
		var got []string
		for _, field := range schema.Kinds[weave.ErrorKind+1].Fields {
			text := listed(schema.Fields[field.ID], field.Kinds) + " from"
			for _, i := range field.Supertypes {
				text += " " + schema.Supertypes[i].Name
			}
			got = append(got, text)
		}
		for _, super := range schema.Supertypes {
			text := listed(super.Name, super.Kinds) + " with"
			for _, field := range super.Fields {
				text += " " + schema.Fields[field.ID]
			}
			got = append(got, text)
		}
		if got := strings.Join(got, "; "); got != test.want {
			t.Errorf("%s: got %s, want %s", test.rules, got, test.want)
		}
	}
}

func TestFaultsInTrees(t *testing.T) {
	for _, test := range []struct{ rules, code, at string }{
		{`s: p[a] -> S; p: A | B -> P`, "mixed-field", "a"},
		{`s: A[a] -> S | p[a] -> S; p: B -> P`, "mixed-field", "a"},
		{`s: p -> S; p: A { f() }`, "nodes-and-actions", "{ f() }"},
		{`s: A -> S | B`, "no-root", "B"},
		{`s: p p; p: A -> P`, "no-root", "p p"},
		{`s: p+; p: A -> P`, "no-root", "p+"},
		{`s: B[b] p; p: A -> P`, "field-without-node", "b"},
		{`s: p*[all] -> S; p: A[a] B[b]`, "empty-field", "all"},
		{`s: A -> S | error B -> S`, "unused-error-rule", "error"},
	} {
		_, diags := settest.Load(settest.Texts{"s.y": "%token A B\n%%\n" + test.rules})
		var got []string
		for _, d := range diags {
			if d.Code != "unused-token" {
				got = append(got, fmt.Sprint(d.Code, " at ", d.Span.Text()))
			}
		}
		if want := test.code + " at " + test.at; len(got) != 1 || got[0] != want {
			t.Errorf("%s: got %q, want %s", test.rules, got, want)
		}
	}
}

func TestTheLimitOfFields(t *testing.T) {
	for name, rule := range map[string]string{
		"in a chain of rules":    "r%[1]d: A[f%[1]d] r%[2]d\n",
		"in the rules of a kind": "r%[1]d: A B[f%[1]d] -> K | B r%[2]d\n",
	} {
		for _, fields := range []int{weave.MaxFields, weave.MaxFields + 1} {
			var grammar strings.Builder
			grammar.WriteString("%token A B\n%%\ns: r0 -> S\n")
			for i := range fields {
				fmt.Fprintf(&grammar, rule, i, i+1)
			}
			_, diags := settest.Load(map[string]string{"g.y": fmt.Sprintf("%sr%d: A", &grammar, fields)})
			if diags.HasErrors() != (fields > weave.MaxFields) || diags.HasErrors() && diags[0].Code != "too-large" {
				t.Errorf("%d fields %s: got %v", fields, name, diags)
			}
		}
	}
}
