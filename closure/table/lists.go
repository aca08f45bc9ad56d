package table

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/closure/weave"
	"github.com/weft-lr/weft/parser/ast"
	"github.com/weft-lr/weft/rt"
)

// listForms returns the tokens that an editor may have to put around the items of each field that can have many, or none.
func listForms(set *weave.Set, spellings []string) (forms []rt.ListForm) {
	rulesOf := make([][]ruleInSet, len(set.Schema.Kinds))
	for g, shapes := range set.Schema.Shapes {
		for rule, shape := range shapes {
			rulesOf[shape.Kind] = append(rulesOf[shape.Kind], ruleInSet{weave.GrammarID(g), lr.RuleID(rule)})
		}
	}
	samplers := map[weave.FieldID]*sampler{}
	for kind, described := range set.Schema.Kinds {
		for _, field := range described.Fields {
			if field.IsOne() {
				continue
			}
			if samplers[field.ID] == nil {
				samplers[field.ID] = &sampler{set: set, spellings: spellings, field: field.ID, known: map[use]*samples{}}
			}
			best := samplers[field.ID].ofRules(rulesOf[kind])
			form := rt.ListForm{Kind: int32(kind), Field: int32(field.ID)}
			if one := best[1]; one != nil {
				form.Before, form.After = tokensBeside(one, -1), tokensBeside(one, 1)
			}
			if two := best[2]; two != nil {
				second := two[slices.Index(two, anItem)+1:]
				form.Open, form.Between, form.Close = tokensBeside(two, -1), tokensBeside(two, 1), tokensBeside(second, 1)
			}
			if form != (rt.ListForm{Kind: form.Kind, Field: form.Field}) {
				forms = append(forms, form)
			}
		}
	}
	return forms
}

// spellings returns the text of each token that can be told from the grammar: a quoted one, a keyword, or punctuation.
func (v Vocabulary) spellings(set *weave.Set) []string {
	spellings := make([]string, len(set.Tokens))
	for i, t := range v.TokenOf {
		sample, token := v.Lexer.Sample(i), set.Tokens[t]
		isFree := strings.ContainsFunc(sample, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || r == '"' || r == '\'' })
		if !isFree || ast.IsLiteral(token.Name) || strings.EqualFold(sample, token.Name) || `"`+sample+`"` == token.Alias {
			spellings[t] = cmp.Or(sample, " ") // the lexer makes up one that has no text
		}
	}
	return spellings
}

type ruleInSet struct {
	grammar weave.GrammarID
	id      lr.RuleID
}

// A sample is the children that a symbol can give the node around it: the texts of tokens, or these.
type sample []string

const (
	anItem      = "\x00item"
	otherChild  = "\x00other"
	mostSampled = 64 // children; rules that double one another could make a sample of any length
)

// samples are the shortest with 0, 1 and 2 items, or nil.
type samples [3]sample

// tokensBeside returns those after (1) or before (-1) the first item.
func tokensBeside(s sample, direction int) string {
	var tokens []string
	for i := slices.Index(s, anItem) + direction; i >= 0 && i < len(s) && s[i] != anItem && s[i] != otherChild; i += direction {
		tokens = append(tokens, s[i])
	}
	if direction < 0 {
		slices.Reverse(tokens)
	}
	return strings.Join(strings.Fields(strings.Join(tokens, " ")), " ")
}

// A use is a nonterminal, and whether its content goes into the field.
type use struct {
	grammar weave.GrammarID
	symbol  lr.Sym
	isItems bool
}

// A sampler finds the samples for one field, as the least fixed point over the uses that it meets.
type sampler struct {
	set       *weave.Set
	spellings []string
	field     weave.FieldID
	known     map[use]*samples
	unsettled []use
}

func (s *sampler) ofRules(rules []ruleInSet) (best samples) {
	for _, rule := range rules {
		s.ofRightSide(rule, false) // to meet its symbols
	}
	for isChanged := true; isChanged; {
		count := len(s.unsettled)
		isChanged = false
		for _, u := range slices.Backward(s.unsettled) {
			for _, id := range s.set.Grammars[u.grammar].RulesOf[u.symbol] {
				found := oneChild(u.isItems, otherChild)
				if s.set.Schema.Shapes[u.grammar][id].Kind == weave.NoKind {
					found = s.ofRightSide(ruleInSet{u.grammar, id}, u.isItems)
				}
				isChanged = s.known[u].improve(found) || isChanged
			}
		}
		isChanged = isChanged || len(s.unsettled) > count
	}
	s.unsettled = nil
	for _, rule := range rules {
		best.improve(s.ofRightSide(rule, false))
	}
	return best
}

func oneChild(isItem bool, text string) samples {
	if isItem {
		return samples{1: {anItem}}
	}
	return samples{{text}}
}

func (best *samples) improve(other samples) (isBetter bool) {
	for count, s := range other {
		if s != nil && (best[count] == nil || len(s) < len(best[count])) {
			best[count], isBetter = s, true
		}
	}
	return isBetter
}

func (s *sampler) ofRightSide(rule ruleInSet, isItems bool) samples {
	all := samples{{}}
	for i, symbol := range s.set.Grammars[rule.grammar].Rules[rule.id].RHS {
		part := s.set.Schema.Shapes[rule.grammar][rule.id].Parts[i]
		next := s.ofSymbol(use{rule.grammar, symbol, part.Field == s.field || part.IsContent && isItems}, part.Field != weave.NoField)
		var longer samples
		for count, left := range all {
			for more, right := range next[:len(all)-count] {
				if left != nil && right != nil && len(left)+len(right) <= mostSampled {
					var joined samples
					joined[count+more] = append(slices.Clip(left), right...)
					longer.improve(joined)
				}
			}
		}
		all = longer
	}
	return all
}

func (s *sampler) ofSymbol(u use, isNamed bool) samples {
	g := s.set.Grammars[u.grammar]
	switch kind := g.Symbols[u.symbol].Kind; {
	case u.symbol == lr.Error:
		return samples{}
	case kind == lr.Thread:
		thread := s.set.Threads[g.ThreadOf[u.symbol]]
		u.grammar, u.symbol = thread.Grammar, thread.Symbol
	case kind == lr.Any || kind == lr.Token && isNamed:
		return oneChild(u.isItems, otherChild)
	case kind == lr.Token && u.symbol != lr.End:
		return oneChild(u.isItems, cmp.Or(s.spellings[g.TokenOf[u.symbol]], otherChild))
	case kind != lr.Nonterminal:
		return samples{{}}
	}
	if s.known[u] == nil {
		s.known[u], s.unsettled = &samples{}, append(s.unsettled, u)
	}
	return *s.known[u]
}
