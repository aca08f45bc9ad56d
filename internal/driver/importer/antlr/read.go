package antlr

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/internal/driver/importer/antlr/syntax"
	"github.com/weft-lr/weft/internal/driver/importer/pattern"
)

// maxDepth bounds the recursion over a rule. It is that of weft's own brackets, each of which is four nodes here.
const maxDepth = 4 * 50

// A source is one .g4 file.
type source struct {
	file       *diag.File
	name       diag.Span
	kind       string // "lexer", "parser", or "" for both
	imports    []diag.Span
	vocabulary diag.Span   // of tokenVocab
	tokens     []diag.Span // of tokens { }
	channels   []diag.Span
	modes      []diag.Span
	isCaseless bool
	rules      []*rule

	header, trailer []comment
}

// A rule is one for the parser or for the lexer.
type rule struct {
	syntax.Rule
	source   *source
	name     string
	mode     string // "" for the default
	caseless string // its own caseInsensitive option: "true", "false" or ""

	isFragment bool
	action     action

	before, inside []comment // inside runs to the end of its last line
	followsBlank   bool      // a blank line comes straight before it
}

// A comment is one of the source, or stands for what is not carried over.
type comment struct {
	text         string
	start, end   int
	startsLine   bool
	followsBlank bool
}

func (s *source) span(at syntax.Span) diag.Span { return s.file.Span(at.Start, at.End) }
func (r *rule) span(at syntax.Span) diag.Span   { return r.source.span(at) }

func isTokenName(name string) bool {
	first, _ := utf8.DecodeRuneInString(name)
	return unicode.IsUpper(first)
}

// read parses a file. It returns nil after errors.
func read(file *diag.File, diags *diag.List) *source {
	tree, err := syntax.Parse([]byte(file.Text))
	if faults, ok := errors.AsType[syntax.ParseErrors](err); ok {
		for _, fault := range faults {
			diags.Errorf(file.Span(fault.Span.Start, fault.Span.End), "syntax-error", "%s", fault.Message)
		}
		return nil
	}
	root, _ := tree.Root().AsFile()
	kind, _ := root.Type()
	s := &source{file: file, kind: kind.Text}
	if deep, ok := tooDeep(root.Node, maxDepth); ok {
		diags.Errorf(s.span(deep.Span()), "bad-import", "brackets are nested too deeply here")
		return nil
	}
	s.name = s.span(root.Name().Span)
	mode := ""
	for node := range root.Children() {
		if m, ok := node.AsMode(); ok {
			mode, s.modes = modeName(m.Name().Text), append(s.modes, s.span(m.Name().Span))
		} else if r, ok := node.AsRule(); ok {
			s.addRule(r, mode)
		} else {
			s.declare(node)
		}
	}
	s.shareComments(s.comments(root.Node, diags))
	return s
}

// tooDeep returns a node that lies more than room levels below node, if there is one.
func tooDeep(node syntax.Node, room int) (deep syntax.Node, found bool) {
	if room == 0 {
		return node, true
	}
	for child := range node.Children() {
		if deep, found = tooDeep(child, room-1); found {
			break
		}
	}
	return deep, found
}

func modeName(name string) string {
	if name == "DEFAULT_MODE" || name == "0" {
		return ""
	}
	return name
}

func (s *source) addRule(node syntax.Rule, mode string) {
	r := &rule{Rule: node, source: s, name: node.Name().Text, mode: mode, action: actionOf(node)}
	_, r.isFragment = node.Fragment()
	for child := range node.Children() {
		if option, ok := child.AsOption(); ok && option.Name().Text == "caseInsensitive" {
			r.caseless = option.Value().Text()
		}
	}
	s.rules = append(s.rules, r)
}

// declare takes in a node from before the rules.
func (s *source) declare(node syntax.Node) {
	if list, ok := node.AsTokenList(); ok {
		for name := range list.Names() {
			s.tokens = append(s.tokens, s.span(name.Span))
		}
	} else if list, ok := node.AsChannelList(); ok {
		for name := range list.Names() {
			s.channels = append(s.channels, s.span(name.Span))
		}
	} else if option, ok := node.AsOption(); ok {
		switch value := s.span(option.Value().Span()); option.Name().Text {
		case "caseInsensitive":
			s.isCaseless = value.Text() == "true"
		case "tokenVocab":
			if strings.HasPrefix(value.Text(), "'") {
				value.Start, value.End = value.Start+1, value.End-1
			}
			s.vocabulary = value
		}
	}
	for child := range node.Children() {
		if delegate, ok := child.AsDelegate(); ok {
			s.imports = append(s.imports, s.span(delegate.Name().Span))
		}
	}
}

