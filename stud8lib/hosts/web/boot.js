// The first script on every page. It is written into the page, so that it runs at once, and even
// from disk, where it can say why the widgets cannot.

(() => {
  const { dataset } = document.currentScript;
  const folder = new URL(dataset.release, location.href);
  const parsed = new Promise((resolve) => {
    if (document.readyState === "loading") document.addEventListener("readystatechange", resolve);
    else resolve();
  });

  document.documentElement.toggleAttribute("data-wide", "wide" in dataset);

  async function explain(reason, canRetry) {
    await parsed;
    if (!document.querySelector(".stud8-widget")) return;
    const notice = document.createElement("p");
    notice.className = "s8 s8-edition";
    notice.setAttribute("role", "status");
    notice.textContent = `${reason} You can still read every answer. `;
    if (canRetry) {
      const retry = notice.appendChild(document.createElement("button"));
      Object.assign(retry, { textContent: "Try again", onclick: () => location.reload() });
    }
    document.querySelector("article").prepend(notice);
  }

  // The theme's scripts stop, and leave the menu dead, if they cannot store their own settings.
  const { setItem } = Storage.prototype;
  Storage.prototype.setItem = function (key, value) {
    try {
      setItem.call(this, key, value);
    } catch (error) {
      if (key.startsWith("stud8.")) throw error;
    }
  };
  for (const name of ["localStorage", "sessionStorage"]) {
    try {
      window[name].getItem("mode");
    } catch {
      const value = { getItem: () => null, removeItem() {}, setItem: Storage.prototype.setItem };
      Object.defineProperty(window, name, { value });
    }
  }

  if (location.protocol === "file:") {
    explain("The cards can't be tapped in a page that's opened from disk. Try “stud8 book”.");
    return;
  }
  if (!(window.DecompressionStream && CSS.supports("selector(&:has(a))"))) {
    explain("This browser is too old. The book needs Safari 16.5, Chrome 112 or Firefox 121.");
    return;
  }

  // Until the other scripts are here, every widget is disabled.
  const tooSoon = ({ target }) => {
    const notice = document.querySelector(".s8-loading-line");
    if (notice && target.closest(".stud8-widget:not([data-opened]) button")) {
      notice.textContent = "Still loading, so that tap didn't count.";
    }
  };
  addEventListener("pointerup", tooSoon);

  // After a reload, each widget keeps the height that it had until its work is back.
  const isAgain = performance.getEntriesByType("navigation")[0]?.type !== "navigate";
  const heights = isAgain && sessionStorage.getItem(`stud8 heights ${location.pathname}`);
  if (heights) document.head.appendChild(document.createElement("style")).textContent = heights;

  // Unless the page can answer without it, Pyodide starts before anything else loads.
  let worker = null;
  const early = [];
  try {
    if (dataset.live) {
      worker = new Worker(new URL("worker.js", folder), { type: "module", name: "engine" });
      worker.onmessage = worker.onerror = (event) => early.push(event);
    }
  } catch {
    // The page tries again, and says so if it can't.
  }
  Promise.all([import(new URL("page.js", folder)), parsed]).then(
    ([page]) => {
      removeEventListener("pointerup", tooSoon);
      page.start(worker, early);
    },
    () => explain("The book didn't finish loading.", true),
  );
})();
