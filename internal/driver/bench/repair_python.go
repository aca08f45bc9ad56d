package main

import (
	"errors"
	"strings"
	"time"

	"github.com/weft-lr/weft/examples/python"
)

// brokenPython takes its sources from Python's library. The example's tests show that it rejects what Python does.
func brokenPython(b *bench) *brokenLanguage {
	program, ok := b.program("python3")
	if !ok {
		return nil
	}
	library := strings.TrimSpace(b.run(cmd(program, "-c", "import sysconfig; print(sysconfig.get_path('stdlib'))")))
	return &brokenLanguage{
		name: "Python", sources: mediumFiles(b, library, ".py", 1), oneError: 88, survival: 99,
		rejects: func(src []byte) bool {
			_, err := python.ParseWith(src, python.ParseOptions{FailFast: true})
			return err != nil
		},
		parse: func(src []byte) verdict {
			start := time.Now()
			tree, err := python.Parse(src)
			v := verdict{elapsed: time.Since(start)}
			list, _ := errors.AsType[python.ParseErrors](err)
			for _, e := range list {
				v.addError(e.Span.Start, e)
			}
			readTree(&v, tree.Root(), "FunctionDef", func(t python.Token) (span, int) { return span(t.Span), int(t.Kind) })
			return v
		},
	}
}
