package conflict

import (
	"cmp"
	"iter"
	"slices"

	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/explain/example"
)

// Budgets are in the search's steps, of which it does some ten million a second.
// Half of the ambiguities in real grammars take under a thousand.
const (
	quickBudget = 6_000 // for the first try at a conflict
	leastBudget = 1_500 // for that try, when others like it have failed

	// The second tries share a pool that grows with the square of the number of
	// states, so that a small grammar is answered at once.
	leastPool, poolPerStatePair, mostPool = 10_000, 25, 3_000_000

	// maxPairs bounds the searches for one conflict that has many actions.
	maxPairs = 6

	// MaxEffort keeps the memory of one search to about a gigabyte.
	MaxEffort = 20
)

// A question asks whether two of a conflict's actions make an ambiguity.
type question struct {
	*Conflict
	pair    [2]int
	actions [2]lr.Action
	tried   int // the budget that was not enough
}

// A family is the questions that differ only in their token. They mostly have the
// same answer, so they share a budget, which each search that fails cuts down for the rest.
type family struct {
	state lr.StateID
	rules [2]lr.RuleID
}

func (q *question) family() family {
	f := family{q.State, [2]lr.RuleID{lr.NoRule, q.actions[1].Rule}}
	if q.actions[0].Kind == lr.Reduce {
		f.rules[0] = q.actions[0].Rule
	}
	return f
}

func (an *Analysis) findCauses(effort int) {
	byToken := slices.SortedStableFunc(slices.Values(an.Conflicts), func(a, b *Conflict) int { return cmp.Compare(a.Token, b.Token) })
	open := an.tryQuickly(byToken)
	an.tryHarder(open, effort*min(leastPool+poolPerStatePair*an.Listed()*an.Listed(), mostPool))
	for _, q := range open {
		if q.tried > 0 && q.Cause != Ambiguity {
			q.Cause, q.Pair = Undecided, q.pair
		}
	}
	for _, c := range byToken {
		an.illustrate(c)
	}
}

// tryQuickly gives each conflict the cause that it has if the questions that it returns are answered with no.
func (an *Analysis) tryQuickly(conflicts []*Conflict) (open []*question) {
	failures := map[family]int{}
	for _, c := range conflicts {
		actions := c.Actions()
		c.Cause, c.Pair, c.Examples = Merging, [2]int{0, 1}, make([]*example.Example, len(actions))
		asked := 0
		for pair := range pairs(len(actions)) {
			q := &question{Conflict: c, pair: pair, actions: [2]lr.Action{actions[pair[0]], actions[pair[1]]}}
			if !an.examples().Coexist(c.State, c.Token, q.actions) {
				continue
			}
			if asked++; asked == 1 {
				c.Cause, c.Pair = Lookahead, pair
			} else if asked > maxPairs {
				c.Cause = Undecided
				break
			}
			if an.ask(q, max(quickBudget>>failures[q.family()], leastBudget)); q.tried > 0 {
				failures[q.family()]++
				open = append(open, q)
			}
			if c.Cause == Ambiguity {
				break
			}
		}
	}
	return open
}

func (an *Analysis) tryHarder(open []*question, pool int) {
	failures := map[family]int{}
	for _, q := range open {
		failures[q.family()] = 0
	}
	share := pool / max(len(failures), 1)
	// Failures take at most 4/3 of a share, and the rest is for the searches that succeed.
	pool *= 2
	for _, q := range open {
		budget := min(share>>(2*failures[q.family()]), pool)
		if q.Cause == Ambiguity || budget <= q.tried {
			continue
		}
		if pool -= an.ask(q, budget); q.tried > 0 {
			failures[q.family()]++
		}
	}
}

// ask runs one search, records its answer, and returns the work that it took.
func (an *Analysis) ask(q *question, budget int) int {
	proof := an.examples().Unify(q.State, q.Token, q.actions, budget)
	q.tried = 0
	switch proof.Verdict {
	case example.Unknown:
		q.tried = budget
	case example.Ambiguous:
		q.Cause, q.Pair = Ambiguity, q.pair
		q.Examples[q.pair[0]], q.Examples[q.pair[1]] = proof.Examples[0], proof.Examples[1]
	}
	return proof.Work
}

// pairs yields the pairs of numbers below n, those with 0 first.
func pairs(n int) iter.Seq[[2]int] {
	return func(yield func([2]int) bool) {
		for i := range n {
			for j := i + 1; j < n; j++ {
				if !yield([2]int{i, j}) {
					return
				}
			}
		}
	}
}

// illustrate finds the examples that no proof has supplied.
func (an *Analysis) illustrate(c *Conflict) {
	actions := c.Actions()
	if i, j := c.Pair[0], c.Pair[1]; c.Cause == Lookahead || c.Cause == Undecided {
		pair, _ := an.examples().Contrast(c.State, c.Token, [2]lr.Action{actions[i], actions[j]})
		c.Examples[i], c.Examples[j] = pair[0], pair[1]
	}
	for i, action := range actions {
		if c.Examples[i] == nil {
			c.Examples[i] = an.examples().Shortest(c.State, c.Token, action)
		}
	}
}
