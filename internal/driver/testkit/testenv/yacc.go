package testenv

import (
	"slices"
	"testing"
)

// YaccReport returns the y.output that goyacc, byacc or bison writes for a grammar, in English.
func YaccReport(t testing.TB, tool, grammar string, args ...string) string {
	t.Helper()
	return YaccReportIn(t, "C", tool, grammar, args...)
}

// YaccReportIn is [YaccReport] in a locale.
func YaccReportIn(t testing.TB, locale, tool, grammar string, args ...string) string {
	t.Helper()
	var command []string
	if tool == "goyacc" {
		command = []string{Goyacc(t), "-v", "y.output"}
	} else {
		command = []string{Program(t, tool), "-v", "-b", "y"}
	}
	dir := WriteFiles(t, map[string]string{"test.y": grammar})
	Run(t, dir, Program(t, "env"), slices.Concat([]string{"LC_ALL=" + locale}, command, args, []string{"test.y"})...)
	return ReadFile(t, dir, "y.output")
}
