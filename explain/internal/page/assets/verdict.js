// What the stepper says about a sentence.

const SHOWN_EXPECTED = 10, SHOWN_ALIKE = 5;

// spellingOf returns a word that can be typed for a terminal, if there is one.
const spellingOf = remembered(token => [tokenName(token), language.tokens[token].alias].find(word => spellings.get(word) === token));

// choices lists tokens. Each is a link to the sentence that has it in place of the word at a position.
function choices(tokens, words, position) {
  const link = token => {
    const word = token !== END && spellingOf(token);
    return word ? h('a.terminal', { href: fragment(sentenceAddress(words.toSpliced(position, 1, word).join(' '))) }, word) : tokenLink(token);
  };
  const rest = tokens.slice(SHOWN_EXPECTED);
  return [
    h('code', spaced(tokens.slice(0, SHOWN_EXPECTED).map(link))),
    rest.length > 0 && [' ', h('details', h('summary', `and ${rest.length} more`), h('code', spaced(rest.map(link))))],
  ];
}

function tokensLike(word) {
  const alike = [...spellings].filter(([spelling, token]) => token > INVALID && !['error', '$unk'].includes(spelling) && spelling.toLowerCase().includes(word.toLowerCase()));
  return [...new Set(alike.sort((a, b) => a[0].length - b[0].length).map(([, symbol]) => symbol))].slice(0, SHOWN_ALIKE);
}

function unknownWord(words, position) {
  const word = words[position], alike = tokensLike(word);
  if (spellings.get(word) === END) return [h('code', word), ' can only be the last token.'];
  if (symbols.some(s => s.name === word)) return [h('code', word), ' is a nonterminal, and a sentence has only tokens.'];
  return ['The grammar has no token ', h('code', word), '.', alike.length > 0 && [' Tokens like it: ', choices(alike, words, position), '.']];
}

// invitation stands in place of a verdict while the box is empty.
function invitation(isAccepted) {
  const starters = parse([]).expected.filter(symbol => symbol !== END);
  return h('div.advice', isAccepted && 'The empty sentence is accepted. ', starters.length ? ['A sentence can start with ', choices(starters, [], 0)] : 'No token can start a sentence.');
}

function verdict(run, words) {
  if (!words.length) return invitation(run.outcome === 'accepted');
  const { position } = run, token = () => h('code', tokenLink(run.input[position]));
  const expected = run.expected.length > 0 && choices(run.expected, words, position);
  switch (run.outcome) {
    case 'accepted': return h('div.fix', `Accepted in ${counted(run.steps.length, 'step')}.`,
      run.steps.some(step => step.hasRival) && ' It has several trees, and this is the one that wins.');
    case 'looping': return h('div.fault', 'The parser goes round for ever without consuming ', token(), '.');
    case 'too long': return h('div.fault', 'This page cannot follow the parse to its end; try weft trace.');
  }
  if (run.outcome === 'unfinished') return h('div.fault', unknownWord(words, position), expected && [' Expected here: ', expected]);
  if (position === words.length && expected) return h('div.advice', 'The sentence ends too soon; expected ', expected);
  return h('div.fault', 'Unexpected ', token(), expected ? ['; expected ', expected] : '; no token can come here.');
}
