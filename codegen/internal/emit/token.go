package emit

import (
	"strconv"
	"strings"
	"unicode"

	"github.com/weft-lr/weft/internal/leaf/gosrc"
)

// TokenName returns the end of the name of a token's constant: NUM for NUM, For for "for", MinusGreater for "->".
func TokenName(token string) string {
	if text, err := strconv.Unquote(token); err == nil {
		token = spell(text)
	}
	return gosrc.Identifier(token)
}

// TokenNames are the results of [TokenName] that are in use.
type TokenNames map[string]bool

// Take returns a token's name, with underscores added until it is new, and marks it as used.
func (taken TokenNames) Take(token string) string {
	name := TokenName(token)
	for taken[name] {
		name += "_"
	}
	taken[name] = true
	return name
}

// spell names the punctuation in text, so that "->" becomes MinusGreater.
func spell(text string) string {
	const punctuation = "!\"#$%&'()*+,-./:;<=>?@[\\]^`{|}~"
	words := strings.Fields(`Bang Quote Hash Dollar Percent And Apostrophe LParen RParen Star Plus Comma Minus Dot
		Slash Colon Semicolon Less Equal Greater Question At LBracket Backslash RBracket Caret Backquote LBrace Bar RBrace Tilde`)
	var name strings.Builder
	for _, r := range text {
		if i := strings.IndexRune(punctuation, r); i >= 0 {
			name.WriteString(words[i])
		} else if name.Len() == 0 {
			name.WriteRune(unicode.ToUpper(r))
		} else {
			name.WriteRune(r)
		}
	}
	return name.String()
}
