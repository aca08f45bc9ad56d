package antlr

import (
	"cmp"
	"slices"
	"strings"

	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/internal/driver/importer/antlr/syntax"
)

// A ruleSet is the rules of all the files of one language.
type ruleSet struct {
	diags         *diag.List
	parser, lexer *source // the same for a combined grammar; parser is nil for a lexer alone

	parserRules, lexerRules []*rule
	byName                  map[string]*rule
	tokens, channels, modes []string // those that are declared
	start                   *rule

	aliases  map[string]string // from a literal to the token whose whole rule it is
	literals []string          // the others of the parser rules
	isTrial  bool              // see tryNested
}

// A finder reads each file of a language once.
type finder struct {
	diags   *diag.List
	open    func(diag.Span) (*diag.File, diag.List)
	sources map[string]*source // nil for one that has errors
}

// find returns the grammar that a name in another refers to, or nil after errors.
func (f *finder) find(name diag.Span) *source {
	s, known := f.sources[name.Text()]
	if !known {
		if file, diags := f.open(name); f.diags.Merge(diags) {
			s = read(file, f.diags)
		}
		f.sources[name.Text()] = s
	}
	return s
}

// merge reads the files and those that they name. As in ANTLR, the first rule of a name hides those of later imports.
func merge(files []*diag.File, open func(diag.Span) (*diag.File, diag.List), diags *diag.List) *ruleSet {
	f := finder{diags, open, map[string]*source{}}
	set := &ruleSet{diags: diags, byName: map[string]*rule{}, aliases: map[string]string{}}
	var given []*source
	for _, file := range files {
		if s := read(file, diags); s != nil {
			given, f.sources[s.name.Text()] = append(given, s), s
		}
	}
	if diags.HasErrors() {
		return set
	}
	set.pickRoots(given, &f)
	added := map[*source]bool{}
	set.add(set.parser, &f, added)
	set.add(set.lexer, &f, added)
	for _, s := range given {
		if !added[s] && !diags.HasErrors() {
			diags.Errorf(s.name, "bad-import", "%s is no part of %s", s.name.Text(), set.name()).
				Fixf("import one language at a time: a combined grammar, or a lexer and a parser")
		}
	}
	return set
}

// pickRoots finds the parser and the lexer that no other grammar imports.
func (set *ruleSet) pickRoots(given []*source, f *finder) {
	for _, s := range given {
		isImported := slices.ContainsFunc(given, func(other *source) bool {
			return other != s && slices.ContainsFunc(other.imports, func(name diag.Span) bool { return name.Text() == s.name.Text() })
		})
		if !isImported && s.kind != "lexer" {
			set.parser = cmp.Or(set.parser, s)
		} else if !isImported {
			set.lexer = cmp.Or(set.lexer, s)
		}
	}
	switch p := set.parser; {
	case p == nil:
		set.lexer = cmp.Or(set.lexer, given[0])
	case p.vocabulary.IsValid() && (p.kind == "parser" || !slices.ContainsFunc(p.rules, func(r *rule) bool { return isTokenName(r.name) })):
		if set.lexer == nil || f.sources[p.vocabulary.Text()] != nil {
			set.lexer = f.find(p.vocabulary)
		}
	case p.kind == "":
		set.lexer = p
	case set.lexer == nil:
		set.diags.Errorf(p.name, "bad-import", "%s is only a parser, and no tokenVocab names its lexer", p.name.Text()).
			Fixf("name the lexer's file too")
	}
}

// add takes in the rules of a file, and then those of its imports.
func (set *ruleSet) add(s *source, f *finder, added map[*source]bool) {
	if s == nil || added[s] {
		return
	}
	added[s] = true
	isImport := s != set.parser && s != set.lexer
	if isImport && len(s.rules) > 0 {
		s.rules[0].before = slices.Concat(s.header, s.rules[0].before)
		s.rules[len(s.rules)-1].inside = slices.Concat(s.rules[len(s.rules)-1].inside, s.trailer)
	}
	for _, r := range s.rules {
		switch earlier := set.byName[r.name]; {
		case earlier != nil && earlier.source == s:
			set.diags.Errorf(r.span(r.Name().Span), "bad-import", "%s is defined twice", r.name).
				Notef(earlier.span(earlier.Name().Span), "first defined here")
		case earlier != nil:
		case isTokenName(r.name):
			set.byName[r.name], set.lexerRules = r, append(set.lexerRules, r)
		default:
			set.byName[r.name], set.parserRules = r, append(set.parserRules, r)
		}
	}
	set.tokens, set.channels, set.modes = withNames(set.tokens, s.tokens), withNames(set.channels, s.channels), withNames(set.modes, s.modes)
	for _, name := range s.imports {
		set.add(f.find(name), f, added)
	}
}

// withNames appends the names that are new.
func withNames(names []string, more []diag.Span) []string {
	for _, name := range more {
		if !slices.Contains(names, name.Text()) {
			names = append(names, name.Text())
		}
	}
	return names
}

// name returns that of the language.
func (set *ruleSet) name() string {
	name := cmp.Or(set.parser, set.lexer).name.Text()
	return cmp.Or(strings.TrimRight(strings.TrimSuffix(strings.TrimSuffix(name, "Parser"), "Lexer"), "_"), name)
}

// references returns the names that a rule uses.
func (r *rule) references() (names []syntax.Token) {
	for node := range r.Body().Preorder() {
		if reference, ok := node.AsReference(); ok {
			names = append(names, reference.Name())
		}
	}
	return names
}

// pickStart takes the named rule, or else the first that has EOF and that no other uses, or else the first of all.
func (set *ruleSet) pickStart(name string) {
	var names []string
	isUsed, hasEOF := map[string]bool{}, map[string]bool{}
	for _, r := range set.parserRules {
		names = append(names, r.name)
		for _, used := range r.references() {
			isUsed[used.Text] = isUsed[used.Text] || used.Text != r.name
			hasEOF[r.name] = hasEOF[r.name] || used.Text == "EOF"
		}
	}
	if name != "" && !slices.Contains(names, name) {
		set.diags.Errorf(cmp.Or(set.parser, set.lexer).name, "bad-import", "--start names %s, which is no parser rule here", name).Suggest(name, names).Edits = nil
		return
	}
	for _, fits := range []func(string) bool{
		func(n string) bool { return n == name },
		func(n string) bool { return !isUsed[n] && hasEOF[n] },
		func(string) bool { return true },
	} {
		if i := slices.IndexFunc(names, fits); i >= 0 {
			set.start = set.parserRules[i]
			return
		}
	}
}
