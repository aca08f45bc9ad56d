package lsp

import (
	"context"
	"log"
	"maps"
	"reflect"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/weft-lr/weft/internal/driver/lsp/protocol"
	"github.com/weft-lr/weft/internal/driver/lsp/workspace"
)

// typingPause is how long a text must stand before the slow steps begin. It decides when they run, never what they find.
const typingPause = 40 * time.Millisecond

// A checker keeps the diagnostics of the open documents, and of their families, up to date.
//
// A planner wakes after each burst of changes, finds the families, and starts a check of each that has none.
// A change drops the checks of its file. Until the next check has something to say, the editor keeps what it shows.
type checker struct {
	cache   *workspace.Cache
	log     *log.Logger
	publish func(protocol.PublishDiagnosticsParams)

	disk disk // only the planner uses it

	wake        chan struct{}
	quick, slow chan struct{} // the places for checks at those steps, so that old ones cannot pile up

	mu       sync.Mutex
	progress *sync.Cond // a plan was made, or a check has ended
	open     documents
	changed  map[string]bool   // the paths since the last plan began
	isBusy   bool              // a plan is due or being made
	checks   map[string]*check // by the paths of the family
	shown    map[string]bool   // the files for which the editor has diagnostics
}

// A check is the work on one family as it is at one moment.
type check struct {
	family *workspace.Family
	open   documents
	ctx    context.Context
	drop   context.CancelFunc

	// The checker's lock guards these.
	marks         map[string][]mark // by path
	hasLateFaults bool              // the generator found some, here or else in the check before
	isOver        bool
}

func startChecker(ctx context.Context, cache *workspace.Cache, errorLog *log.Logger, publish func(protocol.PublishDiagnosticsParams)) *checker {
	c := &checker{
		cache: cache, log: errorLog, publish: publish,
		wake: make(chan struct{}, 1), quick: make(chan struct{}, 2), slow: make(chan struct{}, 1),
		changed: map[string]bool{}, checks: map[string]*check{}, shown: map[string]bool{},
	}
	c.progress = sync.NewCond(&c.mu)
	go func() {
		poll := time.NewTicker(pollInterval)
		defer poll.Stop()
		for {
			select {
			case <-c.wake:
				c.plan(ctx)
			case <-poll.C:
				c.changedOnDisk(c.disk.changes())
			case <-ctx.Done():
				c.settle(func() { c.isBusy = false })
				return
			}
		}
	}()
	return c
}

// settle makes a change that someone may be waiting for.
func (c *checker) settle(change func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	change()
	c.progress.Broadcast()
}

// update says that a document was opened, changed or closed.
func (c *checker) update(open documents, path string) {
	c.settle(func() {
		c.open = open
		c.invalidate(path)
	})
}

// changedOnDisk says that some files were made, changed or deleted. An open document keeps its text.
func (c *checker) changedOnDisk(paths []string) {
	c.settle(func() {
		for _, path := range paths {
			if _, isOpen := c.open[path]; !isOpen {
				c.invalidate(path)
			}
		}
	})
}

func (c *checker) invalidate(path string) {
	c.isBusy, c.changed[path] = true, true
	for _, k := range c.checks {
		if k.covers(path) {
			k.drop()
		}
	}
	select {
	case c.wake <- struct{}{}:
	default: // it will wake anyway
	}
}

func (k *check) covers(path string) bool { return slices.Contains(k.family.Paths, path) }

