package rt

// RepairWork repairs the source of a parse that has failed, and returns the work that it took and the number of errors.
func (p *Parser) RepairWork() (work, errors int) {
	r := p.newRepairer()
	defer r.end()
	r.mend(p.options.maxErrors(), true)
	return r.work, len(p.Errors)
}
