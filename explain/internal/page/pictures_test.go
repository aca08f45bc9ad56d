package page_test

import (
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/weft-lr/weft/internal/driver/testkit/browsertest"
	"github.com/weft-lr/weft/internal/driver/testkit/grammartest"
	"github.com/weft-lr/weft/internal/driver/testkit/testenv"
)

var update = flag.Bool("update", false, "redraw the pictures of docs/conflicts.md")

// standalone lifts the drawings out of a view and sets them side by side, with their captions and styles.
const standalone = `
	const drawings = [...document.querySelectorAll('main svg')], top = document.querySelector('figure') ? 44 : 12;
	const height = Math.max(...drawings.map(d => d.viewBox.baseVal.height));
	let x = 24;
	const parts = drawings.map(d => {
		const caption = d.closest('figure')?.querySelector('b').textContent, box = d.viewBox.baseVal;
		const part = svg('g', { transform: 'translate(' + x + ' ' + (top + height - box.height) + ')' }, [...d.children]);
		for (const link of part.querySelectorAll('a')) link.removeAttribute('href');
		x += box.width + 48;
		return [part, caption && svg('text', { x: x - 48 - box.width / 2, y: 26, 'text-anchor': 'middle', class: 'strong' }, caption)];
	});
	const style = svg('style', {}, document.querySelector('style').textContent);
	const paper = svg('rect', { width: '100%', height: '100%', rx: 8, style: 'fill: var(--page)' });
	return new XMLSerializer().serializeToString(svg('svg', { width: x - 24, height: top + height + 12 }, style, paper, parts)) + '\n';`

// guidesPictures compares the drawings. The screenshot depends on the
// machine's fonts, so it is only taken again together with them.
func guidesPictures(t *testing.T, b *browsertest.Browser) {
	docs := filepath.Join(testenv.Root(t), "docs")
	pageOf := func(name string) string {
		_, rest, _ := strings.Cut(testenv.ReadFile(t, docs, "conflicts.md"), "file="+name+"\n")
		grammar, _, _ := strings.Cut(rest, "```")
		return render(name, grammartest.Build(t, grammar))
	}
	for name, fragment := range map[string]string{"two-trees.svg": "conflict=0", "conflict-state.svg": "state=4"} {
		path, drawn := filepath.Join(docs, "images", name), browse[string](b, pageOf("sum.y"), fragment, standalone)
		if *update {
			if err := os.WriteFile(path, []byte(drawn), 0o666); err != nil {
				t.Fatal(err)
			}
		} else if drawn != testenv.ReadFile(t, path) {
			t.Errorf("%s is out of date; run go test ./explain/internal/page -run Browsers/chromium/pictures -update", name)
		}
	}
	if *update {
		b.Resize(960, 646)
		b.Open(pageOf("implicit.y"), "conflict=1")
		if err := os.WriteFile(filepath.Join(docs, "images", "explorer.png"), b.Screenshot(), 0o666); err != nil {
			t.Fatal(err)
		}
	}
}
