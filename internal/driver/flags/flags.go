// Package flags defines the flags of the commands that generate files. The program's
// command line and a go:generate line are both read with them, so the two cannot disagree.
package flags

import (
	"errors"

	"github.com/spf13/pflag"

	"github.com/weft-lr/weft/internal/driver/pipeline"
	"github.com/weft-lr/weft/lexer"
)

// The words of the help for flags that are listed in several places.
const (
	CheckUsage = "write nothing; fail if an output is out of date"
	TreeUsage  = "give a language without nodes one for each rule"
)

// Shared holds the flags that mean the same in every command.
type Shared struct {
	Format Format
	Strict bool
	Check  bool
}

// AddTo defines the flags that every command takes.
func (s *Shared) AddTo(set *pflag.FlagSet) {
	s.Format = Text
	set.Var(&s.Format, "diagnostics", "how to print errors and warnings: text or json")
	set.BoolVar(&s.Strict, "strict", false, "fail on warnings")
}

// AddCheck defines the flag of the commands that write files.
func (s *Shared) AddCheck(set *pflag.FlagSet) { set.BoolVar(&s.Check, "check", false, CheckUsage) }

// AddBuild defines the flags of weft build.
func AddBuild(set *pflag.FlagSet, options *pipeline.BuildOptions) {
	set.StringVarP(&options.Output, "output", "o", "", "the Go `FILE` (default weft.go in the first folder)")
	set.StringVarP(&options.Prefix, "prefix", "p", "", "start the generated names with `TEXT`")
	set.BoolVarP(&options.NoLines, "no-lines", "l", false, "leave out //line directives")
	set.StringVar(&options.Runtime, "runtime", "", "put the run time in a package in `DIR`, which languages may share")
	set.BoolVar(&options.Tree, "tree", false, TreeUsage)
	set.BoolVar(&options.Editing, "editing", false, "add Tree.Edit and ExpectedNodes, for tools that change or complete a text")
}

// AddLex defines the flags of weft lex.
func AddLex(set *pflag.FlagSet, options *pipeline.LexOptions) {
	set.StringVarP(&options.Output, "output", "o", "", "write the lexer to this Go `file` (default SPEC.l.go, unless --run or --dump is given)")
	set.StringVar(&options.Go.Package, "package", "", "the Go package's `name` (default that of the output's folder)")
	set.StringVarP(&options.Go.Prefix, "prefix", "p", "", "start each generated name with this `text`")
	set.StringVar(&options.Go.Yacc, "goyacc", "", "add the adapter for a goyacc or weft yacc parser with this `prefix`")
	set.Lookup("goyacc").NoOptDefVal = "yy"
	set.StringVar(&options.Run, "run", "", "print the tokens of this `file`")
	options.Engine = lexer.DFA
	set.Var((*engine)(&options.Engine), "engine", "the machine for --run")
	set.Var((*engine)(&options.Dump), "dump", "print this machine's bytecode")
}

// AddLink defines the flags of weft link that name its outputs.
func AddLink(set *pflag.FlagSet, options *pipeline.LinkOptions) {
	set.StringVarP(&options.Output, "output", "o", "", "write the tables to this .go, .cpp or .json `file`, not to the emitfile")
	set.StringArrayVar(&options.Documents, "doc", nil, "write the linker document to this .html, .md, .w or .dot `file`")
}

// AddCompile defines the flag of weft compile.
func AddCompile(set *pflag.FlagSet, dir *string) {
	set.StringVarP(dir, "output", "o", "", "write into the folder `DIR`")
}

// A Format is the value of --diagnostics.
type Format string

// The formats.
const (
	Text Format = "text"
	JSON Format = "json"
)

func (f *Format) String() string { return string(*f) }

// Type names the value in the help.
func (f *Format) Type() string { return "format" }

// Set takes the value from a command line.
func (f *Format) Set(value string) error {
	*f = Format(value)
	if *f != Text && *f != JSON {
		return errors.New("want text or json")
	}
	return nil
}

// An engine is the value of --engine or --dump.
type engine lexer.Engine

func (e *engine) String() string { return string(*e) }
func (e *engine) Type() string   { return "nfa|dfa" }

func (e *engine) Set(value string) error {
	if named := lexer.Engine(value); named != lexer.NFA && named != lexer.DFA {
		return errors.New("want nfa or dfa")
	}
	*e = engine(value)
	return nil
}
