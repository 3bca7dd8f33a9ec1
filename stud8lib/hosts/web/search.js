// The search page. Its index is Pagefind's, with one record for each section of the book.

import { element } from "./effects.js";
import { BOOK } from "./keeping.js";

const AT_A_TIME = 20;
const RANKING = { pageLength: 0.2, termSaturation: 2, metaWeights: { title: 0, url: 0 } };

// A low such as 8-6-4-2-A or A2468 is indexed as one word: its ranks sorted, and then as written.
const RANKS = /\b(?:(?:10|[2-9jqka])(?:-(?:10|[2-9jqka])){3,6}|[2-8a]{5})\b/gi;
const asOneWord = (ranks) => `ǂ${[...ranks.toLowerCase().replaceAll("-", "")].sort().join("")}x`;
const asWritten = (text) =>
  text.replace(/ǂ[\da-z]+x([\da-z]+)/g, (_, ranks) => ranks.replaceAll("z", "-").toUpperCase());

const bare = (text) =>
  text
    .normalize("NFD")
    .replace(/[^\p{L}\p{N}\s]/gu, "")
    .toLowerCase();

// Pagefind shortens a word that it doesn't know until something matches, so "aardvark" finds "a".
// A word is really there if the book has some form of it, or a longer word that starts with it.
async function isInTheBook(pagefind, word) {
  if ((await pagefind.search(`"${word}"`)).results.length) return true;
  const [best] = (await pagefind.search(word)).results;
  return best !== undefined && bare((await best.data()).content).includes(bare(word));
}

async function sectionsWith(pagefind, typed) {
  const query = typed.replace(RANKS, asOneWord);
  const words = query.replaceAll('"', " ").split(/\s+/).filter(bare);
  const known = await Promise.all(words.map((word) => isInTheBook(pagefind, word)));
  return words.length && known.every(Boolean) ? (await pagefind.search(query)).results : [];
}

async function result(found) {
  const { meta, excerpt } = await found.data();
  const link = element("a", { href: BOOK + meta.url }, meta.title);
  const innerHTML = asWritten(excerpt); // escaped by Pagefind
  return element("li", {}, link, element("p", { innerHTML }));
}

export async function startSearch(form) {
  const [field, status, list] = form.children;
  const pagefind = await import(`${BOOK}pagefind/pagefind.js`);
  await pagefind.options({ excerptLength: 26, ranking: RANKING });

  const more = element("button", { type: "button", hidden: true });
  list.after(more);

  async function search(most = AT_A_TIME) {
    const words = field.value.trim();
    history.replaceState(null, "", words ? `?${new URLSearchParams({ q: words })}` : "?");
    const results = await sectionsWith(pagefind, words);
    const items = await Promise.all(results.slice(0, most).map(result));
    if (words !== field.value.trim()) return;
    list.replaceChildren(...items);
    if (most > AT_A_TIME) items[most - AT_A_TIME].firstChild.focus();
    more.hidden = results.length <= most;
    more.textContent = `Show ${Math.min(results.length - most, AT_A_TIME)} more`;
    more.onclick = () => search(most + AT_A_TIME);
    const count =
      results.length === 1 ? "1 section has" : `${results.length || "No"} sections have`;
    status.textContent = words && `${count} “${words}”.`;
  }

  field.value ||= new URLSearchParams(location.search).get("q") ?? "";
  field.focus();
  form.oninput = () => search();
  form.onsubmit = (event) => event.preventDefault();
  await search();
}
