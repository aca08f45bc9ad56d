package conventions_test

import (
	"go/ast"
	"go/types"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/weft-lr/weft/internal/driver/testkit/testenv"
)

// TestEveryCodeIsTested asks for an assertion that fails unless the code is reported. That is
// a script's expected output, a transcript in the manual, or a call of diagtest.Want.
func TestEveryCodeIsTested(t *testing.T) {
	var asserted []string
	for _, name := range filesEndingIn(t, ".txtar") {
		if strings.HasPrefix(name, "testdata/") { // those that run as scripts
			asserted = append(asserted, assertedInScript(testenv.ReadFile(t, root, name))...)
		}
	}
	for _, name := range filesEndingIn(t, ".md") {
		if strings.HasPrefix(name, "docs/") {
			asserted = append(asserted, assertedInPage(testenv.ReadFile(t, root, name))...)
		}
	}
	for _, file := range goFiles(t) {
		if file.isTest {
			asserted = append(asserted, assertedInGo(file.File)...)
		}
	}
	codes := sourceCodes(t)
	for _, code := range slices.Sorted(maps.Keys(codes)) {
		if !slices.Contains(asserted, code) {
			t.Errorf("no test asserts %s, of %s; add a case to testdata/weft/codes.txtar, or call diagtest.Want", code, codes[code])
		}
	}
}

// assertedInScript returns the codes that standard error must match, by a pattern or as a whole.
func assertedInScript(text string) (codes []string) {
	script := txtar.Parse([]byte(text))
	pattern := regexp.MustCompile(`^stderr (?:-count=[1-9]\d* )?'(.*)'$`)
	bracketed := regexp.MustCompile(`\\\[([a-z-]+)\\\]|"code": "([a-z-]+)"`)
	for line := range strings.SplitSeq(string(script.Comment), "\n") {
		// With an alternative, a pattern can match without its code.
		if match := pattern.FindStringSubmatch(line); match != nil && !strings.Contains(strings.ReplaceAll(line, `\|`, ""), "|") {
			codes = append(codes, captured(bracketed, match[1])...)
		}
		for _, file := range script.Files {
			if line == "cmp stderr "+file.Name {
				codes = append(codes, printedIn(string(file.Data))...)
			}
		}
	}
	return codes
}

// assertedInPage returns the codes that a page's commands must print.
func assertedInPage(text string) (codes []string) {
	for _, transcript := range captured(regexp.MustCompile("(?ms)^```console[^\n]*\n(.*?)^```"), text) {
		codes = append(codes, printedIn(transcript)...)
	}
	return codes
}

// printedIn returns the codes of the diagnostics in a command's output.
func printedIn(output string) []string {
	return captured(regexp.MustCompile(`(?m)^\S+: (?:error|warning): .* \[([a-z-]+)\]$|^ *"code": "([a-z-]+)",$`), output)
}

// assertedInGo returns the codes that are spelled out in calls of diagtest.Want.
func assertedInGo(file *ast.File) (codes []string) {
	for node := range ast.Preorder(file) {
		if call, ok := node.(*ast.CallExpr); ok && types.ExprString(call.Fun) == "diagtest.Want" {
			if code, ok := stringOf(call.Args[len(call.Args)-1]); ok {
				codes = append(codes, code)
			}
		}
	}
	return codes
}

// captured returns, for each match, the text of the one group that took part in it.
func captured(pattern *regexp.Regexp, text string) (groups []string) {
	for _, match := range pattern.FindAllStringSubmatch(text, -1) {
		groups = append(groups, strings.Join(match[1:], ""))
	}
	return groups
}

func TestAMentionIsNoAssertion(t *testing.T) {
	script := `# stderr '\[comment\]'
! stderr '\[negated\]'
stderr -count=0 '\[none\]'
stderr 'x|\[either\]'
stderr '[class]'
stderr 'x \[matched\]'
cmp stderr used
-- used --
g.y:1:1: error: x [compared]
    a[source]
-- unused --
g.y:1:1: error: x [unused]
`
	page := "weft: error: x [prose]\n```console\n$ weft\nweft: error: x [shown]\n```\n```text\nweft: error: x [quoted]\n```\n"
	got := slices.Concat(assertedInScript(script), assertedInPage(page))
	if want := []string{"matched", "compared", "shown"}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
