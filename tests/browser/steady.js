// Uses a widget as a reader would, and reports whatever jumped or was left off the screen.
// It knows the page only by what a reader sees, and not by the marks that the script scrolls to.

window.steady = (() => {
  const STEP = "[aria-current=step]:not(.s8-all *)"; // in a list of them all, none is needed most
  const NEEDED = `.s8-headline, .s8-problem, .s8-news, .s8-title, .s8-keypad, ${STEP}`;
  const pause = (ms) => new Promise((go) => setTimeout(go, ms));
  const visible = (node) => node.checkVisibility() && !node.closest("[inert]");
  const top = (node) => node.getBoundingClientRect().top;
  const name = (node) => (node.ariaLabel ?? node.name ?? "") || node.textContent.slice(0, 40);

  let tapped = 0;

  async function idle(root) {
    while (root.matches("[aria-busy], :has(.s8-shuffling)")) await pause(2);
  }

  function isOnScreen(node) {
    const header = document.querySelector(".bd-header-article").getBoundingClientRect().bottom;
    const box = node.getBoundingClientRect();
    return box.top >= header - 3 && box.bottom <= innerHeight + 3;
  }

  function needed(root) {
    const nodes = [...root.querySelectorAll(NEEDED)].filter(visible);
    const about = (node) => (node.matches(".s8-keypad") ? "the deck" : node.textContent);
    return new Map(nodes.map((node) => [node, about(node)]));
  }

  /** Put the control somewhere in the lower part of the screen, where thumbs are. */
  function reach(node, turn) {
    node.scrollIntoView({ block: turn % 2 ? "end" : "center", behavior: "instant" });
  }

  const THINGS = ".s8-card:not(.s8-back, .s8-keys *), .s8-figure, .s8-plate, .s8-did, .s8-about";
  const canvas = document.createElement("canvas").getContext("2d");
  const shared = (one, other) => [
    Math.min(one.right, other.right) - Math.max(one.left, other.left),
    Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top),
  ];

  /** Cards, amounts and names that lie on one another, or that their felt or the screen cuts off. */
  function crowded(root) {
    const things = [...root.querySelectorAll(THINGS)]
      .filter((node) => node.checkVisibility() && !node.closest(".s8-more, .s8-game, .s8-still"))
      .map((node) => [node, node.getBoundingClientRect(), node.closest(".s8-felt")]);
    return things.flatMap(([node, box, felt], index) => {
      const frame = felt?.getBoundingClientRect() ?? {
        ...box.toJSON(),
        left: 0,
        right: innerWidth,
      };
      const [across, down] = shared(box, frame);
      if (across < box.width - 3 || down < box.height - 3) return [`“${name(node)}” is cut off`];
      return things
        .slice(0, index)
        .filter(
          ([other, its, on]) =>
            felt && on === felt && !other.contains(node) && Math.min(...shared(box, its)) > 4,
        )
        .map(([other]) => `“${name(node)}” lies on “${name(other)}”`);
    });
  }

  function clippedChoices(root) {
    return [...root.querySelectorAll("select")].filter(visible).flatMap((list) => {
      canvas.font = getComputedStyle(list).font;
      const widest = Math.max(
        ...[...list.options].map(({ text }) => canvas.measureText(text).width),
      );
      return widest > list.clientWidth - 30 ? [`the list “${list.name}” clips its choices`] : [];
    });
  }

  /** A table is only any use if all of it can be seen along with its buttons. */
  function tooTall(root) {
    const [table, dock] = [".s8-seated, [data-show] .s8-felt:has(.s8-seen)", ".s8-dock"].map(
      (one) => root.querySelector(one),
    );
    if (!(table && dock) || !visible(table)) return [];
    const room = innerHeight - document.querySelector(".bd-header-article").offsetHeight;
    const over = dock.getBoundingClientRect().bottom - top(table) - room;
    return over > 3 ? [`the table and its buttons are ${Math.round(over)} px too tall`] : [];
  }

  function isUncovered(field) {
    const { x, y, width, height } = field.getBoundingClientRect();
    return document.elementFromPoint(x + width / 2, y + height / 2) === field;
  }

  async function tap(root, control, turn) {
    reach(control, turn);
    const [before, was, scrolled, label] = [needed(root), top(control), scrollY, name(control)];
    const felt = root.querySelector(".s8-felt");
    const wasHidden = felt && ![felt, ...root.querySelectorAll(".s8-question")].every(isOnScreen);
    const unseen = [...before.keys()].filter((node) => !isOnScreen(node));
    const wasFocused = document.activeElement;
    tapped += 1;
    control.click();
    await idle(root);
    const news = [...needed(root)].filter(([node, text]) => before.get(node) !== text);
    const faults = [...crowded(root), ...clippedChoices(root), ...tooTall(root)];
    const focused = document.activeElement;
    if (focused !== wasFocused && focused.matches("input") && !isUncovered(focused))
      faults.push("a new field is covered");
    // A plain fold only uncovers what was there, and words that were there before are not news.
    const isPlainFold = control.matches("details:not([data-do]) > summary");
    const [next] = news.find(([, text]) => ![...before.values()].includes(text)) ?? [];
    if (next && !isPlainFold && !isOnScreen(next)) {
      faults.push(`after “${label}”, “${name(next)}” is off the screen`);
    }
    const box = root.getBoundingClientRect();
    const isLost = !isOnScreen(control) && (box.bottom < 100 || box.top > innerHeight - 40);
    if (isLost) faults.push(`“${label}” lost the widget`);
    // The page may scroll, but only to show something new, or a felt that was out of view.
    const isScrolled =
      scrollY !== scrolled && (news.length || wasHidden || unseen.some(isOnScreen));
    const isMoved = control.isConnected && visible(control) && Math.abs(top(control) - was) > 1.5;
    const end = top(control) < was ? 0 : document.documentElement.scrollHeight - innerHeight;
    const isAtAnEnd = Math.abs(scrollY - end) < 1; // so the page could give no more
    const isNewQuestion = news.some(([node]) => node.matches(".s8-asking .s8-title"));
    const mayMove = isScrolled || isAtAnEnd || isNewQuestion;
    if (
      isMoved &&
      !mayMove &&
      !control.matches("summary, [data-do=all], [data-tool] [data-once], .s8-entry *")
    )
      faults.push(`“${label}” moved by ${top(control) - was}`);
    return faults;
  }

  async function type(root, field, text) {
    reach(field, 0);
    field.focus({ preventScroll: true });
    const was = top(field);
    field.value = text;
    const wait = setTimeout;
    window.setTimeout = (work) => wait(work); // so that the pause in typing is over at once
    field.dispatchEvent(new Event("input", { bubbles: true }));
    window.setTimeout = wait;
    await pause(10);
    await idle(root);
    const isStill = field === document.activeElement && Math.abs(top(field) - was) <= 1.5;
    if (!isUncovered(field)) return [`the field “${field.name}” is covered after “${text}”`];
    return isStill ? [] : [`the field “${field.name}” moved after “${text}”`];
  }

  return {
    async use(root, taps) {
      // However fast the machine, no two of these taps may pass for a double tap.
      Object.defineProperty(Event.prototype, "timeStamp", { get: () => 1000 * tapped });
      // Laying out all the other widgets after each tap would take most of the time.
      for (const cell of document.querySelectorAll(".cell")) {
        const skipped = "content-visibility: hidden; contain-intrinsic-size: 0 400px";
        cell.style.cssText = cell.contains(root) ? "" : skipped;
      }
      const faults = [];
      const fields = [...root.querySelectorAll("input[type=text]:not([name^=answer])")];
      const field = fields.filter(visible)[0];
      for (const text of field ? ["x", field.value] : [])
        faults.push(...(await type(root, field, text)));
      for (let turn = 0; turn < taps; turn++) {
        const pressable = "button[data-do]:not([aria-disabled]), summary";
        const all = [...root.querySelectorAll(pressable)].filter(visible);
        const kindOf = (node) => node.closest("[data-do]")?.dataset.do ?? "fold";
        const kinds = [...new Set(all.map(kindOf))].filter((kind) => kind !== "save");
        const some = all.filter((node) => kindOf(node) === kinds[((turn * 7) % 11) % kinds.length]);
        faults.push(...(await tap(root, some[(turn * 5) % some.length], turn)));
      }
      return [...new Set(faults)];
    },

    crowded: (root) => [...crowded(root), ...tooTall(root)],

    /** From the top of the prompt to the foot of the verdict's headline, less the room there is. */
    overflow(root) {
      const header = document.querySelector(".bd-header-article").offsetHeight;
      const last = root.querySelector(".s8-headline") ?? root.querySelector(".s8-main");
      const height = last.getBoundingClientRect().bottom - top(root.querySelector(".s8-title"));
      return height - (innerHeight - header);
    },
  };
})();
