package main

import (
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/weft-lr/weft/examples/lua"
)

// brokenLua takes its sources from nmap's library and Penlight. The example's tests show that it rejects what Lua does.
func brokenLua(b *bench) *brokenLanguage {
	var sources [][]byte
	for _, folder := range []string{"/usr/share/nmap/nselib", "/usr/share/lua/5.1/pl"} {
		if _, err := os.Stat(folder); err != nil {
			fmt.Println("skipped: Lua needs the sources in Debian's nmap-common and lua-penlight")
			return nil
		}
		sources = append(sources, mediumFiles(b, folder, ".lua", 1)...)
	}
	return &brokenLanguage{
		name: "Lua", sources: sources, oneError: 90, survival: 99.5,
		rejects: func(src []byte) bool {
			_, err := lua.ParseWith(src, lua.ParseOptions{FailFast: true})
			return err != nil
		},
		parse: func(src []byte) verdict {
			start := time.Now()
			tree, err := lua.Parse(src)
			v := verdict{elapsed: time.Since(start)}
			list, _ := errors.AsType[lua.ParseErrors](err)
			for _, e := range list {
				v.addError(e.Span.Start, e)
			}
			readTree(&v, tree.Root(), "FunctionDecl", func(t lua.Token) (span, int) { return span(t.Span), int(t.Kind) })
			return v
		},
	}
}
