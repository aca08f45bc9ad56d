// What a test's scripts can use.

const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const one = selector => document.querySelector(selector);
const texts = selector => all(selector).filter(e => e.checkVisibility()).map(e => e.textContent);
const nextFrame = () => new Promise(resolve => requestAnimationFrame(() => resolve(true)));

const labelled = (selector, label) => all(selector).find(e => e.textContent.startsWith(label) && e.checkVisibility());

function middleOf(element) {
  const box = element.getClientRects()[0];
  return [Math.round(box.left + box.width / 2), Math.round(box.top + box.height / 2)];
}

// isOnScreen is false for what is scrolled away, folded up or covered.
const isOnScreen = element => element?.getClientRects().length > 0 && element.contains(document.elementFromPoint(...middleOf(element)));

// aim returns the point at which to click on an element, once it exists and has come to rest on the screen.
async function aim(selector, label) {
  for (let tries = 0, before; tries < 200; tries++) {
    const element = labelled(selector, label), now = element && isOnScreen(element) && middleOf(element);
    if (now && String(now) === before) return now;
    if (!now) element?.scrollIntoView({ block: 'center', inline: 'center' });
    before = String(now);
    await nextFrame();
  }
  throw new Error(`no ${selector} labelled ${label} can be clicked`);
}

// stopTabsAt has the focus rest on an element until Enter is pressed, and says whether that lies behind.
function stopTabsAt(element) {
  const stop = event => event.key === 'Enter' ? element.removeEventListener('keydown', stop) : event.preventDefault();
  element.addEventListener('keydown', stop);
  return Boolean(document.activeElement.compareDocumentPosition(element) & Node.DOCUMENT_POSITION_PRECEDING);
}

function luminanceOf(colour) {
  const [red, green, blue] = colour.match(/[\d.]+/g).map(n => n / 255).map(n => n <= .04045 ? n / 12.92 : ((n + .055) / 1.055) ** 2.4);
  return .2126 * red + .7152 * green + .0722 * blue;
}

// backgroundOf returns the colour behind an element. In a drawing, that is the box that comes just before it, if one does.
function backgroundOf(element) {
  const box = element.previousElementSibling, colour = getComputedStyle(element).backgroundColor;
  if (box instanceof SVGRectElement) return getComputedStyle(box).fill;
  return colour === 'rgba(0, 0, 0, 0)' ? backgroundOf(element.parentElement) : colour;
}

// hardToRead lists the texts with less contrast than the 4.5 to 1 of WCAG's level AA.
function hardToRead() {
  const hasText = e => e.checkVisibility() && !e.matches('title') && [...e.childNodes].some(node => node.nodeType === Node.TEXT_NODE && node.data.trim());
  return all('body *').filter(hasText).flatMap(e => {
    const ink = getComputedStyle(e)[e instanceof SVGElement ? 'fill' : 'color'], paper = backgroundOf(e);
    const ratio = (luminanceOf(ink) + .05) / (luminanceOf(paper) + .05);
    return Math.max(ratio, 1 / ratio) >= 4.5 ? [] : `${e.textContent} in ${ink} on ${paper}`;
  });
}
