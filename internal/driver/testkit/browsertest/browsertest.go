// Package browsertest drives real browsers through WebDriver, with real clicks and keys.
// Pages are local files, and the browsers can look up no host.
package browsertest

import (
	_ "embed" // for the helpers
	"encoding/json"
	"fmt"
	"net/url"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/weft-lr/weft/internal/driver/testkit/testenv"
)

// WebDriver's codes for keys that have no character.
const (
	Backspace = "\uE003"
	Tab       = "\uE004"
	Enter     = "\uE007"
	Escape    = "\uE00C"
	Left      = "\uE012"
	Right     = "\uE014"
	shift     = "\uE008"
)

// patience is how long a browser may take over anything. Only a failing test waits that long.
const patience = 2 * time.Minute

// An object is a JSON object in WebDriver's protocol.
type object = map[string]any

// A command has one name in Firefox's protocol and another over HTTP. Its parameters are the same in both.
type command struct{ marionette, method, path string }

var (
	navigate   = command{"WebDriver:Navigate", "POST", "/url"}
	back       = command{"WebDriver:Back", "POST", "/back"}
	forward    = command{"WebDriver:Forward", "POST", "/forward"}
	refresh    = command{"WebDriver:Refresh", "POST", "/refresh"}
	execute    = command{"WebDriver:ExecuteScript", "POST", "/execute/sync"}
	perform    = command{"WebDriver:PerformActions", "POST", "/actions"}
	resize     = command{"WebDriver:SetWindowRect", "POST", "/window/rect"}
	screenshot = command{"WebDriver:TakeScreenshot", "GET", "/screenshot"}
)

// A driver sends a command to a browser and returns the value of its answer.
type driver func(c command, parameters object) (json.RawMessage, error)

// A Browser is one window of a running browser, in the hands of one test.
type Browser struct {
	Name   string // "chromium" or "firefox"
	IsDark bool   // it asks pages for their dark colours, as Firefox does here
	t      *testing.T
	send   driver
}

// Each runs a test in Chromium and in Firefox. Starting them is the dear part, so a package
// calls it once, and has subtests through [Browser.Run].
func Each(t *testing.T, test func(b *Browser)) {
	for name, start := range map[string]func(*testing.T) driver{"chromium": startChromium, "firefox": startFirefox} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(&Browser{name, name == "firefox", t, start(t)})
		})
	}
}

// Run runs a subtest in a window of a laptop's size.
func (b *Browser) Run(name string, test func(*testing.T, *Browser)) {
	b.t.Run(name, func(t *testing.T) {
		inner := &Browser{b.Name, b.IsDark, t, b.send}
		inner.Resize(1280, 720)
		test(t, inner)
	})
}

func (b *Browser) do(c command, parameters object) json.RawMessage {
	b.t.Helper()
	value, err := b.send(c, parameters)
	if err != nil {
		b.t.Fatalf("%s: %v", c.marionette, err)
	}
	return value
}

// Open saves a page and loads it at a fragment, which is given without its #.
func (b *Browser) Open(page, fragment string) {
	b.t.Helper()
	dir := testenv.WriteFiles(b.t, map[string]string{"page.html": page})
	address := url.URL{Scheme: "file", Path: filepath.ToSlash(filepath.Join(dir, "page.html"))}
	b.do(navigate, object{"url": address.String() + "#" + fragment})
}

// Back presses the browser's Back button.
func (b *Browser) Back() { b.do(back, object{}) }

// Forward presses the browser's Forward button.
func (b *Browser) Forward() { b.do(forward, object{}) }

// Reload loads the page again.
func (b *Browser) Reload() { b.do(refresh, object{}) }

// Resize gives the page this much room. No browser goes much below a width of 500.
func (b *Browser) Resize(width, height int) {
	b.t.Helper()
	frame := Eval[[2]int](b, "return [outerWidth - innerWidth, outerHeight - innerHeight]")
	b.do(resize, object{"width": width + frame[0], "height": height + frame[1]})
	b.waitFor("return innerWidth + ' ' + innerHeight", regexp.MustCompile(fmt.Sprintf("^%d %d$", width, height)))
}

// Eval runs the body of a JavaScript function in the page, and decodes what it returns.
// The body sees the page's own names, and those of helpers.js.
func Eval[T any](b *Browser, body string) T {
	b.t.Helper()
	result, err := try[T](b, body)
	if err != nil {
		b.t.Fatal(err)
	}
	return result
}

