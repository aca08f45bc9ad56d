package main

import (
	"embed"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"golang.org/x/tools/txtar"

	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/internal/driver/testkit/grammartest"
	"github.com/weft-lr/weft/lexer/spec"
)

//go:embed testdata/build
var buildFiles embed.FS

func buildFile(b *bench, name string) string {
	data, err := buildFiles.ReadFile("testdata/build/" + name)
	b.check(err)
	return string(data)
}

func buildArchive(b *bench, name string) map[string]string {
	files := map[string]string{}
	for _, f := range txtar.Parse([]byte(buildFile(b, name))).Files {
		files[f.Name] = string(f.Data)
	}
	return files
}

// buildSuite measures the parsers that weft build generates, from text to tree.
func buildSuite(b *bench) {
	files := buildArchive(b, "language.txtar")
	whole := joinGrammars(txtar.Parse([]byte(buildFile(b, "language.txtar"))))
	threads := b.buildLanguage("threads", files, "return Parse(src)")
	single := b.buildLanguage("single", map[string]string{"main.y": whole, "tokens.l": files["tokens.l"]}, "return Parse(src)")
	participle := b.buildProgram("participle", map[string]string{"parse.go": buildFile(b, "participle.go.txt")})
	small, tokens := programText(b, whole, inputTokens)
	large, _ := programText(b, whole, 10*inputTokens)
	small, large = b.write("small.txt", small), b.write("large.txt", large)

	sums := map[uint32]bool{}
	trials := []func() time.Duration{
		b.textTrial(threads, small, sums), b.textTrial(single, small, sums),
		b.textTrial(participle, small, nil), b.textTrial(threads, large, nil),
	}
	if _, ok := b.program("re2go"); ok {
		trials = append(trials, b.textTrial(b.buildWithGoyacc(whole, files["tokens.l"]), small, sums))
	}
	times := b.bestOf(trials...)
	b.checkSameTrees(sums)
	perToken := func(i int) nanoseconds { return nanoseconds(times[i]) / nanoseconds(tokens) }
	reportWithin("eleven threads, a token", perToken(0), "one grammar", perToken(1), 1.3)
	if len(times) > 4 {
		reportFaster("eleven threads, a token", perToken(0), "goyacc, re2go", perToken(4), 2)
	}
	reportFaster("eleven threads, a token", perToken(0), "participle", perToken(2), 10)
	reportWithin("ten times the input", times[3], "the input", times[0], 12)

	reportUnder("eleven threads, allocations without a tree", b.allocations(b.buildLanguage("bare", withoutValues(files), withoutTree), small), fewAllocations)

	reportDispatch(b)
	output := filepath.Join(b.scratch, "out", "weft.go")
	example := func(paths ...string) command {
		return cmd(b.weft, append([]string{"build", "-o", output}, paths...)...).in(filepath.Join(b.root, "examples")).writing(output)
	}
	times = b.best(cmd(b.weft, "build", "threads").writing("threads/weft.go"), example("calc"), example("config", "calc/expr.y"))
	for i, name := range []string{"the eleven threads", "examples/calc", "examples/config"} {
		reportUnder("weft build of "+name, times[i], 20*time.Millisecond)
	}
}

// fewAllocations are those of any parse: the copy of the source, and what the pool needs after a collection.
const fewAllocations = 3

const withoutTree = "_, err := Parse(src); return nil, err"

// withoutValues returns a language without its types and actions.
func withoutValues(files map[string]string) map[string]string {
	values, bare := regexp.MustCompile(`%type.*|\{ \$\$[^|\n]*\}|\{ \$\$.*\}`), map[string]string{}
	for name, text := range files {
		bare[name] = values.ReplaceAllString(text, "")
	}
	return bare
}

// joinGrammars returns threads as one grammar, whose start is that of the first.
func joinGrammars(archive *txtar.Archive) string {
	var declarations, rules string
	for _, f := range archive.Files {
		if head, tail, _ := strings.Cut(string(f.Data), "%%\n"); strings.HasSuffix(f.Name, ".y") {
			declarations, rules = declarations+head, rules+tail
		}
	}
	return regexp.MustCompile(`%(thread|import|contest).*\n`).ReplaceAllString(declarations, "") + "%%\n" + rules
}

