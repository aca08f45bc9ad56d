package main

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

// A command is a whole process to run or measure.
type command struct {
	args    []string
	dir     string   // the scratch folder if empty
	outputs []string // removed before each run
	status  int      // the exit status that it should have
}

func cmd(program string, args ...string) command {
	return command{args: append([]string{program}, args...)}
}

// in returns c with another working folder.
func (c command) in(dir string) command {
	c.dir = dir
	return c
}

// writing names the outputs of c, so that no run is spared writing them by the one before.
func (c command) writing(outputs ...string) command {
	c.outputs = outputs
	return c
}

// run runs a command and returns its standard output.
func (b *bench) run(c command) string {
	var stdout strings.Builder
	b.execute(c, &stdout)
	return stdout.String()
}

func (b *bench) execute(c command, stdout io.Writer) time.Duration {
	var stderr strings.Builder
	process := exec.Command(c.args[0], c.args[1:]...)
	process.Dir, process.Stdout, process.Stderr = cmp.Or(c.dir, b.scratch), stdout, &stderr
	for _, path := range c.outputs {
		if !filepath.IsAbs(path) {
			path = filepath.Join(process.Dir, path)
		}
		b.check(os.RemoveAll(path))
	}
	start := time.Now()
	err := process.Run()
	elapsed := time.Since(start)
	if process.ProcessState.ExitCode() != c.status {
		b.check(fmt.Errorf("%.200s: %w\n%.2000s", strings.Join(c.args, " "), cmp.Or(err, fmt.Errorf("exit status 0, want %d", c.status)), &stderr))
	}
	return elapsed
}

// best returns the best wall time of each command, with its output discarded.
func (b *bench) best(commands ...command) []time.Duration {
	trials := make([]func() time.Duration, len(commands))
	for i, c := range commands {
		trials[i] = func() time.Duration { return b.execute(c, nil) }
	}
	return b.bestOf(trials...)
}

// bestOf returns the best time of each trial. They take turns, so that a busy machine slows
// them alike. Quick ones get more turns than asked for, and very slow ones fewer.
func (b *bench) bestOf(trials ...func() time.Duration) []time.Duration {
	const atLeast, atMost = 500 * time.Millisecond, 20 * time.Second
	times := make([]time.Duration, len(trials))
	for i := range times {
		times[i] = math.MaxInt64
	}
	start := time.Now()
	for turn := 0; time.Since(start) < atLeast || turn < b.runs && time.Since(start) < atMost; turn++ {
		for i, trial := range trials {
			times[i] = min(times[i], trial())
		}
	}
	return times
}

// peakMemory returns the largest resident size of a command. GNU time measures it, because
// a child of this process would be charged with this process's own peak.
func (b *bench) peakMemory(c command) (peak megabytes, ok bool) {
	gnuTime, ok := b.program("/usr/bin/time")
	if !ok {
		return 0, false
	}
	report := filepath.Join(b.scratch, "peak-memory")
	c.args = append([]string{gnuTime, "--quiet", "--format=%M", "--output=" + report}, c.args...)
	b.execute(c, nil)
	kilobytes, err := strconv.Atoi(strings.TrimSpace(b.read(report)))
	b.check(err)
	return megabytes(kilobytes) / 1024, true
}
