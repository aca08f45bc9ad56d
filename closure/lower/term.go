package lower

import (
	"slices"

	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/parser/ast"
)

// A Kind says what a term is.
type Kind uint8

// The kinds of term. All up to Instance are symbols of plain rules; the others are written out.
const (
	Token       Kind = iota // also %any, %invisible, and a name that nothing declares
	Thread                  // named by %import
	Nonterminal             // with rules in the file
	Action                  // in the middle of a rule
	Candidate               // of %longest or %choose: a call of its operand as a thread
	Condition               // a helper with one empty rule, for %newline, %sameline, %adjacent, &x or !x
	List                    // a helper for x+, or for a rule with arguments that only repeats the first, as sep1 does
	Instance                // a helper for a rule with its arguments or flags, for ~x, or for a group that cannot be written out

	Option // its one alternative, or nothing
	Group  // one of its alternatives; a contest is a group of candidates
	Inline // one of the alternatives of an %inline rule, which has names of its own
)

// A Term is one use of a symbol or form, with arguments in the place of parameters.
type Term struct {
	*Meaning
	Text  string // as it is written, without its own [name]
	Span  diag.Span
	Label ast.Name // its own [name]

	// Called is what an action can call it without a label: the symbol, rule or parameter that is written there.
	Called string

	isSeparator bool
}

// A Meaning is what a term stands for. All the uses of a symbol or an argument share one.
type Meaning struct {
	Kind Kind
	Rule string // the name of the %inline rule or the rule with parameters that it applies

	// Type is what %type declares. In it, each of TypeParams stands for the type of the operand at that index.
	Type       ast.Name
	TypeParams []ast.Name

	Operands     []*Term        // the arguments of a rule, the element of x+, or what a candidate calls
	Alternatives []*Alternative // of a term that is written out
	Helper       *Helper        // of a Condition, List or Instance; the same for all its uses
	Contest      *Contest       // of a Candidate
	Rank         int            // of a Candidate: its index in its contest
	Action       *ast.Action    // of an Action
	Sequences    [][]*Term      // of &x, !x and ~x: the tokens of each way through x
	IsNegated    bool           // of !x
	IsLazy       bool           // of an Option or a List: less is tried before more

	key   string // the same for terms that match alike and give the same tree and value
	ways  int    // how many plain rules it stands for
	size  int    // how many terms it stands for at most
	depth int

	isCondition bool
	isTail      bool // a helper for the rest of an alternative
}

// IsSymbol reports whether t is a symbol of plain rules, and not written out.
func (t *Term) IsSymbol() bool { return t.Kind <= Instance }

// Name returns a term's text with its place.
func (t *Term) Name() ast.Name { return ast.Name{Text: t.Text, Span: t.Span} }

// Key is the same for two terms of a file only if they are one symbol of its plain rules.
func (t *Term) Key() string { return t.key }

// isQuoted reports whether t is made of quoted tokens alone.
func (t *Term) isQuoted() bool {
	if t.IsSymbol() {
		return t.Kind == Token && ast.IsLiteral(t.Text)
	}
	return t.Kind == Option && !slices.ContainsFunc(t.Alternatives[0].Terms, func(inner *Term) bool { return !inner.isQuoted() })
}

// IsCondition reports whether t is a condition, or is made of nothing else.
func (t *Term) IsCondition() bool { return t.isCondition }

// outranksQuoted reports whether t, and not a quoted token beside it, is the content of an alternative.
func (t *Term) outranksQuoted() bool { return !t.isQuoted() && !t.isCondition }

// hasUnquoted reports whether some way through t has a symbol that is neither a quoted token nor a condition.
func (t *Term) hasUnquoted() bool {
	if t.IsSymbol() {
		return !t.isQuoted() && t.Kind != Condition
	}
	return slices.ContainsFunc(t.Alternatives, func(a *Alternative) bool { return slices.ContainsFunc(a.Terms, (*Term).hasUnquoted) })
}

// A Helper is a nonterminal that the notation needs and the file does not name.
type Helper struct {
	First        *Term // its first use, which gives it its name and place
	Alternatives []*Alternative

	definition *definition // of a rule with parameters or flags
	flags      flagSet
}

// A Contest is a %longest or a %choose.
type Contest struct {
	Chooser ast.Name // the function of %choose
	key     string
}

// Key is the same for contests that are written alike.
func (c *Contest) Key() string { return c.key }

// An Alternative is a sequence of terms, with what is written around them.
type Alternative struct {
	Source *ast.Rule // for one that the notation implies, it has only a span
	Terms  []*Term
	Prec   ast.Name
	Level  int // in a rule with > between alternatives, from 1 for the loosest; else 0

	content *Term // if it is not what Content would find
}

// Content returns the index of the term that gives an alternative its value: its only one, or
// its only one that is not quoted. Conditions do not count. It is -1 if there is no such term.
func (a *Alternative) Content() int {
	if a.content != nil {
		return slices.Index(a.Terms, a.content)
	}
	counts := (*Term).outranksQuoted
	if !slices.ContainsFunc(a.Terms, counts) {
		counts = (*Term).isQuoted
	}
	content := slices.IndexFunc(a.Terms, counts)
	if slices.ContainsFunc(a.Terms[content+1:], counts) {
		return -1
	}
	return content
}

// IsEmpty reports whether an alternative has no terms but conditions.
func (a *Alternative) IsEmpty() bool {
	return !slices.ContainsFunc(a.Terms, func(t *Term) bool { return !t.isCondition })
}

// A Piece is one way through a term.
type Piece struct {
	*Term
	Taken  *Alternative // nil for a symbol, and for an option that is absent
	Pieces []Piece      // one for each term of Taken
	Length int          // how many symbols of the plain rule it covers
}

// Way returns how many of the choices of an option, a group or an %inline rule are tried before the one that p takes.
func (p Piece) Way() (earlier int) {
	if p.Kind == Option {
		if isAbsent := p.Taken == nil; isAbsent != p.IsLazy {
			return 1
		}
		return 0
	}
	taken, own := slices.Index(p.Alternatives, p.Taken), p.Taken.Source.Dprec.Value
	for i, a := range p.Alternatives {
		if dprec := a.Source.Dprec.Value; dprec > own || dprec == own && i < taken {
			earlier++
		}
	}
	return earlier
}
