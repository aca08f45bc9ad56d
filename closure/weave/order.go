package weave

import "github.com/weft-lr/weft/closure/lr"

// ownAction returns a state's action on a token, or else on %invisible, or else on %any, and which of
// the three it is on. With none of them a thread may finish, and the state's default comes last.
func ownAction[Lookahead any](actionOn func(Lookahead) lr.Action, token, invisible, wildcard Lookahead, isWild bool) (action lr.Action, on Lookahead) {
	if action = actionOn(token); action.Kind != lr.None {
		return action, token
	}
	if action = actionOn(invisible); action.Kind != lr.None || !isWild {
		return action, invisible
	}
	return actionOn(wildcard), wildcard
}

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

// Move returns what a state does on a token.
func (r *Resolver) Move(id lr.StateID, token lr.Sym) Response {
	state := &r.automaton.States[id]
	actionOn := func(s lr.Sym) lr.Action {
		if s == lr.NoSym {
			return lr.Action{}
		}
		return state.Action(s)
	}
	action, on := ownAction(actionOn, token, r.invisible, r.wildcard, token != lr.End && token != lr.NoSym)
	switch {
	case action.Kind != lr.None:
		return Response{Action: action, On: on, Consumes: action.Kind == lr.Shift && on != r.invisible && on != lr.End}
	case state.Default != lr.NoRule:
		return Response{Action: reduceBy(state.Default), On: lr.NoSym}
	}
	return Response{On: lr.NoSym}
}
