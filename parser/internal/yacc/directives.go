package yacc

import (
	"slices"
	"strings"

	"github.com/weft-lr/weft/parser/ast"
)

// A keyword is a directive's name and the token that the grammar knows it by.
type keyword struct {
	name string
	kind int
	list ast.DeclarationKind // of a DECLARE
}

var keywords = [...]keyword{
	{name: "%prec", kind: PREC},
	{name: "%empty", kind: EMPTY},
	{"%token", DECLARE, ast.DeclareToken},
	{"%type", DECLARE, ast.DeclareType},
	{"%left", DECLARE, ast.DeclareLeft},
	{"%right", DECLARE, ast.DeclareRight},
	{"%nonassoc", DECLARE, ast.DeclareNonassoc},
	{"%precedence", DECLARE, ast.DeclarePrecedence},
	{"%term", DECLARE, ast.DeclareToken},
	{"%binary", DECLARE, ast.DeclareNonassoc},
	{"%<", DECLARE, ast.DeclareLeft},
	{"%>", DECLARE, ast.DeclareRight},
	{"%0", DECLARE, ast.DeclareToken},
	{"%2", DECLARE, ast.DeclareNonassoc},
	{"%nterm", DECLARE, ast.DeclareType},
	{name: "%start", kind: START},
	{name: "%union", kind: UNION},
	{name: "%struct", kind: UNION},
	{name: "%expect", kind: EXPECT},
	{name: "%expect-rr", kind: EXPECT_RR},
	{name: "%parse-param", kind: PARSE_PARAM},
	{name: "%error", kind: ERROR_MESSAGE},
	{name: "%thread", kind: THREAD},
	{name: "%import", kind: IMPORT},
	{name: "%boundary", kind: BOUNDARY},
	{name: "%contest", kind: CONTEST},
	{name: "%export", kind: EXPORT},
	{name: "%comment", kind: COMMENT},
	{name: "%inline", kind: INLINE},
	{name: "%longest", kind: LONGEST},
	{name: "%choose", kind: CHOOSE},
	{name: "%soft", kind: SOFT},
	{name: "%flag", kind: FLAG},
	{name: "%label", kind: DESCRIBE},
	{name: ast.Invisible, kind: SPECIAL},
	{name: ast.Any, kind: SPECIAL},
	{name: ast.Newline, kind: SPECIAL},
	{name: ast.Sameline, kind: SPECIAL},
	{name: ast.Adjacent, kind: SPECIAL},
	{name: "%lazy", kind: LAZY},
	{name: "%assoc", kind: ASSOC},
	{name: "%dprec", kind: DPREC},
	{name: "%merge", kind: ANNOTATION},
}

// uninterpreted lists the directives of Bison and byacc that are only recorded.
var uninterpreted = [...]string{
	"%code", "%debug", "%default-prec", "%define", "%defines", "%destructor", "%error-verbose",
	"%file-prefix", "%fixed-output-files", "%glr-parser", "%header", "%ident", "%initial-action",
	"%language", "%lex-param", "%locations", "%name-prefix", "%no-default-prec", "%no-lines",
	"%nondeterministic-parser", "%output", "%param", "%printer", "%pure-parser", "%require",
	"%skeleton", "%token-table", "%verbose", "%yacc",
}

// predicate is recorded as if it were a directive.
const predicate = "%?{ }"

// canonical forgives a directive its letter case, as byacc does, and its underscores, as Bison does.
func canonical(directive string) string {
	return strings.ReplaceAll(strings.ToLower(directive), "_", "-")
}

func findKeyword(name string) (keyword, bool) {
	for _, k := range keywords {
		if k.name == name {
			return k, true
		}
	}
	return keyword{name: name, kind: DIRECTIVE}, slices.Contains(uninterpreted[:], name)
}

// Directives returns the names of those that weft interprets.
func Directives() (names []string) {
	for _, k := range keywords {
		if len(k.name) > len("%<") { // those are not worth suggesting
			names = append(names, k.name)
		}
	}
	return names
}

func directiveNames() []string { return append(Directives(), uninterpreted[:]...) }

// isDeclaration reports whether a token starts a declaration that cannot stand among the rules.
func isDeclaration(kind int) bool {
	switch kind {
	case PREC, DPREC, ASSOC, ARROW, LONGEST, CHOOSE, LAZY:
		return false
	}
	return kind == PROLOGUE || kind == EXPORT || operand(kind) != ""
}

// operand says what must follow a token, if it cannot stand alone.
func operand(kind int) string {
	switch kind {
	case START, THREAD:
		return "a name"
	case IMPORT, CONTEST:
		return "the names of threads"
	case FLAG:
		return "the names of flags"
	case BOUNDARY, SOFT:
		return "a list of tokens"
	case EXPECT, EXPECT_RR, DPREC:
		return "a number"
	case UNION:
		return "its fields in braces"
	case PARSE_PARAM:
		return "a name and a type in braces"
	case ERROR_MESSAGE:
		return "tokens, a colon and a message in quotes"
	case PREC:
		return "a token"
	case ARROW:
		return "the name of a kind of node"
	case INLINE:
		return "a rule, or among the declarations the names of rules"
	case LONGEST:
		return "its candidates in brackets, as in %longest(a | b)"
	case CHOOSE:
		return "a function and its candidates in brackets, as in %choose(f, a | b)"
	case ASSOC:
		return "left or right"
	case LAZY:
		return "x?, x* or x+ after it"
	case DESCRIBE:
		return "a symbol and its words in double quotes"
	case COMMENT:
		return "a text in double quotes"
	}
	return ""
}