func try[T any](b *Browser, body string) (result T, err error) {
	// Firefox runs a driver's script apart from the page's constants; a script element sees them.
	const run = `const script = document.createElement('script');
		script.textContent = arguments[0];
		window.answer = Promise.reject(new Error('the script has a syntax error'));
		window.answer.catch(() => {});
		document.documentElement.append(script);
		script.remove();
		return window.answer;`
	script := "window.answer = (async () => {" + helpers + "\n{" + body + "\n}})().then(value => JSON.stringify(value ?? null))"
	value, err := b.send(execute, object{"script": run, "args": []string{script}})
	if err != nil {
		return result, err
	}
	var encoded string
	if err := json.Unmarshal(value, &encoded); err != nil {
		return result, err
	}
	err = json.Unmarshal([]byte(encoded), &result)
	return result, err
}

//go:embed helpers.js
var helpers string

// Expect waits until a JavaScript expression, as text, matches a pattern.
func (b *Browser) Expect(expression, pattern string) {
	b.t.Helper()
	b.waitFor("return String("+expression+")", regexp.MustCompile("(?s)"+pattern))
}

// waitFor counts its tries, so that a busy machine gets longer and a failure is still quick on an idle one.
// A try may fail outright while one document gives way to the next.
func (b *Browser) waitFor(body string, want *regexp.Regexp) {
	b.t.Helper()
	const tries = 200
	var got string
	var err error
	for range tries {
		if got, err = try[string](b, body); err == nil && want.MatchString(got) {
			return
		}
		time.Sleep(20 * time.Millisecond)
	}
	b.t.Fatalf("%s\n got %.2000q, %v\nwant %q", body, got, err, want)
}

// Click clicks with the mouse on the first element of a selector whose text starts with label.
// It scrolls only if that is not on the screen, and returns where it clicked.
func (b *Browser) Click(selector, label string) (at Point) {
	b.t.Helper()
	at = Eval[Point](b, fmt.Sprintf("return aim(%q, %q)", selector, label))
	b.do(perform, object{"actions": []object{{"type": "pointer", "id": "mouse", "actions": []object{
		{"type": "pointerMove", "x": at[0], "y": at[1], "duration": 0},
		{"type": "pointerDown", "button": 0},
		{"type": "pointerUp", "button": 0},
	}}}})
	return at
}

// A Point is a place in the window: x, then y.
type Point [2]int

// ExpectAt waits until a click at a point would hit the element that [Browser.Click] would choose.
func (b *Browser) ExpectAt(selector, label string, at Point) {
	b.t.Helper()
	b.Expect(fmt.Sprintf("labelled(%q, %q)?.contains(document.elementFromPoint(%d, %d))", selector, label, at[0], at[1]), "^true$")
}

// Type presses keys, wherever the focus is.
func (b *Browser) Type(keys string) {
	b.t.Helper()
	b.typeWith("", keys)
}

// typeWith holds down some keys while it presses others.
func (b *Browser) typeWith(held, keys string) {
	b.t.Helper()
	var actions []object
	add := func(keys string, motions ...string) {
		for _, key := range keys {
			for _, motion := range motions {
				actions = append(actions, object{"type": motion, "value": string(key)})
			}
		}
	}
	add(held, "keyDown")
	add(keys, "keyDown", "keyUp")
	add(held, "keyUp")
	b.do(perform, object{"actions": []object{{"type": "key", "id": "keyboard", "actions": actions}}})
}

// Press is [Browser.Click] by the keyboard: it goes to the element with Tab or Shift+Tab, and presses Enter.
func (b *Browser) Press(selector, label string) {
	b.t.Helper()
	const atOnce, most = 5, 100
	element, held := fmt.Sprintf("labelled(%q, %q)", selector, label), ""
	b.Expect("Boolean("+element+")", "true")
	if Eval[bool](b, "return stopTabsAt("+element+")") {
		held = shift
	}
	for tabs := 0; !Eval[bool](b, "return document.activeElement === "+element); tabs += atOnce {
		if tabs == most {
			b.t.Fatalf("%d presses of Tab do not reach %s", most, element)
		}
		b.typeWith(held, strings.Repeat(Tab, atOnce))
	}
	b.Expect("isOnScreen(document.activeElement)", "true")
	b.Type(Enter)
}

// Screenshot returns what is on the screen, as PNG.
func (b *Browser) Screenshot() (png []byte) {
	b.t.Helper()
	if err := json.Unmarshal(b.do(screenshot, object{"full": false}), &png); err != nil {
		b.t.Fatal(err)
	}
	return png
}
