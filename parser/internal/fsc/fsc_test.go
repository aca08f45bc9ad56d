package fsc_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/internal/driver/testkit/syntaxtest"
	"github.com/weft-lr/weft/parser/ast"
	"github.com/weft-lr/weft/parser/internal/fsc"
	"github.com/weft-lr/weft/parser/internal/syntax"
)

const (
	prelude = `thread-name "T" name-space "N" monolithic n `
	native  = "list-of-native-first-set-terminals a end-list-of-native-first-set-terminals "
	calls   = "list-of-transitive-threads end-list-of-transitive-threads "
	minimal = prelude + native + calls
)

func ExampleParse() {
	set, _ := fsc.Parse(diag.NewFile("pair.fsc", `
thread-name "TH_pair"  name-space "NS_pair"  monolithic n
list-of-native-first-set-terminals T_word end-list-of-native-first-set-terminals
list-of-transitive-threads NS_key::TH_key end-list-of-transitive-threads`))
	fmt.Println(set.ThreadName.Text, set.Native.Terminals[0].Text, set.Calls.Threads[0].Name.Span)
	// Output: TH_pair T_word pair.fsc:4:36
}

func dump(f *ast.FirstSet) string {
	words := []string{fmt.Sprint(f.Namespace.Text, "::", f.ThreadName.Text, " ", f.Monolithic.Value)}
	for _, name := range f.Native.Terminals {
		words = append(words, name.Text)
	}
	for _, ref := range append(f.Calls.Threads, f.Uses.Threads...) {
		words = append(words, "("+ref.Namespace.Text+" "+ref.Name.Text+")")
	}
	return strings.TrimSpace(strings.Join(append(words, f.Comment.Text), " "))
}

func terminals(list string) string { return strings.Replace(minimal, " a ", " "+list+" ", 1) }

func threads(list string) string {
	return minimal + "list-of-used-threads " + list + " end-list-of-used-threads"
}

var accepted = []struct{ text, want string }{
	{minimal, "N::T false a"},
	{calls + native + prelude, "N::T false a"},
	{strings.ToUpper(minimal), "N::T false A"},
	{strings.ReplaceAll(minimal, " ", "/* \xe9 \n*/\u00a0// \"\n\t"), "N::T false a"},
	{`Monolithic Y thread-name "my grammar" ` + native + calls, "::my grammar true a"},
	{terminals(`2 a.b c-d é $x _ y n`), "N::T false a.b c-d é $x _ y n"},
	{terminals(`'\'' '\\' ' ' '\n' 'é' '"' "->" "\"" "/*" "'"`), `N::T false '\'' '\\' ' ' '\n' 'é' '"' "->" "\"" "/*" "'"`},
	{terminals(`transitive Monolithic no-of-T fsm-comments "x" preamble`), `N::T false transitive Monolithic no-of-T fsm-comments "x" preamble`},
	{threads("3 a::b c :: d e f::g::h monolithic::transitive"), "N::T false a (a b) (c d) ( e) (f::g h) (monolithic transitive)"},
	{minimal + `fsm-comments "a \"b\" \\ \n // c` + "\n" + `d\\"`, `N::T false a a "b" \ \n // c` + "\n" + `d\`},
}

func TestAccepted(t *testing.T) {
	for _, c := range accepted {
		set, diags := fsc.Parse(diag.NewFile("f", c.text))
		if got := dump(set); diags != nil || set.Damaged || got != c.want {
			t.Errorf("%s\n got %s %v\nwant %s", c.text, got, diags, c.want)
		}
	}
}

func TestOptionalSettings(t *testing.T) {
	set, _ := fsc.Parse(diag.NewFile("f", minimal+`transitive y grammar-name "g" file-name "g.lex" no-of-T 9`))
	if got := fmt.Sprint(set.Transitive.Value, " ", set.GrammarName.Text, " ", set.FileName.Text, " ", set.TerminalCount.Value); got != "true g g.lex 9" {
		t.Errorf("got %s", got)
	}
}

// Each error is given as the text at its position, its message, and its fix if that is a suggestion.
var rejected = []struct{ text, want string }{
	{prelude + native, "«» the file has no list-of-transitive-threads"},
	{prelude + calls, "«» the file has no list-of-native-first-set-terminals"},
	{minimal + "no-of-T 1 no-of-T 2", "«no-of-T» no-of-T is given twice"},
	{prelude + calls + "list-of-native-first-set-terminals a end-list-of-native-first-set-terminal", "«end-list-of-native-first-set-terminal» unexpected end-list-of-native-first-set-terminal; expected a terminal or end-list-of-native-first-set-terminals (did you mean end-list-of-native-first-set-terminals?)"},
	{native + calls, "«» the file has no thread-name; «» the file has no monolithic"},
	{`thread-name "T" monolithic n ` + native + calls, "«» the file has no name-space"},
	{`thread-name "" name-space "" monolithic n ` + native + calls, `«""» thread-name is empty; «""» a thread's name-space cannot be empty`},
	{minimal + `Thread-Name "U"`, "«Thread-Name» Thread-Name is given twice"},
	{minimal + calls, "«list-of-transitive-threads» list-of-transitive-threads is given twice"},
	{minimal + "transitive yes", "«yes» unexpected yes; expected y or n"},
	{minimal + "transitive", "«» unexpected end of file; expected y or n"},
	{"transitive 1 no-of-T x file-name y " + minimal, "«1» unexpected '1'; expected y or n; «x» unexpected 'x'; expected a number; «y» unexpected 'y'; expected text in double quotes"},
	{minimal + "no-of-T -1", "«-1» unexpected -1; expected a number"},
	{minimal + "no-of-T 99999999999999999999", "«99999999999999999999» this number is too large"},
	{`gramar-name "g" ` + minimal, "«gramar-name» unexpected gramar-name; expected a keyword such as thread-name (did you mean grammar-name?)"},
	{"file-name \"f\n" + minimal, `«"f» this " is never closed`},
	{"file-name “f” " + minimal, "«“f”» unexpected “f”; expected text in double quotes"},
	{minimal + "/* x", "«/* x» this comment is never closed"},
	{minimal + "fsm-comments \"caf\xe9\"", "«\"caf\xe9\"» this is not UTF-8 text; save the file as UTF-8"},
	{terminals("a, b, c"), "«,» unexpected ','; expected a terminal or end-list-of-native-first-set-terminals"},
	{terminals("'a\n"), "«'a» this ' is never closed"},
	{threads("a:b"), "«:» unexpected ':'; expected a thread or end-list-of-used-threads"},
	{prelude + "list-of-native-first-set-terminals a " + calls, "«list-of-transitive-threads» unexpected list-of-transitive-threads; expected a terminal or end-list-of-native-first-set-terminals"},
	{minimal + "list-of-used-threads a end-list-of-used-thread", "«end-list-of-used-thread» unexpected end-list-of-used-thread; expected a thread or end-list-of-used-threads (did you mean end-list-of-used-threads?)"},
}

func TestRejected(t *testing.T) {
	for _, c := range rejected {
		set, diags := fsc.Parse(diag.NewFile("f", c.text))
		if got := syntaxtest.Summary(diags); got != c.want || !set.Damaged {
			t.Errorf("%s\n got %s\nwant %s", c.text, got, c.want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, c := range append(accepted, rejected...) {
		f.Add(c.text)
	}
	f.Add(strings.Repeat("transitive ? ", 1000))
	f.Fuzz(func(t *testing.T, text string) {
		set, diags := fsc.Parse(diag.NewFile("f", text))
		syntaxtest.Check(t, !set.Damaged, diags, syntax.MaxErrors)
	})
}
