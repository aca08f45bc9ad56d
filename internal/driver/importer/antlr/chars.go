package antlr

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/weft-lr/weft/internal/driver/importer/antlr/syntax"
	"github.com/weft-lr/weft/internal/driver/importer/pattern"
)

var (
	codePoint = regexp.MustCompile(`^\\u(?:\{([[:xdigit:]]+)\}|([[:xdigit:]]{4}))`)
	property  = regexp.MustCompile(`^\\([pP])\{([^}]*)\}`)
)

// cutChar takes one character, plain or escaped, from the front of text. Those in escapable may follow a backslash.
func cutChar(text, escapable string) (c rune, rest string, err error) {
	if match := codePoint.FindStringSubmatch(text); match != nil {
		n, err := strconv.ParseInt(match[1]+match[2], 16, 32)
		if err != nil || n > unicode.MaxRune {
			return 0, "", fmt.Errorf("%s is not a character", match[0])
		}
		return rune(n), text[len(match[0]):], nil
	}
	rest, isEscaped := strings.CutPrefix(text, `\`)
	c, size := utf8.DecodeRuneInString(rest)
	switch i := strings.IndexRune("bfnrt", c); {
	case isEscaped && i >= 0:
		c = rune("\b\f\n\r\t"[i])
	case isEscaped && !strings.ContainsRune(escapable, c):
		return 0, "", fmt.Errorf(`unknown escape \%c`, c)
	}
	return c, rest[size:], nil
}

// literalChars returns the characters of a quoted literal. A pair of surrogates is one.
func literalChars(literal string) (chars []rune, err error) {
	for rest := literal[1 : len(literal)-1]; rest != ""; {
		var c rune
		if c, rest, err = cutChar(rest, `\'"`); err != nil {
			return nil, err
		}
		if last := len(chars) - 1; last >= 0 && utf16.DecodeRune(chars[last], c) != unicode.ReplacementChar {
			chars, c = chars[:last], utf16.DecodeRune(chars[last], c)
		}
		chars = append(chars, c)
	}
	if chars == nil {
		return nil, errors.New("a literal cannot be empty")
	}
	return chars, nil
}

// unquote returns the text of a literal, or "" if it has a lone surrogate, which no input can hold.
func unquote(literal string) (string, error) {
	chars, err := literalChars(literal)
	if slices.ContainsFunc(chars, utf16.IsSurrogate) {
		return "", err
	}
	return string(chars), err
}

// literal is unquote that reports its error.
func (set *ruleSet) literal(r *rule, literal syntax.Token) string {
	text, err := unquote(literal.Text)
	if err != nil {
		set.report(r, literal.Span, "%v", err)
	}
	return text
}

// rangeClass reads 'a'..'z'.
func rangeClass(node syntax.Range) (pattern.Class, error) {
	first, firstErr := literalChars(node.First().Text)
	last, lastErr := literalChars(node.Last().Text)
	if firstErr != nil || lastErr != nil || len(first) != 1 || len(last) != 1 || first[0] > last[0] {
		return pattern.Class{}, errors.New("a range runs from one character to a later one")
	}
	return pattern.Class{Ranges: []pattern.Range{{Lo: first[0], Hi: last[0]}}}, nil
}

// setClass reads [a-z], and lists the Unicode properties in it that weft lacks.
func setClass(text string) (class pattern.Class, unknown []string, err error) {
	const escapable = `\]-['"`
	rest := text[1 : len(text)-1]
	if rest == "" {
		return class, nil, errors.New("a set cannot be empty")
	}
	for rest != "" {
		if match := property.FindStringSubmatch(rest); match != nil {
			if name := propertyName(match[2]); name != "" {
				class.Names = append(class.Names, `\`+match[1]+"{"+name+"}")
			} else {
				unknown = append(unknown, match[0])
			}
			rest = rest[len(match[0]):]
			continue
		}
		var r pattern.Range
		r.Lo, rest, err = cutChar(rest, escapable)
		if r.Hi = r.Lo; len(rest) > 1 && rest[0] == '-' {
			r.Hi, rest, err = cutChar(rest[1:], escapable)
		}
		if err == nil && r.Hi < r.Lo {
			err = fmt.Errorf("the range from %q to %q runs backwards", r.Lo, r.Hi)
		}
		if err != nil {
			return class, nil, err
		}
		class.Ranges = append(class.Ranges, r)
	}
	return class, unknown, nil
}

// propertyName returns weft's name for a Unicode category, script or property, or "". ANTLR ignores case, and takes - for _.
func propertyName(name string) string {
	name = strings.ReplaceAll(name, "-", "_")
	if key, value, ok := strings.Cut(name, "="); ok && slices.Contains([]string{"general_category", "gc", "script", "sc"}, strings.ToLower(key)) {
		name = value
	}
	known := []string{"ID_Start", "ID_Continue", "XID_Start", "XID_Continue"}
	for _, tables := range []map[string]*unicode.RangeTable{unicode.Categories, unicode.Scripts, unicode.Properties} {
		known = append(known, slices.Sorted(maps.Keys(tables))...)
	}
	known = append(known, slices.Sorted(maps.Keys(unicode.CategoryAliases))...)
	if i := slices.IndexFunc(known, func(k string) bool { return strings.EqualFold(k, name) }); i >= 0 {
		return known[i]
	}
	return ""
}
