package lsp_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/weft-lr/weft/closure/link"
	"github.com/weft-lr/weft/explain"
	"github.com/weft-lr/weft/internal/driver/load"
	"github.com/weft-lr/weft/internal/driver/lsp/protocol"
	"github.com/weft-lr/weft/internal/driver/testkit/testenv"
)

const goyaccHead = "%{\npackage p\n%}\n%union { n int }\n"

const danglingElse = goyaccHead + `%token IF ELSE X
%%
stmt: X
| IF X stmt
| IF X stmt ELSE stmt
`

func calculator() files {
	return files{
		"main.y":   "%token NAME\n%import sum\n%%\nmain: NAME '=' sum\n",
		"sum.y":    "%thread sum\n%token NUMBER\n%%\nterms: NUMBER | terms '+' NUMBER\n",
		"tokens.l": "%%\n[a-z]+ NAME\n[0-9]+ NUMBER\n",
	}
}

func linkSet() files {
	return files{
		"control.fsc":  "/* settings */ FILE-OF-T-ALPHABET \"alphabet.fsc\"\nemitfile \"t.go\"\n\"fsc/top.fsc\" \"fsc/word.fsc\"\n",
		"alphabet.fsc": "T-alphabet " + strings.Join(link.ConstantNames(), " ") + " T_word T_number end-T-alphabet\n",
		"fsc/top.fsc":  firstSetFile("top", "y", "1 T_number", "1 NS_word::TH_word"),
		"fsc/word.fsc": firstSetFile("word", "n", "1 T_word", "0"),
	}
}

func firstSetFile(name, monolithic, terminals, threads string) string {
	transitive := map[bool]string{true: "n", false: "y"}[threads == "0"]
	return strings.NewReplacer("@", name, "MONO", monolithic, "TRANS", transitive, "TERMINALS", terminals, "THREADS", threads).Replace(`transitive TRANS
grammar-name "@" name-space "NS_@" thread-name "TH_@" monolithic MONO file-name "@.fsc" no-of-T 10
list-of-native-first-set-terminals TERMINALS end-list-of-native-first-set-terminals
list-of-transitive-threads THREADS end-list-of-transitive-threads
list-of-used-threads THREADS end-list-of-used-threads
fsm-comments "@"
`)
}

func TestUnsavedTextIsCheckedAcrossFiles(t *testing.T) {
	e := start(t, calculator()).open("tokens.l")
	e.wantDiagnostics()
	e.replace("tokens.l", "NUMBER", "DIGITS")
	e.wantDiagnostics("sum.y: error token-never-produced «NUMBER»", "tokens.l: warning unknown-token «DIGITS»")

	// Closing a file without saving it brings back the text on disk.
	e.open("main.y")
	e.must(e.Notify("textDocument/didClose", e.at("tokens.l", "%%")))
	e.wantDiagnostics()
	e.replace("main.y", "%import sum", "%import sum som")
	e.wantDiagnostics("main.y: error unknown-thread «som»", "main.y: warning unused-import «som»")
	e.must(e.Notify("textDocument/didClose", e.at("main.y", "%%")))
	e.wantDiagnostics()
}

func TestChangesOnDiskAreSeen(t *testing.T) {
	e := start(t, calculator()).open("main.y")
	e.wantDiagnostics()
	e.must(os.Remove(filepath.Join(e.dir, "sum.y")))
	e.must(e.Notify("workspace/didChangeWatchedFiles", protocol.WatchedFilesParams{Changes: []protocol.TextDocument{{URI: e.uri("sum.y")}}}))
	e.wantDiagnostics("main.y: error unknown-thread «sum»")
}

func TestChangesOnDiskAreSeenWithoutBeingTold(t *testing.T) {
	saved := calculator()
	saved["main.y"] = "%{ type Span int %}\n" + saved["main.y"]
	e := start(t, saved).open("main.y")
	e.wantDiagnostics("main.y: error name-clash «Span»")
	for _, c := range []struct{ file, text, want string }{
		{"doc.go", "package p\n//go:generate weft build -p My\n", ""},
		{"tokens.l", "%%\n[0-9]+ NUMBER\n", "main.y: error token-never-produced «NAME»"},
	} {
		e.must(os.WriteFile(filepath.Join(e.dir, c.file), []byte(c.text), 0o666))
		for deadline := time.Now().Add(time.Minute); strings.Join(e.diagnostics(), "") != c.want; time.Sleep(20 * time.Millisecond) {
			if time.Now().After(deadline) {
				t.Fatalf("after a change of %s the diagnostics stay %v", c.file, e.diagnostics())
			}
		}
	}
}

