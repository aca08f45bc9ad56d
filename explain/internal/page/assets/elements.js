// Small pieces of the page. Text goes in only as text nodes and attribute values, never as markup.

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === 'function') element.addEventListener(name, value);
    else if (value !== false && value !== undefined) element.setAttribute(name, value);
  }
  for (const child of children.flat(Infinity)) {
    if (child || child === 0) element.append(child);
  }
  return element;
}

// h('p.note', {title: 'x'}, children...) makes an element; the attributes may be left out.
function h(selector, ...children) {
  const [tag, ...classes] = selector.split('.');
  const attributes = children[0]?.constructor === Object ? children.shift() : {};
  return fill(document.createElement(tag), { class: classes.join(' ') || undefined, ...attributes }, children);
}

const svg = (tag, attributes, ...children) => fill(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);

const spaced = parts => parts.map((part, i) => [i > 0 && ' ', part]);
const counted = (n, noun) => `${n.toLocaleString('en')} ${noun}${n === 1 ? '' : 's'}`;

const symbolClass = (symbol, grammar) => isTerminal(symbol, grammar) && !calleeOf(symbol, grammar) ? 'terminal' : 'nonterminal';

// symbolAddress leads to the rule that is written for a symbol, if there is one. That of a call is in the thread.
function symbolAddress(symbol, grammar = shownGrammar) {
  const callee = calleeOf(symbol, grammar), name = callee?.symbol ?? nameOf(symbol, grammar), home = callee?.grammar ?? grammar;
  return definitionsIn(home).has(name) ? addressIn(home, { name }) : addressIn(grammar, { symbol });
}

const symbolLink = (symbol, grammar) => h(`a.${symbolClass(symbol, grammar)}`, { href: symbolAddress(symbol, grammar) }, nameOf(symbol, grammar));
const symbolLinks = list => h('code', spaced(list.map(symbol => symbolLink(symbol))));
const ruleLink = (rule, grammar = shownGrammar) => h('a.number', { href: addressIn(grammar, { rule }) }, rule);

function stateLink(state, grammar = shownGrammar) {
  return h(grammar === shownGrammar && conflictsOf(state).length ? 'a.number.troubled' : 'a.number', { href: addressIn(grammar, { state }) }, state);
}

// tokenLink shows a token of the language, which the grammar that is shown may not have.
function tokenLink(token) {
  const symbol = machineOf(shownGrammar).symbolOf.get(token);
  return symbol === undefined ? h('span.terminal', tokenName(token)) : symbolLink(symbol);
}

// itemLine shows a rule, with a dot if the item has one.
function itemLine([rule, dot], grammar = shownGrammar) {
  const { lhs, rhs } = grammarAt(grammar).rules[rule], parts = rhs.map(symbol => symbolLink(symbol, grammar));
  if (dot !== undefined) parts.splice(dot, 0, h('b.dot', '•'));
  return h('code', symbolLink(lhs, grammar), ': ', parts.length ? spaced(parts) : h('span.faint', '%empty'));
}

// moveLine shows a move of the parser in some grammar.
function moveLine(move, grammar = shownGrammar) {
  switch (move.kind) {
    case USE_RULE: return ['reduce ', ruleLink(move.rule, grammar), ' ', itemLine([move.rule], grammar)];
    case CALL: return ['call ', h('code', symbolLink(grammarAt(grammar).states[move.to].s, grammar))];
    case FINISH: return 'finish';
    default: return ['shift', move.to && [' ', stateLink(move.to, grammar)]];
  }
}

const lineOf = rule => rules[rule].line && h('span.faint', `line ${rules[rule].line}`);
const itemRow = item => [ruleLink(item[0]), itemLine(item), lineOf(item[0])];

// stateRow shows a few items of a state: those that are wanted, if any are.
function stateRow(state, isWanted = () => false) {
  const kernel = states[state].k, wanted = kernel.filter(isWanted), shown = (wanted.length ? wanted : kernel).slice(0, 3);
  const more = kernel.length > shown.length && h('div', h('a.faint', { href: fragment({ state, at: 'items' }) }, `and ${kernel.length - shown.length} more`));
  return [stateLink(state), [shown.map(item => h('div', itemLine(item))), more]];
}

function actionLine(action) {
  switch (action.kind) {
    case SHIFT: return [calleeOf(states[action.to].s) ? 'call, then ' : 'shift ', stateLink(action.to)];
    case REDUCE: return ['reduce ', ruleLink(action.rule)];
    case ACCEPT: return 'accept';
    default: return 'error';
  }
}

// table has a row for each value, and makes them a page at a time.
function table(values, row, pageSize = 100) {
  const body = h('tbody'), more = h('button.more', { click: () => grow() });
  let shown = 0, pages = 0;
  const grow = () => {
    more.dataset.pages = ++pages;
    for (const value of values.slice(shown, shown += pageSize)) body.append(h('tr', row(value).map(cell => h('td', cell))));
    more.textContent = `Show more (${(values.length - shown).toLocaleString('en')} left)`;
    more.hidden = shown >= values.length;
    pageSize *= 2;
  };
  grow();
  return h('div.scroll', h('table', body), more);
}

const section = (title, values, row, pageSize) => values.length > 0 && h('section', h('h2', title), table(values, row, pageSize));

// named lets an address point at a section, with at=NAME.
const named = (name, element) => element && fill(element, { 'data-name': name }, []);
