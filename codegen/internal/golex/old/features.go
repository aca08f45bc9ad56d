package old

import (
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/weft-lr/weft/lexer"
	"github.com/weft-lr/weft/lexer/bytecode"
	"github.com/weft-lr/weft/lexer/spec"
)

// features are the parts of the run time that a lexer needs.
type features struct {
	API *api // nil in a fragment

	Bytes, SkipsMark   bool
	Modes              bool // a rule changes the mode
	Anchors            bool // ^
	Guards             bool // (?!...)
	Trailing, Search   bool // trailing context, and one whose start must be searched for
	Errors             bool // a rule with a pattern has error("...")
	Named              bool // a skipped token has a name
	Ends               bool // the end of input may bring an error, or a mode's token
	Terminator, Layout bool
	Pauses             bool
	Frames             bool // there is a stack
	Notes              bool // some errors cannot be told from their text alone

	Counts bool // the fast path calls yyBefore; it sets this as it is written
}

func featuresOf(l *lexer.Lexer, public *api) features {
	some := func(has func(spec.Rule) bool) bool { return slices.ContainsFunc(l.Rules, has) }
	f := features{
		API: public, Bytes: l.Bytes, SkipsMark: l.SkipsMark,
		Modes:      some(func(r spec.Rule) bool { return r.Change != spec.Stay }),
		Anchors:    some(func(r spec.Rule) bool { return r.LineStart }),
		Guards:     some(func(r spec.Rule) bool { return r.Unless != nil }),
		Errors:     some(func(r spec.Rule) bool { return r.Error != "" }),
		Named:      some(func(r spec.Rule) bool { return r.Skip && r.Token != spec.None }),
		Trailing:   len(l.DFA.Heads) > 0,
		Terminator: l.Terminator != nil, Layout: l.Layout != nil, Pauses: public == nil && l.Pauses(),
	}
	for _, plan := range l.DFA.Heads {
		f.Search = f.Search || plan.Method == bytecode.Search
	}
	f.Ends = f.Modes || l.Modes[0].End != nil
	f.Frames = f.Modes || f.Layout
	f.Notes = public == nil && (f.Ends || f.Layout)
	return f
}

// imports returns the import specs. Each has a name, or a type or token called bits, anywhere in the user's package, would clash with it.
func (f features) imports() (specs []string) {
	add := func(imported string, needed bool) {
		if needed {
			specs = append(specs, fmt.Sprintf("lex_%s %q", path.Base(imported), imported))
		}
	}
	add("bytes", f.API != nil || f.Layout)
	add("math/bits", f.Counts)
	add("strconv", f.API != nil || f.Modes)
	add("unicode", f.API != nil && (f.API.Named != nil || f.API.Yacc != ""))
	add("unicode/utf8", !f.Bytes || f.Guards)
	return specs
}

// A view is what the templates know.
type view struct {
	features
	Kinds    lexer.Kinds
	KindType string
	Made     struct{ Terminator, Newline, Indent, Dedent int32 }
	Messages []message

	Mode  string // an expression for the present mode
	Place string // the name of that method, which a whole file keeps to itself

	NoMatch, BadPop, TooLong, Unclosed, BadDedent, MixedTabs int
	RowBlocks, BlockLength, MemoStride, MaxInput             int
}

// A message is the Go expression for the words of a kind of error.
type message struct {
	Kind       int
	Expression string
}

func (g *generator) view(rowBlocks int) view {
	v := view{
		features: g.features, Kinds: g.kinds, KindType: g.tables.Rename(g.kindType), Messages: g.messages(), Mode: "0", Place: "Place",
		NoMatch: lexer.NoMatch, BadPop: lexer.BadPop, TooLong: lexer.TooLong,
		Unclosed: lexer.Unclosed, BadDedent: lexer.BadDedent, MixedTabs: lexer.MixedTabs,
		RowBlocks: rowBlocks, BlockLength: blockLength, MemoStride: bytecode.MemoStride, MaxInput: lexer.MaxInput,
	}
	if g.Modes {
		v.Mode = "l.mode"
	}
	if g.API != nil {
		v.Place = "place"
	}
	kinds := g.kinds.Tokens
	if t := g.lexer.Terminator; t != nil {
		v.Made.Terminator = kinds[t.Token]
	}
	if l := g.lexer.Layout; l != nil {
		v.Made.Newline, v.Made.Indent, v.Made.Dedent = kinds[l.Newline], kinds[l.Indent], kinds[l.Dedent]
	}
	return v
}

// messages lists the errors that the lexer can give words to.
func (g *generator) messages() (messages []message) {
	absent := map[int]bool{
		lexer.NoCloser: true, lexer.NoMatch: g.API == nil, lexer.BadPop: !g.Modes, lexer.Unclosed: !g.Modes, lexer.BadDedent: !g.Layout, lexer.MixedTabs: !g.Layout,
	}
	for kind := lexer.NoMatch; kind > lexer.FirstMessage-len(g.lexer.Messages); kind-- {
		if absent[kind] {
			continue
		}
		var terms []string
		before, after, quotes := g.lexer.Words(kind)
		if before != "" {
			terms = append(terms, strconv.QuoteToASCII(before))
		}
		if quotes {
			terms = append(terms, "lex_strconv.Quote(string(text))")
		}
		if after != "" {
			terms = append(terms, strconv.QuoteToASCII(after))
		}
		messages = append(messages, message{kind, strings.Join(terms, " + ")})
	}
	return messages
}
