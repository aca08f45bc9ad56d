// The search, over symbols, rules and states.

const searchTexts = remembered(() => rules.map((_, rule) => itemText([rule]).toLowerCase()));
const writtenTexts = remembered(() => allWritten().map(({ definition, alternative }) => `${definition.name}: ${plainText(alternative)}`.toLowerCase()));

// searchView finds what holds every word of a query. "155" also finds that rule and that state, and "state 155" just the state.
function searchView(query) {
  const [, noun, digits] = query.toLowerCase().match(/^\s*(state|rule)?\s*(\d+)\s*$/) ?? [];
  const byNumber = (list, name) => digits && (noun ?? name) === name && list[Number(digits)] ? [Number(digits)] : [];

  const words = query.toLowerCase().split(/\s+/).filter(word => word && word !== '•');
  const matches = text => !noun && words.every(word => text.includes(word));
  const ruleMatches = searchTexts().map(matches), itemMatches = ([rule]) => ruleMatches[rule];

  const isWritten = symbol => !hasSource || isTerminal(symbol) || definitionsIn(shownGrammar).has(nameOf(symbol));
  const foundSymbols = range(symbols.length).filter(s => isWritten(s) && matches(`${nameOf(s)} ${symbols[s].alias ?? ''}`.toLowerCase()));
  const foundRules = new Set([...byNumber(rules, 'rule'), ...range(rules.length).filter(rule => !hasSource && ruleMatches[rule])]);
  const isNamed = ({ definition }) => definition.name.toLowerCase() === words.join(' ');
  const foundWritten = allWritten().filter((_, i) => !digits && matches(writtenTexts()[i])).sort((a, b) => isNamed(b) - isNamed(a));
  const foundStates = new Set([...byNumber(states, 'state'), ...range(data.listed).filter(s => states[s].k.some(itemMatches))]);
  const found = [
    section('Symbols', foundSymbols.sort((a, b) => nameOf(a).length - nameOf(b).length), s => [symbolLinks([s]), h('span.faint', symbols[s].alias)], 10),
    section('Rules', foundWritten, writtenRow, 20),
    section('Rules', [...foundRules], rule => itemRow([rule]), 20),
    section('States', [...foundStates], state => stateRow(state, itemMatches), 20),
  ];
  return [h('h1', { 'data-title': `Search: ${query}` }, 'Search'), found.some(Boolean) ? found : h('p.faint', `Nothing matches ${query}.`)];
}
