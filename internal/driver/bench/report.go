package main

import (
	"fmt"
	"time"
)

const rowFormat = "%-52s %11s  %-26s %7s  %-12s %s\n"

// A quantity is a cost, of which less is better.
type quantity interface {
	~int64 | ~float64
	String() string
}

type megabytes float64

func (m megabytes) String() string { return fmt.Sprintf("%.1f MB", float64(m)) }

// noTarget stands for the ratio or limit of a figure that is only reported.
const noTarget = 0

// reportFaster prints a figure that should be at least ratio times better than a peer's.
func reportFaster[Q quantity](figure string, ours Q, peer string, theirs Q, ratio float64) {
	got := float64(theirs) / float64(ours)
	printRow(figure, show(ours), peer+" "+show(theirs), fmt.Sprintf("%.2fx", got), fmt.Sprintf(">= %gx", ratio), ratio != noTarget, got >= ratio)
}

// reportWithin prints a figure that should cost at most ratio times a yardstick.
func reportWithin[Q quantity](figure string, ours Q, yardstick string, theirs Q, ratio float64) {
	got := float64(ours) / float64(theirs)
	printRow(figure, show(ours), yardstick+" "+show(theirs), fmt.Sprintf("%.2fx", got), fmt.Sprintf("<= %gx", ratio), ratio != noTarget, got <= ratio)
}

// reportUnder prints a figure that has a fixed limit.
func reportUnder[Q quantity](figure string, ours, limit Q) {
	printRow(figure, show(ours), "", "", "<= "+limit.String(), limit != noTarget, ours <= limit)
}

func printHeading(suite string) {
	fmt.Printf("\n"+rowFormat, "== "+suite, "weft", "peer", "ratio", "target", "")
}

func printRow(figure, ours, peer, ratio, target string, hasTarget, met bool) {
	verdict := "MISSED"
	switch {
	case !hasTarget:
		target, verdict = "", ""
	case met:
		verdict = "met"
	}
	fmt.Printf(rowFormat, figure, ours, peer, ratio, target, verdict)
}

// show returns q as text, with no more digits than a measurement has.
func show(q fmt.Stringer) string {
	if d, ok := q.(time.Duration); ok {
		unit := time.Nanosecond
		for d/unit >= 1000 {
			unit *= 10
		}
		return d.Round(unit).String()
	}
	return q.String()
}
