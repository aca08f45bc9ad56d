package main

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"time"

	"github.com/weft-lr/weft/closure/link"
)

// linkSuite measures weft link beside reading its inputs.
func linkSuite(b *bench) {
	linking := func(dir string, flag, name string) command {
		output := filepath.Join(b.scratch, name)
		c := cmd(b.weft, "link", "control.fsc", flag, output).in(dir).writing(output)
		if flag != "-o" {
			c.args = append(c.args, "-o", filepath.Join(b.scratch, "unchanged.go"))
		}
		return c
	}
	besideCat := func(name, dir string) {
		files, err := filepath.Glob(filepath.Join(dir, "fsc", "*.fsc"))
		b.check(err)
		reading := cmd("cat", "control.fsc", "alphabet.fsc").in(dir)
		for _, file := range files {
			reading.args = append(reading.args, filepath.Join("fsc", filepath.Base(file)))
		}
		times := b.best(reading, linking(dir, "-o", "tables.go"))
		reportWithin(name+", to Go", times[1], "cat", times[0], 2)
		for _, other := range [][2]string{{"-o", "tables.cpp"}, {"-o", "tables.json"}, {"--doc", "doc.html"}} {
			times = b.best(reading, linking(dir, other[0], other[1]))
			reportWithin(fmt.Sprintf("%s, %s %s", name, other[0], other[1]), times[1], "cat", times[0], noTarget)
		}
	}

	example := linking(filepath.Join(b.root, "examples", "link"), "-o", "tables.go")
	reportUnder("the example", b.best(example)[0], 10*time.Millisecond)
	if postgres, ok := b.corpus("linksets", "postgres"); ok {
		besideCat("postgres", postgres)
	}

	large := b.linkSet("large", 10_000, randomCalls(10_000))
	besideCat("10,000 threads", large)
	times := b.best(linking(large, "-o", "tables.go"), linking(b.linkSet("tenth", 1_000, randomCalls(1_000)), "-o", "tables.go"))
	reportWithin("10,000 threads", times[0], "1,000 threads", times[1], 12)
	if peak, ok := b.peakMemory(linking(large, "-o", "tables.go")); ok {
		reportUnder("10,000 threads, memory", peak, 150)
	}

	const length = 60_000
	chain := b.linkSet("chain", length+1, func(thread int) []int {
		if thread == length {
			return nil
		}
		return []int{thread + 1}
	})
	reportUnder("a chain of 60,000 calls", b.execute(linking(chain, "-o", "tables.go"), nil), noTarget)
}

// randomCalls gives each thread up to two calls, to later threads so that there is no cycle to warn of.
func randomCalls(threads int) func(thread int) []int {
	random := rand.New(rand.NewPCG(1, 1))
	return func(thread int) (callees []int) {
		for range min(random.IntN(3), threads-thread-1) {
			callees = append(callees, thread+1+random.IntN(threads-thread-1))
		}
		return callees
	}
}

// linkSet writes a set with 1,000 terminals, five of them native to each thread, and returns its folder.
func (b *bench) linkSet(name string, threads int, callsOf func(thread int) []int) string {
	const terminals, natives = 1_000, 5
	alphabet := link.ConstantNames()
	for len(alphabet) < terminals {
		alphabet = append(alphabet, fmt.Sprint("T_", len(alphabet)))
	}
	b.write(name+"/alphabet.fsc", "T-alphabet\n"+strings.Join(alphabet, "\n")+"\nend-T-alphabet\n")

	random := rand.New(rand.NewPCG(2, 2))
	var control strings.Builder
	control.WriteString("file-of-T-alphabet \"alphabet.fsc\"\nemitfile \"tables.go\"\npreamble\npackage tables\nend-preamble\n")
	for thread := range threads {
		var native, calls strings.Builder
		for range natives {
			fmt.Fprintf(&native, "   %s\n", alphabet[link.FirstOrdinary+random.IntN(terminals-link.FirstOrdinary)])
		}
		callees := callsOf(thread)
		for _, callee := range callees {
			fmt.Fprintf(&calls, "   NS_g%d::TH_g%[1]d\n", callee)
		}
		b.write(fmt.Sprintf("%s/fsc/g%d.fsc", name, thread), fmt.Sprintf(firstSetFormat, thread, terminals, natives, &native, len(callees), &calls))
		fmt.Fprintf(&control, "\"fsc/g%d.fsc\"\n", thread)
	}
	return filepath.Dir(b.write(name+"/control.fsc", control.String()))
}

const firstSetFormat = `transitive    y
grammar-name  "g%[1]d"
name-space    "NS_g%[1]d"
thread-name   "TH_g%[1]d"
monolithic    n
file-name     "g%[1]d.fsc"
no-of-T       %[2]d
list-of-native-first-set-terminals %[3]d
%[4]send-list-of-native-first-set-terminals
list-of-transitive-threads %[5]d
%[6]send-list-of-transitive-threads
list-of-used-threads %[5]d
%[6]send-list-of-used-threads
fsm-comments
"Grammar number %[1]d."
`
