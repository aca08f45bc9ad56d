package yacc

import (
	"math"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/parser/ast"
)

// Two kinds of token besides the grammar's own.
const (
	endOfFile = 0
	skipped   = -1 // a mistake that is already reported
)

type token struct {
	kind     int
	span     diag.Span
	unclosed diag.Span // a bracket that is still open where this token ends a rule
}

// String describes the token in a message.
func (t token) String() string {
	switch t.kind {
	case endOfFile:
		return "end of file"
	case CODE:
		return "code in braces"
	case PROLOGUE:
		return "%{ %}"
	}
	if t.kind < utf8.RuneSelf {
		return strconv.QuoteRune(rune(t.kind))
	}
	return t.span.Text()
}

type scanner struct {
	file *diag.File
	text string
	pos  int

	token, previous token
	rulesMark       diag.Span   // the first %%
	unended         diag.Span   // a directive that no semicolon or rule has followed yet
	chooser         diag.Span   // a %choose that no comma has followed yet
	brackets        []diag.Span // those that are open
	predicates      []diag.Span // each %?
	refs            []ast.Ref   // a buffer for the action being scanned
	spareHead       *head       // one whose rule is finished, to be used again
	unpairedUntil   int         // the end of a line of code on which a quote had no partner

	diags    diag.List // errors only
	warnings diag.List
	tokens   int
	stopped  bool // nothing more can be read, and the reason is reported
}

// gaveUp reports whether the rest of the file is not worth reading.
func (s *scanner) gaveUp() bool { return s.stopped || len(s.diags) >= maxErrors }

// reportUnclosed reports an opening of the given width whose end never comes.
func (s *scanner) reportUnclosed(start, width int, closing string) {
	if opening := s.file.Span(start, start+width); !s.gaveUp() {
		s.diags.Errorf(opening, "syntax-error", "this %s has no closing %s", opening.Text(), closing)
	}
}

// Lex returns the next token to goyacc's parser.
func (s *scanner) Lex(value *yySymType) int {
	s.previous = s.token
	for {
		s.pos = s.skipBlank(s.pos)
		if s.gaveUp() {
			s.pos = len(s.text)
		}
		start := s.pos
		kind := s.scan(value)
		if kind == skipped {
			continue
		}
		s.count(start)
		s.token = token{kind: kind, span: s.file.Span(start, s.pos)}
		if s.previous.kind == ';' || s.previous.kind == RULE_NAME {
			s.unended = diag.Span{}
		}
		switch kind {
		case RULE_NAME:
			s.token.span = value.head.name.Span
		case DECLARE, START, DIRECTIVE:
			s.unended = s.token.span
		case CHOOSE:
			s.chooser = s.token.span
		case ',':
			s.chooser = diag.Span{}
		}
		s.matchBrackets()
		return kind
	}
}

// matchBrackets keeps track of the open brackets, so that an error can point at one.
func (s *scanner) matchBrackets() {
	innermost := len(s.brackets) - 1
	switch kind := s.token.kind; {
	case kind == '(' || kind == APPLY:
		s.brackets = append(s.brackets, s.file.Span(s.pos-1, s.pos))
		if len(s.brackets) > MaxNesting && !s.gaveUp() {
			s.diags.Errorf(s.token.span, "too-large", "brackets are nested more than %d deep", MaxNesting)
			s.stopped = true
		}
	case innermost < 0:
	case kind == ')':
		s.brackets = s.brackets[:innermost]
	case kind == RULE_NAME || kind == ';' || kind == SECTION || kind == INLINE || kind == endOfFile:
		s.token.unclosed, s.brackets = s.brackets[innermost], nil
	}
}

// count holds one more token or reference against the limit.
func (s *scanner) count(at int) {
	s.tokens++
	if s.tokens > MaxTokens && !s.gaveUp() {
		s.diags.Errorf(s.file.Span(at, at), "too-large", "the grammar has more than the limit of %d words", MaxTokens)
		s.stopped = true
	}
}

