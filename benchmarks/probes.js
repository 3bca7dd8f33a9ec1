// Timers that run inside the page, so that the driver's own delays are not counted.

(() => {
  const when = (root, test) =>
    new Promise((resolve) => {
      const check = () => test() && resolve(watcher.disconnect());
      const watcher = new MutationObserver(check);
      watcher.observe(root, { attributes: true, childList: true, subtree: true });
      check();
    });

  /** From the click to the end of the first frame that shows its answer. */
  async function clickToPaint(button) {
    const root = button.closest(".stud8-widget");
    const start = performance.now();
    button.click();
    await when(root, () => !root.hasAttribute("aria-busy"));
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    return performance.now() - start;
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

    /** Twelve clicks in each widget, spread over whatever buttons it offers as it changes. */
    async clickEverything() {
      const times = [];
      for (const root of document.querySelectorAll(".stud8-widget")) {
        root.scrollIntoView({ behavior: "instant" });
        for (let turn = 0; turn < 12; turn++) {
          const all = [
            ...root.querySelectorAll("button[data-do]:not([aria-disabled], [data-once])"),
          ];
          const kinds = [...new Set(all.map((button) => button.dataset.do))];
          const buttons = all.filter((button) => button.dataset.do === kinds[turn % kinds.length]);
          const [name] = root.dataset.name.split("-");
          if (buttons.length)
            times.push([name, await clickToPaint(buttons[turn % buttons.length])]);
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
        await new Promise((go) => wait(go, 100));
        times.push(await clickToPaint(button()));
      }
      return times;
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
      while (times.length < count) times.push(await clickToPaint(document.querySelector(selector)));
      return times;
    },
  };
})();
