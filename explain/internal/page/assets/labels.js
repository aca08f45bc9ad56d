// Items as short lines of text, for the boxes of a drawing.

const lengthOf = text => [...text].length;
const clipped = (text, length) => lengthOf(text) > length ? [...text].slice(0, length - 1).join('') + '…' : text;

// itemLabel fits an item into a length. It keeps the dot, and before all else the symbols that tell the item from its rivals.
function itemLabel(item, length, rivals = []) {
  if (lengthOf(itemText(item)) <= length) return itemText(item);
  const [rule, dot] = item, { lhs, rhs } = rules[rule];
  const words = [nameOf(lhs) + ':', ...rhs.slice(0, dot).map(symbol => nameOf(symbol)), '•', ...rhs.slice(dot).map(symbol => nameOf(symbol))];
  const HEAD = 0, at = dot + 1, last = words.length - 1;

  const kept = new Set([at]);
  const label = () => words.flatMap((word, i) => kept.has(i) ? [word] : i === HEAD || kept.has(i - 1) ? ['…'] : []).join(' ');
  const keep = i => {
    if (kept.has(i) || i < HEAD || i > last) return true;
    const fits = kept.add(i) && lengthOf(label()) <= length;
    if (!fits) kept.delete(i);
    return fits;
  };

  // The symbols on both sides of the dot share the room, if it is short.
  const beside = [at + 1, at - 1].filter(i => i > HEAD && i <= last), room = length - '… • …'.length - beside.length;
  for (const [n, i] of beside.entries()) {
    const other = beside[1 - n] ? Math.min(lengthOf(words[beside[1 - n]]), Math.floor(room / 2)) : 0;
    words[i] = clipped(words[i], room - other);
  }
  beside.forEach(keep);
  const alike = rivals.filter(rival => rival !== item && rules[rival[0]].rhs[rival[1]] === rhs[dot]);
  if (alike.some(([other]) => rules[other].lhs !== lhs)) keep(HEAD);
  for (const rival of alike.filter(([other]) => rules[other].lhs === lhs)) {
    const offset = firstDifference(item, rival);
    keep(offset < 0 ? at + offset : Math.min(at + 1 + offset, last));
  }
  keep(HEAD);
  for (let i = at + 1; i <= last && keep(i); i++);
  for (let i = at - 1; i > HEAD && keep(i); i--);
  return label().replaceAll('… …', '…');
}

// itemLabels fits items into a length, or into as much more as it takes to tell them apart.
function itemLabels(items, length) {
  const labels = items.map(item => itemLabel(item, length, items));
  return new Set(labels).size < new Set(items.map(itemText)).size ? itemLabels(items, length + 8) : labels;
}

// firstDifference returns how far after the dot two items first differ, or failing that how far before it, from -1 down.
function firstDifference([ruleA, dotA], [ruleB, dotB]) {
  const a = rules[ruleA].rhs, b = rules[ruleB].rhs;
  const after = range(Math.max(a.length - dotA, b.length - dotB)).find(i => a[dotA + i] !== b[dotB + i]);
  return after ?? -Math.min(dotA, dotB + 1);
}
