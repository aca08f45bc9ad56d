package rt

import (
	"fmt"
	"slices"
)

// readings are the tokens that can stand at one place of the input, the best first.
type readings struct {
	at    int32 // the position of the first; -1 if they are out of date
	list  []Reading
	pause ScanState // where the scanner stands before them, if there are several

	// A wrapper may have read further when it hands on the reading that it was given.
	given  int
	past   ScanState // where the scanner stands after that reading
	resume ScanState // and where the wrapper has left it

	wants func(kind int32) bool // whether the parser can take a soft token here
}

// Resume reads on from the unread token, which is the last, and reports true, if a state alone settles its reading.
func (p *Parser) Resume(state int32, pos int) bool {
	if p.source != nil || int32(pos) >= p.forgetAt || !p.scanner.resume(int(state)) {
		return false
	}
	p.Tokens = p.Tokens[:pos]
	if token, ok := p.scanner.takeTwin(); ok {
		p.Tokens = append(p.Tokens, token)
	}
	p.read(batchSize)
	p.Builder.makeRoom(&p.Input)
	return p.Tokens[pos].Kind != p.language.unread()
}

// findReadings lists the readings of the unread token, which is the last, and takes that off Tokens.
// If there is only one, the scanner has gone past it. Otherwise see [Input.take].
func (in *Input) findReadings(wants func(kind int32) bool) []Reading {
	in.Tokens = in.Tokens[:len(in.Tokens)-1]
	in.at, in.given, in.wants = int32(len(in.Tokens)), -1, wants
	if in.source != nil {
		in.readWrapped()
	} else if in.list = in.scanReadings(in.list[:0], wants); len(in.list) == 1 {
		in.scanner.Take(in.list[0])
	} else {
		in.pause = in.scanner.State()
	}
	return in.list
}

// scanReadings returns the readings at a pause of the scanner, once their hooks have decided them.
func (in *Input) scanReadings(list []Reading, wants func(kind int32) bool) []Reading {
	return in.language.Readings(in, list, wants)
}

// ScanReadings is [Input.scanReadings], for the languages whose scanners pause.
func ScanReadings(in *Input, list []Reading, wants func(kind int32) bool) []Reading {
	list = in.scanner.Readings(list, wants)
	for i := range list {
		r := &list[i]
		if r.Hook < 0 {
			continue
		}
		kind, end, err := in.options.Token(int(r.Hook), in.Src, Span{int(r.Start), int(r.End)})
		if err == nil && (end <= int(r.Start) || end > len(in.Src)) {
			err = fmt.Errorf("a token's function ended it at byte %d, but it starts at %d and the input ends at %d", end, r.Start, len(in.Src))
		}
		if r.Kind, r.End = kind, int32(end); err != nil {
			r.Lexeme = in.failAt(r.Start, err)
		}
		if in.language.Traits[r.Kind]&IsSoft == 0 {
			return list[:i+1]
		}
	}
	return list
}

// take moves the scanner past one of several readings.
func (in *Input) take(i int) {
	in.scanner.Restore(in.pause)
	in.scanner.Take(in.list[i])
	if in.given >= 0 && in.scanner.State() == in.past {
		in.scanner.Restore(in.resume)
	}
	in.readEnd = in.list[i].End
}

// others returns all the readings of the token at a position, if it has several.
func (in *Input) others(pos int32) []Reading {
	if in.at < 0 || len(in.list) < 2 || pos < in.at || int(pos) >= len(in.Tokens) || in.Tokens[pos].Start != in.list[0].Start {
		return nil
	}
	return in.list
}

// nextOfScanner is the scanner as a source, for a wrapper. Of a soft token
// it gives the best reading that the parser can take, and keeps the others.
func (in *Input) nextOfScanner() (kind int32, span Span, err error) {
	var one [1]Lexeme
	in.scanner.Context = 0 // the parser may not have got the last token
	in.scanner.Fill(one[:])
	token := one[0]
	if token.Kind == in.language.unread() {
		kept := readings{pause: in.scanner.State(), list: in.scanReadings(nil, nil)}
		if len(kept.list) > 1 {
			kept.given = max(0, slices.IndexFunc(kept.list, func(r Reading) bool { return in.wants != nil && in.wants(r.Kind) }))
		}
		in.scanner.Take(kept.list[kept.given])
		if token, kept.past = kept.list[kept.given].Lexeme, in.scanner.State(); len(kept.list) > 1 {
			in.wrapped = append(in.wrapped, kept)
		}
	}
	span = Span{int(token.Start), int(token.End)}
	if err := in.failure(token); err != nil {
		return End, Span{}, &PlacedError{span, err}
	}
	return token.Kind, span, nil
}

// readWrapped reads one token from the source. If a wrapper has handed on a soft token as it was, that has all its readings.
func (in *Input) readWrapped() {
	token := in.nextOfSource()
	for len(in.wrapped) > 0 && in.wrapped[0].list[0].Start < token.End {
		kept := in.wrapped[0]
		if in.wrapped = in.wrapped[1:]; kept.list[kept.given].Lexeme == token {
			kept.at, kept.resume = in.at, in.scanner.State()
			in.readings = kept
			return
		}
	}
	in.list = append(in.list[:0], Reading{Lexeme: token})
}
