package main

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/weft-lr/weft/internal/driver/testkit/testenv"
)

// TestCommandsFailAlike makes a newcomer's mistakes with every command, in text and in JSON.
func TestCommandsFailAlike(t *testing.T) {
	t.Chdir(testenv.WriteFiles(t, map[string]string{"folder/notes.txt": "", "prose": "Dear reader,\n"}))
	for _, command := range []string{"link", "compile -o out", "import -o out", "build", "yacc", "lex", "explain", "graph", "trace"} {
		for _, mistake := range []struct {
			args   string
			status int
			code   string // if it is the same for all
		}{
			{"--frobnicate prose", exitWrongCall, "wrong-call"},
			{"-z prose", exitWrongCall, "wrong-call"},
			{"--strict=perhaps prose", exitWrongCall, "wrong-call"},
			{"missing", exitFaultyInput, "unreadable-file"},
			{"folder", exitFaultyInput, ""},
			{"prose", exitFaultyInput, ""},
		} {
			call := func(line string) string {
				var stdout, stderr strings.Builder
				if status := run(strings.Fields(line), strings.NewReader(""), &stdout, &stderr); status != mistake.status || stdout.Len() > 0 {
					t.Errorf("weft %s: status %d, want %d; standard output %q", line, status, mistake.status, &stdout)
				}
				return stderr.String()
			}
			line := command + " " + mistake.args
			text := call(line)
			for _, line := range []string{line + " --diagnostics json", "--diagnostics=json " + line} {
				var diags []struct{ Severity, Code, Message string }
				if out := call(line); json.Unmarshal([]byte(out), &diags) != nil || len(diags) == 0 {
					t.Errorf("weft %s: no diagnostics in %s", line, out)
				} else if d := diags[0]; d.Severity != "error" || mistake.code != "" && d.Code != mistake.code || !strings.Contains(text, d.Message) {
					t.Errorf("weft %s: %+v, want an error %q like %s", line, d, mistake.code, text)
				}
			}
		}
	}
}
