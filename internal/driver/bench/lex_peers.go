package main

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/weft-lr/weft/lexer/spec"
)

// re2goSource translates a spec for re2go. With a sentinel its lexer reads a NUL
// after the input, and tests for the end only there; without, it tests at each byte.
func re2goSource(s *spec.Spec, name string, sentinel bool) string {
	var rules strings.Builder
	for i, kind := range ruleKinds(s) {
		action := fmt.Sprintf("l.pos = p; return Token{%d, int32(start), int32(p)}", kind)
		if kind == 0 {
			action = "goto again"
		}
		fmt.Fprintf(&rules, "\t%s { %s }\n", peerPattern(s.Rules[i].Head), action)
	}
	digit := map[bool]string{false: "0", true: "1"}
	return strings.NewReplacer("NAME", name, "PADDING", digit[sentinel], "UNICODE", digit[!s.Bytes], "RULES", rules.String()).
		Replace(lexFile("re2go.txt"))
}

// flexSource translates a spec over bytes for flex.
func flexSource(s *spec.Spec) string {
	var rules strings.Builder
	for i, kind := range ruleKinds(s) {
		action := fmt.Sprintf("return %d;", kind)
		if kind == 0 {
			action = ""
		}
		fmt.Fprintf(&rules, "%s { %s }\n", peerPattern(s.Rules[i].Head), action)
	}
	return strings.Replace(lexFile("flex.txt"), "RULES\n", rules.String(), 1)
}

// ruleKinds returns the Kind that weft's lexer gives each rule's token, or 0 for skip.
func ruleKinds(s *spec.Spec) []rune {
	kinds, named := map[int]rune{}, rune(unicode.MaxRune)
	for i, token := range s.Tokens {
		kinds[i] = token.Char
		if token.Char == 0 {
			named++
			kinds[i] = named
		}
	}
	byRule := make([]rune, len(s.Rules))
	for i, rule := range s.Rules {
		byRule[i] = kinds[rule.Token]
	}
	return byRule
}

// peerPattern spells a pattern in the syntax that re2go and flex share.
func peerPattern(p *spec.Pattern) string {
	var parts []string
	for _, part := range p.Parts {
		parts = append(parts, peerPattern(part))
	}
	switch {
	case p.Op == spec.Sequence:
		return "(" + strings.Join(parts, "") + ")"
	case p.Op == spec.Alternate:
		return "(" + strings.Join(parts, "|") + ")"
	case p.Op == spec.Repeat && p.Max == spec.Unbounded && p.Min < 2:
		return "(" + parts[0] + "*+"[p.Min:p.Min+1] + ")"
	case p.Op == spec.Repeat:
		return fmt.Sprintf("(%s{%d,%d})", parts[0], p.Min, p.Max)
	}
	for _, r := range p.Set {
		format := `\x%02x-\x%02x`
		if r.Hi > 0xFF {
			format = `\U%08x-\U%08x`
		}
		parts = append(parts, fmt.Sprintf(format, r.Lo, r.Hi))
	}
	return "[" + strings.Join(parts, "") + "]"
}
