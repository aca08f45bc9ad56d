package lsp_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/weft-lr/weft/internal/driver/lsp/protocol"
)

func shapes() files {
	return files{
		"main.y": `%token NAME POWER "**"
%left '+'
%import sum
%type <int> main
%%
main: list(NAME)[names] op sum { $$ = $3 + len($names) }
%inline op: '+' | "**" | %empty
list(x): x
	| list(x) x
`,
		"sum.y":    "%thread sum\n%token NUMBER\n%import sign\n%%\nterms: sign NUMBER | '(' terms ')'\n",
		"sign.y":   "%thread sign\n%%\nsign: '-' | %empty\n",
		"tokens.l": "digit [0-9]\n%x QUOTE\n%%\n[a-z]+ NAME\n{digit}+ NUMBER\n\\\" skip push(QUOTE)\n<QUOTE>\\\" skip pop\n",
	}
}

func TestDefinition(t *testing.T) {
	saved := shapes()
	for name, text := range linkSet() {
		saved[name] = text
	}
	e := start(t, saved)
	for _, c := range []struct{ file, at, want string }{
		{"main.y", "op ‸sum", "sum.y:1 «sum»"},
		{"main.y", "$‸3", "sum.y:1 «sum»"},
		{"main.y", "$‸$", "main.y:6 «main»"},
		{"main.y", "$na‸mes", "main.y:6 «names»"},
		{"main.y", "(NAME‸)", "main.y:1 «NAME» tokens.l:4 «NAME»"},
		{"main.y", `| ‸"**"`, "main.y:1 «POWER»"},
		{"main.y", `: ‸'+'`, "main.y:2 «'+'»"},
		{"main.y", "list(x) ‸x", "main.y:8 «x»"},
		{"main.y", "‸op sum", "main.y:7 «op»"},
		{"main.y", "l‸en", ""},
		{"tokens.l", "{‸digit", "tokens.l:1 «digit»"},
		{"tokens.l", "<‸QUOTE", "tokens.l:2 «QUOTE»"},
		{"control.fsc", `"fsc/‸top`, "fsc/top.fsc:1 «»"},
		{"fsc/top.fsc", "‸T_number", "alphabet.fsc:1 «T_number»"},
		{"fsc/top.fsc", "TH_word‸ end-list-of-used", "fsc/word.fsc:2 «TH_word»"},
	} {
		if got := e.places("definition", e.at(c.file, c.at)); got != c.want {
			t.Errorf("the definition of %s is %s, want %s", c.at, got, c.want)
		}
	}
}

func TestHalfTypedLinkerFilesNavigate(t *testing.T) {
	e := start(t, linkSet())
	e.replace("control.fsc", `"fsc/word.fsc"`, `"fsc/word.fsc" "fsc/`)
	e.replace("alphabet.fsc", "end-T-alphabet", "'")
	if got, want := e.places("definition", e.at("fsc/word.fsc", "‸T_word")), "alphabet.fsc:1 «T_word»"; got != want {
		t.Errorf("the definition is %s, want %s", got, want)
	}
}

func TestHover(t *testing.T) {
	saved := shapes()
	for name, text := range linkSet() {
		saved[name] = text
	}
	saved["other/ticks.y"] = "%%\na: %longest(b | c)\nb: \"```\"\nc: 'c'\n"
	e := start(t, saved)
	for _, c := range []struct{ file, at, want string }{
		{"main.y", "‸main:", "// nonterminal main <int>\nmain: list(NAME)[names] op sum\n// first set: NAME"},
		{"main.y", "op ‸sum", "// thread sum, in sum.y\nterms: sign NUMBER\nterms: '(' terms ')'\n// first set: '(' '-' NUMBER"},
		{"main.y", "‸op sum", "// nonterminal op\nop: '+'\nop: \"**\"\nop: %empty\n// first set: %empty '+' POWER"},
		{"main.y", "‸list(NAME)", "// nonterminal list\nlist(x): x\nlist(x): list(x) x\n// first set: NAME"},
		{"main.y", "$‸names", "// named part names\nlist(NAME)[names]"},
		{"sum.y", "sign ‸NUMBER", "// token NUMBER\n%token NUMBER\n{digit}+ NUMBER"},
		{"other/ticks.y", "‸a:", "// nonterminal a\na: %longest(b | c)\n// first set: \"```\" 'c'"},
		{"fsc/top.fsc", `"‸TH_top`, "// first set: T_word T_number"},
	} {
		var hover protocol.Hover
		e.must(e.Call("textDocument/hover", e.at(c.file, c.at), &hover))
		fence, rest, _ := strings.Cut(hover.Contents.Value, "yacc\n")
		if code := strings.TrimSuffix(rest, "\n"+fence); !strings.HasSuffix(code, c.want) || strings.Contains(code, fence) {
			t.Errorf("the hover of %s is\n%s\nwant\n%s", c.at, hover.Contents.Value, c.want)
		}
	}
}

var typedWord = regexp.MustCompile(`(["']\*?|%?[\w.-]*|\$e)‸'?`)

