// keepPlaces takes over the page's links and history. The address says what is shown; a place is the rest
// of what a reader expects to find again, such as how far the page was scrolled and which lists were open.
//
// show(place) draws what the address names; the place is undefined on a first visit.
// note() returns the present place, as data that JSON can hold.
function keepPlaces({ show, note }) {
  const STORE = 'weft places ' + location.pathname, MOST_STORED = 100;
  let places = new Map(); // by the id that each entry of the history has as its state
  let entry, address, isTyping;

  const leave = () => entry && places.set(entry, note());
  const arrive = () => {
    if (!history.state) history.replaceState(String(Math.random()), '');
    entry = history.state;
    address = location.href;
    isTyping = false;
    show(places.get(entry));
  };
  const follow = () => {
    if (history.state === entry && location.href === address) return; // both events can come for one move
    leave();
    arrive();
  };

  // go is a link being followed.
  const go = fragment => {
    leave();
    const isSame = (location.hash || '#') === fragment;
    history[isSame ? 'replaceState' : 'pushState'](null, '', fragment);
    arrive();
  };
  // amend corrects the address of what is already shown.
  const amend = fragment => {
    history.replaceState(entry, '', fragment);
    address = location.href;
  };
  // type is go for a search box, where all keystrokes in a row are one step for Back.
  const type = fragment => {
    if (isTyping) {
      amend(fragment);
      show();
    } else {
      go(fragment);
    }
    isTyping = true;
  };

  const start = () => {
    history.scrollRestoration = 'manual';
    addEventListener('popstate', follow);
    addEventListener('hashchange', follow);
    try {
      places = new Map(JSON.parse(sessionStorage.getItem(STORE)));
      addEventListener('pagehide', () => {
        leave();
        sessionStorage.setItem(STORE, JSON.stringify([...places].slice(-MOST_STORED)));
      });
    } catch {
      // Where storage is forbidden, places last until the next reload.
    }
    arrive();
  };
  return { start, go, amend, type };
}

// linkOf returns the fragment that a click asks for, unless it asks for a new tab or window.
function linkOf(click) {
  const isModified = click.ctrlKey || click.metaKey || click.shiftKey || click.altKey;
  return isModified ? undefined : click.target.closest('a[href^="#"]')?.getAttribute('href');
}

const fragment = parameters => '#' + new URLSearchParams(parameters);
const addressed = () => new URLSearchParams(location.hash.slice(1));

// focusOnSlash lets the / key reach a search box from anywhere but a text field.
function focusOnSlash(box) {
  addEventListener('keydown', event => {
    if (event.key === '/' && !event.target.matches('input:not([type=range])')) {
      event.preventDefault();
      box.focus();
      box.select();
    }
  });
}
