package goyacc

import (
	"slices"
	"strings"

	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/codegen/internal/action"
	"github.com/weft-lr/weft/codegen/internal/backend"
	"github.com/weft-lr/weft/internal/leaf/bitset"
)

// blocks returns the code of each rule that has an action or must zero its value.
func (y *yaccParser) blocks() (blocks []*backend.Block) {
	y.declareShared()
	for id := range lr.RuleID(len(y.Rules)) {
		b := &binder{yaccParser: y, Block: &backend.Block{Rule: int(id)}, id: id, rule: &y.Rules[id]}
		// Even an idle action sets the variables that closures share.
		if code := y.codes[id]; !y.isIdle(id) || code != nil && y.sharesVariables {
			b.bind(code)
		} else {
			b.Before = b.zeroesInPlace()
		}
		if b.Body != "" || b.Before != nil {
			b.Comment = y.RuleText(id)
			blocks = append(blocks, b.Block)
		}
	}
	return blocks
}

// inStack returns the expression for a field at a place in the stack, counted from the top.
func (y *yaccParser) inStack(offset, field int) string {
	if y.kept.Has(field) {
		return y.keptAt(offset) + "." + y.fields[field].Name
	}
	return backend.Slot(y.Naming, "yyslots", offset) + "." + y.fields[field].Name
}

func (y *yaccParser) keptAt(offset int) string {
	if offset == 0 {
		return y.User.Sprintf("yym.kept[yytop]")
	}
	return y.User.Sprintf("yym.kept[yytop%+d]", offset)
}

// A binder gives names to the values that one action mentions.
type binder struct {
	*yaccParser
	*backend.Block
	id    lr.RuleID
	rule  *lr.Rule
	bound map[string]bool
}

// zeroes returns the statements that start the $$ of an empty rule as zero, as far as any action could tell.
// Its kept fields are in the variable kept.
func (b *binder) zeroes(kept string) (statements []string) {
	if len(b.rule.RHS) > 0 {
		return nil
	}
	if b.whole {
		return []string{b.User.Sprintf("%s = yyKept{}", kept)}
	}
	set, zeroed := b.overwrites(b.id)
	zeroed.Union(b.live.Row(int(b.rule.LHS)))
	zeroed.Subtract(set)
	for field := range zeroed.All() {
		value := backend.Slot(b.Naming, "yyslots", 0)
		if b.kept.Has(field) {
			value = kept
		}
		statements = append(statements, b.User.Sprintf("%s.%s = yyZero.%[2]s", value, b.fields[field].Name))
	}
	return statements
}

// zeroesInPlace is zeroes for a block that does not copy yyVAL itself. The loop may, and must then store the zeros.
func (b *binder) zeroesInPlace() []string {
	statements := b.zeroes(b.keptAt(0))
	if statements != nil && b.lending == mayLend {
		statements = append(statements, b.User.Sprintf("yyVAL = yym.kept[yytop]"))
	}
	return statements
}

// bind sets the block's body. An action works on the values where they are, but on the kept fields of $$ in yyVAL.
func (b *binder) bind(code *action.Code) {
	b.bound = map[string]bool{}
	var store []string
	if b.lending == lends {
		// Until the action ends, a pointer to the place of $$ sees what was there before.
		b.Before = append([]string{b.User.Sprintf("yyVAL = yym.kept[yytop]")}, b.zeroes(b.User.Sprintf("yyVAL"))...)
		store = []string{b.User.Sprintf("yym.kept[yytop] = yyVAL")}
	} else {
		b.Before = b.zeroesInPlace()
	}
	for field := range b.doubtedResults().All() {
		name := b.User.Sprintf("yyVAL.%s", b.fields[field].Name)
		b.Before, store = append(b.Before, name+" = "+b.inStack(0, field)), append(store, b.inStack(0, field)+" = "+name)
	}
	b.bindVariables(code)
	b.Body = code.Text(b.spell, b.Directive)
	if code.Jumps {
		b.Body = backend.Guarded(b.Body)
	}
	b.After = append(b.After, store...)
}

// doubtedResults returns the kept fields that the action may change in the place of $$, if yyVAL may not be copied whole.
func (b *binder) doubtedResults() bitset.Set {
	fields := bitset.New(len(b.fields))
	for _, a := range b.accesses[b.id] {
		if field, known := b.fieldOf(b.tags[a.Use]); known && b.lending == mayLend && b.kept.Has(field) && changesResult(a) {
			fields.Add(field)
		}
	}
	return fields
}

// spell returns what stands for a reference in the body.
func (b *binder) spell(use *action.Use) string {
	tag := b.tags[use]
	field, known := b.fieldOf(tag)
	switch {
	case b.isMember(use):
		return b.bindMember(use, field)
	case !known || b.kept.Has(field):
		return strings.TrimSuffix(b.keptValue(use)+"."+tag, ".")
	case use.IsResult || use.Slot != 0 || !b.hasAccess(field, changesResult):
		return b.place(use, field)
	}
	// $$ has the place of $1, which therefore needs a copy.
	name := b.variable(use, tag)
	if b.isNew(name) {
		b.Before = append(b.Before, name+" := "+b.place(use, field))
		if b.hasAccess(field, assignsFirst) { // either value may go unread
			b.Before, b.After = append(b.Before, "_ = "+name), append(b.After, "_ = "+name)
		}
	}
	return name
}

// hasAccess reports whether the action has some kind of access to a field.
func (b *binder) hasAccess(field int, isKind func(action.Access) bool) bool {
	return slices.ContainsFunc(b.accesses[b.id], func(a action.Access) bool {
		named, known := b.fieldOf(b.tags[a.Use])
		return known && named == field && isKind(a)
	})
}

// changesResult reports whether an access can change the place that $$ and $1 share.
func changesResult(a action.Access) bool { return a.Use.IsResult || assignsFirst(a) }

func assignsFirst(a action.Access) bool { return !a.Use.IsResult && a.Use.Slot == 0 && a.Assigned }

// place returns the expression for a field of the value that a reference stands for.
func (b *binder) place(use *action.Use, field int) string {
	if b.kept.Has(field) {
		return b.keptValue(use) + "." + b.fields[field].Name
	}
	return b.inStack(use.Slot, field)
}

// keptValue returns the expression for the kept fields of a value. A closure must not hold on to the machine.
func (b *binder) keptValue(use *action.Use) string {
	switch {
	case use.IsResult:
		return b.User.Sprintf("yyVAL")
	case !b.enclosed[b.Prefix+"Dollar"]:
		return b.keptAt(use.Slot)
	case use.Part >= 0:
		return b.User.Sprintf("yyDollar[%d]", use.Part)
	}
	name := b.variable(use, "")
	if b.isNew(name) {
		b.Declare(name, "&"+b.keptAt(use.Slot), false)
	}
	return "(*" + name + ")"
}

func (b *binder) variable(use *action.Use, tag string) string {
	switch {
	case use.IsResult:
		return b.User.Sprintf("yyVAL_%s", tag)
	case use.Part < 0:
		return b.User.Sprintf("yyUnder%d_%s", -use.Part, tag)
	}
	return b.User.Sprintf("yyDollar%d_%s", use.Part, tag)
}

func (b *binder) isNew(name string) bool {
	isNew := !b.bound[name]
	b.bound[name] = true
	return isNew
}
