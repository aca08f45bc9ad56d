"use strict";
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const search = document.querySelector("nav input");
const message = document.querySelector("[role=status]");
const index = all("nav div a");
const sections = all("section"); // in the order of the index
const contested = all("article");
const words = sections.map(s => all("h3, .comment", s).map(e => e.textContent).join("\n").toLowerCase());

// The places that list each terminal, found on the first search.
let places;
function placesOf(terminal) {
  if (!places) {
    places = new Map();
    for (const item of document.querySelectorAll(".terminals li")) {
      if (!places.has(item.textContent)) places.set(item.textContent, []);
      places.get(item.textContent).push(item);
    }
  }
  return places.get(terminal) ?? [];
}

// Shows the grammars that can start on the terminal in the box, or else those that mention its text.
function filter() {
  const query = search.value.trim();
  const items = query ? placesOf(query) : [];
  const holders = new Set(items.map(item => item.closest("section, article")));
  let shown = 0;
  sections.forEach((section, i) => {
    const matches = items.length ? holders.has(section) : words[i].includes(query.toLowerCase());
    section.hidden = index[i].hidden = !matches;
    shown += matches;
  });
  for (const row of contested) row.hidden = query !== "" && !holders.has(row);
  for (const heading of all("main h2")) heading.hidden = query !== "" && !hasVisibleEntry(heading);
  document.querySelector("header").hidden = query !== "";
  message.textContent = query && `${shown} of ${sections.length} ${items.length ? "can start on " + query : "match"}`;

  // Mark the terminal, and the calls through which it comes.
  for (const element of all(".found")) element.classList.remove("found");
  const through = [...holders].flatMap(holder => all(".calls a", holder)).filter(a => holders.has(target(a)));
  for (const element of [...items, ...through]) element.classList.add("found");
}

function hasVisibleEntry(heading) {
  let entry = heading.nextElementSibling;
  while (entry?.hidden && entry.tagName !== "H2") entry = entry.nextElementSibling;
  return entry?.matches("section, article");
}

const target = link => document.getElementById(link.hash.slice(1));

function find(text) {
  search.value = text;
  filter();
}

search.addEventListener("input", () => {
  filter();
  scrollTo(0, 0);
});
search.addEventListener("keydown", event => {
  if (event.key === "Enter") index.find(link => !link.hidden)?.click();
});
document.addEventListener("keydown", event => {
  if (event.key === "/" && event.target !== search) {
    event.preventDefault();
    search.select();
    search.focus();
  }
});
document.addEventListener("click", event => {
  const terminal = event.target.closest(".terminals li");
  if (terminal) {
    find(terminal.textContent);
    terminal.closest("section, article").scrollIntoView();
  }
  const link = event.target.closest("a");
  if (link && target(link).hidden) find("");
});
// The Back button may return to a grammar that is now filtered out.
addEventListener("hashchange", () => {
  if (target(location)?.hidden) {
    find("");
    target(location).scrollIntoView();
  }
});
