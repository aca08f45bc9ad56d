// Each view returns the content of the page for one fragment. Its h1 gives the window its title.

function exampleCard(example) {
  const drawing = drawTrees([readTree(example.tree)]);
  return h('figure.card', { style: drawing.style.cssText },
    h('figcaption', h('b', example.heading), example.wins && h('span.badge', 'chosen')),
    h('p', itemLine(example.item), ' ', lineOf(example.item[0])),
    drawing,
    example.context && h('p.faint', 'Earlier in the input: ', symbolLinks(example.context)));
}

// titleOf adds the token to the title of a conflict's cause, which may be that of many tokens.
function titleOf({ group, token }) {
  const { title } = groups[group];
  return title.split(' ').includes(nameOf(token)) ? title : `${title}, with ${nameOf(token)} next`;
}

// causeTitle names the token only if all the conflicts of the cause have it.
function causeTitle(group) {
  const best = conflicts[groups[group].best];
  return conflicts.every(c => c.group !== group || c.token === best.token) ? titleOf(best) : groups[group].title;
}

function conflictBody(conflict) {
  const { trial } = conflict;
  const [, where, rest] = conflict.situation.match(/^(In state \d+)(.*)/s);
  return [
    h('p', h('a', { href: fragment({ state: conflict.state }) }, where), rest),
    h('div.examples', conflict.examples.map(exampleCard)),
    h('p', conflict.outcome),
    trial && h('p', trial.caption, ' ', h('code', trial.tokens.join(' ')), ' ',
      h('a.button', { href: fragment({ parse: trial.tokens.join(' '), step: trial.step + 1 }) }, 'Step through it')),
  ];
}

function remedies(group) {
  return [
    group.fixes?.map(fix => h('div.fix', h('p', h('b', fix.lead), fix.purpose),
      fix.edits.map(edit => [h('p.faint', edit.where), h('pre', edit.lines.join('\n'))]),
      fix.cautions?.map(caution => [h('p', caution.caption), h('pre', caution.tokens.join(' '))]))),
    group.advice && h('p.advice', group.advice),
  ];
}

// placesOf lists a group's conflicts, with one row for each state.
function placesOf(group, current) {
  const inGroup = id => conflictsOf(id).filter(c => conflicts[c].group === group);
  const link = conflict => h(conflict === current ? 'a.terminal.chosen' : 'a.terminal', { href: fragment({ conflict }) }, nameOf(conflicts[conflict].token));
  const places = [...new Set(conflicts.filter(c => c.group === group).map(c => c.state))];
  return section('Where this cause makes conflicts', places, id => [
    stateLink(id),
    conflicts[inGroup(id)[0]].examples.filter(({ item: [rule, dot] }) => dot === rules[rule].rhs.length).map(e => h('div', itemLine(e.item))),
    h('code', spaced(inGroup(id).map(link)))]);
}

const troubledGrammars = () => range(language.grammars.length).filter(grammar => language.grammars[grammar].conflicts > 0);

function languageSummary() {
  const count = language.grammars.reduce((sum, { conflicts }) => sum + conflicts, 0);
  return `${counted(language.grammars.length, 'grammar')}, ${count ? counted(count, 'conflict') : 'no conflicts'}`;
}

function troubleRow(grammar) {
  const cause = ({ best, title, size }) => h('div', h('a', { href: addressIn(grammar, { conflict: best }) }, title), ' ', h('span.faint', size));
  return [language.grammars[grammar].name, grammarAt(grammar).groups.slice(0, 10).map(cause)];
}

function overlapsFold() {
  const [, ...rest] = language.overlaps.split('\n');
  return h('details.overlaps', h('summary', 'Show the overlaps'), h('pre', rest.join('\n')));
}

// choicesOf lists the tokens on which a state has several moves, or tests a condition.
function choicesOf(id) {
  const testText = ({ Kind: kind, Sequences: sequences }) =>
    ['a line ends here', 'nothing lies between the tokens', `next comes ${sequences?.map(tokens => tokens.map(tokenName).join(' ')).join(' or ')}`, 'no other reading has an action'][kind];
  const body = decision => decision.test
    ? [h('div', `if ${testText(decision.test)}:`), h('div.nested', body(decision.then)), h('div', 'or else:'), h('div.nested', body(decision.else))]
    : decision.moves?.map(move => h('div', moveLine(move))) ?? 'error';
  const cases = [...states[id].p ?? [], [null, states[id].o]].filter(([, index]) => data.decisions?.[index].test || data.decisions?.[index].moves?.length > 1);
  return section('Choices', cases, ([tokens, index]) => [body(data.decisions[index]), tokens === null ? h('span.faint', 'otherwise') : h('code', spaced(members(tokens).map(tokenLink)))], 30);
}

function conflictsView() {
  const card = group => {
    const { size, best } = groups[group];
    return h('section', h('h2', h('a', { href: fragment({ conflict: best }) }, causeTitle(group))), h('p.faint', size), conflictBody(conflicts[best]), remedies(groups[group]));
  };
  const indexRow = (group, i) => [h('span.faint', i + 1), h('a', { href: fragment({ conflict: group.best }) }, causeTitle(i)), h('span.faint', group.size)];
  return [
    h('h1', isLanguage ? languageSummary() : data.summary, language.overlaps && `; ${language.overlaps.split('\n')[0]}`),
    isLanguage && section('Grammars with conflicts', troubledGrammars(), troubleRow),
    language.overlaps && overlapsFold(),
    isLanguage && groups.length > 0 && h('h2', `${shownName}: ${data.summary}`),
    data.omissions && h('p.advice', data.omissions),
    groups.length > 1 && table(range(groups.length), i => indexRow(groups[i], i)),
    groups.length ? card(0) : h('p', 'Look through the ', h('a', { href: '#state=0' }, 'states'), ' and ', h('a', { href: '#rules' }, 'rules'),
      ', or ', h('a', { href: '#parse' }, 'step through a sentence'), '.'),
  ];
}