// programText returns a random program of at least size tokens, and their number.
func programText(b *bench, grammar string, size int) (text string, tokens int) {
	a := b.automatonOf(grammar)
	random, sentences := rand.New(rand.NewPCG(1, 2)), grammartest.NewSentences(a.Grammar, 1)
	words := map[string][]string{
		"NAME": {"i", "count", "total_size", "index", "makeBuffer"}, "NUMBER": {"0", "1", "42", "65536"},
		"STRING": {`"ok"`, `"not a valid name"`}, "AND": {"&&"}, "OR": {"||"}, "EQ": {"=="}, "LE": {"<="}, "';'": {";\n"},
	}
	var out strings.Builder
	for tokens < size {
		for _, t := range sentences.Long(100) {
			name := a.Symbols[t].Name
			word := strings.ToLower(strings.Trim(name, "'"))
			if choices := words[name]; choices != nil {
				word = choices[random.IntN(len(choices))]
			}
			out.WriteString(word + " ")
			tokens++
		}
	}
	return out.String(), tokens
}

// parseSource returns the file that gives the timing program a parse function with a body.
func parseSource(body string) string {
	return "package main\n\nfunc parse(src []byte) (*node, error) { " + body + " }\n"
}

// buildLanguage runs weft build on files, and builds a program whose parse function has a body.
func (b *bench) buildLanguage(name string, files map[string]string, body string) string {
	b.write(name+"/parse.go", parseSource(body))
	for file, text := range files {
		b.write(name+"/"+file, text)
	}
	b.run(cmd(b.weft, "build", "--strict", name))
	return b.buildProgram(name, nil)
}

// buildProgram builds the timing program around the files in a folder and some more, and returns its path.
func (b *bench) buildProgram(name string, files map[string]string) string {
	for file, text := range files {
		b.write(name+"/"+file, text)
	}
	// weft's own requirements pin participle.
	b.write(name+"/go.mod", strings.Replace(b.read(b.root, "go.mod"), "module ", "module bench/", 1))
	b.write(name+"/go.sum", b.read(b.root, "go.sum"))
	dir := filepath.Dir(b.write(name+"/main.go", buildFile(b, "main.go.txt")))
	b.run(cmd("go", "build", "-o", "parse").in(dir))
	return filepath.Join(dir, "parse")
}

func (b *bench) buildWithGoyacc(grammar, tokens string) string {
	s, diags := spec.Parse(diag.NewFile("tokens.l", tokens))
	b.check(diags.Err())
	head := "%{\npackage main\n%}\n%union {\n\ttext string\n\tnode *node\n}\n%token <text>"
	for _, t := range s.Tokens {
		head += " " + t.Name
	}
	grammar = regexp.MustCompile(`%token.*\n|\.Text`).ReplaceAllString(grammar, "")
	grammar = strings.NewReplacer("<*node>", "<node>", "program: statements", "program: statements { yylex.(*lexer).tree = $1 }").Replace(grammar)
	dir := filepath.Dir(b.write("goyacc/grammar.y", head+"\n"+grammar))
	b.run(cmd(b.goyacc(), "-v", "", "grammar.y").in(dir))
	b.run(cmd("re2go", b.write("goyacc/lexer.re", re2goSource(s, "checked", false)), "-o", "lexer.go").in(dir))
	return b.buildProgram("goyacc", map[string]string{"parse.go": buildFile(b, "goyacc.go.txt")})
}

// A count is a number of things.
type count int64

func (c count) String() string { return fmt.Sprint(int64(c)) }

// allocations returns how many a program's second parse of an input makes.
func (b *bench) allocations(program, input string) (n count) {
	_, err := fmt.Sscan(b.run(cmd(program, input, "allocations")), &n)
	b.check(err)
	return n
}

// textTrial runs a program that times itself, and notes the checksum of its tree in sums, if they are wanted.
func (b *bench) textTrial(program, input string, sums map[uint32]bool) func() time.Duration {
	return func() time.Duration {
		var elapsed time.Duration
		var checksum uint32
		_, err := fmt.Sscan(b.run(cmd(program, input)), &elapsed, &checksum)
		b.check(err)
		if sums != nil {
			sums[checksum] = true
		}
		return elapsed
	}
}

// checkSameTrees ends the suite unless the trials that shared sums all built one tree.
func (b *bench) checkSameTrees(sums map[uint32]bool) {
	if len(sums) != 1 {
		b.check(fmt.Errorf("the parsers build different trees: %v", sums))
	}
}
