package table

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/closure/weave"
	"github.com/weft-lr/weft/rt"
)

// spellings has, by token, the one text that it stands for, or none. The rules here call such a token quoted, whatever its name.
type spellings []string

// spellingsOf takes a token's text from the token spec, and else from its quoted name or alias.
func spellingsOf(names []string, v Vocabulary) spellings {
	texts := make(spellings, len(names))
	for t, name := range names {
		texts[t], _ = strconv.Unquote(name)
	}
	for i, t := range v.TokenOf {
		if literal := v.Lexer.Tokens[i].Literal; strings.TrimSpace(literal) != "" {
			texts[t] = literal
		}
	}
	return texts
}

// closersOf finds the brackets of a language from its rules: by token, the one that closes it, or 0.
//
// A quoted token closes some others if in every rule it comes after one of them, and each of them is closed by it:
// ')' closes '(', and "end" may close "do", "function" and "if". "then" is no closer, since more of the
// rule always follows it, and "else" no opener, since "end" would close it and "if" at once.
func (texts spellings) closersOf(set *weave.Set) []int32 {
	rulesWith := make([][][]weave.Token, len(set.Tokens)) // by token: the quoted tokens of the rules that have it
	endsRule := make([]bool, len(set.Tokens))             // it is the last quoted token of some rule
	for _, g := range set.Grammars {
		for _, quoted := range texts.quotedRules(g) {
			for i, t := range quoted {
				endsRule[t] = endsRule[t] || i == len(quoted)-1
				if i > maxQuoted || !slices.Contains(quoted[:i], t) {
					rulesWith[t] = append(rulesWith[t], quoted[:min(len(quoted), maxQuoted)])
				}
			}
		}
	}

	closers, isBracket := make([]int32, len(set.Tokens)), make([]bool, len(set.Tokens))
	for _, canClose := range [][]bool{texts.lastSymbols(set), endsRule} { // "end" takes "if" before "then" can
		for closer := range weave.Token(len(set.Tokens)) {
			if !canClose[closer] || isBracket[closer] || !looksLikeCloser(texts[closer]) {
				continue
			}
			for _, opener := range texts.openersOf(closer, rulesWith, isBracket) {
				closers[opener], isBracket[opener], isBracket[closer] = int32(closer), true, true
			}
		}
	}
	return closers
}

// canPair reports whether one token may be taken to open what another closes. In "class" NAME '{' body '}' that is the brace.
func canPair(opener, closer string) bool {
	mirror, isBracket := map[string]string{")": "(", "]": "[", "}": "{"}[closer]
	return !isBracket || strings.Contains(opener, mirror)
}

// looksLikeCloser reports whether a quoted token is a word or ends in a bracket. In "let" NAME '=' value, the '=' closes nothing.
func looksLikeCloser(text string) bool {
	last, _ := utf8.DecodeLastRuneInString(text)
	return unicode.IsLetter(last) || strings.ContainsRune(")]}>»", last) && text != "->" && text != "=>"
}

// lastSymbols marks the quoted tokens that are the very last symbol of some rule.
func (texts spellings) lastSymbols(set *weave.Set) []bool {
	isLast := make([]bool, len(set.Tokens))
	for _, g := range set.Grammars {
		for _, rule := range g.Rules {
			if last := len(rule.RHS) - 1; last >= 0 && texts.isQuoted(g, rule.RHS[last]) {
				isLast[g.TokenOf[rule.RHS[last]]] = true
			}
		}
	}
	return isLast
}

// quotedRules returns the quoted tokens of each rule. The tail of a construct is written out where it is used, so that
// its closer meets its opener:
//
//	stmt: "function" NAME body    body: '(' params ')' block "end"
func (texts spellings) quotedRules(g *weave.Grammar) (rules [][]weave.Token) {
	own := make([][]weave.Token, len(g.Rules))
	for id, rule := range g.Rules {
		for _, s := range rule.RHS {
			if texts.isQuoted(g, s) {
				own[id] = append(own[id], g.TokenOf[s])
			}
		}
	}
	isTail := texts.tailsOf(g, own)
	for id, rule := range g.Rules {
		switch last := len(rule.RHS) - 1; {
		case isTail[rule.LHS]:
		case last >= 0 && isTail[rule.RHS[last]]:
			for _, tail := range g.RulesOf[rule.RHS[last]] {
				rules = append(rules, slices.Concat(own[id], own[tail]))
			}
		default:
			rules = append(rules, own[id])
		}
	}
	return rules
}

