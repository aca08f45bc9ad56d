package rt

import (
	"slices"
	"sync"
)

// A parserPool keeps parsers, with their memory and what they have learnt, for later parses.
//
// A sync.Pool hands the first item that a processor puts in to that processor alone, and a goroutine
// often moves to another during a collection. So a placeholder goes in before each parser.
type parserPool struct{ pool sync.Pool }

func (pp *parserPool) get() *Parser {
	for item := pp.pool.Get(); item != nil; item = pp.pool.Get() {
		if p, ok := item.(*Parser); ok {
			return p
		}
	}
	return nil
}

func (pp *parserPool) put(p *Parser) {
	pp.pool.Put(pp) // the placeholder
	pp.pool.Put(p)
}

// Values is the stack of a language with actions. It lies beside the parser's Slots, and has a value for each.
type Values[Value any] struct{ Slots []Value }

// Fit returns the slots, of which there are then at least so many.
func (v *Values[Value]) Fit(size int) []Value {
	if size > len(v.Slots) {
		v.Slots = slices.Grow(v.Slots, size-len(v.Slots))[:size]
	}
	return v.Slots
}

// A ValuePool keeps stacks of values for later parses.
type ValuePool[Value any] struct{ pool sync.Pool }

// Get returns an empty stack.
func (p *ValuePool[Value]) Get() *Values[Value] {
	if v, ok := p.pool.Get().(*Values[Value]); ok {
		return v
	}
	return &Values[Value]{}
}

// Put takes a stack back. It keeps no value alive, and no huge stack.
func (p *ValuePool[Value]) Put(v *Values[Value]) {
	if len(v.Slots) <= poolLimit {
		clear(v.Slots)
		v.Slots = v.Slots[:0]
		p.pool.Put(v)
	}
}
