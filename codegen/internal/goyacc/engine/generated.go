package engine

import __yyreflect__ "reflect"

// What the generator declares. It gives each table the smallest integer type that fits.

type (
	// yySymType is the %union.
	yySymType struct{ yys int }

	// A yySlot is a place in the stack: a state, and the value of the symbol that led to it.
	yySlot = yySymType

	// A yyKept has the fields of that value which are kept apart, since an action may point to them.
	yyKept struct{}
)

// yyLends says that some action does point to one. It is a constant where the grammar alone shows that.
var yyLends = yyPointers(&yyZero.yys) > 0

// yyStackOf returns the first part of a parser's own stack.
func yyStackOf(*yyParserImpl) []yyKept { return nil }

// yyMethod is t.MethodByName with each name as a constant, which lets the linker drop other methods.
func yyMethod(t __yyreflect__.Type, name string) (method __yyreflect__.Method) { return method }

const (
	yyTokenCount  = 3 // columns of the action table
	yyFirstReduce = 1 // actions from here on reduce; the first of them finishes a grammar
)

var (
	yyActionBase, yyActionKeys, yyActions, yyDefaults []int32
	yyGotoBase, yyGotos                               []int32
	yyShortcuts                                       []int32 // like yyGotos, but past the states that would only pass a value on
	yyRuleLengths, yyRuleColumns                      []int32
)

const (
	yyMaxDepth    = 0     // of %define parse.max-depth
	yyMaxErrors   = 0     // of %define parse.max-errors
	yyExactErrors = false // %define parse.error verbose
	yyLendsResult = false // an action may point to $$
	yyLendsInLoop = false // the loop moves the kept fields of $$ to and from yyVAL, and not each rule's block
	yyOnlyScalars = false // the union has only numbers and booleans, so it keeps nothing alive
)

// yyErrorVerbose makes a syntax error name the token found and those expected.
var yyErrorVerbose = false

var (
	yyToknames, yyAliases  []string
	yyTok1, yyTok2, yyTok3 []int32
	yyTokenOfChar          []int32
	yyAsksTwice            []uint8 // by state; see translate
	yyErrorMessages        []struct {
		state, token int
		msg          string
	}
)
