"""Short texts on which tokenizers, and conversions of one tokenizer, are known to differ."""

HARD_CASES = (
    # Plain text, case and contractions
    "Hello world",
    "The quick brown fox jumps over the lazy dog.",
    "I'm sure they'll say it's what we've done, don't you?",
    "I'M SURE THEY'LL SAY IT'S DONE",
    "It’s “quoted” – isn’t it… «oui» ‚ja‘",
    "camelCaseName HTTPServer snake_case_name iPhone McDonald's",
    # Unicode forms
    "caf\u00e9 na\u00efve",
    "cafe\u0301 nai\u0308ve",
    "Tiếng Việt, Tie\u0302\u0301ng Vie\u0323\u0302t",
    "ﬁne x² ½ ™ Ⅳ \u212b",
    "ＡＢＣ１２３ ｶﾞｷﾞ",
    "Straße STRASSE İstanbul ıslak ΟΔΟΣ οδός",
    # Spaces and line breaks
    " leading space",
    "trailing space ",
    "two  spaces,   three,    four,         nine",
    " ",
    "  ",
    "\n",
    "a\nb\n\nc\n\n\nd",
    "a\r\nb\r\n\r\nc\rd",
    "a \n b.\n\n  c:\n",
    "a\tb\t\tc \td",
    "a\u00a0b\u2009c\u202fd\u3000e\u2028f\x85g",
    # Numbers
    "1 12 123 1234 12345 123456 1234567 1000000000",
    "3.14159 1,000.50 -7 1e-9 2024-01-31 12:30 0xFF v2 4x4 $5 10%",
    "١٢٣٤ ۱۲۳۴ १२३४ ๑๒๓๔",
    # Code and punctuation
    "def f(x):\n    if x >= 1:\n        return [x] * 2  # done\n",
    'const s = {"a": [1, 2]};\n\t// see https://example.org/a_b?c=d&e=%20\n',
    "<div class='x'>&amp;</div>\n/usr/bin C:\\Users a@b.org #tag",
    "Wait... what?! --- *** ``code`` ______ !!!!!! a , b . c n't",
    # Scripts
    "Привет, как дела? Ёлка й и\u0306",
    "Καλημέρα κόσμε",
    "你好，世界！2024年的AI模型",
    "こんにちは、カタカナと漢字。か\u3099",
    "안녕하세요 \u1112\u1161\u11ab\u1100\u1173\u11af",
    "नमस्ते दुनिया, हिन्दी क्षत्रिय \u0958 \u0915\u093c",
    "বাংলা ভাষা",
    "தமிழ் மொழி",
    "తెలుగు భాష",
    "สวัสดีครับ น้ำ",
    "مرحبا بالعالم، كَتَبَ ﻻ",
    "می\u200cخواهم",
    "שלום עולם, שָׁלוֹם",
    "გამარჯობა Բարեւ ሰላም ភាសាខ្មែរ မြန်မာ བོད་སྐད",
    # Emoji, rare characters, and those that cannot be seen
    "👍 👍🏽 ❤\ufe0f 👨\u200d👩\u200d👧 🇫🇷 1\ufe0f\u20e3",
    "𝐀𝐁 𠮷 𓀀 \ue000 \ufffd",
    "\ufeffa\u200bb\u00adc\u200ed",
    "a\x00b\x07c\x1bd\x7fe\x0cf",
    # What tokenizers use as markers
    "a▁b ▁ Ġthe ##ing the</w> <0x41>",
    "<s> </s> <unk> [CLS] [UNK] <|endoftext|>",
    # Long words
    "Donaudampfschifffahrtsgesellschaftskapitän",
    "a" * 130,
)
