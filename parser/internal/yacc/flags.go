package yacc

import (
	"strings"

	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/parser/ast"
)

// settings are a [+In, ~Yield]. At the start of an alternative they are its guard, and after a part they set its flags.
type settings struct {
	list []ast.Setting
	span diag.Span // with the brackets
}

// settingsAt returns nil if there are none at i.
func (s *scanner) settingsAt(i int) (list []ast.Setting, end int) {
	skipSpaces := func(i int) int { return len(s.text) - len(strings.TrimLeft(s.text[i:], " \t")) }
	for opener := byte('['); s.byteAt(i) == opener; opener = ',' {
		i = skipSpaces(i + 1)
		sign := s.byteAt(i)
		if sign != '+' && sign != '~' || s.wordEnd(i+1, symbolPunctuation) == i+1 {
			return nil, 0
		}
		flag := s.slice(i+1, s.wordEnd(i+1, symbolPunctuation))
		list, i = append(list, ast.Setting{Flag: flag, IsOn: sign == '+'}), skipSpaces(flag.Span.End)
	}
	if s.byteAt(i) != ']' {
		return nil, 0
	}
	return list, i + 1
}

// guarded begins an alternative with its guard.
func (p *parser) guarded(guard *settings) *alternative {
	a := p.begin()
	a.Guards, p.grammar.HasSettings = guard.list, true
	a.cover(guard.span)
	return a
}

func (p *parser) set(s *settings) {
	p.form.Settings, p.form.Span.End, p.grammar.HasSettings = append(p.form.Settings, s.list...), s.span.End, true
}
