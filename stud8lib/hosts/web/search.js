// The search page. Its index is Pagefind's, with one record for each section of the book.

import { element } from "./effects.js";
import { BOOK } from "./keeping.js";

const MOST_RESULTS = 20;
const RANKING = { pageLength: 0.2, termSaturation: 2, metaWeights: { title: 0, url: 0 } };

// A low such as 8-6-4-2-A is indexed as one word, with its ranks in any order.
const RANKS = /\b(?:10|[2-9jqka])(?:-(?:10|[2-9jqka])){3,6}\b/gi;
const asOneWord = (ranks) => `low${[...ranks.toLowerCase().replaceAll("-", "")].sort().join("")}x`;

const SPELLED = /(<mark>)?low[\da-z]+x\.?(?:<\/mark>)? ([\w-]+)/g; // that word, and then the ranks

async function result(found) {
  const { meta, excerpt } = await found.data();
  const link = element("a", { href: BOOK + meta.url }, meta.title);
  const innerHTML = excerpt.replace(SPELLED, (_, mark, ranks) =>
    mark ? `<mark>${ranks}</mark>` : ranks,
  );
  return element("li", {}, link, element("p", { innerHTML })); // escaped by Pagefind
}

export async function startSearch(form) {
  const [field, status, list] = form.children;
  const pagefind = await import(`${BOOK}pagefind/pagefind.js`);
  await pagefind.options({ excerptLength: 26, ranking: RANKING });

  async function search() {
    const words = field.value.trim();
    history.replaceState(null, "", words ? `?${new URLSearchParams({ q: words })}` : "?");
    const { results } = await pagefind.search(words.replace(RANKS, asOneWord));
    const items = await Promise.all(results.slice(0, MOST_RESULTS).map(result));
    if (words !== field.value.trim()) return;
    list.replaceChildren(...items);
    const count =
      results.length === 1 ? "1 section has" : `${results.length || "No"} sections have`;
    status.textContent = words && `${count} “${words}”.`;
  }

  field.value ||= new URLSearchParams(location.search).get("q") ?? "";
  field.focus();
  form.oninput = search;
  form.onsubmit = (event) => event.preventDefault();
  await search();
}
