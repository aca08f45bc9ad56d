// Railroad diagrams. A track has a width, reaches up and down from its line, and draws itself from a point on that.

const BEND = 10, SPACE = 12, BOX = 24;

const rail = d => svg('path', { d, class: 'branch' });
const straight = (x, y, to) => to > x && rail(`M${x} ${y}H${to}`);
const emptyTrack = { width: 0, up: 0, down: 0, draw: () => [] };

// station is a box with some text: round for a token, and a link if it has an address.
function station(text, href, kind, caption) {
  const width = Math.ceil(Math.max(textWidth(text) + 20, caption ? textWidth(caption) * .85 : 0));
  const draw = (x, y) => [
    svg(href ? 'a' : 'g', { href },
      svg('rect', { x, y: y - BOX / 2, width, height: BOX, rx: kind === 'terminal' ? BOX / 2 : 3, class: 'box' }),
      svg('text', { x: x + width / 2, y: y + 4, 'text-anchor': 'middle', class: kind }, text)),
    caption && svg('text', { x: x + width / 2, y: y - BOX / 2 - 4, 'text-anchor': 'middle', class: 'caption' }, caption)];
  return { width, up: BOX / 2 + (caption ? 14 : 0), down: BOX / 2, draw };
}

// captioned writes some words above a track, such as the name of its field.
function captioned(track, caption) {
  if (!caption) return track;
  const width = Math.max(track.width, Math.ceil(textWidth(caption) * .85));
  const draw = (x, y) => [track.draw(x, y), straight(x + track.width, y, x + width), svg('text', { x, y: y - track.up - 4, class: 'caption' }, caption)];
  return { ...track, width, up: track.up + 14, draw };
}

function inRow(tracks) {
  const most = side => Math.max(0, ...tracks.map(track => track[side]));
  const draw = (x, y) => tracks.map((track, i) => {
    const start = x + (i && SPACE), parts = [straight(x, y, start), track.draw(start, y)];
    x = start + track.width;
    return parts;
  });
  return { width: tracks.reduce((sum, track, i) => sum + track.width + (i && SPACE), 0), up: most('up'), down: most('down'), draw };
}

// stacked puts tracks one under the other. side returns the rail that joins one to the line, on the left (1) or right (-1).
function stacked(tracks, side) {
  const inner = Math.max(...tracks.map(track => track.width)), width = inner + 4 * BEND, drops = [0];
  tracks.slice(1).forEach((track, i) => drops.push(drops[i] + Math.max(2 * BEND, tracks[i].down + 8 + track.up)));
  const draw = (x, y) => tracks.map((track, i) => [
    i ? [rail(side(x, y, y + drops[i], 1)), rail(side(x + width, y, y + drops[i], -1))] : [straight(x, y, x + 2 * BEND), straight(x + width - 2 * BEND, y, x + width)],
    track.draw(x + 2 * BEND, y + drops[i]), straight(x + 2 * BEND + track.width, y + drops[i], x + 2 * BEND + inner)]);
  return { width, up: tracks[0].up, down: drops.at(-1) + tracks.at(-1).down, draw };
}

const turnDown = (y, to, sign) => `V${to - BEND}q0 ${BEND} ${sign * BEND} ${BEND}`;
const oneOf = tracks => tracks.length === 1 ? tracks[0] : stacked(tracks, (x, y, to, sign) => `M${x} ${y}q${sign * BEND} 0 ${sign * BEND} ${BEND}` + turnDown(y, to, sign));
const repeated = (track, back = emptyTrack) => stacked([track, back], (x, y, to, sign) => `M${x + sign * 2 * BEND} ${y}q${-sign * BEND} 0 ${-sign * BEND} ${BEND}` + turnDown(y, to, sign));
const optional = track => oneOf([emptyTrack, track]);

// railroad draws some alternatives of a definition.
function railroad(definition, alternatives) {
  const scope = { grammar: shownGrammar, definition };
  const ofAlternative = ({ g: guards, p: parts = [] }) => captioned(inRow(parts.map(ofPart)), guards);
  const ofPart = part => {
    const inner = () => part.inner.map(ofAlternative), { href, kind } = meaningOf(part.s ?? '', scope);
    const isList = part.inner?.length === 2 && /^sep1?$/.test(part.s) && !href;
    switch (isList ? part.s : part.shape) {
      case 'option': return captioned(optional(inner()[0]), part.label);
      case 'star': return captioned(optional(repeated(inner()[0])), part.label);
      case 'plus': return captioned(repeated(inner()[0]), part.label);
      case 'sep': return captioned(optional(repeated(...inner())), part.label);
      case 'sep1': return captioned(repeated(...inner()), part.label);
      case 'choice': return captioned(oneOf(inner()), part.label);
      case 'contest':
      case 'lazy': return captioned(oneOf(inner()), [part.around[0].split(/[( ]/)[0], part.label].filter(Boolean).join(' '));
      default: return station(h('code', partText({ ...part, label: '' }, scope)).textContent, href, kind, part.label);
    }
  };
  const track = oneOf(alternatives.map(ofAlternative)), END_RAIL = 14, y = Math.max(track.up, 8) + 2, width = track.width + 2 * END_RAIL;
  return picture(width + 4, y + Math.max(track.down, 8) + 2, `diagram of ${definition.name}`,
    rail(`M2 ${y - 7}v14m0 -7h${END_RAIL}M${width + 2} ${y - 7}v14m0 -7h${-END_RAIL}`), track.draw(END_RAIL + 2, y));
}
