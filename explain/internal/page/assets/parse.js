// The parser behind the stepper. It follows the decisions in the data, with a stack for each open choice, and a test holds it to weft trace.

const spellings = new Map(Object.entries(language.spellings));
const tokenName = token => language.tokens[token].name;

// These follow the constants of package weave.
const TAKE = 0, PASS = 1, USE_RULE = 2, CALL = 3, FINISH = 4;
const NEWLINE = 0, ADJACENT = 1, AHEAD = 2;

// wordsOf splits a sentence at blanks, except inside a quoted token.
function wordsOf(text) {
  const pieces = text.match(/(['"])(?:\\.|(?!\1).)+\1(?=\s|$)|\S+/g) ?? [];
  return pieces.flatMap(piece => spellings.has(piece) ? [piece] : piece.split(/\s+/));
}

// readSentence returns the words of a text, and their tokens up to the first word that names none.
function readSentence(text) {
  const words = wordsOf(text);
  if (spellings.get(words.at(-1)) === END) words.pop();
  const known = words.findIndex(word => (spellings.get(word) ?? END) === END);
  return { words, tokens: words.slice(0, known < 0 ? words.length : known).map(word => spellings.get(word)) };
}

// holds says whether a condition does before a token of a sentence, which is one line with blanks. It is undefined if the input does not tell.
function holds({ Kind: kind, Sequences: sequences }, { input, position, isProbe }) {
  switch (kind) {
    case NEWLINE: return position === 0 || input[position] === END || (isProbe ? undefined : false);
    case ADJACENT: return isProbe && position > 0 && input[position] !== END ? undefined : false;
    case AHEAD: {
      const tokenAt = i => input[position + i] ?? (input.at(-1) === END ? END : undefined);
      const possible = sequences.filter(tokens => tokens.every((token, i) => (tokenAt(i) ?? token) === token));
      return possible.some(tokens => tokenAt(tokens.length - 1) !== undefined) || (possible.length ? undefined : false);
    }
    default: return true; // a token has one reading here
  }
}

// movesOf returns all that a stack can do next. A stack is its top frame.
function movesOf({ grammar, state }, run) {
  const { states, decisions, sets } = machineOf(grammar), token = run.input[run.position];
  const { p: cases = [], o: otherwise } = states[state];
  const [, index] = cases.find(([tokens]) => sets(tokens).has(token)) ?? [, otherwise];
  const follow = decision => {
    if (!decision.test) return decision.moves ?? [];
    const answer = holds(decision.test, run);
    return [...answer === false ? [] : follow(decision.then), ...answer === true ? [] : follow(decision.else)];
  };
  return follow(decisions[index]);
}

// push returns a stack with one more frame. Stacks with the same states have the same id, whatever their trees.
function push(run, below, frame) {
  const key = `${below?.id} ${frame.grammar} ${frame.state} ${frame.call?.to}`;
  if (!run.ids.has(key)) run.ids.set(key, run.ids.size);
  return { ...frame, below, depth: below ? below.depth + 1 : 0, id: run.ids.get(key) };
}

function startOf(run, below, call) {
  const { grammar, start } = language.threads[call.thread ?? 0];
  return push(run, below, { grammar, state: start, call });
}

// make returns the stack after a move, or nothing if that finishes the entry.
function make(run, stack, move) {
  const { grammar } = stack, machine = machineOf(grammar), token = run.input[run.position];
  const enter = (below, state, children) => push(run, below, {
    grammar: below.grammar, state, node: { grammar: below.grammar, symbol: grammarAt(below.grammar).states[state].s, children },
  });
  switch (move.kind) {
    case TAKE: return move.to ? enter(stack, move.to, [{ label: tokenName(token), children: null }]) : enter(stack, machine.edges(stack.state).get(machine.symbolOf.get(token)), null);
    case PASS: return enter(stack, move.to, null);
    case CALL: return startOf(run, stack, move);
    case USE_RULE: {
      const { lhs, rhs } = machine.rules[move.rule], children = [];
      for (let n = rhs.length; n > 0; n--, stack = stack.below) children.unshift(stack.node);
      return enter(stack, machine.edges(stack.state).get(lhs), children);
    }
  }
  let { node } = stack;
  for (; !stack.call; stack = stack.below) node = stack.node;
  return stack.below && enter(stack.below, stack.call.to, [node]);
}

// consume moves some parses until each has taken the token, accepted or failed. A parse is a stack and its last step.
// It returns those that go on, in the order of their moves, and notes the first of the others in run.failed.
function consume(parses, run) {
  const taken = [], met = new Map();
  const pending = parses.map(parse => ({ ...parse, pushes: null })).reverse();
  const record = (parse, step) => ({ stack: parse.stack, position: run.position, earlier: parse.last, ...step });
  const fail = (parse, fault) => {
    run.failed ??= { last: record(parse, { fault }) };
    run.fault ??= fault;
  };
  while (pending.length) {
    const parse = pending.pop(), moves = movesOf(parse.stack, run), next = [];
    if (--run.budget < 0) {
      fail(parse, 'too long');
      return [];
    }
    if (!moves.length) fail(parse);
    run.hasChoices ||= moves.length > 1;
    for (const move of moves) {
      const stack = make(run, parse.stack, move);
      if (!stack && run.input[run.position] !== END) {
        fail(parse);
        continue;
      }
      const last = record(parse, { move, moves, after: stack }), isTaken = !stack || move.kind === TAKE;
      const pushes = isTaken ? null : pushesAfter(parse.pushes, stack), key = `${isTaken} ${stack?.id}`;
      if (pushes?.repeats) {
        fail({ stack, last }, 'looping');
      } else if (run.hasChoices && met.has(key)) {
        met.get(key).hasRival = true;
      } else {
        met.set(key, last);
        (isTaken ? taken : next).push({ stack, last, pushes });
      }
    }
    pending.push(...next.reverse());
  }
  return taken;
}

// pushesAfter adds one to the list of those since the last token. The parser is in a loop when two states are on top again, and the lower was never popped.
function pushesAfter(pushes, stack) {
  while (pushes?.depth > stack.depth) pushes = pushes.earlier;
  const key = `${stack.below.grammar} ${stack.below.state} ${stack.grammar} ${stack.state}`;
  let same = pushes;
  while (same && same.key !== key) same = same.earlier;
  return { key, depth: stack.depth, earlier: pushes, repeats: Boolean(same) };
}

// expectedAt returns the tokens that some parse could take, those that go on with the longest rule first.
// An automaton alone does not know all the tokens there are, so $unk stands for those that only %any takes.
function expectedAt(parses, { input, position, ids, hasChoices }) {
  const probe = { position, ids, hasChoices, budget: language.maxSteps, isProbe: true }, reach = new Map();
  for (const token of range(language.tokens.length)) {
    const name = tokenName(token);
    if (token === INVALID || name === 'error') continue;
    probe.input = [...input.slice(0, position), token];
    const takers = consume(parses, probe).filter(({ stack, last }) => !stack || !language.isAlone || Boolean(last.move.to) === (name === '$unk'));
    const dots = takers.flatMap(({ stack }) => stack ? grammarAt(stack.grammar).states[stack.state].k.map(([, dot]) => dot) : [Infinity]);
    if (dots.length) reach.set(token, Math.max(...dots));
  }
  return [...reach.keys()].sort((a, b) => reach.get(b) - reach.get(a));
}

// parse runs the parser on an input. One that does not end with END is only the start of a sentence.
// Its steps are those of the first parse that is accepted, or else gets the furthest.
function parse(input, entry = chosenEntry()) {
  const run = { input, position: 0, budget: language.maxSteps, ids: new Map() };
  let parses = [{ stack: startOf(run, undefined, { thread: entry }) }];
  const result = (outcome, { last }) => {
    const steps = [];
    for (; last; last = last.earlier) steps.push(last);
    const hasExpected = outcome === 'rejected' || outcome === 'unfinished';
    return { input, position: run.position, outcome, steps: steps.reverse(), expected: hasExpected ? expectedAt(parses, run) : [] };
  };
  for (; run.position < input.length; run.position++) {
    run.failed = null;
    const next = consume(parses, run);
    // A stack that was given up may have been the one to accept.
    if (!next.length) return result(run.hasChoices && run.fault ? 'too long' : run.fault ?? 'rejected', run.failed);
    if (input[run.position] === END) return result('accepted', next[0]);
    parses = next;
  }
  return result('unfinished', parses[0]);
}

// framesOf returns up to limit frames from the top of a stack, with the lowest first.
function framesOf(stack, limit = Infinity) {
  const frames = [];
  for (; stack && frames.length < limit; stack = stack.below) frames.push(stack);
  return frames.reverse();
}