func (s *scanner) scan(value *yySymType) int {
	start := s.pos
	if start == len(s.text) {
		return endOfFile
	}
	switch c := s.text[start]; {
	case c == '%' || c == '\\' && s.isOldDirective(start):
		return s.percent(value)
	case c == '{':
		return s.action(value)
	case c == '=' && s.rulesMark.IsValid():
		return s.oldAction(value)
	case c == '\'' || c == '"':
		return s.literal(value)
	case c == '<':
		return s.typeTag(value)
	case isDigit(c):
		return s.number(value)
	case strings.HasPrefix(s.text[start:], "/*"):
		s.skipUnclosed(start, len("/*"), "*/")
		return skipped
	case strings.HasPrefix(s.text[start:], `_("`):
		return s.translatable(value)
	case strings.HasPrefix(s.text[start:], "->"):
		s.pos += len("->")
		value.name = s.slice(start, s.pos)
		return ARROW
	case c == ',' && len(s.brackets) == 0:
		return s.strayComma()
	case c == '[':
		if name, end := s.labelAt(start); end > start {
			value.label, s.pos = &label{name, s.file.Span(start, end)}, end
			return LABEL
		}
		if list, end := s.settingsAt(start); list != nil {
			value.settings, s.pos = &settings{list, s.file.Span(start, end)}, end
			return SETTINGS
		}
	case c != '-' && s.wordEnd(start, symbolPunctuation) > start:
		return s.name(value)
	}
	r, width := utf8.DecodeRuneInString(s.text[start:])
	s.pos += width
	value.name = s.slice(start, s.pos)
	switch {
	case r < utf8.RuneSelf:
		return int(r)
	case width == 1:
		s.diags.Errorf(value.name.Span, "syntax-error", "this is not UTF-8 text").Fixf("save the grammar as UTF-8")
	case isCurlyQuote(r):
		s.diags.Errorf(value.name.Span, "syntax-error", "unexpected %c", r).Fixf(`write a straight quote, ' or "`)
	default:
		s.diags.Errorf(value.name.Span, "syntax-error", "unexpected character %U", r)
	}
	return skipped
}

// strayComma takes a comma outside brackets for white space, as Bison does. In a rule it may be a token that lacks its quotes.
func (s *scanner) strayComma() int {
	s.count(s.pos)
	s.pos++
	if s.rulesMark.IsValid() && s.unended.Start < s.rulesMark.Start && len(s.warnings) <= maxErrors {
		s.warnings.Warnf(s.file.Span(s.pos-1, s.pos), "stray-comma", "this comma counts as white space").
			Fixf("remove it; a comma that is a token needs quotes: ','")
	}
	return skipped
}

func (s *scanner) slice(start, end int) ast.Name {
	return ast.Name{Text: s.text[start:end], Span: s.file.Span(start, end)}
}

// byteAt returns 0 past the end of the text.
func (s *scanner) byteAt(i int) byte {
	if i < len(s.text) {
		return s.text[i]
	}
	return 0
}

// skipBlank returns the offset after any white space and whole comments at i.
func (s *scanner) skipBlank(i int) int {
	for i < len(s.text) {
		switch c := s.text[i]; {
		case c == ' ' || '\t' <= c && c <= '\r':
			i++
		case c == '/':
			end := s.commentEnd(i)
			if end == i {
				return i
			}
			i = end
		case c == '#' && isLineDirective(s.text[i:]):
			line, _, _ := strings.Cut(s.text[i:], "\n")
			i += len(line)
		case c < utf8.RuneSelf:
			return i
		default:
			r, width := utf8.DecodeRuneInString(s.text[i:])
			if !unicode.IsSpace(r) {
				return i
			}
			i += width
		}
	}
	return i
}

// isLineDirective reports whether text starts with the #line of a preprocessor that made the grammar.
// Messages keep to the file that weft read, whose lines they can show.
func isLineDirective(text string) bool {
	rest := strings.TrimLeft(strings.TrimPrefix(strings.TrimLeft(text[1:], " \t"), "line"), " \t")
	return rest != "" && isDigit(rest[0])
}

