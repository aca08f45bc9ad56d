package lr

import (
	"cmp"
	"slices"
	"strings"

	"github.com/weft-lr/weft/closure/lower"
	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/internal/leaf/arena"
	"github.com/weft-lr/weft/parser/ast"
)

// FirstCode is the code of error. goyacc numbers the named tokens on from it, in Unicode's private use area.
const FirstCode = 0xE000

// A resolver numbers symbols as goyacc does: terminals in the order of their first mention,
// and then nonterminals in the order of theirs.
type resolver struct {
	*Grammar
	plain *lower.Grammar // it has no rules if they are plain as they are written
	diags diag.List

	byName      map[string]Sym
	byCharacter map[rune]Sym        // '\n', '\012' and "\n" are one token
	aliasOf     map[string]ast.Name // the token that each alias stands for
	firstRule   map[string]diag.Span
	nextCode    int
	rightSides  arena.Arena[Sym]

	byKey      map[string]Sym // helpers and candidates
	contests   map[string]int // the number of each, by its key
	candidates []candidate
	markers    map[string]Sym // by the key of their starts

	typedOnly   []ast.Name         // named by %type, and neither a terminal nor defined
	undeclared  map[string]bool    // already reported
	misused     map[diag.Span]bool // likewise
	suggestions int
}

func newResolver(source *ast.Grammar, plain *lower.Grammar) *resolver {
	g := &Grammar{Source: source, Name: cmp.Or(source.Thread.Text, NameOf(source.File)), Chooser: map[Sym]Chooser{}}
	r := &resolver{
		Grammar:     g,
		plain:       plain,
		byKey:       map[string]Sym{},
		markers:     map[string]Sym{},
		contests:    map[string]int{},
		misused:     map[diag.Span]bool{},
		byCharacter: map[rune]Sym{},
		aliasOf:     map[string]ast.Name{},
		firstRule:   map[string]diag.Span{},
		undeclared:  map[string]bool{},
		nextCode:    FirstCode + 2,
	}
	for i := range g.Source.Rules {
		if rule := &g.Source.Rules[i]; rule.IsFirst() && !r.firstRule[rule.LHS.Text].IsValid() && !plain.Expanded[rule.LHS.Text] {
			r.firstRule[rule.LHS.Text] = rule.LHS.Span
		}
	}
	size := len(r.firstRule) + 32 // with some room for quoted tokens
	for _, declaration := range g.Source.Declarations {
		if declaration.Kind != ast.DeclareType {
			size += len(declaration.Symbols)
		}
	}
	r.Symbols, r.byName = make([]Symbol, 0, size), make(map[string]Sym, size)
	r.add(Symbol{Name: "$end"})
	r.add(Symbol{Name: "error", Code: FirstCode})
	r.add(Symbol{Name: "$unk", Code: FirstCode + 1})
	return r
}

func (r *resolver) add(symbol Symbol) Sym {
	s := Sym(len(r.Symbols))
	r.Symbols = append(r.Symbols, symbol)
	r.byName[symbol.Name] = s
	return s
}

// addHidden enters a nonterminal that no rule can name.
func (r *resolver) addHidden(symbol Symbol) Sym {
	symbol.Kind = Nonterminal
	r.Symbols = append(r.Symbols, symbol)
	return Sym(len(r.Symbols) - 1)
}

// declareTerminals enters every terminal, so that all come before the first nonterminal.
func (r *resolver) declareTerminals() {
	source := r.Source
	r.collectAliases()
	imported := map[string]bool{}
	for _, name := range source.Imports {
		imported[name.Text] = true
	}
	level := 0
	for _, declaration := range source.Declarations {
		if declaration.Kind != ast.DeclareToken && declaration.Kind != ast.DeclareType {
			level++
		}
		for _, d := range declaration.Symbols {
			switch {
			case declaration.Kind == ast.DeclareType:
				r.declareImplied(d.Name)
			case declaration.Kind == ast.DeclareToken && imported[d.Name.Text]:
				r.diags.Errorf(d.Name.Span, "redeclared", "%s is an imported thread, so it cannot be a token too", d.Name.Text).
					Fixf("to give it a type, use %%type")
			default:
				if imported[d.Name.Text] {
					r.declareThread(d.Name)
				}
				r.declareToken(declaration.Kind, level, d)
			}
		}
	}
	for _, name := range source.Imports {
		r.declareThread(name)
	}
	r.declareInRules()
	for _, name := range slices.Concat(source.Boundary, source.Soft) {
		r.declareImplied(name)
	}
	for _, d := range source.Descriptions {
		r.declareImplied(d.Symbol)
	}
	for _, name := range r.otherStarts() {
		r.declareMarker(name.Text, name.Text, name.Span)
	}
	r.Terminals = len(r.Symbols)
}

