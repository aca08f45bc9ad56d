// The automaton, and what the views ask of it. data.go describes the data.

const data = grammarAt(shownGrammar);
const { symbols, rules, states, groups, conflicts } = data;

// These follow the constants of packages lr and weave.
const END = 0, INVALID = 1;
const SHIFT = 1, REDUCE = 2, ACCEPT = 3, REJECT = 4;
const DIRECTIVES = ['%precedence', '%left', '%right', '%nonassoc'];

const range = n => Array.from({ length: n }, (_, i) => i);
const nameOf = (symbol, grammar = shownGrammar) => grammarAt(grammar).symbols[symbol].name;
const isTerminal = (symbol, grammar = shownGrammar) => symbol < grammarAt(grammar).terminals;

// calleeOf returns the thread that a symbol calls, if it does.
const calleeOf = (symbol, grammar = shownGrammar) => language.threads[grammarAt(grammar).threadOf?.[symbol]];
const entries = range(language.threads.length).filter(id => language.threads[id].isEntry).reverse();

function members(index, grammar = shownGrammar) {
  const runs = grammarAt(grammar).sets[index], all = [];
  for (let i = 0, n = 0; i < runs.length; i += 2) {
    n += runs[i];
    for (const end = n + runs[i + 1]; n < end; n++) all.push(n);
  }
  return all;
}

// machineOf adds to the data of a grammar its sets, and for each state a map from symbols, in their order, to the targets of its edges.
const machineOf = remembered(grammar => {
  const { states, tokenOf } = grammarAt(grammar);
  return {
    ...grammarAt(grammar), symbolOf: new Map(tokenOf?.map((token, symbol) => [token, symbol])),
    sets: remembered(index => new Set(members(index, grammar))),
    edges: remembered(id => new Map(members(states[id].n, grammar).map(to => [states[to].s, to]).sort((a, b) => a[0] - b[0]))),
  };
});
const { sets: setOf, edges: edgesOf } = machineOf(shownGrammar);

const decisionOf = (id, terminal, grammar = shownGrammar) => grammarAt(grammar).states[id].c?.find(d => d.t === terminal);

// actionOf returns the settled action of a state on a terminal, without its default, or null.
function actionOf(id, terminal) {
  const decision = decisionOf(id, terminal), to = edgesOf(id).get(terminal);
  if (decision) return { kind: decision.kind, rule: decision.rule, to };
  if (terminal === END && states[id].a) return { kind: ACCEPT };
  if (to !== undefined) return { kind: SHIFT, to };
  const reduction = states[id].r?.find(([, lookahead]) => setOf(lookahead).has(terminal));
  return reduction ? { kind: REDUCE, rule: reduction[0] } : null;
}

// An edge is removed, and its items are blocked, where another action beat the shift.
const isBlocked = (id, [rule, dot]) => dot < rules[rule].rhs.length && isRemoved(id, rules[rule].rhs[dot]);
const isRemoved = (id, symbol) => (decisionOf(id, symbol)?.kind ?? SHIFT) !== SHIFT;

function predecessorsOf(id) {
  const leadsHere = remembered(set => members(set).includes(id));
  return range(data.listed).filter(from => leadsHere(states[from].n));
}

const conflictsByState = remembered(() => {
  const byState = new Map();
  conflicts.forEach((c, i) => byState.has(c.state) ? byState.get(c.state).push(i) : byState.set(c.state, [i]));
  return byState;
});
const conflictsOf = id => conflictsByState().get(id) ?? [];

// itemsOf returns a state's kernel and the empty rules that it can reduce.
const itemsOf = id => [...states[id].k, ...(states[id].r ?? []).filter(([rule]) => !rules[rule].rhs.length).map(([rule]) => [rule, 0])];

const movesOn = symbol => ([rule, dot]) => rules[rule].rhs[dot] === symbol;

// impliedBy returns the rules that a state could begin.
function impliedBy(id) {
  const edges = edgesOf(id);
  return range(rules.length).filter(rule => edges.has(rules[rule].lhs) && rules[rule].rhs.length);
}

function itemText([rule, dot]) {
  const words = rules[rule].rhs.map(symbol => nameOf(symbol));
  if (dot !== undefined) words.splice(dot, 0, '•');
  return `${nameOf(rules[rule].lhs)}: ${words.join(' ') || '%empty'}`;
}

// readTree turns a preorder list into nodes. A leaf has no children, and the dot has no symbol.
function readTree(preorder) {
  let next = 0;
  const read = () => {
    const [symbol, children] = preorder[next++];
    return { symbol: symbol < 0 ? null : symbol, children: children < 0 ? null : range(children).map(read) };
  };
  return read();
}