// What a word may hold besides letters, digits and underscores.
const (
	symbolPunctuation    = ".$-"
	directivePunctuation = "-"
)

// wordEnd returns the end of the word at i. Like goyacc it takes nearly all of Unicode for letters.
func (s *scanner) wordEnd(i int, punctuation string) int {
	for i < len(s.text) {
		c := s.text[i]
		if c == '-' && s.byteAt(i+1) == '>' {
			break
		}
		if 'a' <= c|0x20 && c|0x20 <= 'z' || c == '_' || isDigit(c) || c > ' ' && strings.IndexByte(punctuation, c) >= 0 {
			i++
			continue
		}
		if c < utf8.RuneSelf {
			break
		}
		r, width := utf8.DecodeRuneInString(s.text[i:])
		if r == utf8.RuneError || !unicode.IsPrint(r) || isCurlyQuote(r) {
			break
		}
		i += width
	}
	return i
}

func isCurlyQuote(r rune) bool { return unicode.In(r, unicode.Pi, unicode.Pf) }

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// name scans a name, and with it the rest of a rule's head, or the bracket before its arguments.
func (s *scanner) name(value *yySymType) int {
	value.name = s.slice(s.pos, s.wordEnd(s.pos, symbolPunctuation))
	s.pos = value.name.Span.End
	params, next := s.parametersAt(s.pos)
	next = s.skipBlank(next)
	var label ast.Name
	if s.byteAt(next) == '[' {
		label, next = s.labelAt(next)
		next = s.skipBlank(next)
	}
	switch {
	case s.byteAt(next) == ':':
		s.pos = next + 1
		value.head, s.spareHead = s.spareHead, nil
		if value.head == nil {
			value.head = &head{}
		}
		*value.head = head{name: value.name, params: params, label: label, colon: s.file.Span(next, s.pos)}
		return RULE_NAME
	case s.byteAt(s.pos) == '(':
		s.pos++
		return APPLY
	default:
		return NAME
	}
}

// parametersAt reads "(a, b)". If that is not there, end is i.
func (s *scanner) parametersAt(i int) (params []ast.Name, end int) {
	end = i
	for opener := byte('('); s.byteAt(end) == opener; opener = ',' {
		start := s.skipBlank(end + 1)
		param := s.slice(start, s.wordEnd(start, symbolPunctuation))
		if param.Text == "" {
			return nil, i
		}
		params, end = append(params, param), s.skipBlank(param.Span.End)
	}
	if params == nil || s.byteAt(end) != ')' {
		return nil, i
	}
	return params, end + 1
}

// labelAt reads "[name]". If there is none, end is i.
func (s *scanner) labelAt(i int) (label ast.Name, end int) {
	start := s.skipBlank(i + 1)
	label = s.slice(start, s.wordEnd(start, symbolPunctuation))
	if end = s.skipBlank(label.Span.End); label.Text == "" || s.byteAt(end) != ']' {
		return ast.Name{}, i
	}
	return label, end + 1
}

func (s *scanner) number(value *yySymType) int {
	start := s.pos
	s.pos = s.wordEnd(start, "")
	word := s.slice(start, s.pos)
	digits, base := word.Text, 10
	if hex, ok := strings.CutPrefix(strings.ToLower(digits), "0x"); ok {
		digits, base = hex, 16
	}
	n, err := strconv.ParseInt(digits, base, 32)
	if err != nil {
		s.diags.Errorf(word.Span, "bad-number", "%s is not a number from 0 to %d", word.Text, math.MaxInt32)
		n = 1
	}
	value.number = ast.Number{Value: int(n), Span: word.Span}
	return NUMBER
}

