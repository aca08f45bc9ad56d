// The parser behind the stepper. It follows the decisions in the data, and a test holds it to weft trace.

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
function holds({ Kind: kind, Sequences: sequences }, { input, position, isAtEnd }) {
  switch (kind) {
    case NEWLINE: return position === 0 || input[position] === END || Boolean(isAtEnd);
    case ADJACENT: return false;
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

// isPopped says whether some symbols, the lowest first, are all that a move takes off a stack.
function isPopped(symbols, move, grammar) {
  if (move.kind === FINISH) return Boolean(symbols[0]?.call);
  return move.kind !== USE_RULE || symbols.length === grammarAt(grammar).rules[move.rule].rhs.length;
}

// targetOf returns the state that a move leads to, from the one that is on top once it has popped its symbols.
function targetOf(move, { grammar, state }, popped, run) {
  if (move.kind === CALL) return { grammar: language.threads[move.thread ?? 0].grammar, state: language.threads[move.thread ?? 0].start };
  if (move.kind === FINISH) return { grammar, state: popped[0].call.to };
  const { edges, rules, symbolOf } = machineOf(grammar);
  return { grammar, state: move.to ?? edges(state).get(move.kind === TAKE ? symbolOf.get(run.input[run.position]) : rules[move.rule].lhs) };
}

// make returns the stack after a move, or nothing if that finishes the entry.
function make(stack, move, run) {
  const popped = [];
  let below = stack;
  for (; !isPopped(popped, move, stack?.grammar); below = below.below) popped.unshift(below);
  if (move.kind === FINISH && !below) return undefined;

  const { grammar, state } = targetOf(move, below ?? {}, popped, run), frame = { grammar, state, below, depth: (below?.depth ?? 0) + 1 };
  if (move.kind === CALL) return { ...frame, call: move };
  const children = {
    [TAKE]: move.to && [{ label: tokenName(run.input[run.position]) }], // what %any took
    [USE_RULE]: popped.map(({ node }) => node),
    [FINISH]: [popped[1]?.node],
  }[move.kind];
  const symbol = grammarAt(grammar).states[state].s, match = move.kind === FINISH && children[0];
  return { ...frame, node: match && nameOf(match.symbol, match.grammar) === nameOf(symbol, grammar) ? match : { grammar, symbol, children } };
}

// pushesAfter adds one to the list of those since the last token. The parser is in a loop when two states are on top again, and the lower was never popped.
function pushesAfter(pushes, stack) {
  while (pushes?.depth > stack.depth) pushes = pushes.earlier;
  const key = `${stack.below.grammar} ${stack.below.state} ${stack.grammar} ${stack.state}`;
  let same = pushes;
  while (same && same.key !== key) same = same.earlier;
  return { key, depth: stack.depth, earlier: pushes, repeats: Boolean(same) };
}

// stepsOf follows the best stack under an edge of the graph. If the parse fails there, it goes on to the error.
function stepsOf(edge, entry, outcome, { input, hasChoices }) {
  const run = { input, position: 0 }, steps = [], script = movesUnder(edge);
  let stack = make(undefined, { kind: CALL, thread: entry }, run), pushes;
  script.next(); // that call
  const step = (move, hasRival) => {
    const after = move && make(stack, move, run);
    steps.push({ stack, position: run.position, move, moves: movesOf(stack, run), after, hasRival });
    if (move?.kind === TAKE) run.position++;
    stack = after;
  };
  for (const { move, hasRival } of script) {
    if (steps.length > language.maxSteps) return { steps: [], outcome: 'too long' };
    step(move, hasRival);
  }
  while (outcome === 'rejected' && stack) {
    if (steps.length > language.maxSteps) return { steps: [], outcome: 'too long' };
    const [move] = pushes?.repeats ? [] : movesOf(stack, run), after = move && make(stack, move, run);
    if (pushes?.repeats && !hasChoices) outcome = 'looping';
    pushes = after && pushesAfter(pushes, after);
    step(after && move);
  }
  return { steps, outcome };
}

// parse runs the parser on an input. One that does not end with END is only the start of a sentence.
// Its steps are those of the tree that wins, or else of a parse that gets the furthest.
function parse(input, entry = chosenEntry()) {
  const run = { input, position: 0, budget: language.maxSteps, vertices: 0 };
  let shifted = [graphStart(entry)], outcome = 'unfinished';
  while (outcome === 'unfinished' && run.position < input.length) {
    const taken = consume(shifted, run);
    if (!taken.length) outcome = 'rejected';
    else if (input[run.position] === END) outcome = 'accepted';
    else run.position++;
    if (taken.length) shifted = taken;
  }
  const result = run.budget < 0 ? { steps: [], outcome: 'too long' } : stepsOf(shifted[0], entry, outcome, run);
  const hasExpected = result.outcome === 'rejected' || result.outcome === 'unfinished';
  return { ...result, input, position: run.position, expected: hasExpected ? expectedAt(shifted, run) : [] };
}

// framesOf returns up to limit frames from the top of a stack, with the lowest first.
function framesOf(stack, limit = Infinity) {
  const frames = [];
  for (; stack && frames.length < limit; stack = stack.below) frames.push(stack);
  return frames.reverse();
}
