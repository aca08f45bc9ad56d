package table_test

import (
	"fmt"

	"github.com/weft-lr/weft/closure/table"
	"github.com/weft-lr/weft/internal/driver/testkit/grammartest"
)

func ExampleFromAutomaton() {
	a, _ := grammartest.Compile("sum.y", "%%\nsum: 'n' | sum '+' 'n'")
	machine := table.FromAutomaton(a)

	// The first state shifts 'n', and the next one reduces it without a look at what follows.
	state, _ := machine.Shifts(table.Action(machine.States[0].Row.Entries[0].Value))
	rule, _ := machine.Reduces(machine.States[state].Default)
	fmt.Println(a.RuleText(machine.Rules[rule].ID))
	// Output: sum: 'n'
}
