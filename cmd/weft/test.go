package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/internal/driver/load"
	"github.com/weft-lr/weft/internal/driver/pipeline"
	"github.com/weft-lr/weft/internal/leaf/english"
)

func (a *app) testCommand() *cobra.Command {
	var options pipeline.ParseOptions
	var verdicts pipeline.Verdicts
	var update bool
	command := &cobra.Command{
		Use:   "test [LANGUAGE...]",
		Short: "Check a language against the trees and errors in its testdata/*.txtar",
		Long: `Test parses each input in the language's testdata/*.txtar, and compares the result with the files
NAME.tree and NAME.errors beside it. LANGUAGE is as for weft build; the default is the working folder.
With ./... it tests each language below that has such cases.`,
		Example: `  weft test
  weft test examples/json --update
  weft test --valid 'suite/valid/*.toml' --invalid suite/invalid`,
		RunE: func(_ *cobra.Command, paths []string) (err error) {
			own := &pipeline.Result{}
			languages := []language{{paths: paths}}
			switch {
			case len(paths) == 0:
				languages[0].paths = []string{"."}
			case !slices.ContainsFunc(paths, isPattern):
			case verdicts.Valid != nil || verdicts.Invalid != nil:
				return errors.New("--valid and --invalid are for one language")
			default:
				if languages, err = a.languagesWithCases(paths, &own.Diagnostics); err != nil {
					return err
				}
			}
			var results []*pipeline.Result
			var tests []*pipeline.TestResult
			for _, l := range languages {
				test := pipeline.Test(l.paths, options, update, verdicts)
				results, tests = append(results, &test.Result), append(tests, test)
			}
			err = a.finish(append(results, own)...)
			var printing pipeline.Result
			for i, test := range tests {
				if !test.Diagnostics.HasErrors() {
					a.print(&printing, []byte(summary(languages[i].label, test, update)))
				}
			}
			if printing.Diagnostics != nil {
				return a.finish(&printing)
			}
			return err
		},
	}
	addParseFlags(command, &options)
	command.Flags().BoolVar(&update, "update", false, "store the trees and errors that the language gives now")
	command.Flags().StringArrayVar(&verdicts.Valid, "valid", nil, "the files at this `PATH` must parse: a file, a folder, or FOLDER/PATTERN")
	command.Flags().StringArrayVar(&verdicts.Invalid, "invalid", nil, "the files at this `PATH` must not parse")
	command.Flags().BoolVar(&verdicts.AllAlternatives, "untested", false, "warn of each alternative that no valid input uses")
	return command
}

func summary(label string, test *pipeline.TestResult, update bool) string {
	line := "ok: " + label + english.Count(test.Cases, "case")
	if update {
		line += fmt.Sprintf(", %d updated", test.Changed)
	}
	return line + "\n"
}

// A language is one to test.
type language struct {
	paths []string
	label string // tells it from others
}

// languagesWithCases finds those in the folders of some patterns. A go:generate line says which files one borrows.
func (a *app) languagesWithCases(patterns []string, diags *diag.List) (languages []language, err error) {
	folders, err := foldersOf(patterns, diags)
	for _, folder := range folders {
		if pipeline.Archives(folder) == nil {
			continue
		}
		l := language{[]string{folder}, folder + ": "}
		files, _ := load.Loader{}.FilesIn(folder) // foldersOf has reported it
		calls := a.callsIn(folder, "build", diags)
		if len(calls) == 1 && filepath.Dir(pipeline.BuildOutput(calls[0].Paths)) == folder {
			l.paths = calls[0].Paths
		} else if !slices.ContainsFunc(files, load.IsTokenSpec) || len(files) == 1 {
			continue // the archives are for some other test
		}
		languages = append(languages, l)
	}
	if languages == nil && *diags == nil {
		diags.Errorf(diag.Span{}, "no-cases", "no language in %s has a testdata/*.txtar", strings.Join(patterns, ", "))
	}
	return languages, err
}
