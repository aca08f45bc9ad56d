package flex

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/weft-lr/weft/internal/driver/importer/pattern"
)

// An action is what a token spec can say of a rule's code.
type action struct {
	token   string // "" if it returns none
	change  string // of the mode
	isMore  bool
	comment string // the code's own, or all of it if some is not carried over
}

// ownCharacter stands for the token of "return yytext[0]".
const ownCharacter = "yytext[0]"

func (a action) String() string {
	result := cmp.Or(a.token, "skip")
	if a.isMore && a.token == "" {
		result = "more()"
	}
	return strings.TrimSpace(result + " " + a.change)
}

// atEnd spells the action of an <<EOF>> rule, after which no mode comes.
func (a action) atEnd() string {
	if a.isMore = false; a.change != "pop" {
		a.change = ""
	}
	if a.token == ownCharacter {
		a.token = ""
	}
	return a.String()
}

// codePiece matches the next comment, string, character constant or other byte of C or Go.
var codePiece = regexp.MustCompile("^(?:/\\*(?s:.*?)\\*/|//.*|\"(?:[^\"\\\\\n]|\\\\(?s:.))*\"|'(?:[^'\\\\\n]|\\\\.)*'|`[^`]*`|(?s:.))")

// statements reads an action's code, which runs to the end of the line on which its braces are closed.
// It returns the outermost statements and all comments.
func (c *converter) statements() (statements, comments []string) {
	start, depth, outer := c.pos, 0, 0
	var current strings.Builder
	end := func() {
		if text := strings.TrimSpace(current.String()); text != "" {
			statements = append(statements, text)
		}
		current.Reset()
	}
	for depth > 0 || !c.atLineEnd() || c.isGo && outer == 0 && continuation.MatchString(c.rest()) && len(c.scopes) == 0 {
		if c.rest() == "" {
			c.diags.Errorf(c.file.Span(start, start+1), "bad-import", "this action has no closing }")
			break
		}
		if c.at("%{") || c.at("%}") {
			c.pos++
		}
		switch piece := c.match(codePiece)[0]; {
		case strings.HasPrefix(piece, "/*") || strings.HasPrefix(piece, "//"):
			comments = append(comments, piece)
		case piece == "{" && depth == 0 && statements == nil && strings.TrimSpace(current.String()) == "":
			depth, outer = 1, 1
		case piece == "{":
			depth++
			current.WriteString(piece)
		case piece == "}" && depth == outer:
			depth, outer = 0, 0
		case piece == "}":
			current.WriteString(piece)
			if depth--; depth == outer {
				end()
			}
		case depth == outer && (piece == ";" || piece == "\n" && c.isGo):
			end()
		default:
			current.WriteString(piece)
		}
	}
	end()
	return statements, comments
}

var (
	returns   = regexp.MustCompile(`^return\b\s*((?s:.*))$`)
	anyReturn = regexp.MustCompile(`\breturn\b\s*([^;}\n]*)`)
	begins    = regexp.MustCompile(`^(?:BEGIN\b|(?:\w+\.)?(?i:begin)\b|(?:\w+\.)?(?:sc|startCond\w*)\s*=)\s*\(?\s*(\w+)\s*\)?$`)
	pushes    = regexp.MustCompile(`^yy_push_state\s*\(\s*(\w+)\s*(?:,\s*\w+\s*)?\)$`)
	pops      = regexp.MustCompile(`^yy_pop_state\s*\(\s*\w*\s*\)$`)
	keeps     = regexp.MustCompile(`^yymore\s*\(\s*\)$`)
	idles     = regexp.MustCompile(`^(?:break|continue|YY_BREAK)$`)
	stops     = regexp.MustCompile(`^(?:yyterminate\s*\(\s*\)|return\s*\(?\s*(?:0|YY_NULL|EOF|YYEOF|-1)\s*\)?)$`)

	casts     = regexp.MustCompile(`^\s*(?:\(\s*(?:unsigned |signed )?(?:int|char)\s*\)|int\b|rune\b)?\s*`)
	tokenName = regexp.MustCompile(`^(?:\w+(?:::|\.))*([A-Za-z_]\w*)$`)
	firstByte = regexp.MustCompile(`^(?:yytext\s*\[\s*0\s*\]|\*\s*yytext|(?:\w+\.)?(?:c|ch|current))$`)
	wrapped   = regexp.MustCompile(`^[\w.:]*?(?:make_(\w+)\s*\(|\s*\(\s*(?:\w+(?:::|\.))*([a-z_]?[A-Z_][A-Z0-9_]*|'(?:[^'\\]|\\.)'|yytext\[0\])\s*[,)])`)
)

