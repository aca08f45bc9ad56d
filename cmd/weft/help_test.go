package main

import (
	"strings"
	"testing"
)

// TestHelpExamples holds each command to an example in its help, and each example to being a
// right call. They run in an empty folder, where a right call finds its input missing.
func TestHelpExamples(t *testing.T) {
	root := new(app).rootCommand()
	for _, command := range append(root.Commands(), root) {
		t.Run(command.Name(), func(t *testing.T) {
			path := command.CommandPath()
			p := &page{T: t, dir: t.TempDir()}
			if help := p.shell(path + " --help"); !strings.Contains(help, "Examples:\n  "+path+" ") && !strings.Contains(help, "Examples:\n  "+path+"\n") {
				t.Fatalf("the help has no example of %s:\n%s", path, help)
			}
			for example := range strings.Lines(command.Example) {
				call, _, _ := strings.Cut(strings.ReplaceAll(example, "|", ">"), ">") // without the pipe or file that it prints to
				if out := p.shell(call); p.status != exitOK && p.status != exitFaultyInput {
					t.Errorf("%s\nexit status %d: %s", example, p.status, out)
				}
			}
		})
	}
}
