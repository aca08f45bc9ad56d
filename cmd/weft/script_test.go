package main

import (
	"errors"
	"flag"
	"fmt"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/weft-lr/weft/internal/driver/testkit/testenv"
)

var (
	update = flag.Bool("update", false, "rewrite the expected output in scripts and docs")
	race   = flag.Bool("race-scripts", false, "run the lines of scripts that need the race detector, whose library is slow to compile")
)

// TestMain puts this binary on the PATH as weft.
func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"weft": main})
}

// TestScripts runs testdata/<command>/*.txtar. A script has testscript's commands, the go
// command (through exec), $ROOT for the checkout, the condition [race], and these:
//
//	status N PROGRAM ARG...   run a program, which must exit with status N
//	requires PROGRAM...       skip the script unless the programs are installed
func TestScripts(t *testing.T) {
	root := testenv.Root(t)
	goEnv := goEnvironment(t)
	scripts, err := filepath.Glob(filepath.Join(root, "testdata", "*", "*.txtar"))
	if err != nil {
		t.Fatal(err)
	}
	byCommand := map[string][]string{}
	for _, script := range scripts {
		command := filepath.Base(filepath.Dir(script))
		byCommand[command] = append(byCommand[command], script)
	}
	for command, files := range byCommand {
		t.Run(command, func(t *testing.T) {
			t.Parallel()
			testscript.Run(t, testscript.Params{
				Files:         files,
				UpdateScripts: *update,
				Cmds:          map[string]func(*testscript.TestScript, bool, []string){"status": status, "requires": requires},
				Condition:     condition,
				Setup: func(env *testscript.Env) error {
					env.Vars = append(append(env.Vars, goEnv...), "ROOT="+root)
					env.Values[testKey{}] = env.T()
					return nil
				},
			})
		})
	}
}

// cachedBuilds lets the build cache know a generated parser again, though each run writes it to a new folder.
const cachedBuilds = "GOFLAGS=-trimpath -buildvcs=false"

// goEnvironment returns what the go command needs in a script, which has no home folder.
func goEnvironment(t *testing.T) []string {
	names := []string{"GOCACHE", "GOMODCACHE", "GOPATH"}
	values := strings.Split(testenv.Run(t, ".", "go", append([]string{"env"}, names...)...), "\n")
	for i := range names {
		names[i] += "=" + values[i]
	}
	return append(names, cachedBuilds)
}

func condition(name string) (bool, error) {
	if name != "race" {
		return false, fmt.Errorf("unknown condition %q", name)
	}
	return *race, nil
}

// testKey finds a script's own test among its values.
type testKey struct{}

func status(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) < 2 {
		ts.Fatalf("usage: status N PROGRAM ARG...")
	}
	got := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		got = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(got) != args[0] {
		ts.Fatalf("exit status %d, want %s", got, args[0])
	}
}

func requires(ts *testscript.TestScript, _ bool, programs []string) {
	for _, program := range programs {
		testenv.Program(ts.Value(testKey{}).(testing.TB), program)
	}
}
