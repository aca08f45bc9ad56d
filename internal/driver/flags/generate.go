package flags

import (
	"cmp"
	"errors"
	"io"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/internal/driver/pipeline"
	"github.com/weft-lr/weft/internal/leaf/gosrc"
)

// A Call is a go:generate line that runs goyacc, or a command of weft that generates files.
// Its paths lead to their files from wherever the path of the Go file does.
type Call struct {
	Line    diag.Span
	Command string // build, compile, lex, link, yacc or goyacc
	Err     error  // the command would refuse its arguments

	Shared
	Paths []string
	pipeline.GoOptions
	link pipeline.LinkOptions
	dir  string // of compile
}

// Run runs the pipeline of a call that has no error.
func (c *Call) Run() *pipeline.Result {
	switch c.Command {
	case "build":
		return pipeline.Build(c.Paths, *c.Build)
	case "compile":
		return pipeline.Compile(c.dir, c.Paths...)
	case "lex":
		return &pipeline.Lex(c.Paths[0], *c.Lex).Result
	case "link":
		c.link.Control = c.Paths[0]
		_, result := pipeline.Link(c.link)
		return result
	}
	return pipeline.Yacc(c.Paths[0], *c.Yacc)
}

// CallsIn returns those of a Go file, as if each had some more flags. It splits and expands a line as go generate does.
func CallsIn(file *diag.File, moreFlags ...string) (calls []Call) {
	if !strings.Contains(file.Text, "//go:generate") {
		return nil
	}
	known := map[string]string{"GOFILE": filepath.Base(file.Name), "GOPACKAGE": gosrc.DeclaredPackage(file.Text), "DOLLAR": "$"}
	shorthands := map[string][]string{}
	word := regexp.MustCompile(`"(?:[^"\\]|\\.)*"|\S+`)
	end := 0
	for line := range strings.Lines(file.Text) {
		end += len(line)
		if !strings.HasPrefix(line, "//go:generate ") && !strings.HasPrefix(line, "//go:generate\t") {
			continue
		}
		words := word.FindAllString(line, -1)[1:]
		for i, word := range words {
			if unquoted, err := strconv.Unquote(word); err == nil && word[0] == '"' {
				word = unquoted
			}
			words[i] = os.Expand(word, func(name string) string { return cmp.Or(known[name], os.Getenv(name)) })
		}
		if len(words) > 0 && shorthands[words[0]] != nil {
			words = slices.Concat(shorthands[words[0]], words[1:])
		}
		if len(words) > 2 && words[0] == "-command" {
			shorthands[words[1]] = words[2:]
		} else if command, args := commandIn(words); command != "" {
			start := end - len(line)
			call := Call{Line: file.Span(start, start+len(strings.TrimSpace(line))), Command: command}
			call.Err = call.parse(folderOf(file, words), slices.Concat(moreFlags, args))
			calls = append(calls, call)
		}
	}
	return calls
}

// commandIn finds the program among some words, which may start with the likes of "go tool" or "go run".
func commandIn(words []string) (command string, args []string) {
	isCommand := func(arg string) bool {
		return slices.Contains([]string{"build", "compile", "lex", "link", "yacc"}, arg)
	}
	for i, word := range words {
		args = words[i+1:]
		// The flags that all commands share may come before the command.
		at := slices.IndexFunc(args, func(arg string) bool { return !looksLikeFlag(arg) && arg != string(Text) && arg != string(JSON) })
		switch name, _, _ := strings.Cut(path.Base(word), "@"); {
		case looksLikeFlag(word):
		case name == "goyacc":
			return name, args
		case name == "weft" && at >= 0 && isCommand(args[at]):
			return args[at], slices.Concat(args[:at], args[at+1:])
		}
	}
	return "", nil
}

// folderOf returns the one in which a line's program runs.
func folderOf(file *diag.File, words []string) string {
	folder := filepath.Dir(file.Name)
	if i := slices.Index(words, "-C"); words[0] == "go" && 0 < i && i < min(3, len(words)-1) {
		return from(folder, words[i+1])
	}
	return folder
}

func from(folder, path string) string {
	if path == "" || filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(folder, filepath.FromSlash(path))
}

func (c *Call) parse(folder string, args []string) (err error) {
	if c.Command == "yacc" || c.Command == "goyacc" {
		c.Yacc = &pipeline.YaccOptions{}
		c.Paths, *c.Yacc, err = c.ParseYacc(args)
		c.Yacc.Output, c.Yacc.Report = from(folder, c.Yacc.Output), from(folder, c.Yacc.Report)
	} else {
		err = c.parseFlags(folder, args)
	}
	if c.Build != nil && len(c.Paths) == 0 {
		c.Paths = []string{"."}
	}
	for i, path := range c.Paths {
		c.Paths[i] = from(folder, path)
	}
	switch {
	case c.Build != nil:
		c.Build.Output = cmp.Or(c.Build.Output, pipeline.BuildOutput(c.Paths))
	case c.Command == "compile" && (c.dir == "" || len(c.Paths) == 0):
		return cmp.Or(err, errors.New("name some grammars, and a folder with -o"))
	case c.Command != "compile" && len(c.Paths) != 1:
		return cmp.Or(err, errors.New("name one file"))
	}
	return cmp.Or(err, c.link.Validate())
}

func (c *Call) parseFlags(folder string, args []string) error {
	set := pflag.NewFlagSet(c.Command, pflag.ContinueOnError)
	set.SetOutput(io.Discard)
	c.AddTo(set)
	c.AddCheck(set)
	switch c.Command {
	case "build":
		c.Build = &pipeline.BuildOptions{}
		AddBuild(set, c.Build)
	case "compile":
		AddCompile(set, &c.dir)
	case "lex":
		c.Lex = &pipeline.LexOptions{}
		AddLex(set, c.Lex)
	case "link":
		AddLink(set, &c.link)
	}
	args, err := WithLongFlags(set, args)
	if err == nil {
		err = set.Parse(args)
	}
	c.Paths = set.Args()
	set.Visit(func(flag *pflag.Flag) {
		if slices.Contains([]string{"output", "runtime", "run"}, flag.Name) {
			_ = flag.Value.Set(from(folder, flag.Value.String())) // a string takes any
		}
	})
	for i, path := range c.link.Documents {
		c.link.Documents[i] = from(folder, path)
	}
	return err
}
