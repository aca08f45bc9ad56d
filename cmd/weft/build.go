package main

import (
	"github.com/spf13/cobra"

	"github.com/weft-lr/weft/internal/driver/flags"
	"github.com/weft-lr/weft/internal/driver/pipeline"
)

func (a *app) buildCommand() *cobra.Command {
	var options pipeline.BuildOptions
	command := &cobra.Command{
		Use:   "build [PATH...]",
		Short: "Generate one Go file from grammars and a token spec",
		Long: `Build compiles and links grammars (.y) and one token spec (.l), and generates their lexer
and parser as one Go file. A PATH is a file or a folder of them; the default is the working folder.`,
		Example: `  weft build
  weft build . ../calc/expr.y
  weft build -o query_parser.go --prefix Query query.y query.l
  weft build --check --strict`,
		RunE: func(_ *cobra.Command, paths []string) error {
			if err := checkPrefix(options.Prefix); err != nil {
				return err
			}
			return a.finish(pipeline.Build(paths, options))
		},
	}
	flags.AddBuild(command.Flags(), &options)
	a.addCheckFlag(command)
	return command
}
