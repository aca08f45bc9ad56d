package main

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/weft-lr/weft/internal/driver/flags"
	"github.com/weft-lr/weft/internal/leaf/gosrc"
)

// arguments say what may follow a command, for counting it and for the shell's completion.
type arguments struct {
	what     string // one argument, in words; empty if the command counts them itself
	optional bool
	several  bool
	complete cobra.CompletionFunc
	values   map[string]cobra.CompletionFunc // by flag; nil for a switch that cobra does not know
}

func argumentsOf(command string) arguments {
	type values = map[string]cobra.CompletionFunc
	anyFile := cobra.FixedCompletions(nil, cobra.ShellCompDirectiveDefault)
	folders := cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs)
	switch command {
	case "link":
		return arguments{what: "control file", optional: true, complete: files("fsc"),
			values: values{"output": files("go", "cpp", "json"), "doc": files("html", "md", "w", "dot")}}
	case "compile":
		return arguments{what: "grammar", several: true, complete: files("y"), values: values{"output": folders}}
	case "build":
		return arguments{several: true, complete: files("y", "l"), values: values{"output": files("go")}}
	case "import":
		return arguments{what: ".g4 file, or a flex or golex spec", several: true, complete: files("g4", "l", "ll", "lex"), values: values{"output": folders}}
	case "fmt":
		return arguments{what: "grammar, a token spec or a folder", several: true, complete: files("y", "l"), values: values{}}
	case "parse":
		return arguments{several: true, complete: anyFile, values: values{}}
	case "test":
		return arguments{several: true, complete: files("y", "l"), values: values{}}
	case "yacc":
		return arguments{several: true, complete: files("y"),
			values: values{"o": files("go"), "v": anyFile, "p": cobra.NoFileCompletions, "l": nil, "check": nil}}
	case "lex":
		return arguments{what: "token spec", complete: files("l"),
			values: values{"output": files("go"), "run": anyFile, "engine": words("nfa", "dfa"), "dump": words("nfa", "dfa")}}
	case "explain":
		return arguments{what: "grammar, a y.output or a folder", several: true, complete: files("y", "l", "output"),
			values: values{"html": files("html")}}
	case "graph":
		return arguments{what: "grammar, a y.output or a folder", several: true, complete: files("y", "l", "output"),
			values: values{"output": files("dot", "gv", "svg", "png")}}
	case "trace":
		return arguments{several: true, complete: files("y", "l", "output"), values: values{"text": anyFile}}
	}
	return arguments{complete: anyFile, values: values{}}
}

func files(extensions ...string) cobra.CompletionFunc {
	return cobra.FixedCompletions(extensions, cobra.ShellCompDirectiveFilterFileExt)
}

func words(choices ...string) cobra.CompletionFunc {
	return cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp)
}

func diagnosticFormats() cobra.CompletionFunc { return words(string(flags.Text), string(flags.JSON)) }

func (a arguments) apply(command *cobra.Command) {
	if a.what != "" {
		command.Args = a.count
	}
	command.ValidArgsFunction = a.completeArgument
	command.Flags().VisitAll(func(flag *pflag.Flag) {
		if flag.NoOptDefVal != "" {
			return
		}
		if a.values[flag.Name] == nil {
			a.values[flag.Name] = cobra.NoFileCompletions
		}
		_ = command.RegisterFlagCompletionFunc(flag.Name, a.values[flag.Name]) // the flag exists, and is visited once
	})
}

func (a arguments) count(_ *cobra.Command, args []string) error {
	switch {
	case len(args) == 0 && !a.optional:
		return fmt.Errorf("name a %s", a.what)
	case len(args) > 1 && !a.several:
		return fmt.Errorf("name one %s, not %d", a.what, len(args))
	}
	return nil
}

// checkPrefix makes a bad prefix a wrong call, before any input is read.
func checkPrefix(prefix string) error {
	if diags := gosrc.CheckPrefix(prefix); diags != nil {
		return errors.New(diags[0].Message)
	}
	return nil
}

func (a arguments) completeArgument(command *cobra.Command, args []string, word string) ([]string, cobra.ShellCompDirective) {
	if command.DisableFlagParsing {
		return a.completeUnparsed(command, args, word)
	}
	if len(args) > 0 && !a.several {
		return nil, cobra.ShellCompDirectiveNoFileComp
	}
	return a.complete(command, args, word)
}

// completeUnparsed serves the commands that parse their own flags. For those, cobra
// completes only the names of the flags that it knows.
func (a arguments) completeUnparsed(command *cobra.Command, args []string, word string) ([]string, cobra.ShellCompDirective) {
	flag, _, hasValue := strings.Cut(word, "=")
	if !strings.HasPrefix(word, "-") && len(args) > 0 {
		flag, hasValue = args[len(args)-1], true
	}
	name := strings.TrimLeft(flag, "-")
	switch isFlag := name != flag; {
	case isFlag && hasValue && name == "diagnostics":
		return diagnosticFormats()(command, args, word)
	case isFlag && hasValue && a.values[name] != nil:
		return a.values[name](command, args, word)
	case !strings.HasPrefix(word, "-"):
		return a.complete(command, args, word)
	}
	var names []string
	for _, name := range slices.Sorted(maps.Keys(a.values)) {
		if flag := "--"[:min(2, len(name))] + name; command.Flag(name) == nil && strings.HasPrefix(flag, word) {
			names = append(names, flag)
		}
	}
	return names, cobra.ShellCompDirectiveNoFileComp
}