func (c *checker) plan(ctx context.Context) {
	c.mu.Lock()
	open := c.open
	clear(c.changed)
	c.mu.Unlock()

	families := map[string]*workspace.Family{}
	guard(c.log, func() {
		for path := range open {
			if f := c.cache.FamilyOf(open.loader(), path); f != nil {
				families[strings.Join(f.Paths, "\x00")] = f
			}
		}
	})
	c.cache.Sweep()
	c.disk = c.disk.watching(families)

	c.settle(func() {
		c.isBusy = len(c.wake) > 0 || len(c.changed) > 0
		for key, k := range c.checks {
			if families[key] == nil {
				k.drop()
				delete(c.checks, key)
			}
		}
		for key, family := range families {
			old := c.checks[key]
			isStale := slices.ContainsFunc(family.Paths, func(path string) bool { return c.changed[path] })
			if old != nil && !reflect.DeepEqual(old.family.Options, family.Options) {
				old.drop()
			}
			if !isStale && (old == nil || old.ctx.Err() != nil) {
				k := &check{family: family, open: open, hasLateFaults: old != nil && old.hasLateFaults}
				k.ctx, k.drop = context.WithCancel(ctx)
				c.checks[key] = k
				go c.run(k)
			}
		}
		for path := range c.shown {
			if !slices.ContainsFunc(slices.Collect(maps.Values(families)), func(f *workspace.Family) bool { return slices.Contains(f.Paths, path) }) {
				c.show(path)
			}
		}
	})
}

func (c *checker) run(k *check) {
	defer c.settle(func() { k.isOver = true })
	r := &reviewer{check: k, mapper: newMapper(k.open)}
	c.step(k, c.quick, func() {
		// A fault in an action would blink at every key, if the first step were shown without it.
		r.load()
		if r.review != nil && c.hadLateFaults(k) {
			r.generate()
		}
		c.report(k, r)
	})
	select {
	case <-time.After(typingPause):
	case <-k.ctx.Done():
	}
	c.step(k, c.slow, func() {
		if r.generate() {
			c.report(k, r)
		}
	})
	c.step(k, c.slow, func() {
		if r.explain() {
			c.report(k, r)
		}
	})
}

func (c *checker) hadLateFaults(k *check) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return k.hasLateFaults
}

// step does some work once it has a place, unless the check is dropped first.
func (c *checker) step(k *check, places chan struct{}, work func()) {
	select {
	case places <- struct{}{}:
		if k.ctx.Err() == nil {
			guard(c.log, work)
		}
		<-places
	case <-k.ctx.Done():
	}
}

// report shows what a check has found so far, unless it is dropped.
func (c *checker) report(k *check, r *reviewer) {
	marks := r.marks()
	c.mu.Lock()
	defer c.mu.Unlock()
	if k.ctx.Err() != nil {
		return
	}
	k.marks, k.hasLateFaults = marks, len(r.lateFaults) > 0
	for _, path := range k.family.Paths {
		if _, isOpen := k.open[path]; isOpen || c.shown[path] || marks[path] != nil {
			c.show(path)
		}
	}
}

// show sends the diagnostics of a file.
func (c *checker) show(path string) {
	params := protocol.PublishDiagnosticsParams{URI: c.open.uriOf(path), Diagnostics: []protocol.Diagnostic{}}
	if doc, isOpen := c.open[path]; isOpen {
		params.Version = &doc.version
	}
	for _, m := range c.marksIn(path) {
		params.Diagnostics = append(params.Diagnostics, m.Diagnostic)
	}
	c.shown[path] = true
	if len(params.Diagnostics) == 0 {
		delete(c.shown, path)
	}
	c.publish(params)
}

// marksIn returns those of a file. Two control files can list one file, and then have the same to say of it.
func (c *checker) marksIn(path string) (marks []mark) {
	type fault struct {
		at      protocol.Range
		message string
	}
	seen := map[fault]bool{}
	for _, key := range slices.Sorted(maps.Keys(c.checks)) {
		k := c.checks[key]
		for _, m := range k.marks[path] {
			if f := (fault{m.Range, m.Message}); k.ctx.Err() == nil && !seen[f] {
				seen[f], marks = true, append(marks, m)
			}
		}
	}
	return marks
}

// await returns the marks in a document once its checks are over. It reports false if the document changes first.
func (c *checker) await(path string, doc document) ([]mark, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	isRunning := func(k *check) bool { return !k.isOver && k.covers(path) }
	for c.open[path] == doc {
		if !c.isBusy && !slices.ContainsFunc(slices.Collect(maps.Values(c.checks)), isRunning) {
			return c.marksIn(path), true
		}
		c.progress.Wait()
	}
	return nil, false
}