// literal scans a character or a string.
func (s *scanner) literal(value *yySymType) int {
	start := s.pos
	end, closed := s.quotedEnd(start)
	s.pos = end
	value.name = s.slice(start, end)
	quote := s.text[start]
	if !closed {
		s.diags.Errorf(s.file.Span(start, start+1), "syntax-error", "this %c has no closing %[1]c on its line", quote)
	} else if strings.Contains(value.name.Text, "\n") || !utf8.ValidString(value.name.Text) {
		s.diags.Errorf(value.name.Span, "bad-character", "text in quotes must be UTF-8, and on one line")
		return STRING
	}
	if quote == '"' {
		return STRING
	}
	if r, ok := ast.Character(value.name.Text); closed && !ok {
		s.diags.Errorf(value.name.Span, "bad-character", "%s is not one character", value.name.Text).
			Fixf("declare a token with a name, and give it a string as its alias")
	} else if closed && r == 0 {
		s.diags.Errorf(value.name.Span, "bad-character", "%s cannot be a token: a lexer returns 0 at the end of input", value.name.Text)
	}
	return CHARACTER
}

// translatable scans Bison's _("alias").
func (s *scanner) translatable(value *yySymType) int {
	s.pos += len("_(")
	kind := s.literal(value)
	if s.byteAt(s.pos) == ')' {
		s.pos++
	}
	return kind
}

func (s *scanner) typeTag(value *yySymType) int {
	start := s.pos
	var closed bool
	if value.name, s.pos, closed = s.typeAt(start); !closed {
		s.diags.Errorf(s.file.Span(start, start+1), "syntax-error", "this < has no closing > on its line")
		return skipped
	}
	return TYPE
}

// typeAt reads "<type>", which may hold Go's <- and the nested <> and -> of C++.
// If it is not closed, end is the end of the line.
func (s *scanner) typeAt(start int) (name ast.Name, end int, closed bool) {
	depth := 0
	for end = start + 1; end < len(s.text) && s.text[end] != '\n'; end++ {
		switch c := s.text[end]; {
		case c == '<' && s.byteAt(end+1) != '-':
			depth++
		case c != '>' || s.text[end-1] == '-':
		case depth > 0:
			depth--
		default:
			inner := strings.TrimLeft(s.text[start+1:end], " \t")
			first := end - len(inner)
			return s.slice(first, first+len(strings.TrimRight(inner, " \t"))), end + 1, true
		}
	}
	return ast.Name{}, end, false
}

// isOldDirective reports whether the backslash at i stands for %, as byacc still allows: \\ or \left.
func (s *scanner) isOldDirective(i int) bool {
	_, known := findKeyword("%" + s.text[i+1:s.wordEnd(i+1, "")])
	return known || s.byteAt(i+1) == '\\'
}

// percent scans whatever starts with %.
func (s *scanner) percent(value *yySymType) int {
	start := s.pos
	switch s.byteAt(start + 1) {
	case '{':
		return s.prologue(value)
	case '?': // a predicate of Bison's is a mid-rule action to the automaton
		if next := s.skipBlank(start + 2); s.byteAt(next) == '{' {
			s.pos, s.predicates = next, append(s.predicates, s.file.Span(start, start+len("%?")))
			return s.action(value)
		}
	case '=':
		s.pos += 2
		value.name = s.slice(start, s.pos)
		return PREC
	case '%', '\\':
		s.pos += 2
		if s.rulesMark.IsValid() {
			value.name, s.pos = s.slice(s.pos, len(s.text)), len(s.text)
		} else {
			s.rulesMark = s.file.Span(start, s.pos)
		}
		return SECTION
	}
	s.pos = s.wordEnd(start+1, directivePunctuation)
	if c := s.byteAt(start + 1); c == '<' || c == '>' {
		s.pos++
	}
	if s.pos == start+1 {
		return '%'
	}
	value.name = s.slice(start, s.pos)
	k, known := findKeyword("%" + canonical(value.name.Text[1:]))
	if !known {
		s.diags.Errorf(value.name.Span, "unknown-directive", "unknown directive %s", value.name.Text).
			Suggest(k.name, directiveNames())
		if s.rulesMark.IsValid() {
			return skipped
		}
	}
	value.name.Text = k.name
	return k.kind
}
