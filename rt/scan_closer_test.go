package rt

import (
	"math/rand/v2"
	"testing"
)

func TestCloserIndexAgreesWithSearch(t *testing.T) {
	r, found := rand.New(rand.NewPCG(1, 2)), 0
	text := func(most int, letters string) []byte {
		b := make([]byte, r.IntN(most+1))
		for i := range b {
			b[i] = letters[r.IntN(len(letters))]
		}
		return b
	}
	for range 3000 {
		c, letters := &ScanCloser{StartsLine: r.IntN(2) == 0}, []string{"ab \r\n\n", "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaab"}[r.IntN(2)]
		if c.StartsLine {
			c.EndsLine, c.Indent = r.IntN(2) == 0, " "[:r.IntN(2)]
		}
		s := Scanner{Src: append(text(200, letters), 'a')}
		for range 20 {
			end := 1 + r.IntN(len(s.Src))
			s.closer = text(len(letters)/2, letters)
			want := c.search(s.Src, end, s.closer)
			if got := s.lookUpCloser(c, int32(end)); int(got) != want {
				t.Fatalf("%+v with %q in %q after %d: got %d, want %d", c, s.closer, s.Src, end, got, want)
			}
			if want >= 0 {
				found++
			}
		}
	}
	if found < 10_000 {
		t.Errorf("only %d closers are found", found)
	}
}

// Each opener has a closer of its own, which is missing or far away, and no reading with a closer is taken.
func TestClosersTakeLinearTime(t *testing.T) {
	const openers, width = 10_000, len("<aaaa\n")
	var src []byte
	for _, mark := range "<>" {
		for n := range openers {
			src = append(src, byte(mark), 'a'+byte(n%10), 'a'+byte(n/10%10), 'a'+byte(n/100%10), 'a'+byte(n/1000), '\n')
		}
	}
	group := &ScanContext{Head: 1}
	for _, c := range []*ScanCloser{{Before: ">"}, {Before: "?"}, {Before: ">", StartsLine: true, EndsLine: true}} {
		c.Repeats, c.Skip = true, group
		s := Scanner{Src: src}
		for n := range int32(openers) {
			s.Pos = n * int32(width)
			end, want := s.Pos+int32(width)-1, int32(-1)
			if c.Before == ">" {
				want = end + int32(openers*width)
			}
			if got := FindCloser(&s, c, end); got != want {
				t.Fatalf("%+v, opener %d: got %d, want %d", c, n, got, want)
			}
		}
		if work := s.searched + s.indexed; work > 10*len(src) {
			t.Errorf("%+v: %d steps for %d bytes", c, work, len(src))
		}
	}
}
