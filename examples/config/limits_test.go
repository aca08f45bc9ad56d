package config_test

import (
	"bytes"
	"errors"
	"fmt"
	"runtime"
	"strings"
	"sync"
	"testing"

	"github.com/weft-lr/weft/examples/calc"
	"github.com/weft-lr/weft/examples/config"
)

func TestEndlessBrackets(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes long under the race detector")
	}
	brackets := bytes.Repeat([]byte("("), 20_000_000)
	for name, parse := range map[string]func() bool{
		"in a plain call": func() bool {
			_, err := calc.Parse(brackets, nil)
			return errors.Is(err, calc.ErrTooDeep)
		},
		"in a contest": func() bool {
			_, err := config.Load(append([]byte("a = "), brackets...))
			return errors.Is(err, config.ErrTooDeep)
		},
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		refused := parse()
		runtime.ReadMemStats(&after)
		if megabytes := (after.TotalAlloc - before.TotalAlloc) >> 20; !refused || megabytes > 300 {
			t.Errorf("%s: refused is %v, after allocating %d MB", name, refused, megabytes)
		}
	}
}

// Work that grew with the square of the errors would take minutes.
func TestManyErrors(t *testing.T) {
	const count = 50_000
	_, err := config.Load(bytes.Repeat([]byte("a, b = (1 +\n"), count))
	list, _ := errors.AsType[config.ParseErrors](err)
	if len(list) != count || list[count-1].Line != count {
		t.Fatalf("got %d errors", len(list))
	}
	if text := err.Error(); strings.Count(text, "\n") != 10 || !strings.HasSuffix(text, "\nand 49990 more") {
		t.Errorf("the message is\n%.2000s", text)
	}
}

func TestParallelParses(t *testing.T) {
	var group sync.WaitGroup
	for n := range 8 {
		group.Go(func() {
			src := fmt.Appendf(nil, "a, b = %d\n%s)\nc = \"${a + b}\"", n, strings.Repeat("\n", n))
			for range 200 {
				settings, err := config.Load(src)
				if e, ok := errors.AsType[*config.ParseError](err); !ok || e.Line != n+2 || settings["c"] != fmt.Sprint(2*n) {
					t.Errorf("parser %d: %v, %v", n, settings, err)
					return
				}
			}
		})
	}
	group.Wait()
}
