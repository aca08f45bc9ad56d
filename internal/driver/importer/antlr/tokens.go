package antlr

import (
	"slices"
	"strconv"
	"unicode/utf8"

	"github.com/weft-lr/weft/internal/driver/importer/antlr/syntax"
)

// An action is what the commands of a lexer rule come to.
type action struct {
	token                    string
	isSkip, isHidden, isMore bool
	changes                  []change
	hasLostChange            bool // a token spec can enter only one mode at a time
}

// A change is one of the mode: push, pop or begin.
type change struct{ verb, mode string }

func actionOf(r syntax.Rule) action {
	a := action{token: r.Name().Text}
	for alternative := range r.Body().Alternatives() {
		for command := range alternative.Commands() {
			switch argument, _ := command.Argument(); verbOf(command) {
			case "skip":
				a.isSkip, a.isMore = true, false
			case "more":
				a.isSkip, a.isMore = false, true
			case "type":
				a.token, a.isSkip, a.isMore = argument.Text, false, false
			case "channel":
				a.isHidden = argument.Text != "0" && argument.Text != "DEFAULT_TOKEN_CHANNEL"
			case "pushMode":
				a.changeMode("push", modeName(argument.Text))
			case "mode":
				a.changeMode("begin", modeName(argument.Text))
			case "popMode":
				a.changeMode("pop", "")
			}
		}
	}
	return a
}

// changeMode adds a change, and joins it to the one before where one will do for both.
func (a *action) changeMode(verb, mode string) {
	last := len(a.changes) - 1
	if last < 0 || a.changes[last].verb == "pop" && verb != "push" {
		a.changes = append(a.changes, change{verb, mode})
		return
	}
	earlier := a.changes[last].verb
	switch a.changes = a.changes[:last]; {
	case earlier == "pop":
		a.changes = append(a.changes, change{"begin", mode})
	case verb == "begin":
		a.changes = append(a.changes, change{earlier, mode})
	case verb == "push" || earlier == "begin":
		a.changes, a.hasLostChange = append(a.changes, change{verb, mode}), a.hasLostChange || verb == "push"
	}
}

func (a action) reachesParser() bool { return !a.isSkip && !a.isHidden && !a.isMore }

// A tokenUse is the first place where a parser rule has a token that has a name.
type tokenUse struct {
	name    string
	literal string // if some rule writes it so
	rule    *rule
	start   int
	end     int
}

// tokenUses lists the named tokens of the parser rules, in the order of their first use.
func (set *ruleSet) tokenUses() (uses []*tokenUse) {
	byName := map[string]*tokenUse{}
	for _, r := range set.parserRules {
		for node := range r.Body().Preorder() {
			var name, text string
			if reference, ok := node.AsReference(); ok {
				name = reference.Name().Text
			} else if literal, ok := node.AsLiteral(); ok {
				text, _ = unquote(literal.Value().Text)
				name = set.aliases[text]
			}
			if !isTokenName(name) || name == "EOF" {
				continue
			}
			if byName[name] == nil {
				byName[name] = &tokenUse{name: name, rule: r, start: node.Span().Start, end: node.Span().End}
				uses = append(uses, byName[name])
			}
			if text != "" {
				byName[name].literal = text
			}
		}
	}
	return uses
}

// declaredTokens lists all tokens that the parser can meet: those of the lexer in its order, and then any others that it uses.
func (set *ruleSet) declaredTokens() (names []string) {
	for _, r := range set.lexerRules {
		if !r.isFragment && r.action.reachesParser() {
			names = append(names, r.action.token)
		}
	}
	for _, use := range set.tokenUses() {
		names = append(names, use.name)
	}
	seen := map[string]bool{}
	return slices.DeleteFunc(names, func(name string) bool {
		isRepeat := seen[name]
		seen[name] = true
		return isRepeat
	})
}

// quotedToken spells a literal of a parser rule. An alias is always in double quotes.
func (set *ruleSet) quotedToken(text string) string {
	if c, size := utf8.DecodeRuneInString(text); size == len(text) && set.aliases[text] == "" {
		return strconv.QuoteRune(c)
	}
	return strconv.Quote(text)
}