func TestAFileForFlexIsWrongOnlyIfItIsGivenToWeft(t *testing.T) {
	const flex = "%%\n[0-9]+ { return NUMBER; }\n"
	e := start(t, files{"c/a.l": flex, "go/a.l": flex, "go/doc.go": "package p\n//go:generate weft lex a.l\n"}).open("c/a.l", "go/a.l")
	if got := strings.Join(e.diagnostics(), "\n"); !strings.Contains(got, "c/a.l: note code-in-spec") || !strings.Contains(got, "go/a.l: error code-in-spec") {
		t.Errorf("the diagnostics are\n%s", got)
	}
}

func TestAFixNamesTheRankOfANewLevel(t *testing.T) {
	e := start(t, files{"g.y": "%left '+'\n%%\ne: 'n' | e '+' e | e '*' e\n"}).open("g.y")
	if got, want := e.fixes("g.y")[0].Title, "Write %left '*' as the tightest level"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestGLRIsTheFirstFixAndLeavesNoMark(t *testing.T) {
	e := start(t, files{"g.y": "%%\ns: k 'i' ':' | 'i' 'i'+ | k\nk: 'i' | k '.'\n"}).open("g.y")
	if got, want := e.fixes("g.y")[0].Title, "Write %glr-parser"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	e.replace("g.y", "%%", "%glr-parser\n%%")
	e.wantDiagnostics()
}

func TestUnrelatedFilesAreNoLanguage(t *testing.T) {
	saved := calculator()
	saved["one.y"] = goyaccHead + "%token NUMBER A\n%%\nmain: A NUMBER\n"
	saved["two.y"] = goyaccHead + "%token NUMBER B\n%%\nmain: B NUMBER\n"
	saved["study.y"] = "%token P Q NUMBER\n%%\nmain: P Q NUMBER\n"
	saved["c.y"] = "%{\n#include <stdio.h>\n%}\n%token NAME NUMBER\n%%\nmain: NAME NUMBER { int *p = &$1; }\n"
	saved["flex.l"] = "%%\n[0-9]+ { return NUMBER; }\n"
	e := start(t, saved).open("one.y", "two.y", "study.y", "c.y", "main.y")
	e.wantDiagnostics()
	for name, want := range (files{"one.y": "one.y:7 «NUMBER»", "study.y": "study.y:3 «NUMBER»", "sum.y": "sum.y:4 «NUMBER» sum.y:4 «NUMBER»"}) {
		around := (files{"one.y": "‸NUMBER A", "study.y": "‸NUMBER\n%%", "sum.y": "‸NUMBER\n%%"})[name]
		if got := e.places("references", e.at(name, around)); got != want {
			t.Errorf("the uses of NUMBER in %s are %s, want %s", name, got, want)
		}
	}
}

func TestOurOwnFilesHaveNoDiagnostics(t *testing.T) {
	root := testenv.Root(t)
	e := start(t, nil)
	for _, pattern := range []string{"grammars/*.[yl]", "examples/calc/*.[yl]", "examples/config/*.[yl]", "examples/golang/*.[yl]", "examples/link/fsc/*.fsc"} {
		paths, err := filepath.Glob(filepath.Join(root, pattern))
		e.must(err)
		if paths == nil {
			t.Errorf("there is no %s", pattern)
		}
		for _, path := range paths {
			name, err := filepath.Rel(e.dir, path)
			e.must(err)
			e.texts[name] = testenv.ReadFile(t, path)
			e.open(name)
		}
	}
	e.wantDiagnostics()
}

func TestConflictIsExplainedAndFixed(t *testing.T) {
	for name, lineEnd := range (files{"LF": "\n", "CRLF": "\r\n", "CR": "\r"}) {
		t.Run(name, func(t *testing.T) {
			e := start(t, files{"if.y": strings.ReplaceAll(danglingElse, "\n", lineEnd)}).open("if.y")
			e.wantDiagnostics("if.y: note conflicts «IF X stmt ELSE stmt»", "if.y: warning conflicts «IF X stmt»")
			d := e.Shown(e.uri("if.y"))[0]
			for _, want := range []string{"on ELSE", "(stmt IF X (stmt IF X stmt • ELSE stmt))", "(stmt IF X (stmt IF X stmt •) ELSE stmt)"} {
				if !strings.Contains(d.Message, want) {
					t.Errorf("the message lacks %q:\n%s", want, d.Message)
				}
			}
			if len(d.Related) != 2 {
				t.Errorf("the related places are %v, want both rules", d.Related)
			}
			fixes := e.fixes("if.y")
			if len(fixes) == 0 || !fixes[0].IsPreferred {
				t.Fatalf("the fixes are %v", fixes)
			}
			e.apply(fixes[0].Edit)
			e.wantDiagnostics()
			if text := e.texts["if.y"]; len(lines(text+"."))-1 != strings.Count(text, lineEnd) {
				t.Errorf("the fix has mixed the line ends: %q", text)
			}
		})
	}
}

func TestConflictsCountAsInTheCommands(t *testing.T) {
	e := start(t, files{"if.y": "%expect 1\n" + danglingElse, "built/sum.y": "%%\nsum: 'n' -> N | sum '+' sum -> Sum\n"}).open("if.y", "built/sum.y")
	e.wantDiagnostics("built/sum.y: error conflicts «sum '+' sum»")
	e.replace("built/sum.y", "%%", "%left '+'\n%%")
	e.replace("if.y", "%expect 1", "%expect 2")
	e.wantDiagnostics("if.y: error unexpected-conflicts «2»", "if.y: note conflicts «IF X stmt ELSE stmt»", "if.y: warning conflicts «IF X stmt»")
}

func TestFaultsInActionsStayWhileTyping(t *testing.T) {
	e := start(t, files{"a.y": goyaccHead + "%token <n> A\n%type <n> a\n%%\na: A { $$ = $2 }\n"}).open("a.y")
	e.wantDiagnostics("a.y: error bad-reference «$2»")
	e.replace("a.y", "a: A", "a:  A")
	if first, err := e.Await(e.uri("a.y"), 2); len(first) != 1 {
		t.Errorf("the first diagnostics after an edit are %v (%v)", first, err)
	}
}

func TestDidYouMean(t *testing.T) {
	cases := []struct {
		saved            files
		file, right, bad string
	}{
		{calculator(), "sum.y", "| terms", "| tirms"},
		{calculator(), "main.y", "%import", "%improt"},
		{files{"a.l": "%x STRING\n%%\na A push(STRING)\n<STRING>b B pop\n"}, "a.l", "push(STRING)", "push(STRNIG)"},
		{linkSet(), "fsc/word.fsc", "T_word", "T_wrod"},
	}
	for _, c := range cases {
		e := start(t, c.saved)
		e.replace(c.file, c.right, c.bad)
		fixes := e.fixes(c.file)
		if len(fixes) != 1 {
			t.Fatalf("%s has the fixes %v, and the diagnostics %v", c.bad, fixes, e.diagnostics())
		}
		e.apply(fixes[0].Edit)
		if e.texts[c.file] != c.saved[c.file] {
			t.Errorf("%q gives\n%s", fixes[0].Title, e.texts[c.file])
		}
		e.wantDiagnostics()
	}
}

func TestLinkerFiles(t *testing.T) {
	saved := linkSet()
	saved["orphan.fsc"] = "T-alphabet a ? end-T-alphabet"
	e := start(t, saved).open("alphabet.fsc", "orphan.fsc")
	e.replace("alphabet.fsc", "T_word", "T_letters")
	e.wantDiagnostics("fsc/word.fsc: error unknown-terminal «T_word»", "orphan.fsc: error syntax-error «?»")
}

func TestPipeIsNotRead(t *testing.T) {
	e := start(t, linkSet())
	testenv.Run(t, e.dir, testenv.Program(t, "mkfifo"), "pipe.fsc")
	e.replace("control.fsc", `"fsc/word.fsc"`, `"fsc/word.fsc" "pipe.fsc"`)
	e.wantDiagnostics(`control.fsc: error unreadable-file «"pipe.fsc"»`)
}

func TestPositions(t *testing.T) {
	const text = "/* é😀 */ %token NUMBER\n%%\n/* 😀😀 */ größe: '€' /* 𝒳 */ NUMBR\n"
	variants := files{"plain": text, "CRLF": strings.ReplaceAll(text, "\n", "\r\n"), "CR": strings.ReplaceAll(text, "\n", "\r"), "BOM": "\uFEFF" + text, "no last line end": strings.TrimSpace(text)}
	for name, text := range variants {
		t.Run(name, func(t *testing.T) {
			e := start(t, files{"a b.y": text}).open("a b.y")
			e.wantDiagnostics("a b.y: error undeclared-token «NUMBR»")
			e.replace("a b.y", "NUMBR", "NUMBER")
			e.wantDiagnostics()
			if got, want := e.places("definition", e.at("a b.y", "𝒳 */ ‸NUMBER")), "a b.y:1 «NUMBER»"; got != want {
				t.Errorf("the definition is %s, want %s", got, want)
			}
			if got, want := e.places("references", e.at("a b.y", "%token NUMBER‸")), "a b.y:3 «NUMBER»"; got != want {
				t.Errorf("the uses are %s, want %s", got, want)
			}
		})
	}
}

func TestTextThatIsNoFile(t *testing.T) {
	e := start(t, nil)
	e.must(e.Open("untitled:Untitled-1", "%%\na: b\n"))
	if shown, err := e.Await("untitled:Untitled-1", 1); len(shown) != 1 {
		t.Errorf("the diagnostics are %v (%v)", shown, err)
	}
}

func TestOnlyTheNewestTextCounts(t *testing.T) {
	e := start(t, files{"if.y": danglingElse}).open("if.y")
	for range 100 {
		e.replace("if.y", "stmt: X", "stmt: Y")
		e.replace("if.y", "stmt: Y", "stmt: X")
	}
	e.replace("if.y", "| IF X stmt\n", "")
	e.wantDiagnostics()
}

func TestSlowAnalysisIsDropped(t *testing.T) {
	// Palindromes make every search for an ambiguity fail, which takes the longest.
	text := "%%\nm: %empty\n"
	for c := 'a'; c <= 'z'; c++ {
		text += fmt.Sprintf("| '%c' m '%[1]c'\n", c)
	}
	e := start(t, files{"m.y": text}).open("m.y")
	if first, err := e.Await(e.uri("m.y"), 1); len(first) != 1 {
		t.Fatalf("the first diagnostics are %v (%v)", first, err)
	}
	e.replace("m.y", "%empty", "'.'")
	e.wantDiagnostics()

	dropped, drop := context.WithCancel(t.Context())
	drop()
	automata := load.Loader{}.Grammars(filepath.Join(e.dir, "m.y")).Automata
	if explain.Examine(dropped, automata) != nil || explain.Locate(automata[0]) == nil {
		t.Error("the analysis went on after it was dropped")
	}
}

func TestMemoryIsFlat(t *testing.T) {
	e := start(t, files{"if.y": danglingElse + "// 0" + strings.Repeat(" padding", 1000)}).open("if.y")
	heapAfter := func(edits int) int64 {
		for i := range edits {
			e.replace("if.y", "// 0", "// 0")
			_, err := e.Await(e.uri("if.y"), e.versions["if.y"])
			e.must(err)
			if i%20 == 0 {
				e.fixes("if.y") // the slow steps too
			}
		}
		e.diagnostics()
		var stats runtime.MemStats
		runtime.GC()
		runtime.GC() // the second empties the pools
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	// Keeping only the text of each version would take 1.6 MB.
	if before, after := heapAfter(10), heapAfter(200); after-before > 400_000 {
		t.Errorf("the heap has grown from %d to %d bytes", before, after)
	}
}

func TestOnlySoManyConflictsAreMarked(t *testing.T) {
	var grammar strings.Builder
	grammar.WriteString(goyaccHead + "%%\n")
	for i := range 510 {
		fmt.Fprintf(&grammar, "s: \"k%d\" e%[1]d\ne%[1]d: e%[1]d '+' e%[1]d | 'x'\n", i)
	}
	if got := len(start(t, files{"g.y": grammar.String()}).open("g.y").diagnostics()); got != 500 {
		t.Errorf("got %d", got)
	}
}

func TestConflictsThatAreAllowedAreNotMarked(t *testing.T) {
	e := start(t, files{"g.y": "%glr-parser\n%%\ns: 'i' s -> If | 'i' s 'e' s -> IfElse | 'x' -> X\n", "g.l": "%%\n\\n skip\n"}).open("g.y")
	e.wantDiagnostics()
	e.replace("g.y", "'x' -> X", "'x' -> X | s '+' s -> Sum")
	if got := strings.Join(e.diagnostics(), "\n"); !strings.Contains(got, "error") || !strings.Contains(got, "«s '+' s»") {
		t.Errorf("an operator without a level gives\n%s", got)
	}
}
