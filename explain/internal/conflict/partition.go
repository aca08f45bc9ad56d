package conflict

// A partition sorts groups into disjoint sets. Each entry leads from a group towards the one that stands for its set.
type partition map[*Group]*Group

func (p partition) find(g *Group) *Group {
	if p[g] == nil {
		return g
	}
	p[g] = p.find(p[g])
	return p[g]
}

func (p partition) unite(a, b *Group) {
	if a, b = p.find(a), p.find(b); a != b {
		p[b] = a
	}
}

// parts returns the sets of some groups, in their order.
func (p partition) parts(groups []*Group) (parts [][]*Group) {
	index := map[*Group]int{}
	for _, g := range groups {
		root := p.find(g)
		if _, seen := index[root]; !seen {
			index[root], parts = len(parts), append(parts, nil)
		}
		parts[index[root]] = append(parts[index[root]], g)
	}
	return parts
}
