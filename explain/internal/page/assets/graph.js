// A graph of stacks, which makes every move that the parser has. It gives the verdict, and the moves for the stepper to show.
//
// A vertex is a state at one position. Each of its edges is a symbol that lies on another vertex, with all its derivations:
// a move, and the edges that this pops.

// graphStart returns an edge to a vertex whose only move is to call the entry.
function graphStart(entry) {
  return { top: { id: 0, edges: [], moves: [{ kind: CALL, thread: entry }] } };
}

// pathsFrom yields the lists of edges that a move can pop, the lowest first.
function* pathsFrom(path, move, grammar) {
  if (isPopped(path, move, grammar)) yield path;
  else for (const edge of path[0].under.edges) yield* pathsFrom([edge, ...path], move, grammar);
}

// consume makes all the moves on top of some edges, and returns the edges that take the token or accept.
function consume(shifted, run) {
  const edges = [...shifted], taken = [], vertices = new Map(), known = new Map();
  let isStale; // a vertex got an edge after others were laid on it, so their reductions have more paths

  const add = (move, under, popped) => {
    const isAccepted = move.kind === FINISH && under.id === 0;
    if (isAccepted && run.input[run.position] !== END) return;
    const target = isAccepted ? {} : targetOf(move, under, popped, run), isTaken = isAccepted || move.kind === TAKE;
    const place = `${isTaken} ${target.grammar} ${target.state}`;
    if (!vertices.has(place)) vertices.set(place, { ...target, id: ++run.vertices, edges: [] });

    const top = vertices.get(place), key = `${top.id} ${under.id} ${move.to}`;
    if (!known.has(key)) {
      const edge = { top, under, call: move.kind === CALL && move, end: run.position + isTaken, derivations: [] };
      known.set(key, edge);
      top.edges.push(edge);
      (isTaken ? taken : edges).push(edge);
      isStale ||= top.isCovered;
    }
    under.isCovered ||= !isTaken;
    const { derivations } = known.get(key);
    if (!derivations.some(other => other.move === move && other.popped.every((edge, i) => edge === popped[i]))) derivations.push({ move, popped });
  };

  do {
    isStale = false;
    for (const edge of edges) {
      const { top } = edge, moves = top.moves ?? movesOf(top, run);
      run.hasChoices ||= moves.length > 1;
      for (const move of moves) {
        for (const popped of isPopped([], move, top.grammar) ? [[]] : pathsFrom([edge], move, top.grammar)) {
          if (--run.budget < 0) return [];
          add(move, popped[0]?.under ?? top, popped);
        }
      }
    }
  } while (isStale);
  return taken;
}

// movesUnder yields the derivations that make a stack with an edge on top, in the order of a parser's moves. Each is the best of its edge.
function* movesUnder(edge) {
  const pending = [];
  for (; edge?.under; edge = edge.under.edges[0]) pending.push({ edge });
  while (pending.length) {
    const { edge, isDue } = pending.pop(), { move, popped } = bestOf(edge);
    if (isDue) yield { move, hasRival: edge.derivations.length > 1 };
    else pending.push({ edge, isDue: true }, ...popped.toReversed().map(edge => ({ edge })));
  }
}

// expectedAt returns the tokens that can come on top of some edges, those that go on with the longest rule first.
// An automaton alone does not know all the tokens there are, so $unk stands for those that only %any takes.
function expectedAt(shifted, run) {
  const reach = new Map();
  for (const token of range(language.tokens.length)) {
    const name = tokenName(token);
    if (token === INVALID || name === 'error') continue;
    const probe = { ...run, input: [...run.input.slice(0, run.position), token], budget: language.maxSteps, isAtEnd: run.input[run.position] === END };
    const takers = consume(shifted, probe).filter(edge => token === END || !language.isAlone || Boolean(edge.derivations[0].move.to) === (name === '$unk'));
    const dots = takers.flatMap(({ top }) => token === END ? [Infinity] : grammarAt(top.grammar).states[top.state].k.map(([, dot]) => dot));
    if (dots.length) reach.set(token, Math.max(...dots));
  }
  return [...reach.keys()].sort((a, b) => reach.get(b) - reach.get(a));
}
