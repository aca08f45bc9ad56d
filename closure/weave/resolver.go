package weave

import "github.com/weft-lr/weft/closure/lr"

// A Response is what one automaton does on a token. Its kind is None or Reject for an error.
type Response struct {
	lr.Action
	On       lr.Sym // the token, %invisible or %any; NoSym if none of them has an action
	Consumes bool   // it shifts the token. Bison's $end is there again after its shift
}

// A Resolver finds the moves of an automaton that runs alone, with each thread that it calls as a token.
type Resolver struct {
	automaton           *lr.Automaton
	invisible, wildcard lr.Sym // NoSym if the grammar has none
}

// NewResolver returns the resolver of an automaton, which may come from a report.
func NewResolver(a *lr.Automaton) *Resolver {
	r := &Resolver{automaton: a, invisible: lr.NoSym, wildcard: lr.NoSym}
	for s := range lr.Sym(a.Terminals) {
		switch a.Symbols[s].Kind {
		case lr.Invisible:
			r.invisible = s
		case lr.Any:
			r.wildcard = s
		}
	}
	return r
}

// Move returns what a state does on a token, or else on %invisible, or else on %any, or else by default.
func (r *Resolver) Move(id lr.StateID, token lr.Sym) Response {
	state := &r.automaton.States[id]
	actionOn := func(s lr.Sym) lr.Action {
		if s == lr.NoSym {
			return lr.Action{}
		}
		return state.Action(s)
	}
	on := token
	if actionOn(on).Kind == lr.None {
		on = r.invisible
	}
	if actionOn(on).Kind == lr.None && token != lr.End && token != lr.NoSym {
		on = r.wildcard
	}
	action := actionOn(on)
	switch {
	case action.Kind != lr.None:
		return Response{Action: action, On: on, Consumes: action.Kind == lr.Shift && on != r.invisible && on != lr.End}
	case state.Default != lr.NoRule:
		return Response{Action: reduceBy(state.Default), On: lr.NoSym}
	}
	return Response{On: lr.NoSym}
}
