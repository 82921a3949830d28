// Several files as one corpus, which is then kept and chosen like a single file.
// `uploaded_files` in `viz/analysis/corpus/sources.py` takes it apart.

import { count } from "./dom.js";

/** @param {File[]} files */
export function joinFiles(files) {
  if (files.length === 1) return files[0];
  const listing = JSON.stringify(files.map(({ name, size }) => ({ name, size })));
  const name = `${files[0].name} and ${count(files.length - 1, "more file")}`;
  return new File(["tokentrace: several files\n", listing, "\n", ...files], name);
}
