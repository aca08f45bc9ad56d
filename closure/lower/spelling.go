package lower

import (
	"strconv"
	"strings"

	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/parser/ast"
)

// A spelling is the text of a term and its key.
type spelling struct{ text, key string }

func (s spelling) term(kind Kind, at diag.Span) *Term {
	return &Term{Meaning: &Meaning{Kind: kind, key: s.key, ways: 1, size: 1}, Text: s.text, Span: at}
}

func (s spelling) lazyIf(isLazy bool) spelling {
	if !isLazy {
		return s
	}
	return spelling{ast.Lazy.Spell("", s.text), ast.Lazy.Spell("", s.key)}
}

// spelling returns that of a term with its label.
func (t *Term) spelling() spelling {
	if t.Label.Text == "" {
		return spelling{t.Text, t.key}
	}
	return spelling{t.Text + "[" + t.Label.Text + "]", t.key + "[" + t.Label.Text + "]"}
}

// spellAll returns the texts and the keys of terms. It stops where they are too long in any case.
func spellAll(terms []*Term) (texts, keys []string) {
	length := 0
	for _, t := range terms {
		s := t.spelling()
		texts, keys = append(texts, s.text), append(keys, s.key)
		length += len(s.key)
		if length > MaxText {
			break
		}
	}
	return texts, keys
}

func spell(kind ast.FormKind, name string, operands ...*Term) spelling {
	texts, keys := spellAll(operands)
	return spelling{kind.Spell(name, texts...), kind.Spell(name, keys...)}
}

func spellGroup(alternatives []*Alternative) spelling {
	var inner []*Term
	for _, a := range alternatives {
		texts, keys := spellAll(a.Terms)
		if len(texts) == 0 {
			texts = []string{"%empty"}
		}
		if node := a.Source.Node.Text; node != "" {
			texts, keys = append(texts, "->", node), append(keys, "->", node)
		}
		if a.Prec.Text != "" {
			keys = append(keys, "%prec", a.Prec.Text)
		}
		if dprec := a.Source.Dprec.Value; dprec != 0 {
			keys = append(keys, "%dprec", strconv.Itoa(dprec))
		}
		if a.Source.Action != nil {
			keys = append(keys, actionKey(a.Source.Action))
		}
		inner = append(inner, spelling{strings.Join(texts, " "), strings.Join(keys, " ")}.term(Group, a.Source.Span))
	}
	return spell(ast.Group, "", inner...)
}

// actionKey is different for each action, even for two with the same text.
func actionKey(action *ast.Action) string { return "{" + strconv.Itoa(action.Span.Start) + "}" }
