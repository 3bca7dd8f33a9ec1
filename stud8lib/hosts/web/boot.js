// The first script on every page. It is written into the page, so that it runs at once, and even
// from disk, where it can say why the widgets cannot.

(() => {
  const { dataset } = document.currentScript;
  const folder = new URL(dataset.release, location.href);
  const parsed = new Promise((resolve) => {
    if (document.readyState === "loading") document.addEventListener("readystatechange", resolve);
    else resolve();
  });

  async function explain(reason) {
    await parsed;
    for (const root of document.querySelectorAll(".stud8-widget")) {
      const status = root.appendChild(document.createElement("div"));
      status.className = "s8-status";
      status.setAttribute("role", "status");
      status.textContent = `Python can't start: ${reason} You can still read every answer.`;
    }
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
    explain("this page was opened from disk. Serve the book instead, with “stud8 book”.");
    return;
  }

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
  } catch (error) {
    explain(`the browser would not start a worker (${error.message}).`);
    return;
  }
  Promise.all([import(new URL("page.js", folder)), parsed]).then(
    ([page]) => page.start(worker, early),
    () => explain("the file page.js, or one that it needs, couldn't be loaded."),
  );
})();
