// Timers that run inside the page, so that the driver's own delays are not counted.

(() => {
  const when = (root, test) =>
    new Promise((resolve) => {
      const check = () => test() && resolve(watcher.disconnect());
      const watcher = new MutationObserver(check);
      watcher.observe(root, { attributes: true, childList: true, subtree: true });
      check();
    });

  const pause = (delay) => new Promise((go) => setTimeout(go, delay));

  /** From the click to the end of the first frame that shows its answer. It has a place on the
   * screen, as a finger's does, so that the guard against a double tap is timed too. */
  async function clickToPaint(button, pressed = 0) {
    const root = button.closest(".stud8-widget");
    const { x, y, width, height } = button.getBoundingClientRect();
    const place = { clientX: x + width / 2, clientY: y + height / 2 };
    button.dispatchEvent(new PointerEvent("pointerdown", { bubbles: true, ...place }));
    await pause(pressed);
    const start = performance.now();
    button.dispatchEvent(new MouseEvent("click", { bubbles: true, detail: 1, ...place }));
    await when(root, () => !root.hasAttribute("aria-busy"));
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    return performance.now() - start;
  }

  /** The same, once the button is on the screen and a very quick reader has got to it. */
  async function tapToPaint(find) {
    find().scrollIntoView({ block: "nearest", behavior: "instant" });
    await pause(50);
    return clickToPaint(find(), 50);
  }

  window.probes = {
    barePyodide(folder) {
      const code = `
        import { loadPyodide } from "${folder}pyodide.js";
        import createPyodideModule from "${folder}pyodide.asm.js";
        const pyodide = await loadPyodide({ indexURL: "${folder}", createPyodideModule });
        postMessage(pyodide.runPython("1 + 1"));`;
      const url = URL.createObjectURL(new Blob([code], { type: "text/javascript" }));
      return new Promise((resolve) => {
        new Worker(url, { type: "module" }).onmessage = () => resolve(performance.now());
      });
    },

    async firstAnswer() {
      const button = () => document.querySelector("[data-opened] [data-do]:enabled");
      await when(document, button);
      await clickToPaint(button());
      return performance.now();
    },

    /** Taps spread over whatever buttons each widget offers as it changes. The questions of `ask`
     * are so many that a few in each will do. */
    async clickEverything() {
      const times = [];
      for (const root of document.querySelectorAll(".stud8-widget")) {
        const [name] = root.dataset.name.split("-");
        root.scrollIntoView({ behavior: "instant" });
        await pause(200);
        for (let turn = 0; turn < (name === "ask" ? 6 : 20); turn++) {
          const find = () => {
            const offered = "button[data-do]:not([aria-disabled], [data-once])";
            const all = [...root.querySelectorAll(offered)];
            const kinds = [...new Set(all.map((button) => button.dataset.do))];
            const buttons = all.filter(({ dataset }) => dataset.do === kinds[turn % kinds.length]);
            return buttons[turn % buttons.length];
          };
          await when(root, () => find() || !root.querySelector("[data-tick]"));
          if (find()) times.push([name, await tapToPaint(find)]);
        }
      }
      return times;
    },

    /** Checks and calls through hand after hand. The other players take no time to think. */
    async play(count) {
      const [root, times, wait] = [document.querySelector(".stud8-widget"), [], setTimeout];
      window.setTimeout = (work, delay) => wait(work, delay > 500 ? 60 : delay);
      const button = () =>
        root.querySelector(
          ".s8-main :is([data-key=Call], [data-do=new], [data-do=push]):not([aria-disabled])",
        );
      while (times.length < count) {
        await when(root, button);
        times.push(await tapToPaint(button));
      }
      return times;
    },

    /** For each hand, the wait for its verdict. Then the taps made while it's being worked out. */
    async lookBack(hands) {
      const [root, waits, taps] = [document.querySelector(".stud8-widget"), [], []];
      const find = (selector) => () => root.querySelector(`${selector}:not([aria-disabled])`);
      const [look, peek] = [find(".s8-main [data-do=look]"), find("[data-do=peek]")];
      const isWorking = () => root.querySelector(".s8-call").textContent.includes("Working");
      while (waits.length < hands) {
        await probes.play(1);
        await when(root, () => !root.querySelector("[data-tick]"));
        if (!look()) continue;
        const start = performance.now();
        await clickToPaint(look());
        for (let count = 0; count < 2 && isWorking(); count++) taps.push(await tapToPaint(peek));
        await when(root, () => !isWorking());
        waits.push(performance.now() - start);
      }
      return [waits, taps];
    },

    /** From choosing a file to the end of the first frame that has this element. */
    async changeToPaint(selector) {
      await new Promise((resolve) => addEventListener("change", resolve, true));
      const start = performance.now();
      await when(document, () => document.querySelector(selector));
      await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
      return performance.now() - start;
    },

    async repeat(selector, count) {
      const times = [];
      const find = () => document.querySelector(selector);
      while (times.length < count) times.push(await tapToPaint(find));
      return times;
    },
  };
})();
