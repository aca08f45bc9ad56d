package goyacc

import (
	"strconv"

	"github.com/weft-lr/weft/codegen/internal/backend"
)

// settings are what a grammar's directives ask of its parser.
type settings struct {
	exactErrors         bool // list exactly the tokens that could come next
	maxDepth, maxErrors int  // 0 for no limit
}

func (y *yaccParser) readDirectives() {
	y.exactErrors = backend.CheckDirectives(y.Source, "weft yacc", &y.diags, "%define parse.max-depth", "%define parse.max-errors")
	y.maxDepth, y.maxErrors = y.limit("parse.max-depth"), y.limit("parse.max-errors")
}

// limit returns the number that %define gives a variable, or 0.
func (y *yaccParser) limit(variable string) int {
	const most = 1_000_000_000
	value, at := y.Source.Definition(variable)
	n, err := strconv.Atoi(value)
	if at.IsValid() && (err != nil || n < 1 || n > most) {
		y.diags.Errorf(at, "bad-number", "%%define %s needs a number from 1 to %d", variable, most)
	}
	return n
}

func (y *yaccParser) writeSettings() {
	w := y.User
	// Projects turn this on by editing the file with sed, so it is spelled as goyacc spells it.
	w.Linef("var yyErrorVerbose = %s", y.boolean(y.exactErrors))
	w.Linef("const (")
	w.Linef("yyMaxDepth = %d", y.maxDepth)
	w.Linef("yyMaxErrors = %d", y.maxErrors)
	w.Linef("yyExactErrors = %s", y.boolean(y.exactErrors))
	w.Linef("yyLendsResult = %s", y.boolean(y.lendsResult))
	w.Linef("yyLendsInLoop = %s", y.boolean(y.lending == mayLend))
	w.Linef("yyOnlyScalars = %s", y.boolean(y.hasOnlyScalars()))
	w.Linef(")")
}

// boolean spells a truth value, even where a token is called true.
func (y *yaccParser) boolean(value bool) string { return y.Rename(strconv.FormatBool(value)) }
