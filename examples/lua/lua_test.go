package lua_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/weft-lr/weft/examples/lua"
	"github.com/weft-lr/weft/internal/driver/testkit/sourcetest"
	"github.com/weft-lr/weft/internal/driver/testkit/testenv"
)

// This lists the functions of a source, though it lacks an "end".
func Example() {
	tree, err := lua.Parse([]byte(`function Queue:push(item)
  if item then
    table.insert(self, item)
end

function Queue:pop() return table.remove(self, 1) end
`))
	fmt.Println(err)
	for node := range tree.Root().Children() {
		if function, ok := node.AsFunctionDecl(); ok {
			method, _ := function.Method()
			fmt.Println(method.Text)
		}
	}
	// Output:
	// 3:29: missing "end" after this line; the "if" at 2:3 is not closed
	// push
	// pop
}

func TestPrecedence(t *testing.T) {
	var bracketed func(n lua.Node) string
	bracketed = func(n lua.Node) string {
		if b, ok := n.AsBinary(); ok {
			return "(" + bracketed(b.Left()) + b.Op().Text + bracketed(b.Right()) + ")"
		} else if u, ok := n.AsUnary(); ok {
			return "(" + u.Op().Text + bracketed(u.Operand()) + ")"
		}
		return n.Text()
	}
	for src, want := range map[string]string{
		"-a^-b^c":       "(-(a^(-(b^c))))",
		"a..b..c+d*e":   "(a..(b..(c+(d*e))))",
		"a|b~c&d<<e..f": "(a|(b~(c&(d<<(e..f)))))",
		"a<b|c==d-e-#f": "((a<(b|c))==((d-e)-(#f)))",
		"f\n(g)(h)":     "f\n(g)(h)",
	} {
		tree, err := lua.Parse([]byte("return " + src))
		if err != nil {
			t.Fatal(err)
		}
		chunk, _ := tree.Root().AsChunk()
		result, _ := chunk.Result()
		for value := range result.Values() {
			if got := bracketed(value); got != want {
				t.Errorf("%q is read as %s, want %s", src, got, want)
			}
		}
	}
}

// TestAgainstLua passes over the mutants that Lua refuses for a reason outside its grammar.
func TestAgainstLua(t *testing.T) {
	const script = `for i = 0, %d do print((select(2, loadfile(i .. ".lua")) or "ok"):gsub("\n", " ") .. "") end`
	program := testenv.Program(t, "lua5.4")
	tree, _ := lua.Parse([]byte(validSource))
	var tokens []sourcetest.Span
	for token := range tree.Root().Tokens() {
		tokens = append(tokens, sourcetest.Span(token.Span))
	}
	sources := []string{
		validSource, "# any\nx = 1", "\uFEFF#!lua\nx = 1", "x = 1\n#!lua", "x =\n#t",
		"x = [======[ ]=====] ]=======] ]======]", "--[======[\n]=====]\n]======] x = 1", "x = [=[ ]]", "--[=[ ]]",
	}
	for _, src := range sourcetest.Resaved(validSource) {
		sources = append(sources, src)
	}
	for random := rand.New(rand.NewPCG(1, 2)); len(sources) < 1000; {
		sources = append(sources, string(sourcetest.Mutate(random, []byte(validSource), tokens).Source))
	}
	dir := t.TempDir()
	for i, src := range sources {
		if err := os.WriteFile(filepath.Join(dir, fmt.Sprint(i, ".lua")), []byte(src), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	verdicts := strings.Split(testenv.Run(t, dir, program, "-e", fmt.Sprintf(script, len(sources)-1)), "\n")
	for i, src := range sources {
		isBeyondGrammar := false
		for _, words := range []string{"label", "outside", "attribute", "const variable", "jumps into"} {
			isBeyondGrammar = isBeyondGrammar || strings.Contains(verdicts[i], words)
		}
		if _, err := lua.ParseWith([]byte(src), lua.ParseOptions{FailFast: true}); (err == nil) != (verdicts[i] == "ok") && !isBeyondGrammar {
			t.Errorf("we say %v; Lua says %s\n%s", err, verdicts[i], src)
		}
	}
}
