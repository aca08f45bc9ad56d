package main

import (
	"cmp"
	"errors"

	"github.com/spf13/cobra"

	"github.com/weft-lr/weft/internal/driver/pipeline"
	"github.com/weft-lr/weft/lexer"
)

func (a *app) lexCommand() *cobra.Command {
	options := pipeline.LexOptions{Engine: lexer.DFA}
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
			case a.check && options.Output == "" && (options.Run != "" || options.Dump != ""):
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
	flags := command.Flags()
	flags.StringVarP(&options.Output, "output", "o", "", "write the lexer to this Go `file` (default SPEC.l.go, unless --run or --dump is given)")
	flags.StringVar(&options.Go.Package, "package", "", "the Go package's `name` (default that of the output's folder)")
	flags.StringVarP(&options.Go.Prefix, "prefix", "p", "", "start each generated name with this `text`")
	flags.StringVar(&options.Go.Yacc, "goyacc", "", "add the adapter for a goyacc or weft yacc parser with this `prefix`")
	flags.Lookup("goyacc").NoOptDefVal = "yy"
	flags.StringVar(&options.Run, "run", "", "print the tokens of this `file`")
	flags.Var((*engineFlag)(&options.Engine), "engine", "the machine for --run")
	flags.Var((*engineFlag)(&options.Dump), "dump", "print this machine's bytecode")
	a.addCheckFlag(command)
	return command
}

// An engineFlag is the value of --engine or --dump.
type engineFlag lexer.Engine

func (e *engineFlag) String() string { return string(*e) }
func (e *engineFlag) Type() string   { return "nfa|dfa" }

func (e *engineFlag) Set(value string) error {
	if engine := lexer.Engine(value); engine != lexer.NFA && engine != lexer.DFA {
		return errors.New("want nfa or dfa")
	}
	*e = engineFlag(value)
	return nil
}
