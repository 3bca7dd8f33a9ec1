"""Where widgets run: a notebook kernel, or Pyodide in the published book."""
