// The language, and the way between its grammars. The URL's query names the one that is shown; grammars.go describes the data.

function remembered(compute) {
  const known = new Map();
  return key => {
    if (!known.has(key)) known.set(key, compute(key));
    return known.get(key);
  };
}

const language = JSON.parse(document.getElementById('whole').textContent);
const grammarElements = document.querySelectorAll('#whole ~ script[type$=json]');
const grammarAt = remembered(index => JSON.parse(grammarElements[index].textContent));
const isLanguage = language.grammars.length > 1;

const query = new URLSearchParams(location.search);
const shownGrammar = grammarElements[query.get('grammar')] ? Number(query.get('grammar')) : language.opening;
const shownName = isLanguage ? language.grammars[shownGrammar].name : language.name;

// addressIn returns that of a view of any grammar.
const addressIn = (grammar, parameters) => (grammar === shownGrammar ? '' : `?grammar=${grammar}`) + fragment(parameters);

// grammarBar has a link to each grammar.
function grammarBar() {
  const link = ({ name, conflicts }, i) => h('a', { href: `?grammar=${i}`, 'aria-current': i === shownGrammar && 'true' }, name, conflicts > 0 && ` (${counted(conflicts, 'conflict')})`);
  return h('section', { id: 'language' }, 'Grammars: ', spaced(language.grammars.map(link)));
}

// takeSentenceAlong has a link to another grammar keep what the stepper shows, which a new load of the page would forget.
function takeSentenceAlong(link, sentence) {
  const url = new URL(link.getAttribute('href'), location);
  url.searchParams.set('sentence', sentence);
  if (link.closest('#language') && addressed().has('parse')) url.hash = sentence;
  link.setAttribute('href', url.search + url.hash);
}
