// Shows a tap on a card while Python is still loading, since entering and picking cards need no rule
// of poker. Python gets the same taps when it comes, and from then on every view is its own.

import { element } from "./effects.js";
import { reveal } from "./steady.js";

const all = (scope, selector) => [...scope.querySelectorAll(selector)];
const press = (button, isPressed) => button.setAttribute("aria-pressed", isPressed);
const isPressed = (button) => button.getAttribute("aria-pressed") === "true";
const isEmpty = (slot) => Boolean(slot.querySelector(".s8-empty"));
const cardIn = (button) => button.firstElementChild.getAttribute("aria-label").split(",")[0];

/** Takes a card out, and closes up the hand. */
function takeOut(slot, hand) {
  const held = hand.filter((other) => !isEmpty(other));
  const faces = held.filter((other) => other !== slot).map((other) => other.firstElementChild);
  const ariaLabel = `Empty slot ${held.length}`;
  faces.push(element("span", { className: "s8-empty", role: "img", ariaLabel }));
  for (const [place, other] of held.entries()) other.replaceChildren(faces[place]);
}

/** The deck and its slots, as `widgets/card_entry.py` has them. */
function enter(stage, action, value) {
  const seats = all(stage, ".s8-seat");
  const hands = seats.map((seat) => all(seat, "[data-do=slot]"));
  const [slots, keys] = [hands.flat(), all(stage, "[data-do=tap]")];
  const handOf = (slot) => hands.find((hand) => hand.includes(slot));
  let ready = slots.find(isPressed);
  if (!keys.length) return false; // the deck is put away
  if (action === "tap") {
    if (!ready) return true;
    ready.replaceChildren(keys.find((key) => key.value === value).firstChild.cloneNode(true));
    ready = [...slots.slice(slots.indexOf(handOf(ready)[0])), ...slots].find(isEmpty);
  } else if (action === "slot" && value) {
    const tapped = slots.find((slot) => slot.value === value);
    ready = isEmpty(tapped) ? handOf(tapped).find(isEmpty) : tapped;
  } else if (action === "erase") {
    const upToHere = slots.slice(0, ready ? slots.indexOf(ready) + 1 : slots.length);
    const last = upToHere.findLast((slot) => !isEmpty(slot));
    if (!last) return true;
    takeOut(last, handOf(last));
    ready = handOf(last).find(isEmpty);
  } else if (action === "add") {
    const spares = stage.querySelector("template")?.content;
    const spare = spares?.querySelector(`[data-key="seat ${seats.length}"]`)?.cloneNode(true);
    if (!spare) return false;
    seats.at(-1).after(spare);
    slots.push(...all(spare, "[data-do=slot]"));
    ready = slots.find(isEmpty);
  } else {
    return false;
  }
  const used = new Set(slots.filter((slot) => slot !== ready).map(cardIn));
  for (const slot of slots) if (isPressed(slot) !== (slot === ready)) press(slot, slot === ready);
  for (const key of keys) key.ariaDisabled = used.has(cardIn(key)) ? "true" : null;
  const isNewHand = ready && (action === "add" || ready === handOf(ready)?.[0]);
  if (isNewHand) reveal([ready.closest(".s8-seat")]);
  return true;
}

const picksOf = new WeakMap(); // for each of the tabs, High and Low, the options that are picked

/** Five cards for each tab, as `Reply.on_choose` has them. */
function pick(felt, action, value) {
  const [tabs, cards] = [all(felt, "[data-do=focus]"), all(felt, ".s8-key")];
  const none = felt.querySelector(".s8-pill[data-do=choose]");
  const [name, option] = [value.split(" ")[0], Number(value.split(" ")[1])];
  const picks = (tab) => picksOf.get(tab) ?? [];
  const places = [...cards.keys()];
  let tab = tabs.find((one) => one.value === name);
  if (!tab || !["choose", "focus"].includes(action)) return false;
  for (const one of action === "focus" || !isPressed(tab) ? tabs : []) {
    const two = picks(one).length === 2 && picks(one); // they're the two to leave out
    if (two)
      picksOf.set(
        one,
        places.filter((place) => !two.includes(place)),
      );
  }
  if (action === "choose") {
    const others = picks(tab).filter((one) => one !== option && one < cards.length);
    const isCard = option < cards.length;
    const after = picks(tab).includes(option) ? others : [...(isCard ? others : []), option];
    if (after.length <= 5) picksOf.set(tab, after);
    if (after.length === 5 && !picks(tabs[1]).length) tab = tabs[1];
  }
  for (const one of tabs) press(one, one === tab);
  press(none, picks(tabs[1]).includes(cards.length));
  for (const [place, card] of cards.entries()) {
    card.value = `${tab.value} ${place}`;
    press(card, picks(tab).includes(place));
    card.firstChild.classList.toggle("s8-high", picks(tabs[0]).includes(place));
    card.firstChild.classList.toggle("s8-low", picks(tabs[1]).includes(place));
  }
  felt.querySelector("[data-say]").textContent = tab.dataset.prompt;
  return true;
}

/** Shows this event's result if it can, and says whether it did. */
export function echo(body, { action, value }) {
  const deck = body.querySelector("[data-echo=deck]");
  if (deck) return enter(deck, action, value);
  const five = body.querySelector("[data-prompt]")?.closest(".s8-felt");
  return Boolean(five) && pick(five, action, value);
}

let [rank, isAfterCard] = ["", false];

/** With the deck open, typing a rank and then a suit presses that key. */
export function typeOnDeck(body, event) {
  const { key, target, ctrlKey, metaKey, altKey } = event;
  if (key === " " && isAfterCard) event.preventDefault(); // it would press a button, or scroll
  isAfterCard = false;
  if (key.length > 1 || ctrlKey || metaKey || altKey || target.matches("input, textarea")) return;
  const wanted = `${rank}${key}`.toLowerCase();
  const found = all(body, "[data-do=tap]").find(({ value }) => value.toLowerCase() === wanted);
  rank = found ? "" : key.replace("0", "t");
  isAfterCard = Boolean(found);
  found?.click();
}
