package main

import (
	"cmp"
	"errors"
	"flag"
	"slices"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/weft-lr/weft/internal/driver/flags"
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
  --check                ` + flags.CheckUsage + `
  --strict               fail on warnings
  --diagnostics FORMAT   how to print errors and warnings: text or json
`)
	command.RunE = func(_ *cobra.Command, args []string) error {
		paths, options, err := a.ParseYacc(args)
		if errors.Is(err, flag.ErrHelp) {
			return command.Help()
		}
		if err == nil && slices.ContainsFunc(paths, isPattern) {
			_, usual, _ := (&flags.Shared{}).ParseYacc([]string{"--check=" + strconv.FormatBool(a.Check)})
			return a.generateAll(command.Name(), paths, options != usual)
		}
		if err := cmp.Or(err, arguments{what: "grammar"}.count(nil, paths), checkPrefix(options.Prefix)); err != nil {
			return err
		}
		result := pipeline.Yacc(paths[0], options)
		if result.Notice != "" && !output.IsStandardOutput(options.Output) && !output.IsStandardOutput(options.Report) {
			a.print(result, []byte(result.Notice))
		}
		return a.finish(result)
	}
	return command
}
