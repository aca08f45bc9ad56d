package page_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/weft-lr/weft/internal/driver/testkit/browsertest"
	"github.com/weft-lr/weft/internal/driver/testkit/grammartest"
)

// These tests use the page with the mouse, the keys and the browser's own buttons.

// numbered joins n copies of a pattern, each with its number.
func numbered(pattern, separator string, n int) string {
	var parts []string
	for i := range n {
		parts = append(parts, fmt.Sprintf(pattern, i))
	}
	return strings.Join(parts, separator)
}

// keywords has an expression that starts with any of 300 tokens.
func keywords(t *testing.T) string {
	return render("keywords.y", grammartest.Build(t, "%token X PLUS "+numbered("K%d", " ", 300)+
		"\n%left PLUS\n%%\nexpr: X | expr PLUS expr | '(' expr ')' | "+numbered("K%d", " | ", 300)))
}

func backAndReload(t *testing.T, b *browsertest.Browser) {
	b.Open(keywords(t), "states")
	b.Click("button", "Show more")
	row := b.Click("a.number", "250")
	b.Expect("document.title + scrollY", "^State 250 · keywords.y0$")
	b.Reload()
	b.Expect("document.title", "^State 250")

	b.Back()
	for range 2 {
		b.ExpectAt("a.number", "250", row)
		b.Expect("[document.title, all('tr').length, document.activeElement.textContent]", `^3\d\d states · keywords.y,300,250$`)
		b.Reload()
	}
	b.Forward()
	b.Expect("document.title", "^State 250")

	// A link to the same list is a new visit.
	b.Click("nav a", "States")
	b.Expect("[all('tr').length, scrollY]", "^100,0$")
}

func search(t *testing.T, b *browsertest.Browser) {
	b.Open(render("g.y", grammartest.Build(t, "%token A B C D RARE\n%%\ns: A A | A B | A C | A D | A RARE")), "rules")
	b.Type("/rare")
	b.Expect("texts('section:last-child td')", "^2,s: A • RAREand 4 more,7,s: A RARE •$")
	b.Reload()
	b.Expect("[search.value, document.title]", "^rare,Search: rare · g.y$")
	b.Back()
	b.Expect("[search.value, location.hash]", "^,#rules$")

	b.Type("/rare" + browsertest.Escape)
	b.Expect("[search.value, location.hash, document.activeElement === search]", "^,#rules,false$")

	b.Type("/State 3")
	b.Expect("texts('h2, td:first-child')", "^States,3$")
	b.Type(browsertest.Enter)
	b.Expect("location.hash", "^#state=3$")
}

func stepper(t *testing.T, b *browsertest.Browser) {
	const said = "texts('.fix, .advice, .fault')"
	b.Open(keywords(t), "")
	b.Click("nav a", "Parse")
	b.Expect("all('.fault').length + "+said, "^0A sentence can start with X K0 .* and 292 more")
	b.Type("X TIMES X") // the box has the focus
	b.Expect(said, `^The grammar has no token TIMES. Expected here: \$end PLUS$`)
	b.Click(".fault a", "PLUS")
	b.Expect(said, "^Accepted in 7 steps.$")

	b.Click("button", "First")
	b.Click("button", "Next")
	b.Type(browsertest.Enter)
	atStep3 := func() {
		t.Helper()
		b.Expect("[one('.sentence').value, texts('tr.chosen td')[0], document.title]", "^X PLUS X,3,Parse: X PLUS X · keywords.y$")
	}
	atStep3()
	b.Reload()
	atStep3()
	b.Click("tr.chosen a.nonterminal", "expr")
	b.Expect("document.title", "^expr · ")
	b.Back()
	atStep3()
	b.Click("nav a", "Rules")
	b.Reload()
	b.Click("nav a", "Parse")
	atStep3()
	b.Expect("all('svg a').length + ' ' + all('svg a').filter(a => a.tabIndex >= 0).length", "^2 0$")
}