// collectAliases runs ahead of the declarations, since %left may use an alias or the end token before %token gives it.
func (r *resolver) collectAliases() {
	for _, declaration := range r.Source.Declarations {
		for _, d := range declaration.Symbols {
			if d.Number.Span.IsValid() && d.Number.Value == 0 {
				r.byName[d.Name.Text], r.EndName = End, d.Name
			}
			if d.Alias.Text == "" {
				continue
			}
			if owner, taken := r.aliasOf[d.Alias.Text]; !taken {
				r.aliasOf[d.Alias.Text] = d.Name
			} else if owner.Text != d.Name.Text {
				r.diags.Warnf(d.Alias.Span, "shared-alias", "%s is already the alias of %s, and in rules it means that token", d.Alias.Text, owner.Text).
					Notef(owner.Span, "%s is declared here", owner.Text)
			}
		}
	}
}

func (r *resolver) declareThread(name ast.Name) {
	if s, known := r.byName[name.Text]; !known {
		r.add(Symbol{Name: name.Text, Kind: Thread, Code: NoCode, Span: name.Span, Callee: name.Text})
	} else if r.Symbols[s].Kind != Thread {
		r.diags.Errorf(name.Span, "redeclared", "%s is a token, so it cannot be a thread too", name.Text)
	}
}

// declareImplied enters a terminal that needs no declaration: a literal, %invisible or %any.
func (r *resolver) declareImplied(name ast.Name) {
	if ast.IsLiteral(name.Text) || ast.IsSpecial(name.Text) {
		r.terminal(name)
	}
}

// declarePrec enters the token of a %prec. Bison and byacc take one that is not declared.
func (r *resolver) declarePrec(name ast.Name) {
	if name.Text == "" {
		return
	}
	r.declareImplied(name)
	_, isKnown := r.byName[name.Text]
	if _, hasRules := r.firstRule[name.Text]; !isKnown && !hasRules && !r.plain.Expanded[name.Text] {
		r.suggest(r.diags.Warnf(name.Span, "undeclared-token", "%s is not declared, so this rule has no precedence", name.Text).
			Fixf("give it a level with %%left, %%right, %%nonassoc or %%precedence"), name)
		r.terminal(name)
	}
}

// terminal returns the terminal with a spelling, and enters it if it is new.
func (r *resolver) terminal(name ast.Name) Sym {
	if s, known := r.byName[name.Text]; known {
		return s
	}
	if ast.IsCondition(name.Text) {
		r.diags.Errorf(name.Span, "bad-condition", "%s is a condition, so it can stand only among the symbols of a rule", name.Text)
	}
	symbol := Symbol{Name: name.Text, Span: name.Span, Code: NoCode}
	owner, isAlias := r.aliasOf[name.Text]
	character, isCharacter := ast.Character(name.Text)
	switch {
	case isAlias:
		r.byName[name.Text] = r.terminal(owner)
		return r.byName[name.Text]
	case isCharacter && character != 0:
		if s, known := r.byCharacter[character]; known {
			r.byName[name.Text] = s
			return s
		}
		symbol.Code, r.byCharacter[character] = int(character), Sym(len(r.Symbols))
	case name.Text == ast.Invisible:
		symbol.Kind = Invisible
	case name.Text == ast.Any:
		symbol.Kind = Any
	default:
		symbol.Code = r.nextCode
		r.nextCode++
	}
	return r.add(symbol)
}

