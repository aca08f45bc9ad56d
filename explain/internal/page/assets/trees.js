// Drawings of trees, and what all drawings share.

const CHARACTER = 7.9; // the width of one, in the pictures' 13px monospace
const MAX_DRAWN_NODES = 800;

const textWidth = text => lengthOf(text) * CHARACTER;

// A picture shrinks to fit while it can still be read, and then scrolls.
function picture(width, height, label, ...children) {
  return h('div.scroll.picture', { style: `--width: ${width}px; --height: ${height}px` },
    svg('svg', { width, height, viewBox: `0 0 ${width} ${height}`, role: 'group', 'aria-label': label }, children));
}

// centre scrolls a box, and only that, to put an element in its middle.
function centre(box, element) {
  const outer = box.getBoundingClientRect(), inner = element.getBoundingClientRect();
  box.scrollBy((inner.left + inner.right - outer.left - outer.right) / 2, (inner.top + inner.bottom - outer.top - outer.bottom) / 2);
}

// centreAll brings into view what matters most in each box that scrolls.
function centreAll(within) {
  for (const element of within.querySelectorAll('[data-centre]')) centre(element.closest('.scroll'), element);
}

function isDrawable(roots) {
  const pending = [...roots];
  for (let n = 0; pending.length; n++) {
    if (n > MAX_DRAWN_NODES) return false;
    pending.push(...pending.pop().children ?? []);
  }
  return true;
}

// withShortChain leaves out the middle of a long chain of only children. In C every name is under seventeen kinds of expression.
function withShortChain(node) {
  const LONGEST = 4, chain = [node];
  while (chain.at(-1).children?.length === 1 && chain.at(-1).children[0].children) chain.push(chain.at(-1).children[0]);
  return chain.length > LONGEST ? { ...node, children: [{ label: `(${chain.length - 2} more)`, children: [chain.at(-1)] }] } : node;
}

// drawTrees puts the leaves on one line, so that they read as the sentence. The rule with the dot is marked.
// Labels are links for the mouse only: the keyboard has the same links in the items beside a tree.
function drawTrees(roots, { shortensChains } = {}) {
  if (!isDrawable(roots)) return h('p.faint', 'The tree is too large to draw.');
  const ROW = 38, GAP = 14;
  const measure = node => {
    if (shortensChains) node = withShortChain(node);
    const label = node.label ?? (node.symbol === null ? '•' : nameOf(node.symbol, node.grammar));
    const children = (node.children ?? []).map(measure);
    if (node.children && children.every(child => child.isDot)) children.unshift({ label: 'ε', width: 24, inner: 0, height: 0, children: [] });
    const inner = children.reduce((sum, child) => sum + child.width, 0);
    const height = Math.max(-1, ...children.map(child => child.height)) + 1;
    return { symbol: node.symbol, grammar: node.grammar, isDot: node.symbol === null, label, children, inner, height, width: Math.max(inner, textWidth(label) + GAP) };
  };
  const boxes = roots.map(measure), rows = Math.max(0, ...boxes.map(box => box.height));
  const lines = [], labels = [];
  let dot, lastLeaf;
  const place = (box, left) => {
    let x = left + (box.width - box.inner) / 2;
    for (const child of box.children) {
      place(child, x);
      x += child.width;
    }
    const joined = box.children.filter(child => !child.isDot), isMarked = joined.length < box.children.length;
    const half = (textWidth(box.label) + GAP) / 2, middle = joined.length ? (joined[0].x + joined.at(-1).x) / 2 : 0;
    box.x = joined.length ? Math.min(Math.max(middle, left + half), left + box.width - half) : left + box.width / 2;
    box.y = 18 + (rows - box.height) * ROW;
    for (const child of joined) {
      const d = `M${box.x} ${box.y + 6}L${child.x} ${box.y + ROW - 14}V${child.y - 14}`;
      lines.push(svg('path', { d, class: isMarked ? 'branch marked' : 'branch' }));
    }
    const kind = box.isDot ? 'dot' : box.symbol === undefined ? 'faint' : symbolClass(box.symbol, box.grammar);
    const text = svg('text', { x: box.x, y: box.y, 'text-anchor': 'middle', class: isMarked ? 'marked' : kind }, box.label);
    if (box.isDot) dot = text;
    else if (!box.children.length) lastLeaf = text;
    labels.push(Number.isInteger(box.symbol) ? svg('a', { href: symbolAddress(box.symbol, box.grammar), tabindex: -1 }, text) : text);
  };
  let width = 0;
  for (const box of boxes) {
    place(box, width);
    width += box.width;
  }
  (dot ?? lastLeaf).setAttribute('data-centre', true);
  return picture(Math.ceil(width), rows * ROW + 28, 'derivation tree', lines, labels);
}