func (texts spellings) isQuoted(g *weave.Grammar, s lr.Sym) bool {
	return g.IsTerminal(s) && g.TokenOf[s] > weave.Invalid && texts[g.TokenOf[s]] != ""
}

// tailsOf marks the nonterminals whose few rules all end in one quoted token, and that only end rules with a quoted token.
func (texts spellings) tailsOf(g *weave.Grammar, quoted [][]weave.Token) []bool {
	const mostRules = 16
	isTail := make([]bool, len(g.Symbols))
	lastOf := func(id lr.RuleID) lr.Sym {
		if right := g.Rules[id].RHS; len(right) > 0 && texts.isQuoted(g, right[len(right)-1]) {
			return right[len(right)-1]
		}
		return lr.NoSym
	}
	for s, rules := range g.RulesOf {
		differs := func(id lr.RuleID) bool { return lastOf(id) == lr.NoSym || lastOf(id) != lastOf(rules[0]) }
		isTail[s] = len(rules) > 0 && len(rules) <= mostRules && !slices.ContainsFunc(rules, differs)
	}
	for id, rule := range g.Rules {
		for i, s := range rule.RHS {
			isTail[s] = isTail[s] && i == len(rule.RHS)-1 && quoted[id] != nil
		}
	}
	return isTail
}

// maxQuoted is more quoted tokens than a real rule has. The rest of a longer one is not looked at.
const maxQuoted = 50

// openersOf returns the tokens that a token closes, or nil if it is no closer.
func (texts spellings) openersOf(closer weave.Token, rulesWith [][][]weave.Token, isTaken []bool) (openers []weave.Token) {
	// excess returns how many more openers than closers a rule has, and whether each closer comes after its opener.
	excess := func(rule []weave.Token) (open int, isInOrder bool) {
		isInOrder = true
		for _, t := range rule {
			if t == closer {
				open--
			} else if slices.Contains(openers, t) {
				open++
			}
			isInOrder = isInOrder && open >= 0
		}
		return open, isInOrder
	}
	isUnbalanced := func(rule []weave.Token) bool {
		open, isInOrder := excess(rule)
		return open != 0 || !isInOrder
	}

	var candidates []weave.Token
	for _, rule := range rulesWith[closer] {
		if len(rule) > 0 && rule[0] == closer {
			return nil
		}
		candidates = append(candidates, rule[:max(0, slices.Index(rule, closer))]...)
	}
	slices.Sort(candidates)
	candidates = slices.DeleteFunc(slices.Compact(candidates), func(t weave.Token) bool { return isTaken[t] || !canPair(texts[t], texts[closer]) })
	slices.SortStableFunc(candidates, func(a, b weave.Token) int { return len(rulesWith[b]) - len(rulesWith[a]) })
	for _, t := range candidates {
		openers = append(openers, t)
		if slices.ContainsFunc(rulesWith[t], func(rule []weave.Token) bool { open, _ := excess(rule); return open > 0 }) {
			openers = openers[:len(openers)-1]
		}
	}
	if slices.ContainsFunc(rulesWith[closer], isUnbalanced) {
		return nil
	}
	return openers
}

// isInterpolation reports whether one text ends with an opener and another starts with its closer, as the head and the tail of a template do.
func isInterpolation(head, tail string) bool {
	return len(head) > 1 && len(tail) > 1 && slices.Contains([]string{"()", "[]", "{}"}, head[len(head)-1:]+tail[:1])
}

// pairInterpolations makes brackets of the first and last tokens of a rule, if their texts are such.
func pairInterpolations(set *weave.Set, w *rt.Words) {
	for _, g := range set.Grammars {
		for _, rule := range g.Rules {
			if len(rule.RHS) < 2 {
				continue
			}
			first, last := tokenOf(g, rule.RHS[0]), tokenOf(g, rule.RHS[len(rule.RHS)-1])
			if first == weave.NoToken || last == weave.NoToken || w.Closers[first] != 0 {
				continue
			}
			if isInterpolation(w.Samples[first], w.Samples[last]) {
				w.Closers[first] = int32(last)
			}
		}
	}
}
