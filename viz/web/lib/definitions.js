// The glossary's text: what each term means, for someone who meets it for the first time.

export const DEFINITIONS = {
  token:
    "A piece of text from a fixed list: a word, part of one, or a single byte. A language model reads and writes tokens, not letters.",
  id: "A token's number in the vocabulary. The ids are all that a language model is given.",
  byte: "Computers store text as bytes, numbers from 00 to FF. In UTF-8 an English letter takes one, most other letters two or three, and an emoji four.",
  vocabulary: "The list of all the tokens that a tokenizer knows, each with its id.",
  word: "A piece of text that the model works on alone. No token reaches across two words.",
  merge: "A rule that joins two neighbouring symbols into one, such as t + h → th.",
  rank: "A merge's place in the order in which the merges were learned, counting from 0. The lowest rank goes first.",
  score:
    "A number that the vocabulary gives each token, where higher is better. In Unigram it is the natural logarithm of the token's probability: −2.3 is 1 in 10, and −6.9 is 1 in 1,000.",
  normalizer:
    "The stage that tidies the text before it is cut up, for example by lowering its case or removing accents.",
  "pre-tokenizer":
    "The stage that cuts the text into words, usually at spaces and punctuation. No token reaches across such a cut.",
  model:
    "The stage that cuts each word into tokens: BPE, WordPiece or Unigram. It is part of the tokenizer, and is not the language model.",
  truncation: "The stage that cuts off the tokens past a set length.",
  "post-processor":
    "The stage that puts special tokens round the text, such as one that marks its start.",
  padding: "Filler tokens that bring every text to the same length.",
  decoder: "The stage that turns tokens back into text.",
  "added token":
    "A token that is found in the text whole, before the model runs, and so is never cut up.",
  "special token":
    "A token that is a signal to the language model and not text, such as the mark for the end of a reply.",
  "unknown token":
    "The token that stands in for text that the vocabulary cannot spell. What the text was is lost.",
  "round trip": "Encoding a text and decoding the ids again, to see whether the same text returns.",
  lattice:
    "Every token of the vocabulary that fits somewhere in a word. Each path through it, from start to end, is one way to cut the word.",
  BPE: "Byte-pair encoding. It starts from single characters or bytes, and keeps joining the neighbouring pair whose merge was learned earliest.",
  WordPiece:
    "BERT's model. It takes the longest token that fits at the start of a word, then goes on with the rest. ## marks a token that continues a word.",
  Unigram:
    "A model that gives each token a probability, and cuts a word into the tokens that are most probable together.",
  corpus: "The body of text that a tokenizer is trained or measured on.",
  loss: "In Unigram training, how improbable the corpus is under the vocabulary: minus the sum of its words' log-probabilities. Lower is better.",
  "chat template":
    "A small program that comes with a chat model. It writes a list of messages out as the one text that the model reads.",
  premium:
    "How many times as many tokens a text takes as the same content in the baseline language.",
};
