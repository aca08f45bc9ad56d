// Package english puts numbers and lists into the words of a message.
package english

import (
	"fmt"
	"slices"
	"strings"
)

// Count returns "1 state" or "2 states". The noun must form its plural with an s.
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}

// List joins words as in "a, b or c", where the conjunction is "or".
func List(words []string, conjunction string) string {
	last := len(words) - 1
	if last < 1 {
		return strings.Join(words, "")
	}
	return strings.Join(words[:last], ", ") + " " + conjunction + " " + words[last]
}

// Abridge returns the first n words and, if there are others, one such as "(3 more)" in their place.
func Abridge(words []string, n int) []string {
	if len(words) <= n {
		return words
	}
	return append(slices.Clone(words[:n]), fmt.Sprintf("(%d more)", len(words)-n))
}
