package load_test

import (
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/weft-lr/weft/closure/link"
	"github.com/weft-lr/weft/closure/weave"
	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/explain"
	"github.com/weft-lr/weft/internal/driver/load"
	"github.com/weft-lr/weft/internal/driver/pipeline"
	"github.com/weft-lr/weft/internal/driver/testkit/diagtest"
	"github.com/weft-lr/weft/internal/driver/testkit/settest"
	"github.com/weft-lr/weft/internal/driver/testkit/testenv"
)

// linked makes every check, as weft build does.
func linked(loader load.Loader, paths ...string) *load.Language {
	l := loader.Language(paths...)
	l.Diagnostics.Merge(l.Link())
	l.Diagnostics.Merge(explain.CheckChoices(l.Automata, l.Set))
	return l
}

// A stored first set must hold more, if a thread can be empty.
func TestLanguageHasTheMapsOfCompileAndLink(t *testing.T) {
	for seed := range uint64(10) {
		dir := testenv.WriteFiles(t, settest.Wild(seed, true).Texts())
		l := linked(load.Loader{}, dir)
		if err := l.Diagnostics.Err(); err != nil {
			t.Fatal(err)
		}
		got := map[string][]uint32{}
		for number, name := range l.Set.Linked.Terminals {
			if !l.Set.Linked.Starters(number).IsEmpty() {
				got[name] = l.Set.Linked.Map(number)
			}
		}

		out := t.TempDir()
		if diags := pipeline.Compile(out, l.Inputs...).Write(); diags != nil {
			t.Fatal(diags.Err())
		}
		_, tables := pipeline.Link(pipeline.LinkOptions{Control: filepath.Join(out, "control.fsc"), Output: filepath.Join(out, "tables.json")})
		var want struct{ Maps map[string][]uint32 }
		if err := json.Unmarshal(tables.Outputs[0].Data, &want); err != nil {
			t.Fatal(err)
		}
		if slices.ContainsFunc(l.Set.Threads, func(th weave.Thread) bool { return th.CanBeEmpty }) {
			maps.DeleteFunc(want.Maps, func(name string, _ []uint32) bool { return got[name] == nil })
			for name, words := range want.Maps {
				words[0] &= got[name][0]
			}
		}
		if diff := cmp.Diff(want.Maps, got); diff != "" {
			t.Errorf("seed %d: the maps differ (-link +build):\n%s", seed, diff)
		}
	}
}

func TestSpecNamesATokenByNameOrAlias(t *testing.T) {
	dir := testenv.WriteFiles(t, map[string]string{
		"g.y": "%token ARROW \"->\" PLUS \"+\" WORD\n%left UNARY\n%%\ns: WORD ARROW PLUS '\\012' \"::\" %any %prec UNARY ;",
		"t.l": "%%\n\"->\" \"->\"\n\"=>\" ARROW\n\"+\" '+'\n[a-z]+ WORD\n\\n '\\n'\n\"::\" \"::\"\n[0-9]+ SPARE\n",
	})
	l := linked(load.Loader{}, dir, filepath.Join(dir, "g.y"))
	if len(l.Diagnostics) > 0 {
		t.Fatal(l.Diagnostics)
	}
	if got, want := settest.Words(l.Set, l.TokenOf), `ARROW ARROW PLUS WORD '\n' "::" SPARE`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestLanguageReportsIndependentErrorsTogether(t *testing.T) {
	dir := testenv.WriteFiles(t, map[string]string{
		"a.y":     "%import value broken nmae\n%token NUMBR\n%%\ns: value broken nmae NUMBR | s s ;",
		"b.y":     "%thread broken\n%%\ns: UNDECLARED ;",
		"name.y":  "%thread name\n%%\ns: 'n' ;",
		"value.y": "%thread value\n%%\ns: 'v' ;",
		".#a.y":   "an editor's lock",
		"t.l":     "%%\n[0-9]+ NUMBER\nn 'n'\nv 'v'\n",
	})
	l := linked(load.Loader{}, dir)
	if l.Set != nil {
		t.Error("got a language")
	}
	var got []string
	for _, d := range l.Diagnostics {
		got = append(got, strings.TrimPrefix(d.Span.String(), dir+string(os.PathSeparator))+" "+string(d.Code))
	}
	want := []string{"b.y:3:4 undeclared-token", "a.y:4:22 token-never-produced", "a.y:1:22 unknown-thread", "a.y:4:30 conflicts"}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Fatal(diff)
	}
	if fixes := l.Diagnostics[1].Fix + " " + l.Diagnostics[2].Fix; fixes != "did you mean NUMBER? did you mean name?" {
		t.Errorf("the fixes are %s", fixes)
	}
}

func TestTheOverlayReplacesAndAddsFiles(t *testing.T) {
	dir := testenv.WriteFiles(t, map[string]string{"main.y": "not a grammar", "t.l": "%%\nx 'x'\n"})
	t.Chdir(dir)
	l := linked(load.Loader{Overlay: map[string]string{
		filepath.Join(dir, "main.y"): "\uFEFF%import item\r\n%%\r\ns: item",
		"./item.y":                   "%thread item\n%%\ns: 'x'",
		"notes.txt":                  "no grammar",
		"other/g.y":                  "in another folder",
	}}, ".")
	if len(l.Diagnostics) > 0 || len(l.Set.Grammars) != 2 {
		t.Fatal(l.Diagnostics)
	}
	if diff := cmp.Diff([]string{"item.y", "main.y", "t.l"}, l.Inputs); diff != "" {
		t.Error(diff)
	}
}

func TestFaultyFilesKeepWhatCouldBeMade(t *testing.T) {
	t.Chdir(t.TempDir())
	l := linked(load.Loader{Overlay: map[string]string{
		"a.y": "%import b\n%%\nfirst: b ;\nsecond: : ;\nthird: 'x' ;",
		"b.y": "%thread b\n%%\ns: 'x'",
		"t.l": "%%\nx 'x'\n",
	}}, ".")
	if len(l.Diagnostics) != 1 || l.Diagnostics[0].Code != diag.Code("syntax-error") || l.IsWhole() || l.Set != nil {
		t.Fatal(l.Diagnostics)
	}
	rules := l.Files[0].Syntax.Rules
	if first, last := rules[0].LHS.Text, rules[len(rules)-1].LHS.Text; first != "first" || last != "third" {
		t.Errorf("the rules of a.y go from %s to %s", first, last)
	}
	if l.Files[1].Automaton == nil || l.Lexer() == nil {
		t.Error("the sound files were not compiled")
	}
}

func TestTheLinkersFilesComeFromTheOverlayToo(t *testing.T) {
	dir := filepath.Join(testenv.Root(t), "examples", "link")
	unsaved := filepath.Join(dir, "fsc", "sum.fsc")
	text := strings.Replace(testenv.ReadFile(t, unsaved), "T_name", "T_unsaved", 1)
	files := load.Loader{Overlay: map[string]string{unsaved: text}}.LinkerFiles(filepath.Join(dir, "control.fsc"))
	_, diags := link.Link(files.Alphabet, files.FirstSets)
	if d := diagtest.Want(t, diags, "unknown-terminal"); d.Span.Text() != "T_unsaved" || len(files.Diagnostics) > 0 {
		t.Errorf("got %v and %v", d, files.Diagnostics)
	}
}