// action reads the code of a rule, and carries over each statement that a token spec has words for.
func (c *converter) action(r rule) (a action) {
	start := c.pos
	statements, comments := c.statements()
	isWhole := true
	for _, statement := range statements {
		isWhole = c.carryOver(statement, r, &a) && isWhole
	}
	if isWhole {
		for _, comment := range comments {
			if a.comment != "" {
				a.comment += " "
			}
			if text, isLine := strings.CutPrefix(comment, "//"); isLine && len(comments) > 1 {
				comment = pattern.Comment(text)
			}
			a.comment += comment
		}
		return a
	}
	code := c.since(start)
	returned := anyReturn.FindAllStringSubmatch(code.Text(), -1)
	for _, match := range returned { // the best guess, where the token depends on a condition
		if token, _ := c.token(match[1], r); a.token == "" {
			a.token = token
		}
	}
	if a.token == "" && returned != nil && !r.isEnd { // a skip would lose the token in silence
		a.token = `error("this token was not imported")`
	}
	a.comment = pattern.CommentLines(code.Text())
	c.diags.Warnf(code, "not-imported", "this action is now only %s, and its code is kept as a comment", a).
		Fixf(`read a token's text in the grammar; write r/s for yyless, error("words") for a fault, or call(f) to pick the token in Go`)
	return a
}

// carryOver adds a statement to an action, and reports whether that says all that it did.
func (c *converter) carryOver(statement string, r rule, a *action) bool {
	changeMode := func(verb string, match []string) bool {
		mode := strings.Replace(match[1], "0", "INITIAL", 1)
		if slices.Contains(c.modes, match[1]) {
			mode = match[1]
		}
		isPlain := a.change == "" && slices.Contains(c.modes, mode)
		if isPlain {
			a.change = verb + "(" + mode + ")"
		}
		return isPlain
	}
	switch {
	case stops.MatchString(statement):
		return r.isEnd
	case returns.MatchString(statement):
		token, isExact := c.token(returns.FindStringSubmatch(statement)[1], r)
		a.token = cmp.Or(a.token, token)
		return isExact
	case begins.MatchString(statement):
		return changeMode("begin", begins.FindStringSubmatch(statement))
	case pushes.MatchString(statement):
		return changeMode("push", pushes.FindStringSubmatch(statement))
	case pops.MatchString(statement) && a.change == "":
		a.change = "pop"
	case keeps.MatchString(statement):
		a.isMore = true
	default:
		return idles.MatchString(statement)
	}
	return true
}

// token returns the one that an expression gives, or "". It is not exact if it is only the argument of some function.
func (c *converter) token(expression string, r rule) (token string, isExact bool) {
	for {
		expression = strings.TrimSpace(expression[len(casts.FindString(expression)):])
		if !strings.HasPrefix(expression, "(") || !strings.HasSuffix(expression, ")") {
			break
		}
		expression = expression[1 : len(expression)-1]
	}
	if firstByte.MatchString(expression) {
		if _, ok := c.characters(r.head, 0); ok && !r.isEnd {
			return ownCharacter, true
		}
		return "", false
	}
	if name := tokenName.FindStringSubmatch(expression); name != nil {
		// A name without a capital is more likely a variable.
		if name[1] == strings.ToLower(name[1]) {
			return "", false
		}
		return name[1], true
	}
	if n, err := strconv.ParseInt(expression, 0, 32); err == nil && n > 0 {
		return "TOKEN_" + strconv.FormatInt(n, 10), true
	}
	if inside, isQuoted := strings.CutPrefix(strings.Replace(expression, `'\"'`, `'"'`, 1), "'"); isQuoted {
		if char, _, rest, err := strconv.UnquoteChar(inside, '\''); err == nil && rest == "'" && char > 0 {
			return strconv.QuoteRune(char), true
		}
	}
	if match := wrapped.FindStringSubmatch(expression); match != nil {
		token, _ = c.token(match[1]+match[2], r)
	}
	return token, false
}
