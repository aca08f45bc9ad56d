package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/weft-lr/weft/internal/driver/lsp/protocol"
	"github.com/weft-lr/weft/internal/driver/testkit/lsptest"
)

// lspSuite measures the language server, as an editor sees it.
func lspSuite(b *bench) {
	lspStartCost(b)

	golang := b.edit(filepath.Join(b.root, "examples", "golang", "go.y"))
	reportUnder("examples/golang, from an edit to its diagnostics", golang.median(50), 30*time.Millisecond)
	if early, ok := golang.resident(); ok {
		golang.median(1000)
		late, _ := golang.resident()
		reportWithin("  peak memory after 1,000 more edits", late, "before", early, 1.25)
	}
	golang.quit()

	java := b.edit(filepath.Join(b.root, "examples", "java", "java.y"))
	reportUnder("examples/java, from an edit to its diagnostics", java.median(20), 300*time.Millisecond)
	java.quit()

	if path, ok := b.corpus("grammars", "postgres.y"); ok {
		postgres := b.edit(path)
		reportUnder("postgres.y, from an edit to its diagnostics", postgres.median(20), 200*time.Millisecond)
		postgres.quit()
	}
}

// lspStartCost holds weft against a build of it that lacks the server.
func lspStartCost(b *bench) {
	stub := b.write("stub.go", `package main
import "github.com/spf13/cobra"
func (a *app) lspCommand() *cobra.Command { return &cobra.Command{Use: "lsp"} }
`)
	overlay, err := json.Marshal(map[string]map[string]string{"Replace": {filepath.Join(b.root, "cmd", "weft", "lsp.go"): stub}})
	b.check(err)
	without := filepath.Join(b.scratch, "weft")
	b.run(cmd("go", "build", "-trimpath", "-tags=netgo", "-overlay", b.write("overlay.json", string(overlay)), "-o", without, "./cmd/weft").in(b.root))
	times := b.best(cmd(b.weft, "--version"), cmd(without, "--version"))
	reportUnder("what the server adds to the start of a command", max(0, times[0]-times[1]), time.Millisecond)
}

// An editing is a server with one grammar open.
type editing struct {
	*bench
	*lsptest.Client
	server  *exec.Cmd
	uri     string
	version int
}

func (b *bench) edit(path string) *editing {
	e := &editing{bench: b, server: exec.Command(b.weft, "lsp"), uri: lsptest.URI(path), version: 1}
	e.server.Stderr = os.Stderr
	toServer, inErr := e.server.StdinPipe()
	fromServer, outErr := e.server.StdoutPipe()
	b.check(cmp.Or(inErr, outErr, e.server.Start()))
	var err error
	e.Client, err = lsptest.Connect(fromServer, toServer, protocol.Capabilities{})
	b.check(err)
	b.check(e.Open(e.uri, "\n"+b.read(path)))
	return e
}

// pressKey types a blank on the first line, and returns how long the diagnostics take. The grammar stays sound, so every stage runs.
func (e *editing) pressKey() time.Duration {
	e.version++
	start := time.Now()
	e.check(e.Change(e.uri, e.version, protocol.ContentChange{Range: &protocol.Range{}, Text: " "}))
	diagnostics, err := e.Await(e.uri, e.version)
	elapsed := time.Since(start)
	e.check(err)
	if i := slices.IndexFunc(diagnostics, func(d protocol.Diagnostic) bool { return d.Severity == protocol.SeverityError }); i >= 0 {
		e.check(fmt.Errorf("%s: %s", e.uri, diagnostics[i].Message))
	}
	return elapsed
}

// median types some keys. After every tenth it waits until the server has taken its slow steps too.
func (e *editing) median(keys int) time.Duration {
	times := make([]time.Duration, keys)
	for i := range times {
		times[i] = e.pressKey()
		if i%10 == 0 {
			_, err := e.Fixes(e.uri, protocol.Range{})
			e.check(err)
		}
	}
	slices.Sort(times)
	return times[keys/2]
}

// resident returns the most memory that the server has had, where the system tells.
func (e *editing) resident() (peak megabytes, ok bool) {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", e.server.Process.Pid))
	_, rest, ok := strings.Cut(string(status), "VmHWM:")
	if !ok {
		fmt.Println("skipped: this system has no /proc to read memory from")
		return 0, false
	}
	var kilobytes float64
	_, err := fmt.Sscan(rest, &kilobytes)
	e.check(err)
	return megabytes(kilobytes / 1024), true
}

func (e *editing) quit() { e.check(cmp.Or(e.Close(), e.server.Wait())) }
