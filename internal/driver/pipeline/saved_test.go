package pipeline

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/weft-lr/weft/codegen"
	"github.com/weft-lr/weft/explain"
	"github.com/weft-lr/weft/internal/driver/testkit/grammartest"
	"github.com/weft-lr/weft/internal/driver/testkit/testenv"
)

// everyKind has a file of each kind that weft reads.
func everyKind(t *testing.T) map[string]string {
	files := map[string]string{
		"my set/top.y": callerSeed, "my set/list.y": threadSeed, "my set/tokens.l": specSeed, "größe.y": yaccSeed,
		"y.output": string(codegen.Report(grammartest.Build(t, "%%\ne: e '+' e | 'x'"))),
	}
	for _, name := range []string{"control", "alphabet", "fsc/call", "fsc/number", "fsc/settings", "fsc/sum", "fsc/value"} {
		files[name+".fsc"] = testenv.ReadFile(t, testenv.Root(t), "examples", "link", name+".fsc")
	}
	return files
}

// runAll returns the outputs of every pipeline on the files of everyKind, and then their diagnostics.
func runAll(t *testing.T, files map[string]string) (outputs, diagnostics string) {
	t.Chdir(testenv.WriteFiles(t, files))
	var out, diags strings.Builder
	_, linked := Link(LinkOptions{Control: "control.fsc"})
	analysis, explained := Explain([]string{"y.output"}, ExplainOptions{})
	if err := analysis.WriteJSON(&out, explain.View{States: true}); err != nil {
		t.Fatal(err)
	}
	for _, r := range []*Result{
		linked, explained, Build([]string{"my set"}, BuildOptions{}), Compile("out", "my set/top.y", "my set/list.y"),
		Yacc("größe.y", YaccOptions{Output: "y.go", Report: "new.output", Prefix: "yy"}),
	} {
		for _, file := range r.Outputs {
			out.Write(file.Data)
		}
		if err := r.Diagnostics.WriteText(&diags); err != nil {
			t.Fatal(err)
		}
	}
	return out.String(), diags.String()
}

func TestFilesAsEditorsSaveThem(t *testing.T) {
	clean := everyKind(t)
	want, diags := runAll(t, clean)
	if strings.Contains(diags, "error:") {
		t.Fatal(diags)
	}
	utf16 := func(order unicode.Endianness) func(string) string {
		return func(text string) string {
			text, _ = unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(text, "\n", "\r\n"))
			return text
		}
	}
	for name, save := range map[string]func(string) string{
		"CRLF":             strings.NewReplacer("\n", "\r\n").Replace,
		"CR":               strings.NewReplacer("\n", "\r").Replace,
		"a UTF-8 mark":     func(text string) string { return "\uFEFF" + text },
		"UTF-16LE":         utf16(unicode.LittleEndian),
		"UTF-16BE":         utf16(unicode.BigEndian),
		"no final newline": func(text string) string { return strings.TrimSuffix(text, "\n") },
		"form feeds":       strings.NewReplacer("\n%%", "\n\f%%", "\nstate ", "\n\fstate ", "\nlist-of", "\n\flist-of").Replace,
		"capitals":         strings.NewReplacer("%token", "%TOKEN", "%thread", "%Thread", "%x", "%X", "emitfile", "EmitFile").Replace,
		"pasted spaces":    strings.NewReplacer(" NUM", "\u00a0NUM", "%token ", "%token\u00a0", " T_", "\u00a0T_").Replace,
		"Latin-1 comments": strings.NewReplacer("%token NUM", "%token /* \xe9 */ NUM", "%x NOTE", "%x NOTE // \xe9", "constants", "\xe9").Replace,
	} {
		files := maps.Clone(clean)
		for path, text := range files {
			files[path] = save(text)
		}
		if got, diags := runAll(t, files); got != want {
			t.Errorf("with %s the outputs differ\n%s", name, diags)
		}
	}
}

func TestDamagedFilesNameTheCause(t *testing.T) {
	clean := everyKind(t)
	for _, test := range []struct{ path, old, new, want string }{
		{"control.fsc", `"alphabet.fsc"`, "“alphabet.fsc”", "write straight quotes"},
		{"alphabet.fsc", "'('", "‘(’", "write straight quotes"},
		{"fsc/sum.fsc", "'('", "‘(’", "write straight quotes"},
		{"fsc/sum.fsc", "T_name", "T_name\u200b", "T_name<U+200B> is not in the alphabet"},
		{"my set/tokens.l", `"]"`, "“]”", "curly quote"},
		{"my set/tokens.l", "%%", "%\x00%\x00", "save the spec as UTF-8"},
	} {
		t.Run(test.path, func(t *testing.T) {
			files := maps.Clone(clean)
			files[test.path] = strings.Replace(files[test.path], test.old, test.new, 1)
			if _, diags := runAll(t, files); !strings.Contains(diags, test.want) {
				t.Errorf("with %q got\n%s", test.new, diags)
			}
		})
	}
}

func TestScannedTextIsNotCleaned(t *testing.T) {
	causes := map[string]string{"a\r\n": `add \r`, "\uFEFFa\n": "byte-order mark", "\xff\xfea\x00\n\x00": "UTF-16"}
	for _, catchAll := range []string{"", ". OTHER\n"} {
		for _, text := range slices.Sorted(maps.Keys(causes)) {
			t.Chdir(testenv.WriteFiles(t, map[string]string{"g.y": "%%\ns: 'a' '\\n'", "t.l": "%%\na 'a'\n\\n '\\n'\n" + catchAll, "text": text}))
			_, r := Trace([]string{"."}, TraceOptions{Text: "text"})
			if causes[text] == "byte-order mark" && catchAll == "" { // no rule could match it, so it is passed over
				if len(r.Diagnostics) > 0 {
					t.Errorf("%q: got %v", text, r.Diagnostics)
				}
			} else if len(r.Diagnostics) != 1 || !strings.Contains(r.Diagnostics[0].Fix, causes[text]) {
				t.Errorf("%q with %q: got %v", text, catchAll, r.Diagnostics)
			}
		}
	}
}
