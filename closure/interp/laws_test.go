package interp_test

import (
	"flag"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/weft-lr/weft/closure/interp"
	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/closure/weave"
	"github.com/weft-lr/weft/internal/driver/testkit/settest"
	"github.com/weft-lr/weft/lexer"
)

var sets = flag.Uint64("sets", 60, "how many random sets each law is tried on")

// eachSentence checks a law on some sentences, good and bad, of each random set.
func eachSentence(t *testing.T, count int, holds func(set, unmapped *weave.Set, sentence []weave.Token)) {
	t.Parallel()
	for seed := range *sets {
		texts := settest.Wild(seed, seed%2 == 0).Texts()
		set, unmapped := settest.Build(t, texts, weave.Options{}), settest.Build(t, texts, weave.Options{EveryThread: true})
		for _, sentence := range settest.Sentences(set, seed, count) {
			holds(set, unmapped, sentence)
			if t.Failed() {
				t.Fatalf("seed %d, on %s\n%s", seed, settest.Words(set, sentence), texts)
			}
		}
	}
}

// recognise returns whether the scout accepts a sentence, and the furthest token that it comes to.
func recognise(t *testing.T, set *weave.Set, sentence []weave.Token) (accepted bool, furthest int) {
	accepted, err := interp.Watch(set, set.Entries()[0], interp.Words(sentence), func(e interp.Event) bool {
		furthest = max(furthest, e.Position)
		return true
	})
	if err != nil {
		t.Error(err)
	}
	return accepted, furthest
}

// The parser never goes back, so it has to foresee what recognition finds by trying. It can get further only by luck:
// a candidate that it runs for the sake of its error may turn out to have an empty match that was no option.
func TestTheParserGetsAsFarAsRecognition(t *testing.T) {
	eachSentence(t, 40, func(set, _ *weave.Set, sentence []weave.Token) {
		accepted, furthest := recognise(t, set, sentence)
		p := settest.Parse(t, set, sentence, interp.Options{MaxErrors: 1})
		if p.Errors != nil && (accepted || p.Errors[0].Position < furthest) {
			t.Errorf("recognition gets to %d (accepted: %v), and the parser has %+v", furthest, accepted, p.Errors)
		}
	})
}

func TestTheParserAcceptsAllThatRecognitionDoesWithSoftTokens(t *testing.T) {
	t.Parallel()
	spellings := settest.Spellings()
	for seed := range *sets {
		files, spelling := settest.Wild(seed, false), spellings[seed%uint64(len(spellings))]
		files["main.y"].Declarations += "%soft " + spelling.Soft + "\n"
		texts := files.Texts()
		texts["tokens.l"] = spelling.Spec
		l, _ := settest.Load(texts)
		random := rand.New(rand.NewPCG(seed, 0))
		for _, sentence := range settest.Sentences(l.Set, seed, 60) {
			text := spelling.Write(random, l.Set, sentence)
			accepted, _ := interp.Watch(l.Set, l.Set.Entries()[0], l.Scan([]byte(text), lexer.NFA).Input, func(interp.Event) bool { return true })
			if p, err := parseText(l, text, interp.Options{MaxErrors: 1}); accepted && err == nil && p.Errors != nil {
				t.Fatalf("seed %d: the parser refuses %q with %+v\n%s", seed, text, p.Errors, texts)
			}
		}
	}
}

func TestExpectedTokensAreThoseThatGetFurther(t *testing.T) {
	eachSentence(t, 20, func(set, _ *weave.Set, sentence []weave.Token) {
		for _, e := range settest.Parse(t, set, sentence, interp.Options{MaxErrors: 1}).Errors {
			var want []weave.Token
			for token := range weave.Token(len(set.Tokens)) {
				accepted, furthest := recognise(t, set, append(slices.Clone(sentence[:e.Position]), token))
				if accepted || furthest > e.Position {
					want = append(want, token)
				}
			}
			if !slices.Equal(e.Expected, want) {
				t.Errorf("got %v, want %v", e.Expected, want)
			}
		}
	})
}

// A greedy parser works as those of v0.1.0 did: the longest match wins for good, and a plain call is a contest like any other.
type greedy struct {
	*weave.Set
	input   []weave.Token
	matches map[[2]int]greedyMatch // by grammar and position
}

type greedyMatch struct {
	tree string
	end  int // -1 if there is none
}

func (p *greedy) match(id weave.GrammarID, at int) greedyMatch {
	key := [2]int{int(id), at}
	if _, known := p.matches[key]; !known {
		p.matches[key] = p.run(p.Grammars[id], at)
	}
	return p.matches[key]
}

func (p *greedy) run(g *weave.Grammar, at int) greedyMatch {
	states, trees := []lr.StateID{0}, []string{""}
	for {
		plan := g.Plan(states[len(states)-1], p.input[at])
		best, then := greedyMatch{end: at}, lr.NoState
		for i, call := range slices.Concat(plan.Starts, plan.Empties) {
			m, isStart := p.match(call.Thread, at), i < len(plan.Starts)
			if isStart && m.end > best.end || !isStart && m.end == at && then == lr.NoState {
				best, then = m, call.Then
			}
		}
		switch step := plan.Else; {
		case then != lr.NoState:
			states, trees, at = append(states, then), append(trees, best.tree), best.end
		case step.Kind == weave.Fail:
			return greedyMatch{end: -1}
		case step.Kind == weave.Finish:
			return greedyMatch{trees[1], at}
		case step.Kind == weave.Reduce:
			rule := g.Rules[step.Rule]
			base := len(states) - len(rule.RHS)
			words := append([]string{g.Symbols[rule.LHS].Name}, trees[base:]...)
			states = append(states[:base], g.States[states[base-1]].Next(rule.LHS))
			trees = append(trees[:base], "("+strings.Join(words, " ")+")")
		default:
			states, trees = append(states, step.State), append(trees, g.Symbols[g.States[step.State].Symbol].Name)
			if step.Kind == weave.Shift {
				at++
			}
		}
	}
}

// The oracle also ignores the bit maps, and tries every thread on every token.
func TestGoingBackChangesNoTreeThatIsFoundWithout(t *testing.T) {
	kept, gained := 0, 0
	eachSentence(t, 40, func(set, unmapped *weave.Set, sentence []weave.Token) {
		p := settest.Parse(t, set, sentence, interp.Options{MaxErrors: 1})
		old := &greedy{unmapped, append(slices.Clone(sentence), weave.End), map[[2]int]greedyMatch{}}
		if want := old.match(set.Entries()[0], 0); want.end == len(sentence) {
			kept++
			if settest.Tree(set, p.Root) != want.tree {
				t.Errorf("\n got %s\nwant %s", settest.Tree(set, p.Root), want.tree)
			}
		} else if p.Errors == nil {
			gained++
		}
	})
	if kept < 400 || gained < 10 {
		t.Errorf("%d trees were kept and %d gained: too few to show anything", kept, gained)
	}
}
