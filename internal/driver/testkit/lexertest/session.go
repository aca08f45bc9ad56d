package lexertest

// This file is also compiled beside generated lexers, so it stands alone.

import (
	"bytes"
	"fmt"
)

type token = struct{ Kind, Start, End int32 }

// The kinds that a lexer must be given for [Session]. Its own tokens count from FirstKind.
const (
	Invalid = 1 + iota
	Pause
	FirstKind
)

// A Lexer is what a lexer.Scanner and every generated lexer can do.
type Lexer[T ~token, S comparable] interface {
	Reset(src []byte)
	Retext(src []byte)
	State() S
	Restore(state S)
	Fill(tokens []T) int
	KeepSkipped(keep bool)
	Skipped() []T
	Fault(t T) (message string, atEnd bool)
	Place(t T) T
}

// A Pauser is the rest, for a spec that pauses.
type Pauser[T ~token] interface {
	Reading(n int) (t T, call int, ok bool)
	Take(n int, t T)
}

// Session scans src as a fickle parser would, in batches of changing size, and lists all that it is told.
// It panics if the lexer breaks its contract.
func Session[T ~token, S comparable](l Lexer[T, S], src []byte) string {
	s := &session[T, S]{Lexer: l, src: src}
	s.pauser, _ = l.(Pauser[T])
	l.KeepSkipped(len(src)%3 > 0)
	l.Reset(src)
	for round, more := len(src), true; more; round++ {
		if round%3 == 0 {
			s.detour(round)
		}
		more = s.step(round%len(s.batch), 0)
	}
	fmt.Fprint(&s.log, l.Skipped())
	return s.log.String()
}

type session[T ~token, S comparable] struct {
	Lexer[T, S]
	pauser     Pauser[T]
	src        []byte
	batch      [24]T
	end        int32 // of the last token
	atTokenEnd bool  // it was not empty
	faults     int
	log        bytes.Buffer
}

// step reads one batch, and deals with a pause at its end. It returns false at the end of the input.
func (s *session[T, S]) step(size, whim int) bool {
	n := s.Fill(s.batch[:size])
	for i, t := range s.batch[:n] {
		switch kind := token(t).Kind; {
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
		if token(t).Kind == 0 {
			return false
		}
	}
	if n < size {
		panic("a batch is short before the end")
	}
	return true
}

func (s *session[T, S]) note(t T) {
	if token(t).Start < s.end || token(t).End < token(t).Start {
		panic(fmt.Sprint("out of order: ", t))
	}
	s.end, s.atTokenEnd = token(t).End, token(t).Start < token(t).End
	fmt.Fprint(&s.log, t)
}

// choose lists the readings at a pause, and takes one.
func (s *session[T, S]) choose(whim int) {
	paused := s.State()
	if s.Fill(s.batch[:2]) != 1 || token(s.batch[0]).Kind != Pause {
		panic("a pause does not last")
	}
	count := 0
	for t, call, ok := s.pauser.Reading(0); ok; t, call, ok = s.pauser.Reading(count) {
		fmt.Fprint(&s.log, "?", t, call)
		count++
	}
	if s.State() != paused {
		panic("Reading has changed the state")
	}
	// A long input is there to tempt the lexer to scan text again, so it gets the shortest readings.
	n, luck := count-1, int(s.end)+whim
	if len(s.src) < 10_000 {
		n = luck % count
	}
	reading, call, _ := s.pauser.Reading(n)
	t := token(reading)
	if call >= 0 && luck%2 == 0 {
		t.End = t.Start + 1
	} else if call >= 0 && int(t.End) < len(s.src) {
		t.End++
	}
	// Taking another reading first must leave no trace.
	first, _, _ := s.pauser.Reading(0)
	s.pauser.Take(0, first)
	s.Restore(paused)
	s.pauser.Take(n, T(t))
	s.note(T(t))
}

// detour goes some way twice and comes back.
func (s *session[T, S]) detour(whim int) {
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
	var reached [2]S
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
