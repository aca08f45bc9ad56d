package pipeline

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/examples/json"
	"github.com/weft-lr/weft/internal/driver/testkit/testenv"
)

func jsonParser(t *testing.T) *Parser {
	return NewParser([]string{filepath.Join(testenv.Root(t), "examples", "json")}, ParseOptions{})
}

func TestParseRefusesTheDepthThatAGeneratedParserDoes(t *testing.T) {
	text := strings.Repeat("[", 1_100_000)
	_, want := json.Parse([]byte(text))
	got := jsonParser(t).Parse(diag.NewFile("deep", text)).errorLines()
	if !errors.Is(want, json.ErrTooDeep) || string(got) != fmt.Sprintln(want) {
		t.Errorf("got %s, want %v", got, want)
	}
}

func TestADeepTreeIsWrittenInLinearSpace(t *testing.T) {
	size := func(depth int) int {
		parsed := jsonParser(t).Parse(diag.NewFile("deep", strings.Repeat("[", depth)+strings.Repeat("]", depth)))
		var out strings.Builder
		if err := errors.Join(parsed.Errors.Err(), parsed.WriteOutline(&out), parsed.WriteJSON(&out)); err != nil {
			t.Fatal(err)
		}
		return out.Len()
	}
	if small, large := size(1000), size(10_000); large > 11*small {
		t.Errorf("it grows from %d to %d bytes", small, large)
	}
}

const (
	wordsGrammar = "%token WORD\n%%\nfile: WORD*[words] -> File\n"
	wordsSpec    = "%%\n[a-z]+ WORD\n[ \\n]+ skip\n"
	wordsCases   = "Two words.\n-- two --\na\nb\n-- two.tree --\nFile\n  words: WORD \"a\"\n  words: WORD \"b\"\n"
)

func testCases(t *testing.T, archive string, update bool) *TestResult {
	dir := testenv.WriteFiles(t, map[string]string{"g.y": wordsGrammar, "t.l": wordsSpec, "testdata/a.txtar": archive})
	return Test([]string{dir}, ParseOptions{}, update, Verdicts{})
}

func TestAnArchiveIsUpdatedAsItWasSaved(t *testing.T) {
	stale := strings.Replace(wordsCases, `"b"`, `"c"`, 1)
	for name, save := range map[string]func(string) string{
		"LF":           strings.Clone,
		"CRLF":         strings.NewReplacer("\n", "\r\n").Replace,
		"CR":           strings.NewReplacer("\n", "\r").Replace,
		"a UTF-8 mark": func(text string) string { return "\uFEFF" + text },
	} {
		if r := testCases(t, save(wordsCases), false); r.Cases != 1 || r.Diagnostics != nil {
			t.Errorf("%s: got %d cases, and %v", name, r.Cases, r.Diagnostics)
		}
		if r := testCases(t, save(stale), true); len(r.Outputs) != 1 || string(r.Outputs[0].Data) != save(wordsCases) {
			t.Errorf("%s: got %v, and %v", name, r.Outputs, r.Diagnostics)
		}
	}
}

func TestAnArchiveInUTF16IsRefusedByName(t *testing.T) {
	stored, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(wordsCases)
	if diags := testCases(t, stored, true).Diagnostics; len(diags) != 1 || !strings.Contains(diags[0].Message, "UTF-16") {
		t.Errorf("got %v", diags)
	}
}
