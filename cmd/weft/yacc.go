package main

import (
	"cmp"
	"errors"
	"flag"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/weft-lr/weft/internal/driver/pipeline"
	"github.com/weft-lr/weft/internal/leaf/output"
)

func (a *app) yaccCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "yacc [-o FILE] [-p PREFIX] [-v FILE] [-l] GRAMMAR.y",
		Short: "Generate a Go parser, with goyacc's flags and API",
		Example: `  weft yacc -o parser.go -p expr expr.y
  weft yacc --check --strict -o parser.go -p expr expr.y`,
		// cobra would read goyacc's -v= as a file named "=".
		DisableFlagParsing:    true,
		DisableFlagsInUseLine: true,
	}
	command.SetUsageTemplate(`Usage:
  {{.UseLine}}

Examples:
{{.Example}}

Flags:
  -o FILE                the parser (default y.go)
  -p PREFIX              the prefix of generated names (default yy)
  -v FILE                the report on states and conflicts, or '' for none (default y.output)
  -l                     leave out //line directives
  -f                     for Vitess's dialect: append to lists in place; -fo FILE is -f -o FILE
  --check                ` + checkUsage + `
  --strict               fail on warnings
  --diagnostics FORMAT   how to print errors and warnings: text or json
`)
	command.RunE = func(_ *cobra.Command, args []string) error {
		path, options, err := a.parseYaccFlags(args)
		switch {
		case errors.Is(err, flag.ErrHelp):
			return command.Help()
		case err != nil:
			return err
		}
		result := pipeline.Yacc(path, options)
		if result.Notice != "" && !output.IsStandardOutput(options.Output) && !output.IsStandardOutput(options.Report) {
			a.print(result, []byte(result.Notice))
		}
		return a.finish(result)
	}
	return command
}

func (a *app) parseYaccFlags(args []string) (path string, options pipeline.YaccOptions, err error) {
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
	flags.BoolVar(&a.check, "check", false, "")
	flags.BoolVar(&a.strict, "strict", false, "")
	flags.Var(&a.format, "diagnostics", "")

	// Flags may follow the grammar, as they may in the other commands.
	var paths []string
	for err = flags.Parse(args); err == nil && flags.NArg() > 0; err = flags.Parse(flags.Args()[1:]) {
		paths = append(paths, flags.Arg(0))
	}
	if err := cmp.Or(err, arguments{what: "grammar"}.count(nil, paths), checkValue("-o", options.Output), checkValue("-v", options.Report), checkPrefix(options.Prefix)); err != nil {
		return "", options, err
	}
	if options.Prefix == "" {
		return "", options, errors.New("the prefix cannot be empty")
	}

	options.Output = cmp.Or(options.Output, "y.go")
	reportNamed := false
	flags.Visit(func(f *flag.Flag) { reportNamed = reportNamed || f.Name == "v" || f.Name == "verbose-output" })
	if a.check && !reportNamed || options.Report == os.DevNull {
		options.Report = ""
	}
	return paths[0], options, nil
}
