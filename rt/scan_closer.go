package rt

import (
	"bytes"
	"sort"
	"strings"
)

// A ScanCloser is the text at which a token ends, when its rule matches only its opener.
type ScanCloser struct {
	Before, After string // on either side of the group that it repeats from the opener, if it does
	Repeats       bool

	// The heads of these are the part of the opener before the group, and then the group. Nil cuts nothing off.
	Skip, Group *ScanContext

	StartsLine, EndsLine bool
	Indent               string // the bytes that may come first on its line
}

// FindCloser returns the end of the first closer after the opener from Pos to end, or -1.
func FindCloser(s *Scanner, c *ScanCloser, end int32) int32 {
	var group []byte
	if c.Repeats {
		if group = s.Src[s.Pos:end]; c.Skip != nil {
			group = group[HeadLength(s, c.Skip, group):]
		}
		if c.Group != nil {
			group = group[:HeadLength(s, c.Group, group)]
		}
	}
	s.closer = append(append(append(s.closer[:0], c.Before...), group...), c.After...)
	if s.searched/timesSearched > len(s.Src) {
		return s.lookUpCloser(c, end)
	}
	found := c.search(s.Src, int(end), s.closer)
	if s.searched += found - int(end); found < 0 {
		s.searched += len(s.Src)
	}
	return int32(found)
}

// search takes time in proportion to the text that it passes.
func (c *ScanCloser) search(src []byte, p int, closer []byte) int {
	if !c.StartsLine {
		if i := bytes.Index(src[p:], closer); i >= 0 {
			return p + i + len(closer)
		}
		return -1
	}
	for length := 0; length >= 0; p += length + 1 {
		if src[p-1] == '\n' {
			if p = c.pastIndent(src, p); c.isAt(src[p:], closer) {
				return p + len(closer)
			}
		}
		length = bytes.IndexByte(src[p:], '\n')
	}
	return -1
}

func (c *ScanCloser) pastIndent(src []byte, p int) int {
	for p < len(src) && strings.IndexByte(c.Indent, src[p]) >= 0 {
		p++
	}
	return p
}

func (c *ScanCloser) isAt(text, closer []byte) bool {
	rest, isThere := bytes.CutPrefix(text, closer)
	return isThere && (!c.EndsLine || len(rest) == 0 || rest[0] == '\n' || bytes.HasPrefix(rest, []byte("\r\n")))
}

// timesSearched is how often the input is searched through before it is indexed. Only readings that are not taken get there.
const timesSearched = 4

// A closerIndex keeps scanning linear where a soft token opens again and again, each time with another closer.
type closerIndex struct {
	searched int // bytes
	tries    map[*ScanCloser]*closerTrie
	indexed  int // places, in all the tries
}

// A closerTrie lists the places at which a closer with some first bytes could be. It grows as it is asked.
type closerTrie struct {
	places []closerPlace
	next   map[byte]*closerTrie
}

// A closerPlace is where a closer could start, and where its indentation does.
type closerPlace struct{ from, start int32 }

// keyByte returns the byte by which a text is indexed. All ends of lines are alike there.
func keyByte(text []byte, i int) byte {
	if i >= len(text) || text[i] == '\r' {
		return '\n'
	}
	return text[i]
}

// lookUpCloser is search by the index.
func (s *Scanner) lookUpCloser(c *ScanCloser, end int32) int32 {
	const placesPerByte = 8 // only a closer that overlaps itself could take more
	trie, length := s.trieOf(c), len(s.closer)
	if c.EndsLine {
		length++
	}
	for i := 0; i < length && len(trie.places) > 1; i++ {
		if trie.next == nil && s.indexed/placesPerByte > len(s.tries)*len(s.Src) {
			break
		}
		if trie.next == nil {
			s.indexed += trie.split(s.Src, i)
		}
		if trie = trie.next[keyByte(s.closer, i)]; trie == nil {
			return -1
		}
	}
	first := sort.Search(len(trie.places), func(i int) bool { return trie.places[i].from >= end })
	for _, place := range trie.places[first:] {
		if c.isAt(s.Src[place.start:], s.closer) {
			return place.start + int32(len(s.closer))
		}
	}
	return -1
}

func (s *Scanner) trieOf(c *ScanCloser) *closerTrie {
	if s.tries == nil {
		s.tries = map[*ScanCloser]*closerTrie{}
	}
	if s.tries[c] == nil {
		trie := &closerTrie{}
		for p := 1; p <= len(s.Src); p++ {
			if !c.StartsLine || s.Src[p-1] == '\n' {
				trie.places = append(trie.places, closerPlace{int32(p), int32(c.pastIndent(s.Src, p))})
			}
		}
		s.tries[c] = trie
	}
	return s.tries[c]
}

// split sorts the places by the byte at a depth, and returns their number.
func (t *closerTrie) split(src []byte, depth int) int {
	t.next = map[byte]*closerTrie{}
	for _, place := range t.places {
		b := keyByte(src, int(place.start)+depth)
		if t.next[b] == nil {
			t.next[b] = &closerTrie{}
		}
		t.next[b].places = append(t.next[b].places, place)
	}
	return len(t.places)
}
