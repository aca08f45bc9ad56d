package settest

import (
	"math/rand/v2"

	"github.com/weft-lr/weft/internal/driver/load"
	"github.com/weft-lr/weft/internal/driver/testkit/oracletest"
)

// Exact returns the first random language of a seed that weft takes, with nodes. It has %glr-parser only if it needs that.
func Exact(seed uint64) (*oracletest.Language, *load.Language) {
	for random := rand.New(rand.NewPCG(seed, 5)); ; {
		l := oracletest.Random(random)
		l.IsGLR = true
		loaded, diags := Load(l.Files(false))
		if diags.HasErrors() || len(loaded.Set.Schema.Kinds) < 5 {
			continue
		}
		l.IsGLR = false
		if plain, diags := Load(l.Files(false)); !diags.HasErrors() {
			return l, plain
		}
		if l.IsGLR = true; seed%4 > 0 {
			return l, loaded
		}
	}
}
