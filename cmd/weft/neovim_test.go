package main

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/weft-lr/weft/internal/driver/testkit/testenv"
)

// TestNeovim sets up Neovim with the lines of the manual, and has it do what a user would.
func TestNeovim(t *testing.T) {
	if exec.Command("nvim", "--clean", "--headless", "-c", `if has("nvim-0.11") | quit | else | cquit | endif`).Run() != nil {
		t.Skip("Neovim 0.11 or later is not installed")
	}
	root := testenv.Root(t)
	_, setup, _ := strings.Cut(testenv.ReadFile(t, root, "docs", "editors.md"), "```lua\n")
	setup, _, _ = strings.Cut(setup, "```")
	dir := testenv.WriteFiles(t, map[string]string{
		"init.lua":             setup,
		"my language/if.y":     "%token IF ELSE NAME\r\n%%\r\nstmt: /* 😀 */ NAME\r\n| IF NAME stmt\r\n| IF NAME stmt ELSE stmt\r\n",
		"my language/tokens.l": "%%\n\"if\" IF\n\"else\" ELSE\n[a-z]+ NAME\n",
	})
	for _, home := range []string{"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME", "XDG_CACHE_HOME"} {
		t.Setenv(home, dir)
	}
	got := testenv.Run(t, dir, "nvim", "--headless", "-n", "-i", "NONE", "-u", "init.lua", "my language/if.y", "-S", filepath.Join(root, "testdata", "editors", "neovim.lua"))
	for _, want := range []string{"line 4: 1 shift/reduce conflict on ELSE", "(stmt IF NAME (stmt IF NAME stmt •) ELSE stmt)"} {
		if !strings.Contains(got, want) {
			t.Errorf("Neovim does not show %q, but:\n%s", want, got)
		}
	}

	language := filepath.Join(dir, "my language")
	grammar, spec := testenv.ReadFile(t, language, "if.y"), testenv.ReadFile(t, language, "tokens.l")
	if strings.Contains(grammar+spec, "NAME") || !strings.Contains(grammar, "/* 😀 */ WORD\r\n") || !strings.Contains(spec, "+ WORD\n") {
		t.Errorf("after the renaming the files are\n%s\n%s", grammar, spec)
	}
	testenv.Run(t, language, "weft", "build", "--strict") // which fails on a conflict
}
