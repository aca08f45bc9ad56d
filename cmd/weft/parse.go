package main

import (
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/weft-lr/weft/internal/driver/flags"
	"github.com/weft-lr/weft/internal/driver/load"
	"github.com/weft-lr/weft/internal/driver/pipeline"
)

func addParseFlags(command *cobra.Command, options *pipeline.ParseOptions) {
	options.Command = "weft " + command.Name()
	command.Flags().StringVar(&options.Entry, "entry", "", "the `GRAMMAR` to start in, if there are several")
	command.Flags().BoolVar(&options.Tree, "tree", false, flags.TreeUsage+" (the default for such a language)")
}

func (a *app) parseCommand() *cobra.Command {
	var options pipeline.ParseOptions
	var asJSON, isQuiet, listsAmbiguities bool
	command := &cobra.Command{
		Use:   "parse LANGUAGE FILE...",
		Short: "Print the trees and errors of some files, with no Go compiled",
		Long: `Parse prints the tree of each FILE, as the parser from weft build would make it. LANGUAGE is
a folder, or grammars (.y) and a token spec (.l). To name a folder and more, put -- before the files.`,
		Example: `  weft parse . input.txt
  weft parse calc.y calc.l input.txt --json
  weft parse . ../calc/expr.y -- a.txt b.txt`,
		RunE: func(command *cobra.Command, args []string) error {
			split := languageLength(command, args)
			if split == 0 || split == len(args) {
				return errors.New("name a language, and then the files to parse")
			}
			parser := pipeline.NewParser(args[:split], options)
			if parser.Diagnostics.HasErrors() {
				return a.finish(&parser.Result)
			}
			if listsAmbiguities {
				return a.printAmbiguities(parser, args[split:])
			}
			hasErrors := a.printTrees(parser, args[split:], asJSON, isQuiet)
			if err := a.finish(&parser.Result); err != nil || !hasErrors {
				return err
			}
			return errFaultyInput
		},
	}
	addParseFlags(command, &options)
	command.Flags().BoolVar(&asJSON, "json", false, "print a line of JSON for each file, with its errors")
	command.Flags().BoolVarP(&isQuiet, "quiet", "q", false, "print only the errors")
	command.Flags().BoolVar(&listsAmbiguities, "ambiguities", false, "list where written order chose between trees, and the choices that cost the most")
	command.MarkFlagsMutuallyExclusive("json", "quiet")
	command.MarkFlagsMutuallyExclusive("json", "ambiguities")
	return command
}

// languageLength returns how many of the arguments name the language.
func languageLength(command *cobra.Command, args []string) int {
	if dash := command.ArgsLenAtDash(); dash > 0 {
		return dash
	}
	if len(args) == 0 || load.IsFolder(args[0]) {
		return min(1, len(args))
	}
	isInput := func(path string) bool { return !load.IsLanguageFile(path) }
	if i := slices.IndexFunc(args[1:], isInput); i >= 0 {
		return 1 + i
	}
	return len(args)
}

func (a *app) printTrees(parser *pipeline.Parser, files []string, asJSON, isQuiet bool) (hasErrors bool) {
	for _, path := range files {
		parsed := parser.ParseFile(path)
		if parsed == nil {
			continue
		}
		hasErrors = hasErrors || parsed.Errors != nil
		if isQuiet {
			parser.Diagnostics.Merge(parsed.Errors)
			continue
		}
		if asJSON {
			a.stream(&parser.Result, parsed.WriteJSON)
			continue
		}
		if len(files) > 1 {
			a.print(&parser.Result, fmt.Appendf(nil, "-- %s --\n", path))
		}
		a.stream(&parser.Result, parsed.WriteOutline)
		parser.Diagnostics.Merge(parsed.Errors)
	}
	return hasErrors
}

// printAmbiguities prints a line for each. The summary goes to standard error, so that those lines can be counted.
func (a *app) printAmbiguities(parser *pipeline.Parser, files []string) error {
	log := parser.NewAmbiguityLog()
	for _, path := range files {
		a.print(&parser.Result, log.Add(path))
	}
	if a.Format == flags.Text {
		_, _ = a.stderr.Write(log.Summary()) // there is nowhere to report that it failed
	}
	return a.finish(&parser.Result)
}
