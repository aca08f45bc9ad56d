package goyacc

import (
	"strconv"

	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/closure/table"
	"github.com/weft-lr/weft/parser/ast"
)

// An errorMessage is a %error: the text for a state and a token.
type errorMessage struct {
	state lr.StateID
	token lr.Sym
	text  string
}

func (y *yaccParser) errorMessages() (messages []errorMessage) {
	for _, declared := range y.Source.Messages {
		text, err := strconv.Unquote(declared.Message.Text)
		if err != nil {
			y.diags.Errorf(declared.Message.Span, "go-syntax", "the message of %%error is not a Go string")
		}
		if m, ok := y.runToError(declared); ok {
			m.text = text
			messages = append(messages, m)
		}
	}
	return messages
}

// runToError parses the symbols of a %error up to the first one that fails.
func (y *yaccParser) runToError(declared ast.ErrorMessage) (errorMessage, bool) {
	stack := []lr.StateID{0}
	for _, name := range declared.Tokens {
		sym := y.Lookup(name.Text)
		if sym == lr.NoSym {
			y.diags.Errorf(name.Span, "undefined-symbol", "%s is not a symbol of the grammar", name.Text)
			return errorMessage{}, false
		}
		for {
			state := &y.States[stack[len(stack)-1]]
			next := lr.Action{Kind: lr.Shift, State: state.Next(sym)}
			if y.IsTerminal(sym) || next.State == lr.NoState {
				next = state.ActionOrDefault(min(sym, lr.Sym(y.Terminals)))
			}
			if next.Kind == lr.Shift {
				stack = append(stack, next.State)
				break
			}
			if next.Kind != lr.Reduce && !y.IsTerminal(sym) {
				y.diags.Errorf(name.Span, "bad-error-example", "the error in a %%error must be at a token, not at %s", name.Text)
			}
			if next.Kind != lr.Reduce {
				return errorMessage{state: stack[len(stack)-1], token: sym}, true
			}
			rule := &y.Rules[next.Rule]
			stack = stack[:len(stack)-len(rule.RHS)]
			stack = append(stack, y.States[stack[len(stack)-1]].Next(rule.LHS))
		}
	}
	y.diags.Errorf(declared.Message.Span, "bad-error-example", "the symbols of this %%error make no syntax error")
	return errorMessage{}, false
}

func (y *yaccParser) writeMessages() {
	y.User.Linef("\nvar yyErrorMessages = [...]struct {\nstate int\ntoken int\nmsg string\n}{")
	for _, m := range y.messages {
		y.User.Linef("{%d, %d, %q},", m.state, table.TokenColumn(m.token), m.text)
	}
	y.User.Linef("}")
}
