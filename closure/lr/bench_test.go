package lr_test

import (
	"testing"

	"github.com/weft-lr/weft/internal/driver/testkit/grammartest"
	"github.com/weft-lr/weft/internal/driver/testkit/testenv"
)

// BenchmarkCorpus is for profiling the way from source to settled actions.
func BenchmarkCorpus(b *testing.B) {
	for _, name := range []string{"tidb", "vitess-dolt", "postgres", "cockroach"} {
		b.Run(name, func(b *testing.B) {
			text := testenv.ReadFile(b, testenv.Corpus(b, "grammars", name+".y"))
			b.ReportAllocs()
			for b.Loop() {
				grammartest.Build(b, text)
			}
		})
	}
}
