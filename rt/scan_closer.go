package rt

import (
	"bytes"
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
// It takes time in proportion to the text that it passes.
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
	if !c.StartsLine {
		if i := bytes.Index(s.Src[end:], s.closer); i >= 0 {
			return end + int32(i+len(s.closer))
		}
		return -1
	}
	for p := int(end); ; {
		if s.Src[p-1] == '\n' {
			for p < len(s.Src) && strings.IndexByte(c.Indent, s.Src[p]) >= 0 {
				p++
			}
			rest, isThere := bytes.CutPrefix(s.Src[p:], s.closer)
			if isThere && (!c.EndsLine || len(rest) == 0 || rest[0] == '\n' || bytes.HasPrefix(rest, []byte("\r\n"))) {
				return int32(p + len(s.closer))
			}
		}
		length := bytes.IndexByte(s.Src[p:], '\n')
		if length < 0 {
			return -1
		}
		p += length + 1
	}
}
