package python_test

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/weft-lr/weft/examples/python"
	"github.com/weft-lr/weft/internal/driver/testkit/sourcetest"
	"github.com/weft-lr/weft/internal/driver/testkit/testenv"
)

var every = flag.Int("every", 60, "read every nth file of Python's library; 1 reads them all")

// sample has every form of the grammar.
const sample = "testdata/sample.py"

// library returns the paths of the sample, and of files of Python's library.
func library(t *testing.T) []string {
	const script = "import sys, sysconfig; print(sysconfig.get_path('stdlib') if sys.version_info[:2] == (3, 11) else '')"
	root := strings.TrimSpace(testenv.Run(t, ".", testenv.Program(t, "python3"), "-c", script))
	if root == "" {
		t.Skip("python3 is not Python 3.11")
	}
	paths, err := sourcetest.Files(root, ".py", *every)
	if err != nil || len(paths) == 0 {
		t.Fatalf("%s has no Python files: %v", root, err)
	}
	return append(paths, sample)
}

// A verdict is what the ast module makes of a file.
type verdict struct {
	Error string
	Nodes []string
}

func reference(t *testing.T, paths []string, flags ...string) []verdict {
	command := exec.CommandContext(t.Context(), "python3", append([]string{"testdata/reference.py"}, flags...)...)
	command.Stdin, command.Stderr = strings.NewReader(strings.Join(paths, "\n")), t.Output()
	out, err := command.Output()
	verdicts, lines := make([]verdict, len(paths)), json.NewDecoder(bytes.NewReader(out))
	for i := 0; err == nil && i < len(paths); i++ {
		err = lines.Decode(&verdicts[i])
	}
	if err != nil {
		t.Fatal(err)
	}
	return verdicts
}

func parse(src []byte) (*python.Tree, error) {
	return python.ParseWith(src, python.ParseOptions{FailFast: true})
}

// nodes lists the statements, expressions and patterns of a tree, as reference.py does.
func nodes(tree *python.Tree) (found []string) {
	for n := range tree.Root().Preorder() {
		switch n.Kind() {
		case python.KindModule, python.KindAlias, python.KindDecorated, python.KindWithItem, python.KindParameter,
			python.KindMatchCase, python.KindKeyPattern, python.KindKeywordPattern, python.KindComparator,
			python.KindPair, python.KindDoubleStarred, python.KindComprehension, python.KindKeyword:
		default:
			field := n.FieldName()
			if parent, _ := n.Parent(); field == "definition" {
				field = parent.FieldName()
			}
			found = append(found, fmt.Sprint(field, " ", n.Kind(), " ", n.Span().Start, " ", n.Span().End))
		}
	}
	return found
}

func TestLibrary(t *testing.T) {
	paths := library(t)
	for i, want := range reference(t, paths, "--nodes") {
		tree, err := parse([]byte(testenv.ReadFile(t, paths[i])))
		if want.Error != "" && paths[i] != sample {
			continue
		}
		if err != nil {
			t.Errorf("%s:%v", paths[i], err)
		} else if difference := sourcetest.Difference(nodes(tree), want.Nodes); difference != nil {
			t.Errorf("%s: %q", paths[i], difference)
		}
	}
}

// uncheckedByUs matches the messages of the checks that the package comment lists.
var uncheckedByUs = regexp.MustCompile(`f-string|unicode error|value error|bytes can only|encoding|codec|cannot delete starred|cannot use ._.`)

// mutantsOf makes mistakes in a file, unless it has one already.
func mutantsOf(t *testing.T, path string, random *rand.Rand) (mutants []sourcetest.Mutant) {
	src, count := []byte(testenv.ReadFile(t, path)), 20
	if path == sample {
		count = 500 + 20_000 / *every
	}
	tree, err := parse(src)
	if err != nil || len(src) > 10_000 {
		return nil
	}
	var tokens []sourcetest.Span
	for token := range tree.Root().Tokens() {
		if token.Text != "" {
			tokens = append(tokens, sourcetest.Span(token.Span))
		}
	}
	for len(tokens) > 0 && len(mutants) < count {
		mutants = append(mutants, sourcetest.Mutate(random, src, tokens))
	}
	return mutants
}

func TestMutants(t *testing.T) {
	mutants := []sourcetest.Mutant{{Source: []byte("x = 1\\\n")}, {Source: []byte("x = 1\\\n\n")}, {Source: []byte("x = 1\n\\\n")}}
	random := rand.New(rand.NewPCG(1, 2))
	for _, path := range library(t) {
		mutants = append(mutants, mutantsOf(t, path, random)...)
	}
	files, paths := map[string]string{}, make([]string, len(mutants))
	for i, mutant := range mutants {
		files[strconv.Itoa(i)] = string(mutant.Source)
	}
	dir := testenv.WriteFiles(t, files)
	for i := range paths {
		paths[i] = filepath.Join(dir, strconv.Itoa(i))
	}
	for i, want := range reference(t, paths) {
		_, err := parse(mutants[i].Source)
		if (err == nil) != (want.Error == "") && !uncheckedByUs.MatchString(want.Error) {
			t.Errorf("%v\n\twe say %v; ast.parse says %q", mutants[i], err, want.Error)
		}
	}
	t.Log(len(mutants), "mutants")
}

func TestHoweverItIsSaved(t *testing.T) {
	sourcetest.CheckResaved(t, testenv.ReadFile(t, sample), parse, func(comment python.Token) string { return comment.Text })
}

// TestHardInputs would not end if one of them took more than linear time.
func TestHardInputs(t *testing.T) {
	const n = 100_000
	var blocks, matches strings.Builder
	for depth := range 1000 {
		fmt.Fprintf(&blocks, "%*sif x:\n", depth, "")
		fmt.Fprintf(&matches, "%*smatch (x):\n %[1]*[2]scase y:\n", 2*depth, "")
	}
	for name, c := range map[string]struct {
		src     string
		isValid bool
	}{
		"blocks":           {blocks.String() + strings.Repeat(" ", 1000) + "pass", true},
		"matches":          {matches.String() + strings.Repeat(" ", 2000) + "pass", true},
		"with":             {"with " + strings.Repeat("(", n) + "x" + strings.Repeat(")", n) + ": pass", true},
		"soft keywords":    {"match" + strings.Repeat("(match, case)", n), true},
		"unclosed with":    {"with " + strings.Repeat("(", n), false},
		"unclosed strings": {"x = '''" + strings.Repeat("\\'''\n", n), false},
		"slashes":          {strings.Repeat("/", 10*n), false},
	} {
		if _, err := python.Parse([]byte(c.src)); (err == nil) != c.isValid {
			t.Errorf("%s: %v", name, err)
		}
	}
}
