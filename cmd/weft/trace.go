package main

import (
	"errors"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/weft-lr/weft/internal/driver/load"
	"github.com/weft-lr/weft/internal/driver/pipeline"
)

func (a *app) traceCommand() *cobra.Command {
	var asJSON bool
	var options pipeline.TraceOptions
	command := &cobra.Command{
		Use:   "trace INPUT [--json] TOKEN...",
		Short: "Show the parse of a sentence, step by step",
		Long: `Trace parses a sentence with a grammar or a y.output. It prints each step and then
the tree, or the tokens that were expected. It exits 1 if the sentence is rejected.

Write a token by its name, its alias or its character: NUM, '+', +, "->" or ->.
A "--" before the first token ends the flags; any later one is a token.

INPUT may also be a folder of linked grammars, followed by any more .y and .l files of
the language. The trace then shows each thread that is started, passed over or chosen,
and --text runs the language's token spec over a file in place of the tokens.`,
		Example: `  weft trace calc.y NUM + NUM '*' NUM
  weft trace y.output --json 'IF ID THEN ID'
  weft trace config/ calc/expr.y --text app.conf`,
		DisableFlagParsing: true, // tokens such as -> and -= would be taken for flags
		RunE: func(command *cobra.Command, args []string) error {
			flags, words := splitFlags(command.Flags(), args)
			if err := command.Flags().Parse(flags); err != nil {
				return err
			}
			if help, _ := command.Flags().GetBool("help"); help {
				return command.Help()
			}
			if len(words) == 0 {
				return errors.New("name a grammar, a y.output or a folder")
			}

			var paths []string
			paths, options.Words = splitPaths(words, options.Text != "")
			parse, result := pipeline.Trace(paths, options)
			if parse != nil {
				write := parse.WriteText
				if asJSON {
					write = parse.WriteJSON
				}
				a.stream(result, write)
			}
			return a.finish(result)
		},
	}
	command.Flags().BoolVar(&asJSON, "json", false, "print the trace as JSON")
	command.Flags().StringVar(&options.Text, "text", "", "scan `FILE` with the folder's token spec, and parse that")
	command.Flags().StringVar(&options.Entry, "entry", "", "start in the grammar `NAME`, if the folder has several entries")
	return command
}

// splitPaths tells the input from the tokens after it. No token's name ends as a grammar's or a token spec's does.
func splitPaths(args []string, hasNoTokens bool) (paths, tokens []string) {
	isPath := func(arg string) bool { return len(arg) > len(".y") && load.IsLanguageFile(arg) }
	n := 1
	for n < len(args) && (hasNoTokens || isPath(args[n])) {
		n++
	}
	return args[:n], args[n:]
}

// splitFlags tells flags, with their values, from the input and its tokens.
// After the input, only -h and words such as --name are flags.
func splitFlags(known *pflag.FlagSet, args []string) (flags, words []string) {
	for i := 0; i < len(args); i++ {
		arg := args[i]
		name, long := strings.CutPrefix(arg, "--")
		switch {
		case arg == "--" && len(words) <= 1:
			return flags, append(words, args[i+1:]...)
		case long && name != "" && 'a' <= name[0] && name[0] <= 'z', arg == "-h", len(words) == 0 && strings.HasPrefix(arg, "-"):
			flags = append(flags, arg)
			if flag := known.Lookup(name); flag != nil && flag.NoOptDefVal == "" && i+1 < len(args) {
				i++
				flags = append(flags, args[i])
			}
		default:
			words = append(words, arg)
		}
	}
	return flags, words
}
