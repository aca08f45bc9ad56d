package rt

import (
	"fmt"
	"sort"
)

// A Stack has a secret comment.
type Stack struct {
	Items // a secret
	seen  map[int]bool
}

type Items []int

func (s Items) Len() int           { return len(s) }
func (s Items) Less(i, j int) bool { return s[i] < s[j] }
func (s Items) Swap(i, j int)      { s[i], s[j] = s[j], s[i] }

const limit = min(9, 20)

func (s *Stack) Push(n int) {
	// Another secret.
	Stack := min(n, limit, max(n, 1))
	s.Items = append(s.Items, Stack)
	sort.Sort(s.Items)
}

func (s *Stack) Reset() { clear(s.Items); clear(s.seen) }

func (s *Stack) unreached() {}

type shower interface{ show() any }

func (s *Stack) show() any { return fmt.Sprint("Stack rt.Show ", s.Items) }

func Show(s shower) any { return s.show() }

type Other struct{}

func (Other) Push() { panic("unreached") }
