package table

// Tables is a machine in the form that a run time looks things up in.
type Tables struct {
	Actions, Gotos           Packed
	Defaults                 []int32 // by state
	RuleLengths, RuleColumns []int32
}

// Pack packs a machine.
func (m *Machine) Pack() *Tables {
	t := &Tables{Defaults: make([]int32, len(m.States)), RuleLengths: make([]int32, len(m.Rules)), RuleColumns: make([]int32, len(m.Rules))}
	actions, gotos := make([]*Row, len(m.States)), make([]*Row, len(m.States))
	for i, s := range m.States {
		actions[i], gotos[i], t.Defaults[i] = s.Row, s.Gotos, int32(s.Default)
	}
	gotoColumns := 0
	for i, r := range m.Rules {
		t.RuleLengths[i], t.RuleColumns[i] = int32(r.Length), int32(r.Column)
		gotoColumns = max(gotoColumns, r.Column+1)
	}
	t.Actions, t.Gotos = Pack(actions, m.Tokens), Pack(gotos, gotoColumns)
	return t
}
