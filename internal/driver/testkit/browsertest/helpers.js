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