// comments returns those of a file in order, with one more and a warning for all that is not carried over.
func (s *source) comments(root syntax.Node, diags *diag.List) (comments []comment) {
	add := func(at syntax.Span, text string) {
		startsLine, followsBlank := s.gapBefore(at.Start)
		comments = append(comments, comment{strings.TrimSpace(text), at.Start, at.End, startsLine, followsBlank})
	}
	for c := range root.Comments() {
		add(c.Span, c.Text)
	}
	inToken := false
	root.Walk(func(node syntax.Node) bool {
		if r, ok := node.AsRule(); ok {
			inToken = isTokenName(r.Name().Text)
		}
		what, fix := leftOut(node, inToken)
		if what != "" {
			diags.Warnf(s.span(node.Span()), "not-imported", "%s is kept only as a comment", what).Fixf("%s", fix)
			add(node.Span(), pattern.Comment(node.Text()))
		}
		return what == ""
	})
	slices.SortStableFunc(comments, func(a, b comment) int { return cmp.Compare(a.start, b.start) })
	return comments
}

// leftOut says what a node is and what to write in its place, if weft has nothing that means the same.
func leftOut(node syntax.Node, inToken bool) (what, fix string) {
	const inTree = "read the tree after the parse; a [name] makes a field"
	switch node.Kind() {
	case syntax.KindPredicate:
		if inToken {
			return "this predicate", "its rule now always applies; write ^, a trailing context, (?!...) or a mode, or let call(f) decide in Go"
		}
		return "this predicate", "its alternative is now always tried; write &x, !x, %newline, %sameline or %adjacent, declare a keyword %soft, or let %choose decide in Go"
	case syntax.KindAction:
		if inToken {
			return "this action", "write push, pop or begin for a change of mode, %layout or %terminator for tokens made from line ends, or call(f) to run Go"
		}
		return "this action", inTree
	case syntax.KindNamedAction:
		return "this code", "put Go in a file of its own, beside the generated one"
	case syntax.KindVariables:
		return "this list of variables", inTree
	case syntax.KindHandler:
		return "this handling of exceptions", "weft repairs the input by itself, and Parse returns the errors"
	case syntax.KindModifier:
		return "this modifier", "take it out"
	}
	if option, ok := node.AsOption(); ok {
		switch name := option.Name().Text; name {
		case "tokenVocab", "caseInsensitive":
		case "superClass":
			return "the option superClass", "if that class changes the tokens, write %layout, %terminator or call(f), or use ParseOptions.Wrap"
		default:
			return "the option " + name, "take it out"
		}
	}
	if setting, ok := node.AsSetting(); ok {
		if owner, _ := node.Parent(); setting.Name().Text != "assoc" || owner.Kind() != syntax.KindAlternative {
			return "the option " + setting.Name().Text, "take it out; %assoc right goes after an alternative, and %label names a symbol in messages"
		}
	}
	return "", ""
}

// gapBefore describes the white space before an offset.
func (s *source) gapBefore(offset int) (startsLine, followsBlank bool) {
	before := s.file.Text[:offset]
	text := strings.TrimRight(before, " \t\r\n\f")
	lineEnds := strings.Count(before[len(text):], "\n")
	return lineEnds > 0 || text == "", lineEnds > 1
}

// shareComments gives each comment to the rule that it stands in, after or before.
func (s *source) shareComments(comments []comment) {
	take := func(belongs func(comment) bool) []comment {
		n := 0
		for n < len(comments) && belongs(comments[n]) {
			n++
		}
		taken := comments[:n:n]
		comments = comments[n:]
		return taken
	}
	for i, r := range s.rules {
		at := r.Span()
		_, r.followsBlank = s.gapBefore(at.Start)
		r.before = take(func(c comment) bool { return c.start < at.Start })
		end := at.End
		r.inside = take(func(c comment) bool {
			belongs := c.start < end || strings.Trim(s.file.Text[end:c.start], " \t") == ""
			end = max(end, c.end)
			return belongs
		})
		if i == 0 {
			s.header, r.before = s.splitHeader(r.before, at.Start)
		}
	}
	s.trailer = comments
}

// splitHeader keeps with the first rule only the comments that no declaration parts from it.
func (s *source) splitHeader(comments []comment, ruleStart int) (header, rest []comment) {
	n := len(comments)
	for next := ruleStart; n > 0 && strings.TrimSpace(s.file.Text[min(comments[n-1].end, next):next]) == ""; n-- {
		next = comments[n-1].start
	}
	return comments[:n], comments[n:]
}
