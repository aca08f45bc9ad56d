// The view that steps through a sentence. Steps count from 1, as in weft trace.

const STEPS_AROUND = 5, SHOWN_FRAMES = 16, SHOWN_TOKENS = 12;

// actionOfStep says what a step does, why that beat its rivals, and what else the parser tried there.
function actionOfStep({ stack: { grammar, state }, move, moves, after, position }, input) {
  if (!move) return 'error';
  if (move.kind === FINISH && !after) return 'accept';
  const isShift = move.kind === TAKE || move.kind === PASS, others = moves.filter(other => other !== move);
  const why = decisionOf(state, isShift ? after.node.symbol : machineOf(grammar).symbolOf.get(input[position]), grammar)?.why;
  return [
    moveLine(isShift ? { ...move, to: after.state } : move, grammar),
    others.length > 0 ? h('div.choice', h('span.badge', 'choice'), ' also tried: ', others.map((other, i) => [i > 0 && '; ', moveLine(other, grammar)])) : h('div.faint', why)];
}

function stepRow(run, index, current, go) {
  const step = run.steps[index], frames = framesOf(step.stack, SHOWN_FRAMES);
  const input = run.input.slice(step.position, step.position + SHOWN_TOKENS);
  const frameText = ({ node, call, below, state, grammar }) => [node && [symbolLink(node.symbol, node.grammar), ' '], call && below && '⟩ ', stateLink(state, grammar)];
  const row = h(index === current ? 'tr.chosen' : 'tr', { click: event => event.target.closest('a') || go(index), 'data-centre': index === current },
    h('td.faint', index + 1),
    h('td', h('code', frames[0].below && '… ', spaced(frames.map(frameText)))),
    h('td', h('code', spaced(input.map(tokenLink))), input.at(-1) !== END && ' …'),
    h('td', actionOfStep(step, run.input)));
  for (const link of row.querySelectorAll('a')) link.tabIndex = index === current ? 0 : -1;
  return row;
}

// drawStep returns the steps round one, and the trees on its stack.
function drawStep(run, current, go) {
  const count = Math.min(run.steps.length, 2 * STEPS_AROUND + 1);
  const from = Math.max(0, Math.min(current - STEPS_AROUND, run.steps.length - count));
  const trees = framesOf(run.steps[current].stack).flatMap(frame => frame.node ?? []);
  return [
    h('div.scroll.rows', h('table.steps',
      h('tr', ['', 'Stack', 'Input', 'Action'].map(title => h('th', title))),
      range(count).map(i => stepRow(run, from + i, current, go)))),
    trees.length ? drawTrees(trees, { shortensChains: true }) : h('div.picture.faint', 'The stack has no trees yet.'),
  ];
}

// stepper returns the controls for a run. They fill panes with the step, and below with its state's items.
function stepper(text, run, start, panes, below) {
  const last = run.steps.length - 1, position = h('span.faint');
  // A drag changes the address only at its end: after too many changes a browser ignores them, and links too.
  const slider = h('input', { type: 'range', min: 0, max: last, 'aria-label': 'Step', input: () => show(slider.valueAsNumber), change: () => go(slider.valueAsNumber) });
  const button = (label, target) => h('button', { click: () => go(target(slider.valueAsNumber)) }, label);
  const show = index => {
    const current = Math.min(Math.max(index, 0), last), { state, grammar } = run.steps[current].stack;
    slider.value = current;
    position.textContent = `step ${current + 1} of ${last + 1}`;
    panes.replaceChildren(...drawStep(run, current, go));
    below.replaceChildren(section(['Items of state ', stateLink(state, grammar)], grammar === shownGrammar ? itemsOf(state) : grammarAt(grammar).states[state].k,
      item => [ruleLink(item[0], grammar), itemLine(item, grammar)], 20));
    centreAll(panes);
    return current;
  };
  const go = index => rememberSentence(sentenceAddress(text, { step: show(index) + 1 }));
  show(start ?? last);
  const choices = range(last).filter(i => run.steps[i].moves.length > 1);
  return h('div.controls', button('First', () => 0), button('Back', at => at - 1), button('Next', at => at + 1), button('Last', () => last),
    choices.length > 0 && button('Next choice', at => choices.find(i => i > at) ?? choices[0]), slider, position);
}

// chosenEntry returns the thread that the address names, or else an entry of the grammar that the page opens on.
function chosenEntry() {
  const named = entries.find(id => String(id) === addressed().get('entry')), inOrder = entries.toReversed();
  return named ?? inOrder.find(id => language.threads[id].grammar === language.opening) ?? entries[0];
}

const sentenceAddress = (text, more) => ({ parse: text, ...entries.length > 1 && { entry: chosenEntry() }, ...more });

function entryMenu(box) {
  const option = id => h('option', { value: id, selected: id === chosenEntry() }, language.threads[id].symbol, isLanguage && ` in ${language.grammars[language.threads[id].grammar].name}`);
  const change = event => {
    rememberSentence({ parse: box.value, entry: event.target.value });
    box.dispatchEvent(new Event('input'));
  };
  return entries.length > 1 && h('label', 'Start at ', h('select', { change }, entries.toReversed().map(option)));
}

const parseTitle = text => text.trim() ? `Parse: ${clipped(text.trim(), 60)}` : 'Parse';

function parseView(text, parameters) {
  if (language.hasChoose) return [h('h1', 'Parse'), h('p.advice', 'This language has a %choose, and a page cannot call its Go function.')];
  if (!entries.length) return [h('h1', 'Parse'), h('p.advice', 'This language has no entry: every grammar is a thread without %export.')];
  const result = h('div.contents'), below = h('div');
  const show = (text, step) => {
    const { words, tokens } = readSentence(text), panes = h('div.contents');
    const run = parse(tokens.length === words.length ? [...tokens, END] : tokens, chosenEntry());
    const hasSteps = run.steps.length > 0 && (words.length > 0 || step !== undefined || run.outcome === 'accepted');
    below.replaceChildren();
    result.replaceChildren(h('div.contents', hasSteps && stepper(text, run, step, panes, below), verdict(run, words), panes));
  };
  const box = h('input.sentence', {
    placeholder: 'Tokens, with blanks between them', 'aria-label': 'Sentence', spellcheck: 'false', autocomplete: 'off',
    input: () => {
      rememberSentence(sentenceAddress(box.value));
      setTitle(parseTitle(box.value));
      show(box.value);
      centreAll(result);
    },
  });
  box.value = text; // which, unlike the attribute, leaves the caret at the end
  const step = Number.parseInt(parameters.get('step'), 10);
  show(text, Number.isNaN(step) ? undefined : step - 1);
  return [h('div.stepper', h('h1', { 'data-title': parseTitle(text) }, 'Parse a sentence'), entryMenu(box), box, result), below];
}