func stepperInASmallWindow(t *testing.T, b *browsertest.Browser) {
	text := keywords(t)
	for _, size := range [][2]int{{700, 700}, {1280, 560}, {520, 700}} {
		b.Resize(size[0], size[1])
		b.Open(text, "parse="+strings.Repeat("%28+X+PLUS+", 12)+"PLUS")
		for _, button := range []string{"", "Back", "Back"} {
			if button != "" {
				b.Click("button", button)
			}
			b.Expect("[scrollY, ...[one('.controls button'), one('.fault'), one('tr.chosen td'), one('svg [data-centre]')].map(isOnScreen)]", "^0,true,true,true,true$")
		}
	}
}

func chainsInTheStepper(t *testing.T, b *browsertest.Browser) {
	// The bracket that is still open comes before thirty operators, and a tall tree is shown by its leaves, in letters that can be read.
	operators := render("g.y", grammartest.Build(t, "%token X\n%left "+numbered("OP%d", " ", 30)+"\n%%\ne: X | "+numbered("e OP%d e", " | ", 30)+" | '(' e ')'"))
	b.Open(operators, "parse=%28+X")
	b.Expect("texts('.advice')", `expected '\)' OP0`)
	b.Open(operators, "parse="+strings.Repeat("X+OP0+", 12)+"X")
	b.Expect("[isOnScreen(all('svg text').findLast(e => e.textContent === 'X')), one('svg').getBoundingClientRect().width > .9 * one('svg').viewBox.baseVal.width]", "^true,true$")

	b.Open(render("g.y", grammartest.Build(t, "%token X\n%%\na: b; b: c; c: d; d: e; e: X")), "parse=X")
	b.Expect("texts('svg text')", `^X,e,\(3 more\),a$`)
	b.Click("button", "Back")
	b.Expect("texts('svg text')", "^X,e,d,c,b$")
}

func drawingsOfStates(t *testing.T, b *browsertest.Browser) {
	// The items of one state differ only far from both ends.
	long := numbered("RATHER_LONG_%d", " ", 6)
	a := grammartest.Build(t, "%token A B C "+long+"\n%%\ns: "+fmt.Sprintf("%[1]s %[1]s A %[1]s | %[1]s %[1]s B %[1]s | %[1]s %[1]s C %[1]s", long))
	b.Open(render("long.y", a), "state=7")
	b.Expect("all('svg .item').map(e => e.lastChild.data).join(';')", `^(s: … RATHER_LONG_5 • RATHER_LONG_0 [^;]*… [ABC] …;?){3}$`)
	b.Expect("texts('svg a text').filter(text => !text.includes('•')).length", "^0$")

	// A neighbour's box is short, and still shows what comes before the dot.
	b.Open(render("g.y", grammartest.Build(t, "%token FIRST SECOND A_NAME_THAT_WOULD_FILL_THE_WHOLE_BOX\n%%\ns: FIRST SECOND A_NAME_THAT_WOULD_FILL_THE_WHOLE_BOX")), "state=0")
	b.Click("svg a text", "2")
	b.Expect("texts('svg a text')", "SECOND • A_NAME")

	// After '-' e, precedence removes twelve shifts and leaves the last.
	a = grammartest.Build(t, "%token X\n%left "+numbered("OP%d", " ", 12)+"\n%left '-'\n%right POW\n%%\ne: X | '-' e | "+numbered("e OP%d e", " | ", 12)+" | e POW e")
	b.Open(render("operators.y", a), "rule=2")
	b.Click("section a.number", "")
	b.Expect("texts('svg > .terminal') + ' ' + all('svg .item').slice(0, 2).map(e => e.lastChild.data)", "^POW e: '-' e •,e: e • POW e$")
	b.Click("svg a.link", "and 3 more")
	b.Expect("isOnScreen(labelled('h2', 'Settled by precedence'))", "^true$")
}

func wideTrees(t *testing.T, b *browsertest.Browser) {
	b.Open(render("else.y", grammartest.Build(t, `%token IF ELSE OTHER conditional_expression
%%
statement: OTHER | selection_statement
selection_statement: IF '(' conditional_expression ')' statement | IF '(' conditional_expression ')' statement ELSE statement`)), "conflict=0")
	b.Expect("[one('h1').textContent, document.title]", "ELSE.*,.*ELSE")
	for _, width := range []int{1280, 920} {
		b.Resize(width, 720)
		b.Expect("new Set(all('figure').map(e => e.offsetTop)).size + ' ' + (document.documentElement.scrollWidth <= innerWidth)", "^1 true$")
	}
}
