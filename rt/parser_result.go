package rt

import (
	"fmt"
	"slices"
)

// RunAll runs a whole parse by the tables. No rule may run code.
func (p *Parser) RunAll() {
	top, state, pos := p.Entry()
	for rule := 0; rule != Stop; {
		top, state, pos, rule = p.Run(top, state, pos, 0)
	}
}

// FinishTree makes the tree of a parse that has ended.
func (p *Parser) FinishTree(t *Tree) {
	if p.Result != 0 {
		p.Builder.Finish(t, p.language.Tree, p.parsed())
	} else if parsed, ok := p.repaired(); ok {
		p.Builder.Finish(t, p.language.Tree, parsed)
	} else {
		p.Builder.FinishError(t, p.language.Tree, p.original)
	}
}

// parsed returns what a parse that has succeeded leaves.
func (p *Parser) parsed() Parsed {
	parsed := Parsed{Src: p.Src, Tokens: p.Tokens[:len(p.Tokens)-1], IsTidy: !p.isUntidy}
	if p.isLexed() {
		parsed.Comments = p.scanner.Skipped()
	}
	return parsed
}

// CheckKind checks what the function of a token rule has returned against the tokens that the rule lists.
func CheckKind(function string, kind fmt.Stringer, column int32, err error, listed ...int32) error {
	if err == nil && !slices.Contains(listed, column) {
		return fmt.Errorf("%s returned the token %v, which its rule does not list", function, kind)
	}
	return err
}

// CheckPick checks what the function of a %choose has returned, and finds the place of that candidate among the names.
func CheckPick(function, name string, err error, matches map[int]Span, names ...string) (int, error) {
	place := slices.Index(names, name) + 1
	if _, matched := matches[place]; err == nil && !matched {
		return 0, fmt.Errorf("%s chose %q, which is not among the matches", function, name)
	}
	return place, err
}
