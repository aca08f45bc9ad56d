package main

import (
	"cmp"
	"errors"

	"github.com/spf13/cobra"

	"github.com/weft-lr/weft/internal/driver/flags"
	"github.com/weft-lr/weft/internal/driver/pipeline"
)

func (a *app) lexCommand() *cobra.Command {
	var options pipeline.LexOptions
	command := &cobra.Command{
		Use:   "lex SPEC.l",
		Short: "Generate a Go lexer from a token spec, or run the spec on a file",
		Example: `  weft lex tokens.l -o lexer.go
  weft lex tokens.l -o lexer.go --goyacc
  weft lex tokens.l --run input.txt
  weft lex tokens.l --dump dfa`,
		RunE: func(command *cobra.Command, args []string) error {
			switch {
			case command.Flags().Changed("engine") && options.Run == "":
				return errors.New("--engine picks the machine for --run, which is not given")
			case a.Check && options.Output == "" && (options.Run != "" || options.Dump != ""):
				return errors.New("--check has no file to look at: --run and --dump write one only with -o")
			}
			if err := cmp.Or(checkPrefix(options.Go.Prefix), checkPrefix(options.Go.Yacc)); err != nil {
				return err
			}
			result := pipeline.Lex(args[0], options)
			a.print(&result.Result, result.Text)
			return a.finish(&result.Result)
		},
	}
	flags.AddLex(command.Flags(), &options)
	a.addCheckFlag(command)
	return command
}
