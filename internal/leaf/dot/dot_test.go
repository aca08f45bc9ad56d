package dot

import (
	"strings"
	"testing"
)

func TestQuote(t *testing.T) {
	for got, want := range map[string]string{
		Quote(`'\n' "é" &lt; {|}`): `"'\\n' \"é\" &amp;lt; {|}"`,
		Quote("a\nb\x00\xff"):      `"a\nb ` + "\ufffd" + `"`,
	} {
		if got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestLongTextComesInPieces(t *testing.T) {
	text := strings.Repeat("x", 3*pieceLength)
	pieces := strings.Split(Quote(text), `" + "`)
	if len(pieces) < 3 || strings.Join(pieces, "") != `"`+text+`"` {
		t.Errorf("got %d pieces", len(pieces))
	}
}

func TestHTML(t *testing.T) {
	if got, want := HTML("<b>é&amp;\\N\n"), `&lt;b&gt;é&amp;amp;\\N `; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
