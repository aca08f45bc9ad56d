// Which of the derivations of an edge wins: contests decide first, and then written order, as in package rt.
// A tree is an edge with one of its derivations. A comparison is negative if its first tree wins.

const NO_ORDER = { rank: 0 }; // of all that is no rule

function bestOf(edge) {
  if (!edge.best) {
    const [first, ...rivals] = edge.derivations.map(derivation => ({ ...derivation, edge }));
    edge.best = first;
    for (const rival of rivals) {
      if ((compareContests(rival, edge.best) || compareWritten(rival, edge.best)) < 0) edge.best = rival;
    }
  }
  return edge.best;
}

const ruleOf = ({ move, edge }) => move.kind === USE_RULE ? grammarAt(edge.top.grammar).rules[move.rule] : NO_ORDER;

// placeOf returns which candidate of a contest a tree is the match of, from 1, if any.
const placeOf = ({ move, edge: { top } }) => move.kind === FINISH && top.state !== undefined && grammarAt(top.grammar).symbols[grammarAt(top.grammar).states[top.state].s].place;

// eventsOf yields the tokens of a tree and the matches of its contests, each where it starts.
function* eventsOf(root) {
  for (const pending = [root]; pending.length;) {
    const tree = pending.pop(), place = placeOf(tree);
    if (place || tree.move.kind === TAKE) yield { place, end: tree.edge.end };
    pending.push(...tree.popped.map(bestOf).reverse());
  }
}

// compareContests prefers, at the first place where two trees differ in it, the longer match, then the first named, then any match.
function compareContests(a, b) {
  for (const eventsA = eventsOf(a), eventsB = eventsOf(b);;) {
    const x = eventsA.next().value, y = eventsB.next().value;
    const verdict = x?.place && y?.place ? y.end - x.end || x.place - y.place : Boolean(y?.place) - Boolean(x?.place);
    if (verdict || !x && !y) return verdict;
  }
}

// spineOf reads a tree as an operand, and then the rules that extend it.
function spineOf(tree) {
  const spine = [tree];
  while (ruleOf(spine.at(-1)).extends) spine.push(bestOf(spine.at(-1).popped[0]));
  return spine.reverse();
}

// compareWritten is told the rule whose last symbol the trees are, if any.
function compareWritten(a, b, operator) {
  const isTooLoose = tree => tree !== undefined && ruleOf(tree).level < operator?.least && ruleOf(tree).lhs === operator.lhs;
  const spineA = spineOf(a), spineB = spineOf(b);
  for (let i = 0; i < Math.max(spineA.length, spineB.length); i++) {
    const x = spineA[i], y = spineB[i];
    if (x === y) continue;
    if (isTooLoose(x) !== isTooLoose(y)) return isTooLoose(x) ? 1 : -1;
    if (!x || !y) return !x === Boolean(ruleOf(x ?? y).lazy) ? -1 : 1; // one stops where the other goes on
    const verdict = compareRules(x, y);
    if (verdict) return verdict;
  }
  return 0;
}

// compareRules compares two members of spines, without what they extend.
function compareRules(a, b) {
  const rule = ruleOf(a), { rank, picks: picksB = [] } = ruleOf(b), { picks: picksA = [] } = rule;
  if (rule.rank !== rank) return rule.rank - rank;
  for (let i = 0, n = 0; ; i++) {
    for (; picksB[n] && picksA[n]?.[0] === i; n++) {
      if (picksA[n][1] !== picksB[n][1]) return picksA[n][1] - picksB[n][1];
    }
    const x = a.popped[i], y = b.popped[i];
    if (!x || !y) return 0;
    const verdict = x !== y && (i > 0 || !rule.extends) && compareWritten(bestOf(x), bestOf(y), i === a.popped.length - 1 ? rule : undefined);
    if (verdict) return verdict;
  }
}
