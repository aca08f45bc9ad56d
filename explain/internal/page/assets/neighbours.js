// The drawing of a state, with the states that lead to it on its left and those that it leads to on its right.

const MOST_DRAWN = 10; // items, and neighbours on a side
const SIDE_LETTERS = 29, CENTRE_LETTERS = 72;

// edgesByInterest puts first the edges in conflict and those that the kernel moves on, and last the shifts that never happen.
function edgesByInterest(id, troubled) {
  const inKernel = new Set(states[id].k.map(([rule, dot]) => rules[rule].rhs[dot]));
  const rank = symbol => {
    if (troubled.has(symbol)) return isRemoved(id, symbol) ? 1 : 0;
    if (isRemoved(id, symbol)) return 5;
    if (inKernel.has(symbol)) return 2;
    return isTerminal(symbol) ? 3 : 4;
  };
  return [...edgesOf(id)].sort((a, b) => rank(a[0]) - rank(b[0]));
}

// itemsByInterest keeps the items in order if all can be drawn. Otherwise those that end here come first, and the blocked ones last.
function itemsByInterest(id) {
  const rank = item => isBlocked(id, item) ? 2 : item[1] < rules[item[0]].rhs.length ? 1 : 0;
  const items = itemsOf(id);
  return items.length > MOST_DRAWN ? items.sort((a, b) => rank(a) - rank(b)) : items;
}

// sectionFor names the section of a state's view that lists an edge.
function sectionFor(id, symbol) {
  if (!isTerminal(symbol)) return 'gotos';
  return isRemoved(id, symbol) ? 'settled' : 'actions';
}

function drawNeighbourhood(id) {
  const ROW = 40, LINE = 18, SIDE = 250, LEFT_GAP = 40, RIGHT_GAP = 160;
  const troubled = new Set(conflictsOf(id).map(c => conflicts[c].token));
  const before = predecessorsOf(id), after = edgesByInterest(id, troubled);
  const items = itemsByInterest(id), drawn = items.slice(0, MOST_DRAWN), labels = itemLabels(drawn, CENTRE_LETTERS);
  const heading = clipped(id ? `${id}, after ${nameOf(states[id].s)}` : '0, at the start', CENTRE_LETTERS);

  const rowsFor = list => Math.min(list.length, MOST_DRAWN + 1);
  const boxWidth = Math.ceil(Math.max(...[heading, ...labels].map(textWidth))) + 20, boxHeight = 34 + rowsFor(items) * LINE;
  const height = Math.max(boxHeight + 8, rowsFor(before) * ROW, rowsFor(after) * ROW), middle = height / 2, top = middle - boxHeight / 2;
  const left = before.length ? SIDE + LEFT_GAP : 2, right = left + boxWidth, far = right + RIGHT_GAP;
  const boxClass = state => conflictsOf(state).length ? 'box troubled' : 'box';

  const neighbour = (state, item, x, y) => svg('a', { href: fragment({ state }) },
    svg('title', {}, itemsOf(state).map(itemText).join('\n')),
    svg('rect', { x, y: y - 15, width: SIDE - 2, height: 30, rx: 6, class: boxClass(state) }),
    svg('text', { x: x + 8, y: y + 4 }, svg('tspan', { class: 'strong' }, state), ' ', itemLabel(item, SIDE_LETTERS - String(state).length)));
  const edge = (from, symbol, x1, y1, bend, x2, y2) => {
    const kind = [isTerminal(symbol) ? 'edge' : 'edge goto', isRemoved(from, symbol) && 'removed', from === id && troubled.has(symbol) && 'troubled'];
    const half = (x1 + bend) / 2;
    return svg('path', { class: kind.filter(Boolean).join(' '), d: `M${x1} ${y1}C${half} ${y1} ${half} ${y2} ${bend} ${y2}H${x2}m-6 -4l6 4l-6 4` });
  };
  const more = (list, at, x, y) => svg('a', { href: fragment({ state: id, at }), class: 'link' }, svg('text', { x, y }, `and ${list.length - MOST_DRAWN} more`));
  const column = (list, x, restAt, draw) => range(rowsFor(list)).map(i => {
    const y = middle + (i - (rowsFor(list) - 1) / 2) * ROW;
    return i < MOST_DRAWN ? draw(list[i], y) : more(list, restAt(list[i]), x + 8, y + 4);
  });
  const lineY = i => top + 40 + i * LINE;

  return picture(after.length ? far + SIDE : right + 2, height, `state ${id} and its neighbours`,
    column(before, 1, () => 'from', (from, y) => [
      edge(from, states[id].s, SIDE - 1, y, left - 8, left, middle),
      neighbour(from, states[from].k.find(movesOn(states[id].s)) ?? states[from].k[0], 1, y)]),
    column(after, far, ([symbol]) => sectionFor(id, symbol), ([symbol, to], y) => [
      edge(id, symbol, right, middle, right + 30, far, y),
      svg('text', { x: far - 10, y: y - 6, 'text-anchor': 'end', class: isRemoved(id, symbol) ? 'faint' : symbolClass(symbol) }, clipped(nameOf(symbol), 15)),
      neighbour(to, states[to].k[0], far, y)]),
    svg('rect', { x: left, y: top, width: boxWidth, height: boxHeight, rx: 8, class: `${boxClass(id)} current`, 'data-centre': true }),
    svg('text', { x: left + 10, y: top + 20, class: 'strong' }, heading),
    drawn.map((item, i) => svg('text', { x: left + 10, y: lineY(i), class: isBlocked(id, item) ? 'item faint' : 'item' }, svg('title', {}, itemText(item)), labels[i])),
    items.length > MOST_DRAWN && more(items, 'items', left + 10, lineY(MOST_DRAWN)));
}
