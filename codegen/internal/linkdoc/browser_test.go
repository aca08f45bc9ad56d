package linkdoc

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/weft-lr/weft/closure/link"
	"github.com/weft-lr/weft/internal/driver/testkit/browsertest"
	"github.com/weft-lr/weft/internal/driver/testkit/linktest"
)

func TestInBrowsers(t *testing.T) {
	t.Parallel()
	browsertest.Each(t, func(b *browsertest.Browser) {
		b.Run("text stays text", textStaysText)
		b.Run("search", search)
		b.Run("Back and reload", backAndReload)
		b.Run("packed lists", packedListsReadAsPlainOnes)
	})
}

// What a reader sees, as JavaScript.
const (
	shown   = `texts("section h3")`
	status  = `one("[role=status]").textContent`
	current = `location.hash + " " + one(".current h3")?.textContent`
)

func textStaysText(t *testing.T, b *browsertest.Browser) {
	b.Open(string(HTML(markupSet(t), markup)), "")
	b.Expect(`one("#g2 .comment").textContent + all("#x").length`, "^"+regexp.QuoteMeta(markup)+"\n# second line0$")
	b.Click("#g0 li", "'<'")
	b.Reload()
	b.Expect(shown, "^<main> & co,inner,outer$")
}

func search(t *testing.T, b *browsertest.Browser) {
	files := linktest.Files("!main: > sum > tail", "a_sum: NUM", "sum: '+' > a_sum f1 f2 f3 f4 f5 f6 f7 f8 f9", "tail: NUMBER > a_sum")
	for i := 1; i <= 9; i++ {
		files = append(files, linktest.Files(fmt.Sprintf("f%d: NAME NUMBER", i))...)
	}
	files[3].Comment.Text = "What follows."
	b.Open(string(HTML(linktest.Link(t, linktest.Alphabet("'+'", "NAME", "NUMBER", "NUM", "IDLE"), files), "c")), "")

	b.Type("/FOLLOW")
	b.Expect(shown, "^tail$")
	b.Type(browsertest.Enter + "/sum" + browsertest.Enter)
	b.Expect(current, "^#search=sum&at=g10 sum$") // not a_sum, which is listed first
	b.Type("/IDLE")
	b.Expect(status, "^IDLE is a terminal, but no grammar can start on it.$")
	replaceSearch(b, "+"+browsertest.Enter)
	b.Expect(status, `^2 of 13 grammars can start on '\+'`)

	// Terminals that are named alike are a Tab away, the best first.
	replaceSearch(b, "num")
	b.Expect(`texts("nav li")`, "^NUM,NUMBER$")
	b.Type(browsertest.Tab + browsertest.Enter)
	b.Expect(shown, "^main,a_sum,sum,tail$")

	// main's tree is unfolded to show the calls that bring NUM. Its call of tail comes too late for that.
	b.Expect(`texts("#g12 a.found") + ";" + texts("#g12 .calls a")`, "^sum,a_sum;sum,a_sum$")

	// From a grammar's name the keyboard reaches its terminals.
	b.Click("nav div a", "tail")
	b.Type(browsertest.Tab + browsertest.Right + browsertest.Left + browsertest.Enter)
	b.Expect(current, "^#search=NUMBER&at=g11 tail$")

	b.Resize(600, 700)
	b.Click("nav div a", "f9")
	b.Expect(`[scrollY > 0, isOnScreen(search), isOnScreen(one(".current h3 a"))]`, "^true,true,true$")
}

func replaceSearch(b *browsertest.Browser, keys string) {
	browsertest.Eval[bool](b, "search.select()")
	b.Type(keys)
}

// chain has 80 threads, each of which calls the next first.
func chain(t *testing.T) *link.Set {
	var terminals, lines []string
	for i := range 80 {
		terminals, lines = append(terminals, fmt.Sprint("T_", i)), append(lines, fmt.Sprintf("g%02d: T_%[1]d > g%02d", i, i+1))
	}
	lines[79] = "g79: T_79"
	return linktest.Link(t, linktest.Alphabet(terminals...), linktest.Files(lines...))
}

func backAndReload(t *testing.T, b *browsertest.Browser) {
	b.Open(string(writeHTML(chain(t), "c", 0)), "")
	b.Type("/g4")
	b.Click("#g45 summary", "35 terminals")
	place := b.Click("#g45 li", "T_60")
	for range 2 {
		b.Expect(`search.value + " " + `+status, "^T_60 61 of 80 ")
		b.Expect(`isOnScreen(one("#g45 h3 a")) + " " + document.title`, "^true g45 · T_60 · c")
		b.Reload()
	}
	b.Back()
	for range 2 {
		b.Expect(`search.value + " " + `+status, "^g4 10 of 80 ")
		b.ExpectAt("#g45 li", "T_60", place)
		b.Reload()
	}

	// All that was typed is one step, and a link to a grammar that is filtered out ends the search.
	b.Click("#g49 .calls a", "g50")
	b.Expect(current+` + search.value + isOnScreen(one("#g50 h3 a"))`, "^#g50 g50true$")
	b.Back()
	b.Back()
	b.Expect(`search.value + `+shown+`.length`, "^80$")
	b.Forward()
	b.Expect(`search.value`, "^g4$")
}

func packedListsReadAsPlainOnes(t *testing.T, b *browsertest.Browser) {
	read := func(page string) []string {
		b.Open(page, "search=T_9")
		return browsertest.Eval[[]string](b, `
			const seen = [], look = () => seen.push(`+status+` + all("section:not([hidden]), article:not([hidden])").map(e => e.id));
			look();
			visits.go("#search=T_77");
			look();
			for (const details of all("details")) details.dispatchEvent(new Event("toggle"));
			seen.push(...all("dd").map(e => e.textContent + all(".own, .found, a", e).map(e => e.hash ?? e.textContent)));
			visits.go("#search=T_40");
			look();
			return seen;`)
	}
	set := chain(t)
	plain, packed := string(HTML(set, "")), string(writeHTML(set, "", 0))
	if strings.Count(packed, "<li") > strings.Count(plain, "<li")/2 {
		t.Error("the lists are not packed")
	}
	want := read(plain)
	if diff := cmp.Diff(want, read(packed)); diff != "" || !strings.HasPrefix(want[0], "10 of 80 grammars can start on T_9") {
		t.Error(want[0], diff)
	}
}
