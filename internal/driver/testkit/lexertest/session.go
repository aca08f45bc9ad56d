package lexertest

// This file is also compiled beside generated lexers, so it uses nothing else of its package.

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/weft-lr/weft/rt"
)

// The kinds that a lexer must be given for [Session]. Its own tokens count from FirstKind.
const (
	Invalid = 1 + iota
	Pause
	FirstKind
)

// After stands in for a grammar: it lets about half of all kinds come after each, and is sure of half of those.
func After(before, next int32) int32 {
	return [...]int32{rt.Sure, rt.Ask, rt.Never, rt.Never}[uint32(before*31+next)*0x9E3779B1>>30]
}

// Session scans src as a fickle parser would, in batches of changing size, and lists all that it is told.
// It panics if the lexer breaks its contract.
func Session(tables *rt.ScanTables, src []byte) string {
	s := &session{src: src}
	s.Init(tables)
	s.KeepSkipped(len(src)%3 > 0)
	s.Reset(src)
	for round, more := len(src), true; more; round++ {
		if round%3 == 0 {
			s.detour(round)
		}
		more = s.step(round%len(s.batch), 0)
	}
	fmt.Fprint(&s.log, s.Skipped())
	return s.log.String()
}

type session struct {
	rt.Scanner
	src        []byte
	batch      [24]rt.Lexeme
	end        int32 // of the last token
	atTokenEnd bool  // it was not empty
	faults     int
	log        bytes.Buffer
}

// step reads one batch, and deals with a pause at its end. It returns false at the end of the input.
func (s *session) step(size, whim int) bool {
	n := s.Fill(s.batch[:size])
	for i, t := range s.batch[:n] {
		switch kind := t.Kind; {
		case (kind == 0 || kind == Pause) && i < n-1:
			panic("a batch goes on after the end or a pause")
		case kind == Pause:
			s.choose(whim)
			return true
		case kind == Invalid && s.faults < 100:
			message, atEnd := s.Fault(t)
			fmt.Fprintf(&s.log, "%q %t %v", message, atEnd, s.Place(t))
			s.faults++
		}
		s.note(t)
		if t.Kind == 0 {
			return false
		}
	}
	if n < size {
		panic("a batch is short before the end")
	}
	return true
}

func (s *session) note(t rt.Lexeme) {
	if t.Start < s.end || t.End < t.Start {
		panic(fmt.Sprint("out of order: ", t))
	}
	s.end, s.atTokenEnd = t.End, t.Start < t.End
	fmt.Fprint(&s.log, t)
}

// choose lists the readings at a pause, and takes one.
func (s *session) choose(whim int) {
	paused := s.State()
	if s.Fill(s.batch[:2]) != 1 || s.batch[0].Kind != Pause {
		panic("a pause does not last")
	}
	luck := int(s.end) + whim
	wants := func(kind int32) bool { return (int(kind)+luck)%3 > 0 }
	readings, all := s.Readings(nil, wants), s.Readings(nil, nil)
	for _, r := range all {
		fmt.Fprint(&s.log, "?", r.Lexeme, r.Hook)
		if wants(r.Kind) && !slices.ContainsFunc(readings, func(other rt.Reading) bool { return other.Lexeme == r.Lexeme }) {
			panic("a wanted reading is left out")
		}
	}
	if s.State() != paused {
		panic("Readings has changed the state")
	}
	// A long input is there to tempt the lexer to scan text again, so it gets the shortest readings.
	r := readings[len(readings)-1]
	if len(s.src) < 10_000 {
		r = readings[luck%len(readings)]
	}
	if r.Hook >= 0 && luck%2 == 0 {
		r.End = r.Start + 1
	} else if r.Hook >= 0 && int(r.End) < len(s.src) {
		r.End++
	}
	// Taking another reading first must leave no trace.
	s.Take(all[0])
	s.Restore(paused)
	s.Take(r)
	s.note(r.Lexeme)
}

// detour goes some way twice and comes back.
func (s *session) detour(whim int) {
	from, end := s.State(), s.end
	defer func(was bool) { s.atTokenEnd = was }(s.atTokenEnd)
	if len(s.src) < 10_000 && whim%2 == 0 && s.atTokenEnd {
		// It is as if the text had been edited just after the last token.
		src := s.src
		s.src = append(append(src[:end:end], "a\n"...), src[end:]...)
		s.Retext(s.src)
		s.step(3, whim)
		s.src, s.end = src, end
		s.Retext(src)
		s.Restore(from)
	}
	var reached [2]rt.ScanState
	for i := range reached {
		_ = s.step(1+whim%7, whim) && s.step(1+whim%5, whim)
		reached[i] = s.State()
		s.Restore(from)
		s.end = end
	}
	if reached[0] != reached[1] || s.State() != from {
		panic("equal situations have different states")
	}
}
