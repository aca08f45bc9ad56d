package main

import (
	"path/filepath"
	"strings"
	"time"
)

// valuesSuite measures parsers of weft yacc whose actions reach into the stack, on short inputs,
// and used in each of the ways that programs use them.
func valuesSuite(b *bench) {
	const plain = "NAME          { $$ = tree($1, nil, nil) }"
	for _, variant := range []struct{ name, action string }{
		{"plain", "$$ = tree($1, nil, nil)"},
		{"&$n", "$$ = tree(first(&$1), nil, nil)"},
		{"closure", "$$ = apply(func() *node { return tree($1, nil, nil) })"},
		{"yyS[i].field", "$$ = tree(yyS[yypt].v, nil, nil)"},
		{"&yyS[i]", "$$ = tree(offset(&yyS[yypt]), nil, nil)"},
	} {
		text := strings.Replace(wideScript(b, 8), plain, "NAME { "+variant.action+" }", 1) + `%%
func first(n *int) int { return *n }
func apply(f func() *node) *node { return f() }
func offset(value *yySymType) int { return value.v }
`
		c := parseCase{text: text}
		ours, theirs := b.buildParser("weft", c, b.weft, "yacc"), b.buildParser("goyacc", c, b.goyacc())
		input, sentences, tokens := b.writeSentences(b.automatonOf(text), shortSentence)
		perToken := func(d time.Duration) nanoseconds { return nanoseconds(d) / nanoseconds(tokens) }
		for _, way := range []string{"new", "reused", "pooled"} {
			times := b.bestOf(
				b.parseTrial(sentences, filepath.Join(ours, "parse"), input, way),
				b.parseTrial(sentences, filepath.Join(theirs, "parse"), input, way))
			reportFaster(variant.name+", "+way, perToken(times[0]), "goyacc", perToken(times[1]), 1.3)
		}
	}
}