func (r *resolver) declareToken(kind ast.DeclarationKind, level int, d ast.Declared) {
	s := r.terminal(d.Name)
	symbol := &r.Symbols[s]
	r.setType(s, d)
	switch {
	case !d.Number.Span.IsValid():
	case s == End:
		r.nextCode++ // goyacc spends a code on it
	case symbol.Kind == Token:
		symbol.Code = d.Number.Value
	default:
		r.diags.Errorf(d.Number.Span, "redeclared", "%s is not a token, so it has no number", d.Name.Text)
	}
	if d.Alias.Text != "" && symbol.Alias == "" {
		symbol.Alias = d.Alias.Text
	}
	if kind == ast.DeclareToken {
		return
	}
	if symbol.Level != 0 {
		r.diags.Errorf(d.Name.Span, "redeclared", "%s already has a precedence", d.Name.Text).Notef(symbol.LevelSpan, "it is given here")
		return
	}
	symbol.Level, symbol.LevelSpan = level, d.Name.Span
	switch kind {
	case ast.DeclareLeft:
		symbol.Assoc = Left
	case ast.DeclareRight:
		symbol.Assoc = Right
	case ast.DeclareNonassoc:
		symbol.Assoc = Nonassoc
	}
}

func (r *resolver) setType(s Sym, d ast.Declared) {
	switch old := r.Symbols[s].Type; {
	case old.Text == "":
		r.Symbols[s].Type = d.Type
	case d.Type.Text != "" && d.Type.Text != old.Text:
		// Real grammars have this where a script rewrites their types before goyacc sees them.
		r.diags.Warnf(d.Name.Span, "second-type", "%s is given the type <%s>, but keeps its first, <%s>", d.Name.Text, d.Type.Text, old.Text).
			Notef(old.Span, "that type is given here")
	}
}

// find returns the symbol with a spelling, or NoSym. A nonterminal is entered when it is first found.
func (r *resolver) find(name ast.Name) Sym {
	if s, known := r.byName[name.Text]; known {
		return s
	}
	if span, defined := r.firstRule[name.Text]; defined {
		return r.add(Symbol{Name: name.Text, Kind: Nonterminal, Span: span})
	}
	switch name.Text { // Bison's own names
	case "YYEOF":
		return End
	case "YYerror":
		return Error
	case "YYUNDEF":
		return Unknown
	}
	return NoSym
}

// use is find for a place where the symbol must exist. It reports each missing name once.
func (r *resolver) use(name ast.Name) Sym {
	s := r.find(name)
	if s != NoSym || r.undeclared[name.Text] {
		return s
	}
	r.undeclared[name.Text] = true
	if name.Text == strings.ToUpper(name.Text) {
		r.suggest(r.diags.Errorf(name.Span, "undeclared-token", "undeclared token %s", name.Text).
			Fixf("declare it: %%token %s", name.Text), name)
	} else {
		r.suggest(r.diags.Errorf(name.Span, "undefined-symbol", "%s is undeclared: it is not a token and has no rules", name.Text).
			Fixf("give it a rule, or declare it with %%token or %%import"), name)
	}
	return NoSym
}

// worthSuggesting bounds the searches for a nearest name, each of which reads every name.
func (r *resolver) worthSuggesting() bool {
	r.suggestions++
	return r.suggestions <= diag.MaxAlike
}

func (r *resolver) suggest(d *diag.Diagnostic, name ast.Name) {
	if !r.worthSuggesting() {
		return
	}
	var names []string
	for _, symbol := range r.Symbols {
		if symbol.Kind != Nonterminal && symbol.Name[0] != '$' {
			names = append(names, symbol.Name)
		}
	}
	for i := range r.Source.Rules {
		if lhs := r.Source.Rules[i].LHS; r.firstRule[lhs.Text] == lhs.Span {
			names = append(names, lhs.Text)
		}
	}
	d.Suggest(name.Text, names)
}

// checkCodes finds tokens that a lexer could not tell apart. goyacc lets them pass, so this is only a warning.
func (r *resolver) checkCodes() {
	owners := make(map[int]Sym, r.Terminals)
	for s, symbol := range r.Symbols[:r.Terminals] {
		if owner, taken := owners[symbol.Code]; taken && symbol.Kind == Token {
			r.diags.Warnf(symbol.Span, "shared-token-number", "%s and %s both have the number %d", r.Symbols[owner].Name, symbol.Name, symbol.Code)
		}
		owners[symbol.Code] = Sym(s)
	}
}
