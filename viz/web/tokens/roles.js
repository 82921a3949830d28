// What the roles that a model gives its tokens mean.

/** @type {Record<string, string>} */
const MEANINGS = {
  bos: "begins a sequence",
  eos: "ends a sequence",
  unk: "stands for text that is not in the vocabulary",
  pad: "fills a batch's shorter sequences",
  sep: "separates two texts",
  cls: "opens the input, and stands for all of it",
  mask: "hides a token for the model to guess",
};

/** Such as "EOS: ends a sequence". A model may name roles of its own, which have no meaning here. */
export function roleText(/** @type {string} */ role) {
  const name = role.toUpperCase();
  return Object.hasOwn(MEANINGS, role) ? `${name}: ${MEANINGS[role]}` : name;
}