func TestCompletion(t *testing.T) {
	for _, c := range []struct{ file, old, typed, want, not string }{
		{"main.y", "| list(x) x\n", "| list(x) l‸\n", "list main op sum x NAME NUMBER sep", "l terms sign names"},
		{"main.y", "len($names) }", "len($‸", "names op sum", "main NUMBER"},
		{"main.y", "len($names)", "+ le‸", "", "list NAME"},
		{"main.y", "%left '+'", "%le‸", "%left %token %soft", "list"},
		{"main.y", "%import sum", "%import sum s‸", "sign", "list NAME s"},
		{"sum.y", "sign NUMBER | '(' terms ')'", "NUMBER -> Number | '(' terms ')' -> ‸", "Number", "terms"},
		{"tokens.l", "{digit}+ NUMBER", "{d‸", "digit", "NAME"},
		{"tokens.l", "{digit}+ NUMBER", "{digit}+ N‸", "NUMBER POWER skip", "digit N"},
		{"tokens.l", "push(QUOTE)", "push(‸", "QUOTE INITIAL", "NAME"},
		{"main.y", "| list(x) x\n", "| list(x) ‸\n", `'+' "**" POWER '(' $end`, "%token"},
		{"main.y", "| list(x) x\n", "| list(x) \"*‸\n", `"**"`, "POWER '+' \"*"},
		{"main.y", "| list(x) x\n", "| list(x) '‸'\n", "'+' '-'", `"**" NAME`},
		{"main.y", "| list(x) x\n", "| list(x) '-'‸\n", "", "'+' NAME"},
		{"main.y", "| list(x) x\n", "| list(x) // l‸\n", "", "list"},
		{"main.y", "| list(x) x\n", "| list(x) /* a\n %‸ */\n", "", "list %prec"},
		{"main.y", "| list(x) x\n", "| list(x) /* a */‸\n", "list", ""},
		{"main.y", "len($names)", "1 /* $‸ */", "", "names"},
		{"main.y", "len($names)", `len("$‸")`, "", "names"},
		{"main.y", "%left '+'", "%def‸", "%define %glr-parser", ""},
		{"main.y", "%left '+'", "%expect-r‸", "%expect-rr", ""},
		{"main.y", "%left '+'", "%define lr.t‸", "lr.type parse.error", "ielr NAME"},
		{"main.y", "%left '+'", "%define lr.type ‸\n", "ielr lalr", "verbose lr.type"},
		{"main.y", "%left '+'", "%soft POWER\n  N‸\n", "NAME", "list"},
		{"main.y", "%left '+'", "%start main l‸\n", "list", "NAME"},
		{"main.y", "%left '+'", "%label op \"*‸\"", "", `"**"`},
		{"main.y", "%left '+'", "%union { n, count int }\n%token <c‸", "n count", "NAME"},
		{"tokens.l", "{digit}+ NUMBER", "{digit}+ '‸", "'+'", "NUMBER"},
		{"tokens.l", "{digit}+ NUMBER", "{digit}+ NUMBER // s‸", "", "skip"},
		{"tokens.l", "{digit}+ NUMBER", `[/*]"/*" s‸`, "skip", ""},
		{"tokens.l", "{digit}+ NUMBER", `(?<run>=+) NUMBER until(\k<r‸`, "run", "r NAME"},
		{"tokens.l", "{digit}+ NUMBER", "{digit}+ m‸", "more until", ""},
		{"main.y", "| list(x) x\n", "| list(x) %n‸\n", "%newline %lazy %dprec %assoc", ""},
		{"main.y", "%%\n", "%flag In\n%%\nother: NAME[+‸\n", "In", "NAME"},
		{"main.y", "| list(x) x\n", "| list(x) !N‸\n", "NAME $end", ""},
		{"main.y", "| list(x) x\n", "| list(x) &$e‸\n", "$end", ""},
		{"main.y", "| list(x) x\n", "> list(x) x %assoc r‸\n", "left right", "NAME"},
		{"tokens.l", "%x QUOTE", "%t‸", "%terminator", "%token"},
	} {
		e := start(t, shapes())
		e.replace(c.file, c.old, strings.Replace(c.typed, "‸", "", 1))
		var items []protocol.CompletionItem
		e.must(e.Call("textDocument/completion", e.at(c.file, c.typed), &items))
		var labels []string
		for _, item := range items {
			labels = append(labels, item.Label)
			if replaced := e.textIn(c.file, item.TextEdit.Range); replaced != strings.Replace(typedWord.FindString(c.typed), "‸", "", 1) {
				t.Errorf("at %q, %s replaces %q", c.typed, item.Label, replaced)
			}
		}
		isOffered := func(word string) bool { return slices.Contains(labels, word) }
		if missing := slices.DeleteFunc(strings.Fields(c.want), isOffered); len(missing) > 0 || slices.ContainsFunc(strings.Fields(c.not), isOffered) {
			t.Errorf("at %q there come %v, want %s and none of %s", c.typed, labels, c.want, c.not)
		}
	}
}

func TestOutline(t *testing.T) {
	saved := shapes()
	saved["tree/a.y"] = "%%\na: b { unclosed(\nb: 'x' -> X\n | ('y' -> Y)* -> Ys\n"
	e := start(t, saved)
	for name, want := range (files{
		"main.y":   "NAME:1-1 POWER:1-1 main:6-6 op:7-7 list:8-9",
		"sum.y":    "sum:1-1 NUMBER:2-2 terms:5-5",
		"tokens.l": "digit:1-1 QUOTE:2-2 NAME:4-4 NUMBER:5-5",
		"tree/a.y": "a:2-2 b:3-4 .X .Y .Ys",
	}) {
		var entries []protocol.DocumentSymbol
		e.must(e.Call("textDocument/documentSymbol", e.at(name, "%%"), &entries))
		var got []string
		for _, entry := range entries {
			got = append(got, fmt.Sprintf("%s:%d-%d", entry.Name, entry.Range.Start.Line+1, entry.Range.End.Line+1))
			for _, child := range entry.Children {
				got = append(got, "."+child.Name)
			}
		}
		if got := strings.Join(got, " "); got != want {
			t.Errorf("the outline of %s is %s, want %s", name, got, want)
		}
	}
}
