package main

import (
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"github.com/weft-lr/weft/internal/driver/importer"
)

func (a *app) importCommand() *cobra.Command {
	var options importer.Options
	command := &cobra.Command{
		Use:   "import FILE... -o DIR",
		Short: "Turn an ANTLR 4 grammar, or a flex or golex spec, into weft's files",
		Long: `Import writes a grammar and a token spec for the .g4 files of one language, or a token spec for
a flex or golex spec. What cannot be carried over stays as a comment, and gets a warning.`,
		Example: `  weft import Query.g4 -o query
  weft import QueryLexer.g4 QueryParser.g4 -o query --start script
  weft import scan.l -o query`,
		RunE: func(_ *cobra.Command, paths []string) error {
			switch isFlex := slices.ContainsFunc(paths, func(path string) bool { return !importer.IsANTLR(path) }); {
			case options.Output == "":
				return errors.New("name the folder to write to with -o")
			case isFlex && len(paths) > 1:
				return errors.New("name the .g4 files of one language, or one flex or golex spec")
			case isFlex && options.Start != "":
				return errors.New("--start names a rule of a .g4 file")
			}
			return a.finish(importer.Import(paths, options))
		},
	}
	command.Flags().StringVarP(&options.Output, "output", "o", "", "write to this `folder`")
	command.Flags().StringVar(&options.Start, "start", "", "the start `rule` (default: the first with EOF that no other uses, or else the first)")
	return command
}
