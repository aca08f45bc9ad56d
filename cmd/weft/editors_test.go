package main

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/weft-lr/weft/internal/driver/testkit/testenv"
)

func TestNeovim(t *testing.T) {
	if exec.Command("nvim", "--clean", "--headless", "-c", `if has("nvim-0.11") | quit | else | cquit | endif`).Run() != nil {
		t.Skip("Neovim 0.11 or later is not installed")
	}
	got := useEditor(t, "lua", "nvim", "--headless", "-n", "-i", "NONE", "-u", "init.lua", "my language/if.y", "-S", editorScript(t, "neovim.lua"))
	if want := "stmt is a function"; !strings.Contains(got, want) {
		t.Errorf("Neovim does not show that %s, but:\n%s", want, got)
	}
}

func TestEmacs(t *testing.T) {
	if exec.Command("emacs", "-Q", "--batch", "--eval", "(progn (require 'eglot) (or (fboundp 'eglot-execute) (kill-emacs 1)))").Run() != nil {
		t.Skip("Emacs 30 or later is not installed")
	}
	useEditor(t, "elisp", "emacs", "-Q", "--batch", "-l", "init.elisp", "my language/if.y", "-l", editorScript(t, "emacs.el"))
}

func editorScript(t *testing.T, name string) string {
	return filepath.Join(testenv.Root(t), "testdata", "editors", name)
}

// useEditor sets up an editor with the manual's lines in some language, and has it do what a user would. It returns what that printed.
func useEditor(t *testing.T, language, program string, args ...string) string {
	_, setup, _ := strings.Cut(testenv.ReadFile(t, testenv.Root(t), "docs", "editors.md"), "```"+language+"\n")
	setup, _, _ = strings.Cut(setup, "```")
	dir := testenv.WriteFiles(t, map[string]string{
		"init." + language:     setup,
		"my language/if.y":     "%token IF ELSE NAME\r\n%%\r\nstmt: /* 😀 */ NAME\r\n| IF NAME stmt\r\n| IF NAME stmt ELSE stmt\r\n",
		"my language/tokens.l": "%%\n\"if\" IF\n\"else\" ELSE\n[a-z]+ NAME\n",
	})
	for _, home := range []string{"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME", "XDG_CACHE_HOME"} {
		t.Setenv(home, dir)
	}
	got := testenv.Run(t, dir, program, args...)
	for _, want := range []string{"line 4: ", "1 shift/reduce conflict on ELSE", "(stmt IF NAME (stmt IF NAME stmt •) ELSE stmt)"} {
		if !strings.Contains(got, want) {
			t.Errorf("%s does not show %q, but:\n%s", program, want, got)
		}
	}

	folder := filepath.Join(dir, "my language")
	grammar, spec := testenv.ReadFile(t, folder, "if.y"), testenv.ReadFile(t, folder, "tokens.l")
	if strings.Contains(grammar+spec, "NAME") || !strings.Contains(grammar, "/* 😀 */ WORD\r\n") || !strings.Contains(spec, "+ WORD\n") {
		t.Errorf("after the renaming the files are\n%s\n%s", grammar, spec)
	}
	testenv.Run(t, folder, "weft", "build", "--strict") // which fails on a conflict
	return got
}