function conflictView(id) {
  const conflict = conflicts[id], group = groups[conflict.group];
  const neighbour = (i, label) => groups[i] && h('a.button', { href: fragment({ conflict: groups[i].best }) }, label);
  return [
    h('h1', { 'data-title': `State ${conflict.state}: ${titleOf(conflict)}` }, titleOf(conflict)),
    h('p.faint', `Cause ${conflict.group + 1} of ${groups.length}: ${group.size} `, neighbour(conflict.group - 1, 'Previous'), ' ', neighbour(conflict.group + 1, 'Next')),
    conflictBody(conflict), remedies(group), placesOf(conflict.group, id),
  ];
}

function stateView(id) {
  const byAction = new Map();
  for (const terminal of range(data.terminals)) {
    const action = actionOf(id, terminal);
    if (!action) continue;
    const key = `${action.kind} ${action.kind === SHIFT ? action.to : action.rule}`;
    if (!byAction.has(key)) byAction.set(key, { action, terminals: [] });
    byAction.get(key).terminals.push(terminal);
  }
  const actions = [...byAction.values()].sort((a, b) => b.action.kind - a.action.kind);
  if (states[id].d >= 0) actions.unshift({ action: { kind: REDUCE, rule: states[id].d } });
  const troubled = new Set(conflictsOf(id).map(c => conflicts[c].token));

  return [
    h('h1', `State ${id}`),
    id >= data.listed && h('p.advice', 'The report does not list this state: precedence made it unreachable.'),
    drawNeighbourhood(id),
    h('p.faint', 'Solid edges are shifts and dashed ones gotos. Red marks a conflict, and a pale edge is a shift that precedence removed.'),
    section('Conflicts', conflictsOf(id), conflict => [
      symbolLinks([conflicts[conflict].token]), h('a', { href: fragment({ conflict }) }, groups[conflicts[conflict].group].title)], 10),
    choicesOf(id),
    named('items', section('Items', itemsOf(id), itemRow)),
    named('actions', section('Actions', actions, ({ action, terminals }) => [actionLine(action), terminals ? symbolLinks(terminals) : h('span.faint', 'by default')], 30)),
    named('gotos', section('Gotos', [...edgesOf(id)].filter(([symbol]) => !isTerminal(symbol)), ([symbol, to]) => [stateLink(to), symbolLinks([symbol])], 30)),
    named('settled', section('Settled by precedence', (states[id].c ?? []).filter(d => !troubled.has(d.t)), d => [symbolLinks([d.t]), d.why], 30)),
    section('Rules that can begin here', impliedBy(id), rule => itemRow([rule, 0]), 10),
    named('from', section('Reached from', predecessorsOf(id), from => stateRow(from, movesOn(states[id].s)), 10)),
  ];
}

function ruleView(id) {
  const { rhs, prec } = rules[id], listed = range(data.listed);
  return [
    h('h1', `Rule ${id}`),
    h('p', itemLine([id]), ' ', lineOf(id)),
    section('Written as', allWritten().filter(({ grammar, alternative }) => grammar === shownGrammar && alternative.r?.includes(id)), writtenRow),
    prec >= 0 && symbols[prec].level && h('p', 'It has the precedence of ', symbolLinks([prec]), `: level ${symbols[prec].level}.`),
    section('Reduced in', listed.filter(s => states[s].r?.some(([rule]) => rule === id)), s => stateRow(s, ([rule]) => rule === id), 30),
    section('Under way in', listed.filter(s => states[s].k.some(([rule, dot]) => rule === id && dot < rhs.length)), s => stateRow(s, ([rule]) => rule === id), 30),
  ];
}

function symbolView(id) {
  const { name, alias, level, assoc = 0 } = symbols[id], all = range(rules.length);
  const facts = [calleeOf(id) ? 'A call' : isTerminal(id) ? 'A terminal' : 'A nonterminal', alias && `, also written ${alias}`, level && `; ${DIRECTIVES[assoc]} on level ${level}, where 1 is the loosest`, '.'];
  return [
    h('h1', h('code', name)),
    h('p.faint', facts),
    section('Rules', all.filter(rule => rules[rule].lhs === id), rule => itemRow([rule])),
    hasSource && isTerminal(id) ? usesOf(name, alias) : section('Used in', all.filter(rule => rules[rule].rhs.includes(id)), rule => itemRow([rule]), 30),
    section('Conflicts', range(conflicts.length).filter(c => conflicts[c].token === id), conflict => [
      stateLink(conflicts[conflict].state), h('a', { href: fragment({ conflict }) }, groups[conflicts[conflict].group].title)], 10),
    section('States that it leads to', range(data.listed).filter(s => states[s].s === id), stateRow, 10),
  ];
}

const statesView = () => [h('h1', counted(data.listed, 'state')), table(range(data.listed), stateRow)];
