package settest

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/weft-lr/weft/closure/weave"
	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/explain"
	"github.com/weft-lr/weft/internal/driver/load"
	"github.com/weft-lr/weft/internal/driver/testkit/grammartest"
)

// Load takes texts, which may include a token spec, through the loader and all checks.
func Load(texts Texts) (*load.Language, diag.List) {
	l := load.Loader{Overlay: texts}.Language(slices.Sorted(maps.Keys(texts))...)
	diags := l.Diagnostics
	if !diags.HasErrors() && diags.Merge(l.Link()) {
		diags.Merge(explain.CheckChoices(l.Automata, l.Set))
	}
	return l, diags
}

// WithLongest returns a set of [Wild] in which one symbol has become a %longest.
func WithLongest(seed uint64, errorRules bool) Files {
	random := rand.New(rand.NewPCG(seed, 4))
	isCandidate := func(symbol string) bool { return symbol[0] == 'n' || symbol[0] == 't' }
	for {
		files := Wild(random.Uint64(), errorRules)
		names := slices.Sorted(maps.Keys(files))
		for range 10 {
			g := files[names[random.IntN(len(names))]]
			var uses []*string
			for _, rule := range g.Rules {
				for dot, symbol := range rule.RHS {
					if isCandidate(symbol) {
						uses = append(uses, &rule.RHS[dot])
					}
				}
			}
			if len(uses) < 2 {
				continue
			}
			use, rival := uses[random.IntN(len(uses))], *uses[random.IntN(len(uses))]
			was := *use
			*use = fmt.Sprintf("%%longest(%s | %s)", was, rival)
			if _, diags := Load(files.Texts()); !diags.HasErrors() {
				return files
			}
			*use = was
		}
	}
}

// MakeList turns the entry into a list of its sentences that recovers at each ';', unless that would make a conflict or an overlap.
func (files Files) MakeList() {
	main := files["main.y"]
	rules := main.Rules
	main.Rules = append([]grammartest.Rule{
		{LHS: "list"},
		{LHS: "list", RHS: []string{"list", rules[0].LHS, "';'"}},
		{LHS: "list", RHS: []string{"list", "error", "';'"}},
	}, rules...)
	if _, diags := Load(files.Texts()); diags.HasErrors() {
		main.Rules = rules
	}
}

// A Spelling is a token spec for the tokens A, B and C of [Wild], with those of them that are soft.
type Spelling struct {
	Spec  string
	Soft  string
	Texts map[string][]string // by token: ways to write it
}

// Spellings returns specs in which soft tokens have other readings of the same length, shorter ones, and soft ones.
func Spellings() []Spelling {
	spec := func(a, b, c string) string { return fmt.Sprintf("%%%%\n%s A\n%s B\n%s C\n\" \"+ skip\n", a, b, c) }
	return []Spelling{
		{spec(`a`, `[ab]`, `c`), "A", map[string][]string{"A": {"a"}, "B": {"a", "b"}, "C": {"c"}}},
		{spec(`bb`, `b`, `c`), "A", map[string][]string{"A": {"bb"}, "B": {"b"}, "C": {"c"}}},
		{spec(`a`, `[ab]`, `[abc]`), "A B", map[string][]string{"A": {"a"}, "B": {"a", "b"}, "C": {"a", "b", "c"}}},
		{spec(`bc`, `b+`, `[bc]`), "A B", map[string][]string{"A": {"bc"}, "B": {"b", "bb"}, "C": {"b", "c"}}},
	}
}

// Write returns a sentence as text, with blanks after some of its tokens. A quoted token is its character, and $unk is "$".
func (s Spelling) Write(random *rand.Rand, set *weave.Set, sentence []weave.Token) string {
	var text strings.Builder
	for _, token := range sentence {
		name := set.Tokens[token].Name
		ways := s.Texts[name]
		if ways == nil {
			ways = []string{strings.Trim(name, "'")[:1]}
		}
		text.WriteString(ways[random.IntN(len(ways))] + strings.Repeat(" ", random.IntN(2)))
	}
	return text.String()
}
