// Safari deletes a site's storage after a week without a visit, and a review can fall due later
// than that. So once there is real work to lose, the reader is told how to keep it.
import { announce, element } from "./effects.js";

const REAL_WORK = 20; // answers and widgets
const WEEK_MS = 7 * 24 * 60 * 60 * 1000;
const WARNING =
  "Your browser may delete your progress if you stay away for a week. To keep it, export it to " +
  "a file, or add the book to your home screen and import it there.";

let hasAsked = false;

/** The offer goes under this widget, where it covers nothing and Continue leads to it. */
export async function safeguard(shelf, root) {
  if (hasAsked || shelf.count(["work/", "stud8.practice."]) < REAL_WORK) return;
  hasAsked = true;
  if (Date.now() - (shelf.record("warned").at ?? 0) < WEEK_MS) return;
  if (matchMedia("(display-mode: standalone)").matches) return;
  if (await navigator.storage?.persist?.().catch(() => false)) return;
  shelf.put({ warned: JSON.stringify({ version: 1, at: Date.now() }) }, true);
  const practice = document.querySelector("a[href$='practice.html'], #export");
  const href = `${practice?.href ?? ""}#export`;
  const links = practice ? [element("a", { href }, "Export my work")] : [];
  const offer = announce(WARNING, ...links);
  offer.classList.add("s8-in-the-page");
  (root.closest(".cell") ?? root).after(offer);
}
