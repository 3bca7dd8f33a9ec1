// What the browser does on a widget's behalf: files, the clipboard and storage.

/** FileReader honours a byte-order mark, so UTF-16 files read correctly too. */
export function readFile(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result);
    reader.onerror = () => reject(reader.error);
    reader.readAsText(file);
  });
}

export function download({ name, text }) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    prompt("This browser will not copy for you. Copy from here:", text);
    return false;
  }
}

/** The events that tell a widget about its entries. A null `data` means storage is blocked. */
export function storage(prefix) {
  const keys = () => Object.keys(localStorage).filter((key) => key.startsWith(prefix));
  const attempt = (action, work) => {
    try {
      return { action, data: work() };
    } catch {
      return { action: "store", data: null };
    }
  };
  return {
    read: () =>
      attempt("store", () => Object.fromEntries(keys().map((k) => [k, localStorage.getItem(k)]))),
    // An entry is never overwritten: it is another tab's first try, or damaged and left as found.
    write: (entries) =>
      attempt("stored", () => {
        for (const [key, value] of Object.entries(entries)) {
          if (localStorage.getItem(key) === null) localStorage.setItem(key, value);
        }
        return entries;
      }),
    forget: () =>
      attempt("store", () => {
        for (const key of keys()) localStorage.removeItem(key);
        return {};
      }),
  };
}
