// The rules as their author wrote them; written.go describes the data. A scope is a grammar and one of its definitions.

const definitionsIn = remembered(grammar => new Map(grammarAt(grammar).written.map(definition => [definition.name, definition])));
const symbolsIn = remembered(grammar => new Map(grammarAt(grammar).symbols.flatMap(({ name, alias }, id) => [[alias, id], [name, id]])));
const hasSource = data.written.length > 0;

// meaningOf returns how to colour a name in a rule, and the view that says what it is.
function meaningOf(name, { grammar, definition }) {
  if (definition.params?.includes(name)) return { kind: 'faint' };
  if (definitionsIn(grammar).has(name)) return { kind: 'nonterminal', href: addressIn(grammar, { name }) };
  const symbol = symbolsIn(grammar).get(name);
  if (symbol === undefined || name[0] === '%') return { kind: /^\w/.test(name) ? 'nonterminal' : /^['"]/.test(name) ? 'terminal' : 'faint' };
  return { kind: symbolClass(symbol, grammar), href: symbolAddress(symbol, grammar) };
}

function nameLink(name, scope) {
  const { kind, href } = meaningOf(name, scope);
  return h(`${href ? 'a' : 'span'}.${kind}`, { href }, name);
}

function partText({ s: name, flags, label, around, inner }, scope) {
  const before = around?.[0].slice(name?.length ?? 0);
  const inside = inner?.map((alternative, i) => [i > 0 && around[1], alternativeText(alternative, scope)]);
  return [name && nameLink(name, scope), around && [before, inside, around.at(-1)], flags, label && h('span.faint', `[${label}]`)];
}

const alternativeText = ({ g: guards, p: parts, t: tail }, scope) => [guards && `${guards} `, parts ? spaced(parts.map(part => partText(part, scope))) : h('span.faint', '%empty'), tail];
const headText = scope => [nameLink(scope.definition.name, scope), scope.definition.params && `(${scope.definition.params.join(', ')})`];

// writtenRow shows one alternative among those of other names.
function writtenRow({ alternative, ...scope }) {
  const file = scope.grammar !== shownGrammar ? `${language.grammars[scope.grammar].name}, ` : '';
  return [h('code', headText(scope), ':'), h('code', alternativeText(alternative, scope)), h('span.faint', `${file}line ${alternative.l}`)];
}

// allWritten lists every alternative of the language, those of the grammar that is shown first.
const allWritten = remembered(() => [...new Set([shownGrammar, ...range(language.grammars.length)])].flatMap(grammar =>
  grammarAt(grammar).written.flatMap(definition => definition.alternatives.map(alternative => ({ grammar, definition, alternative })))));

const namesIn = ({ p: parts = [] }) => parts.flatMap(part => [part.s, ...part.inner?.flatMap(namesIn) ?? []]);

// plainText is what alternativeText shows, without making any element.
const plainText = ({ p: parts = [], t: tail = '' }) => parts.map(({ s: name, label, around, inner }) =>
  (around ? around[0] + inner.map(plainText).join(around[1]) + around.at(-1) : name) + (label ? `[${label}]` : '')).join(' ') + tail;

// usesOf lists the alternatives that name a symbol of the grammar that is shown. Tokens and threads are those of the whole language.
function usesOf(...names) {
  const isOwn = definitionsIn(shownGrammar).has(names[0]);
  const uses = allWritten().filter(({ grammar, alternative }) => (grammar === shownGrammar || !isOwn) && namesIn(alternative).some(name => name && names.includes(name)));
  return section('Used in', uses, writtenRow, 30);
}

// definitionBody shows up to some number of alternatives: as text, as a diagram, and folded up as the parser has them.
function definitionBody(definition, most) {
  const scope = { grammar: shownGrammar, definition }, { name, alternatives } = definition, shown = alternatives.slice(0, most);
  const line = (alternative, i) => h('div', h('code', i === 0 ? ': ' : alternative.looser ? '> ' : '| ', alternativeText(alternative, scope)));
  const lowered = alternatives.flatMap(alternative => alternative.r ?? []);
  const fold = h('details.lowered', h('summary', `${counted(lowered.length, 'rule')} for the parser`));
  fold.addEventListener('toggle', () => fold.append(table(lowered, rule => itemRow([rule]), 50)), { once: true });
  return [
    h('div.written', shown.map(line), shown.length < alternatives.length && h('a', { href: fragment({ name }) }, `and ${alternatives.length - shown.length} more`)),
    railroad(definition, shown), lowered.length > 0 && fold];
}

function nameView(name) {
  const definition = definitionsIn(shownGrammar).get(name), symbol = symbolsIn(shownGrammar).get(name);
  if (!definition) return h('h1', `There is no rule for ${name}.`);
  return [
    h('h1', h('code', h('code', headText({ grammar: shownGrammar, definition })).textContent)),
    h('p.faint', `Line ${definition.alternatives[0].l}`),
    definitionBody(definition, Infinity), usesOf(name),
    section('States that it leads to', range(data.listed).filter(s => states[s].s === symbol), stateRow, 10),
  ];
}

function rulesView() {
  if (!hasSource) return [h('h1', counted(rules.length, 'rule')), table(range(rules.length), rule => itemRow([rule]), 200)];
  const row = definition => [[h('h2', h('code', headText({ grammar: shownGrammar, definition }))), definitionBody(definition, 16)]];
  return [h('h1', `Rules for ${counted(data.written.length, 'name')}`), h('div.reference', table(data.written, row, 12))];
}
