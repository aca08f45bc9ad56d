package flags

import (
	"cmp"
	"errors"
	"flag"
	"io"
	"os"

	"github.com/weft-lr/weft/internal/driver/pipeline"
)

// ParseYacc reads the arguments of weft yacc, in the way of goyacc.
func (s *Shared) ParseYacc(args []string) (paths []string, options pipeline.YaccOptions, err error) {
	flags := flag.NewFlagSet("yacc", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.StringVar(&options.Output, "o", "", "")
	flags.StringVar(&options.Prefix, "p", "yy", "")
	flags.StringVar(&options.Report, "v", "y.output", "")
	flags.BoolVar(&options.NoLines, "l", false, "")
	flags.StringVar(&options.ParserType, "t", "", "")
	flags.BoolVar(&options.FastAppend, "f", false, "")
	flags.Func("fo", "", func(file string) error {
		options.FastAppend, options.Output = true, file
		return nil
	})
	// Vitess's generator has long names too.
	for long, short := range map[string]string{"output": "o", "prefix": "p", "verbose-output": "v", "disable-line-directives": "l", "fast-append": "f"} {
		flags.Var(flags.Lookup(short).Value, long, "")
	}
	flags.BoolVar(&s.Check, "check", false, "")
	flags.BoolVar(&s.Strict, "strict", false, "")
	flags.Var(&s.Format, "diagnostics", "")

	// Flags may follow the grammar, as they may in the other commands.
	for err = flags.Parse(args); err == nil && flags.NArg() > 0; err = flags.Parse(flags.Args()[1:]) {
		paths = append(paths, flags.Arg(0))
	}
	if err := cmp.Or(err, checkValue("-o", options.Output), checkValue("-v", options.Report)); err != nil {
		return nil, options, err
	}
	if options.Prefix == "" {
		return nil, options, errors.New("the prefix cannot be empty")
	}

	options.Output = cmp.Or(options.Output, "y.go")
	reportNamed := false
	flags.Visit(func(f *flag.Flag) { reportNamed = reportNamed || f.Name == "v" || f.Name == "verbose-output" })
	if s.Check && !reportNamed || options.Report == os.DevNull {
		options.Report = ""
	}
	return paths, options, nil
}
