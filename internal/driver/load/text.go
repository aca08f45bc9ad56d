package load

import (
	"maps"
	"slices"

	"github.com/weft-lr/weft/closure/interp"
	"github.com/weft-lr/weft/closure/weave"
	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/lexer"
)

// RefuseChoosers reports the first %choose, if there is one, for a command that runs no Go.
func (l *Language) RefuseChoosers(command string) (diags diag.List) {
	for _, a := range l.Automata {
		if len(a.Chooser) > 0 {
			chooser := a.Chooser[slices.Min(slices.Collect(maps.Keys(a.Chooser)))]
			diags.Errorf(chooser.Span, "choose-needs-go", "%s cannot call the Go function %s", command, chooser.Name).
				Fixf("use the parser that weft build generates, or try the language with %%longest in place of %%choose")
			break
		}
	}
	return diags
}

// pause is the kind of token by which the scanner says that the next is soft.
const pause = int32(weave.NoToken)

// A Text is source text of a language, which is scanned one token at a time as the interpreter asks for it.
type Text struct {
	// Scanner knows what is wrong with an Invalid token, and can keep the skipped ones. Its kinds are the set's tokens.
	Scanner *lexer.Scanner
	Input   interp.Input

	isSoft []bool // by token
}

// Scan returns the text that has some bytes. The language must be linked, and have a lexer without a call.
func (l *Language) Scan(src []byte, engine lexer.Engine) *Text {
	t := &Text{isSoft: make([]bool, len(l.Set.Tokens))}
	kinds := lexer.Kinds{Invalid: int32(weave.Invalid), Pause: pause}
	for i, token := range l.TokenOf {
		kinds.Tokens = append(kinds.Tokens, int32(token))
		t.isSoft[token] = l.Lexer().Tokens[i].Soft
	}
	t.Scanner = l.Lexer().NewScanner(engine, kinds)
	t.Scanner.Reset(src)
	t.Input = &textInput{text: t, state: t.Scanner.State()}
	return t
}

// Diagnose says what is wrong with one of the text's Invalid tokens.
func (t *Text) Diagnose(file *diag.File, token interp.Token) diag.List {
	return t.Scanner.Diagnose(file, lexer.Token{Kind: int32(token.Kind), Start: int32(token.Start), End: int32(token.End)})
}

// A textInput is a text from some place on.
type textInput struct {
	text    *Text
	state   lexer.State
	reading int // of the first token, if that is soft
}

func (in *textInput) Read() (token interp.Token, after, instead interp.Input) {
	scanner := in.text.Scanner
	scanner.Restore(in.state)
	var found [1]lexer.Token
	scanner.Fill(found[:])
	t := found[0]
	if t.Kind == pause {
		t, _, _ = scanner.Reading(in.reading)
		if in.text.isSoft[t.Kind] {
			if _, _, hasOther := scanner.Reading(in.reading + 1); hasOther {
				instead = &textInput{in.text, scanner.State(), in.reading + 1}
			}
		}
		scanner.Take(in.reading, t)
	}
	token = interp.Token{Kind: weave.Token(t.Kind), Start: int(t.Start), End: int(t.End)}
	return token, &textInput{text: in.text, state: scanner.State()}, instead
}
