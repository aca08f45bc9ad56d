// The fragment names the view, so links, Back and bookmarks all work.

const numbered = (list, view) => value => /^\d+$/.test(value) && list[value] ? view(Number(value)) : h('h1', `There is no number ${value}.`);

const views = new Map(Object.entries({
  conflicts: conflictsView,
  conflict: numbered(conflicts, conflictView),
  states: statesView,
  state: numbered(states, stateView),
  rules: rulesView,
  rule: numbered(rules, ruleView),
  name: nameView,
  symbol: numbered(symbols, symbolView),
  search: searchView,
  parse: parseView,
}));

const main = document.querySelector('main');
const search = document.getElementById('search');
const parseTab = document.querySelector('nav [data-views=parse]');
let isSearchOnTop; // the search was typed on this page, so Back leads to the view before it

const inMain = selector => [...main.querySelectorAll(selector)];

function setTitle(title) {
  document.title = title ? `${title} · ${shownName}` : `${shownName} · weft explain`;
}

// rememberSentence notes what the stepper now shows: in the address, and in the tab that leads back to it.
function rememberSentence(parameters) {
  visits.amend(fragment(parameters));
  parseTab.setAttribute('href', fragment(parameters));
}

function note() {
  return {
    scroll: scrollY,
    pages: inMain('button.more').map(button => Number(button.dataset.pages)),
    link: inMain('a').indexOf(document.activeElement),
    sentence: parseTab.getAttribute('href'),
  };
}

function restore(place) {
  inMain('button.more').forEach((button, i) => {
    while (Number(button.dataset.pages) < place.pages[i]) button.click();
  });
  inMain('a')[place.link]?.focus({ preventScroll: true });
  scrollTo(0, place.scroll);
}

// reveal goes to a section, and shows the page of it that a link to "more" asks for.
function reveal(section) {
  section.querySelector('button.more:not([hidden])')?.click();
  section.scrollIntoView();
  section.querySelector('a')?.focus({ preventScroll: true });
}

function show(place) {
  const parameters = addressed();
  const [name, value] = [...parameters].find(([name]) => views.has(name)) ?? ['conflicts'];
  if (main.contains(document.activeElement)) main.focus({ preventScroll: true }); // or the keyboard would lose its place
  main.replaceChildren(h('div', views.get(name)(value, parameters)));
  main.style.setProperty('--above', `${main.offsetTop}px`);
  centreAll(main);

  const heading = main.querySelector('h1');
  setTitle(name !== 'conflicts' && (heading.dataset.title ?? heading.textContent));
  for (const tab of document.querySelectorAll('nav a')) tab.classList.toggle('chosen', tab.dataset.views.split(' ').includes(name));
  if (search.value !== value || name !== 'search') search.value = name === 'search' ? value : '';
  if (name === 'parse') parseTab.setAttribute('href', location.hash);
  else if (place && parseTab.hash === '#parse') parseTab.setAttribute('href', place.sentence); // after a reload

  main.querySelector('.sentence')?.focus({ preventScroll: true });
  const section = inMain('section').find(section => section.dataset.name === parameters.get('at'));
  if (place) restore(place);
  else if (section) reveal(section);
  else scrollTo(0, 0);
}

const visits = keepPlaces({ show, note });

document.getElementById('name').textContent = shownName;
if (isLanguage) document.querySelector('header').after(grammarBar());
if (query.get('sentence')?.startsWith('#parse')) parseTab.setAttribute('href', query.get('sentence'));
search.addEventListener('input', () => {
  isSearchOnTop ||= !addressed().has('search');
  visits.type(fragment({ search: search.value }));
});
search.addEventListener('keydown', event => {
  if (event.key === 'Escape') {
    event.preventDefault(); // which would only empty the box
    main.focus({ preventScroll: true });
    if (addressed().has('search')) isSearchOnTop ? history.back() : visits.go('#');
  }
  const first = main.querySelector('table a');
  if (event.key !== 'Enter' || !search.value || !first) return;
  event.preventDefault();
  main.focus({ preventScroll: true });
  first.click();
});
addEventListener('click', event => {
  const link = linkOf(event), away = event.target.closest('a[href^="?"]');
  if (away) takeSentenceAlong(away, parseTab.getAttribute('href'));
  if (!link) return;
  event.preventDefault();
  visits.go(link);
});
focusOnSlash(search);
visits.start();
