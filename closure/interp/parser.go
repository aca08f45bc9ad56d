package interp

import (
	"slices"

	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/closure/weave"
	"github.com/weft-lr/weft/internal/leaf/arena"
)

// A parser does what a generated one does with its actions: it takes one path, and never goes back.
type parser struct {
	*machine
	trail
	Result
	scout  *scout
	values []*Node // one for each symbol of the stack
	isOver bool

	nodes    arena.Arena[Node]
	children arena.Arena[*Node]

	options    Options
	checkpoint trail // where the parse began, or went on after the last recovery
	recoveries int
	lastWhole  *Node // the start symbol, if that is the last thing that a recovery threw away

	// isCleared says that the plain moves ahead have been looked at, as far as the next state that shifts error, and cost no recovery.
	isCleared bool
}

func newParser(m *machine, entry weave.ThreadID, input Input, options Options) *parser {
	start := m.begin(entry, input)
	if options.MaxErrors <= 0 {
		options.MaxErrors = defaultMaxErrors
	}
	p := &parser{machine: m, trail: start, scout: newScout(m), options: options}
	p.setCheckpoint()
	return p
}

// setCheckpoint notes where the parser stands. A place keeps all later ones alive, so it is left out unless errors need it.
func (p *parser) setCheckpoint() {
	p.checkpoint = p.trail
	if p.options.NoExpected {
		p.checkpoint.place = nil
	}
}

func (p *parser) run() {
	for !p.isOver && p.spend(&p.parsing, 1) {
		p.isCleared = p.isCleared && !p.catches(p.stack)
		p.decide(&p.trail)
		switch plan := p.plan(p.stack, p.place.Kind); {
		case plan.Rescuer != nil:
			p.enter(*plan.Rescuer, plain)
		case plan.Doomed:
			p.recover()
		case plan.Plain:
			p.enter(plainCall(plan), plain)
		case isContested(plan):
			p.contest(plan)
		default:
			p.step(plan.Else)
		}
	}
}

// decide settles how a trail reads its token.
func (p *parser) decide(t *trail) {
	for !t.isDecided {
		t.judge(p.scout.run(tryReading(*t)).status == succeeded)
	}
}

// enter starts a call. Only a watched scout looks back at the place where one began, which would keep all later places alive.
func (p *parser) enter(call weave.Call, role role) {
	p.trail.enter(call, role)
	p.open.place = nil
}

func (p *parser) step(step weave.Step) {
	g := p.Grammars[p.stack.Grammar]
	switch {
	case step.Kind == weave.Finish && p.stack.role == entry && p.place.Kind == weave.End:
		p.Root, p.isOver = p.values[0], true

	case step.Kind == weave.Fail, step.Kind == weave.Finish && p.stack.role == entry, p.costsRecovery(step):
		p.recover()

	case step.Kind == weave.Finish:
		p.leave()

	case step.Kind == weave.Reduce:
		rule := &g.Rules[step.Rule]
		p.move(&p.trail, step)
		node := p.join(rule.LHS, len(rule.RHS))
		node.Rule, p.Reductions = step.Rule, append(p.Reductions, node)

	default:
		first := p.count
		if step.Kind == weave.Shift {
			p.Tokens, p.isCleared = append(p.Tokens, p.place.Token), false
			p.scout.forgetBefore(p.place.position)
		}
		p.move(&p.trail, step)
		p.values = append(p.values, p.node(g.States[step.State].Symbol, first))
	}
}

// node returns a symbol of the running grammar that covers the tokens from first up to where the parser stands.
func (p *parser) node(symbol lr.Sym, first int) *Node {
	n := p.nodes.New(Node{Grammar: p.stack.Grammar, Symbol: symbol, Rule: lr.NoRule, First: first, Next: p.count, Start: p.startOf(first)})
	n.End = n.Start
	if first < p.count {
		n.End = p.Tokens[p.count-1].End
	}
	return n
}

// startOf returns the first byte of a token that has been taken, or of the next.
func (p *parser) startOf(token int) int {
	if token < len(p.Tokens) {
		return p.Tokens[token].Start
	}
	return p.place.Start
}

// join replaces some values on top by a node that has them as its children.
func (p *parser) join(symbol lr.Sym, children int) *Node {
	base, first := len(p.values)-children, p.count
	if children > 0 {
		first = p.values[base].First
	}
	n := p.node(symbol, first)
	n.Children = p.children.Clone(p.values[base:])
	p.values = append(p.values[:base], n)
	return n
}

// contest takes one way on at a contested plan.
func (p *parser) contest(plan *weave.Plan) {
	p.isCleared = false
	call, isElse := p.choose(plan)
	switch {
	case p.err != nil:
	case isElse:
		p.step(plan.Else)
	default:
		p.enter(call, contested)
	}
}

// choose returns the first option that holds, unless the parse is bound to fail from there and something else
// gets further. It then returns whatever gets furthest, even a candidate that fails, so that the error is in the right place.
func (p *parser) choose(plan *weave.Plan) (call weave.Call, isElse bool) {
	at, candidates := p.place.position, slices.Concat(plan.Starts, plan.Empties)
	for _, c := range candidates {
		if p.scout.verdict(c.Thread, at) == nil {
			p.scout.run(p.scout.start(&p.trail, c.Thread))
		}
	}
	if p.err != nil {
		return call, false
	}

	options := p.scout.options(plan, at)
	furthest := position(-1)
	weigh := func(c weave.Call, callsNothing bool, reach position) {
		if reach > furthest {
			call, isElse, furthest = c, callsNothing, reach
		}
	}
	var holder *Option
	for i, o := range options {
		trial := p.scout.try(p.trail, plan, o, toHold(p.count+o.Length()))
		if trial.status == succeeded {
			holder = &options[i]
			break
		}
		weigh(o.Call, o.IsElse(), trial.reach)
	}
	for _, c := range candidates {
		weigh(c, false, p.scout.verdict(c.Thread, at).reach)
	}
	if holder != nil && p.scout.try(p.trail, plan, *holder, wholeParse(furthest)).status == succeeded {
		return holder.Call, holder.IsElse()
	}
	return call, isElse
}
