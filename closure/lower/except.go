package lower

import (
	"slices"

	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/parser/ast"
)

// ~x is a helper with a rule for each token that it takes, so that it competes with other moves as those tokens would.
// What no ~ of the file leaves out is in one helper that they share. With ~A and ~(A | B), and C in some rule:
//
//	~A: ~(A | B) | B    and    ~(A | B): C | !(A | B) %any
//
// The last rule takes the tokens that no rule names. They have no action that %any would yield to.

// except makes ~x. It gets its rules once all tokens are known.
func (l *lowering) except(at diag.Span, operand *Term) *Term {
	sequences := l.sequencesOf(operand)
	if slices.ContainsFunc(sequences, func(tokens []*Term) bool { return len(tokens) > 1 }) {
		l.errorf(at, "bad-condition", "~ takes one token, so it cannot leave out a sequence of them").Fixf("write !%s ~$end", operand.Text)
	}
	return l.exceptTokens(spell(ast.Except, "", operand).text, at, slices.DeleteFunc(sequences, func(tokens []*Term) bool {
		return len(tokens) != 1 || l.isEnd(tokens[0])
	}))
}

func (l *lowering) exceptTokens(text string, at diag.Span, tokens [][]*Term) *Term {
	t := spelling{text, ast.Except.Spell("", keyOfSequences(tokens))}.term(Instance, at)
	t.Sequences = tokens
	fresh := &Helper{}
	if l.enlist(l.measure(t), fresh); t.Helper == fresh {
		l.excepts = append(l.excepts, fresh.First)
	}
	return t
}

func (l *lowering) defineExcepts() {
	if len(l.excepts) == 0 || l.diags.HasErrors() {
		return
	}
	at := l.excepts[0].Span
	var leftOut []*Alternative
	isLeftOut := map[string]bool{}
	for _, t := range l.excepts {
		for _, token := range t.Sequences {
			if !isLeftOut[token[0].key] {
				isLeftOut[token[0].key], leftOut = true, append(leftOut, implied(at, token...))
			}
		}
	}
	all := l.group(at, leftOut...)
	shared := l.exceptTokens(ast.Except.Spell("", all.Text), at, l.sequencesOf(all))
	l.pending = slices.Clone(l.excepts) // each has had its turn once, with no rules yet

	rules := l.tokensBut(shared, l.tokensInRules())
	rest := implied(at, l.symbol(ast.Name{Text: ast.Any, Span: at}))
	if len(leftOut) > 0 {
		rest.Terms = slices.Insert(rest.Terms, 0, l.lookAhead(ast.NotAhead, at, all))
	}
	shared.Helper.Alternatives = append(rules, rest)
	for _, t := range l.excepts {
		if t.Helper != shared.Helper {
			t.Helper.Alternatives = append(l.tokensBut(t, slices.Concat(shared.Sequences...)), implied(t.Span, shared.Helper.First))
		}
	}
}

// tokensBut returns an alternative for each of some tokens that a ~x does not leave out.
func (l *lowering) tokensBut(except *Term, tokens []*Term) (alternatives []*Alternative) {
	isTaken := map[string]bool{}
	for _, token := range except.Sequences {
		isTaken[token[0].key] = true
	}
	for _, token := range tokens {
		if !isTaken[token.key] && l.spend(1, except.Span) {
			isTaken[token.key] = true
			alternatives = append(alternatives, implied(except.Span, l.symbol(ast.Name{Text: token.Text, Span: except.Span})))
		}
	}
	return alternatives
}

func (l *lowering) tokensInRules() (tokens []*Term) {
	for i := range l.Rules {
		for _, part := range l.Rules[i].Parts {
			if part.Kind == Token && !ast.IsSpecial(part.Text) && !l.isEnd(part.Term) && part.Text != "error" && part.Text != "YYerror" {
				tokens = append(tokens, part.Term)
			}
		}
	}
	return tokens
}

func (n *names) isEnd(token *Term) bool {
	return token.key == "$end" || token.key == "YYEOF" || token.key == n.endName
}
