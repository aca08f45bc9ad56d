package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/internal/driver/flags"
	"github.com/weft-lr/weft/internal/driver/pipeline"
	"github.com/weft-lr/weft/internal/leaf/gosrc"
	"github.com/weft-lr/weft/internal/leaf/source"
)

// isPattern reports whether an argument stands for a folder and those below it, as ./... does for Go's tools.
func isPattern(arg string) bool { return filepath.Base(arg) == "..." }

// takePatterns lets a command that generates files be given ./... in place of its inputs. weft yacc parses its own flags.
func (a *app) takePatterns(command *cobra.Command) {
	if !slices.Contains([]string{"build", "compile", "lex", "link"}, command.Name()) {
		return
	}
	count, run := command.Args, command.RunE
	command.Args = cobra.ArbitraryArgs
	command.RunE = func(command *cobra.Command, args []string) error {
		if slices.ContainsFunc(args, isPattern) {
			hasOwnFlags := false
			command.Flags().Visit(func(flag *pflag.Flag) {
				hasOwnFlags = hasOwnFlags || flag.Name != "check" && command.InheritedFlags().Lookup(flag.Name) == nil
			})
			return a.generateAll(command.Name(), args, hasOwnFlags)
		}
		if count != nil {
			if err := count(command, args); err != nil {
				return err
			}
		}
		return run(command, args)
	}
}

// generateAll repeats the go:generate lines for a command in the folders of some patterns.
func (a *app) generateAll(command string, patterns []string, hasOwnFlags bool) error {
	if hasOwnFlags {
		return errors.New("with ./... the flags come from the go:generate lines")
	}
	walk := &pipeline.Result{}
	folders, err := foldersOf(patterns, &walk.Diagnostics)
	if err != nil {
		return err
	}
	var results []*pipeline.Result
	for _, folder := range folders {
		for _, call := range a.callsIn(folder, command, &walk.Diagnostics) {
			result := call.Run()
			if call.Strict {
				makeStrict(result.Diagnostics)
			}
			results = append(results, result)
		}
	}
	if command == "build" {
		results = append(results, buildsWithoutLines(folders, results)...)
	}
	if results == nil && walk.Diagnostics == nil {
		walk.Diagnostics.Errorf(diag.Span{}, "no-grammars", "there is no go:generate line for weft %s in %s", command, strings.Join(patterns, ", "))
	}
	return a.finish(append(results, walk)...)
}

// buildsWithoutLines builds each folder whose weft.go no line has made.
func buildsWithoutLines(folders []string, made []*pipeline.Result) (results []*pipeline.Result) {
	for _, folder := range folders {
		path := pipeline.BuildOutput([]string{folder})
		speaksFor := func(r *pipeline.Result) bool {
			return slices.ContainsFunc(r.Outputs, func(out pipeline.Output) bool { return out.Path == path }) ||
				slices.ContainsFunc(r.Inputs, func(input string) bool { return filepath.Dir(input) == folder && r.Outputs == nil })
		}
		file, _ := source.Read(path, diag.Span{}) // most folders have none
		if file != nil && strings.HasPrefix(file.Text, gosrc.Header("build")) && !slices.ContainsFunc(made, speaksFor) {
			results = append(results, pipeline.Build([]string{folder}, pipeline.BuildOptions{}))
		}
	}
	return results
}

// callsIn returns the go:generate lines of a folder for a command, and reports those that it would refuse.
func (a *app) callsIn(folder, command string, diags *diag.List) (calls []flags.Call) {
	entries, _ := os.ReadDir(folder) // foldersOf has reported it
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) != ".go" || entry.IsDir() || source.IsIgnoredByGo(entry.Name()) {
			continue
		}
		file, faults := source.Read(filepath.Join(folder, entry.Name()), diag.Span{})
		if !diags.Merge(faults) {
			continue
		}
		for _, call := range flags.CallsIn(file, fmt.Sprint("--check=", a.Check)) {
			if call.Command == command && call.Err != nil {
				diags.Errorf(call.Line, "wrong-call", "weft %s: %v", command, call.Err)
			} else if call.Command == command {
				calls = append(calls, call)
			}
		}
	}
	return calls
}

// foldersOf returns those that some patterns stand for, in order and each once.
func foldersOf(patterns []string, diags *diag.List) (folders []string, err error) {
	for _, pattern := range patterns {
		if !isPattern(pattern) {
			return nil, fmt.Errorf("%s cannot stand beside ./... or another pattern", pattern)
		}
		for folder, err := range source.GoFolders(filepath.Dir(pattern)) {
			if err != nil {
				diags.Errorf(diag.Span{}, "unreadable-file", "cannot read the folder: %v", err)
			} else {
				folders = append(folders, folder)
			}
		}
	}
	slices.Sort(folders)
	return slices.Compact(folders), nil
}
