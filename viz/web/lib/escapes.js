// Backslash escapes, for characters that a textarea cannot hold or a keyboard cannot type.

/** @type {Record<string, string>} */
const SHORT = { n: "\n", r: "\r", t: "\t", "\\": "\\" };

export function unescapeText(/** @type {string} */ text) {
  return text.replace(
    /\\(?:([nrt\\])|x(\p{AHex}{2})|u(\p{AHex}{4})|u\{(\p{AHex}{1,6})\})/gu,
    (whole, short, ...hex) => {
      if (short) return SHORT[short];
      const code = parseInt(hex.find(Boolean), 16);
      return code <= 0x10ffff ? String.fromCodePoint(code) : whole;
    },
  );
}

/** Spaces and newlines stay as they are; anything else that cannot be seen is spelled out. */
export function escapeText(/** @type {string} */ text) {
  return text.replace(/(?![ \n])[\\\p{Z}\p{Cc}\p{Cf}]/gu, (character) => {
    const short = Object.keys(SHORT).find((letter) => SHORT[letter] === character);
    return short ? `\\${short}` : `\\u{${character.codePointAt(0)?.toString(16)}}`;
  });
}
