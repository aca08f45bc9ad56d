package ast

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/weft-lr/weft/diag"
)

// The terminals that are spelled like directives. The last three are conditions.
const (
	Invisible = "%invisible"
	Any       = "%any"
	Newline   = "%newline"
	Sameline  = "%sameline"
	Adjacent  = "%adjacent"
)

// IsSpecial reports whether a symbol is one of those that are spelled like directives.
func IsSpecial(symbol string) bool { return strings.HasPrefix(symbol, "%") }

// IsCondition reports whether a symbol is one of the conditions that have a name.
func IsCondition(symbol string) bool {
	return symbol == Newline || symbol == Sameline || symbol == Adjacent
}

// A Grammar is a .y file. Code in it is kept as spans of the source.
type Grammar struct {
	File *diag.File

	Prologue []diag.Span // the text inside each %{ %}
	Union    diag.Span   // the fields of %union, with their braces
	Struct   diag.Span   // those of %struct. If there is no %union, it is Union too
	Section  diag.Span   // the first %%
	Epilogue diag.Span   // the text after the second %%

	Declarations []Declaration // in source order, which decides token numbers
	Start        Name          // the first of Starts
	Starts       []Name        // all that %start names, each once
	Expect       Number
	ExpectRR     Number
	Params       []diag.Span // the text inside each brace of %parse-param
	Messages     []ErrorMessage
	Directives   []Directive // Bison's, where they do not change the automaton

	Thread   Name
	Imports  []Name
	Boundary []Name
	Contest  []Name
	Export   diag.Span
	Comment  Name // without its quotes and escapes

	Inline       []Name
	Soft         []Name
	Flags        []Name
	HasSettings  bool // some rule sets or guards a flag
	Descriptions []Description
	Notation     []Name // the first use of each thing that only weft reads in rules, such as ? or %inline

	Rules []Rule

	// Prelude has the rules that every grammar can apply, such as sep. It is nil if this one applies none.
	Prelude *Grammar
}

// A Description is a %label: the words for a symbol in the parser's messages.
type Description struct {
	Symbol Name
	Words  Name // without its quotes and escapes
}

// A DeclarationKind is the directive that declares a list of symbols.
type DeclarationKind uint8

// The kinds of declaration.
const (
	DeclareToken DeclarationKind = iota
	DeclareLeft
	DeclareRight
	DeclareNonassoc
	DeclarePrecedence
	DeclareType
)

// A Declaration is one %token, %left, %right, %nonassoc, %precedence or %type.
type Declaration struct {
	Kind    DeclarationKind
	Span    diag.Span // the directive
	Symbols []Declared
}

// A Declared is one symbol of a declaration.
type Declared struct {
	Name   Name   // spelled as in the source: NAME, '+' or "->"
	Type   Name   // the text between < and >
	Number Number // the code that the lexer returns for it
	Alias  Name   // with its quotes
	Params []Name // k and v of %type <map[k]v> pairs(k, v)
}

// An ErrorMessage is goyacc's "%error TOKEN... : "message"".
type ErrorMessage struct {
	Tokens  []Name
	Message Name // with its quotes
}

// A Directive is a declaration that weft reads but does not interpret, such as %define or %destructor.
type Directive struct {
	Name      Name // with its %
	Arguments []Name
}

// An Action is a block of code in a rule.
type Action struct {
	Span diag.Span // with its braces; goyacc's "= statement;" has none
	Type Name      // of a mid-rule action, as in <type>{ ... }
	Refs []Ref     // in source order, outside strings and comments
}

// A Ref is an action's mention of a value or a location: $$, $2, $<field>-1, $name, @$ or @2.
type Ref struct {
	Span     diag.Span
	Location bool   // written with @
	Result   bool   // $$ or @$
	Index    int    // n of $n, unless Result or Name is set
	Name     string // of $name or $[name]
	Field    Name   // of $<field>n

	Occurrence int // n of goyacc's $name@n, the nth part of that name; else 0
}

// IsLiteral reports whether a symbol is spelled in quotes.
func IsLiteral(symbol string) bool { return symbol != "" && (symbol[0] == '\'' || symbol[0] == '"') }

// Character returns the character that a symbol such as '+', "+" or '\n' stands for, if it is
// exactly one. It knows the escapes of Go and of C.
func Character(symbol string) (r rune, ok bool) {
	if len(symbol) < len("'x'") || !IsLiteral(symbol) || symbol[len(symbol)-1] != symbol[0] {
		return 0, false
	}
	inner := symbol[1 : len(symbol)-1]
	if r, _, tail, err := strconv.UnquoteChar(inner, symbol[0]); err == nil {
		return r, tail == "" && utf8.ValidString(inner)
	}
	escape, ok := strings.CutPrefix(inner, `\`)
	if ok && len(escape) == 1 && strings.Contains(`'"?`, escape) {
		return rune(escape[0]), true
	}
	base := 8
	if hex, isHex := strings.CutPrefix(escape, "x"); isHex {
		escape, base = hex, 16
	}
	n, err := strconv.ParseUint(escape, base, 8)
	return rune(n), ok && err == nil
}
