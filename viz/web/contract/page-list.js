// Written by `python -m scripts.make_contract` from viz/pages/. Do not edit.
/** @type {Record<import("./index.js").PageName, import("./index.js").Listed>} */
export const PAGES = {
  "explore": {
    "title": "Explore",
    "picks": "tokenizer",
    "carries": [
      "tokenizer",
      "text"
    ],
    "texts": [
      "text",
      "pair",
      "ids"
    ],
    "params": [
      "tokenizer",
      "text",
      "pair",
      "special",
      "merges",
      "without",
      "what_if",
      "ids",
      "ids_open",
      "word",
      "page",
      "step",
      "show",
      "predict",
      "present",
      "code",
      "by_merges",
      "escapes"
    ],
    "names": {
      "tokenizer": "tokenizer"
    },
    "resets": {
      "tokenizer": [
        "merges",
        "without",
        "word",
        "step"
      ],
      "text": [
        "word",
        "page",
        "step"
      ],
      "page": [
        "word",
        "step"
      ]
    }
  },
  "chat": {
    "title": "Chat",
    "picks": "tokenizer",
    "carries": [
      "tokenizer"
    ],
    "texts": [
      "chat",
      "template",
      "ids"
    ],
    "params": [
      "tokenizer",
      "chat",
      "template",
      "named",
      "mask",
      "marker",
      "ids",
      "file",
      "max_length",
      "row",
      "edit",
      "escapes",
      "ids_open",
      "page",
      "word",
      "step",
      "show",
      "predict",
      "by_merges",
      "present",
      "code"
    ],
    "names": {
      "tokenizer": "tokenizer",
      "file": "corpus"
    },
    "resets": {
      "tokenizer": [
        "named",
        "page",
        "word",
        "step"
      ],
      "chat": [
        "row",
        "word",
        "step"
      ],
      "file": [
        "row"
      ],
      "template": [
        "word",
        "step"
      ],
      "named": [
        "word",
        "step"
      ],
      "page": [
        "word",
        "step"
      ]
    }
  },
  "compare": {
    "title": "Compare",
    "picks": "tokenizers",
    "carries": [
      "tokenizer",
      "text"
    ],
    "texts": [
      "text",
      "chat",
      "template"
    ],
    "params": [
      "tokenizers",
      "tokenizer",
      "view",
      "text",
      "at",
      "page",
      "show",
      "step",
      "predict",
      "present",
      "upload",
      "upload_name",
      "sample",
      "columns",
      "group_column",
      "header",
      "measure",
      "baseline",
      "focus",
      "group",
      "before",
      "after",
      "cause",
      "example",
      "differences",
      "token_page",
      "change_page",
      "chat",
      "template",
      "named",
      "template_for"
    ],
    "names": {
      "tokenizers": "tokenizer",
      "tokenizer": "tokenizer",
      "upload": "corpus",
      "focus": "tokenizer",
      "before": "tokenizer",
      "after": "tokenizer",
      "template_for": "tokenizer"
    },
    "resets": {
      "text": [
        "at",
        "step"
      ],
      "tokenizers": [
        "step",
        "cause",
        "example",
        "token_page",
        "change_page"
      ],
      "view": [
        "step"
      ],
      "at": [
        "step"
      ],
      "before": [
        "step",
        "cause",
        "example",
        "change_page"
      ],
      "after": [
        "step",
        "cause",
        "example",
        "change_page"
      ],
      "cause": [
        "step",
        "example"
      ],
      "example": [
        "step"
      ],
      "upload": [
        "sample",
        "columns",
        "group_column",
        "header",
        "baseline",
        "group",
        "cause",
        "example"
      ],
      "header": [
        "columns",
        "group_column",
        "cause",
        "example"
      ],
      "sample": [
        "cause",
        "example"
      ],
      "columns": [
        "cause",
        "example"
      ],
      "group_column": [
        "cause",
        "example"
      ],
      "focus": [
        "token_page"
      ]
    }
  },
  "train": {
    "title": "Train",
    "picks": null,
    "carries": [],
    "texts": [
      "corpus",
      "counts",
      "typed",
      "text",
      "keep",
      "check"
    ],
    "params": [
      "preset",
      "corpus",
      "counts",
      "typed",
      "file",
      "file_name",
      "form",
      "typed_form",
      "columns",
      "group_column",
      "header",
      "only_group",
      "model",
      "from",
      "merges",
      "size",
      "split",
      "symbols",
      "suffix",
      "special",
      "ties",
      "text",
      "view",
      "keep",
      "check",
      "step",
      "review_step",
      "predict",
      "present",
      "code",
      "escapes"
    ],
    "names": {
      "file": "corpus",
      "from": "tokenizer"
    },
    "resets": {
      "file": [
        "columns",
        "group_column",
        "header",
        "only_group",
        "step",
        "review_step"
      ],
      "header": [
        "columns",
        "group_column",
        "only_group"
      ],
      "columns": [
        "only_group",
        "review_step"
      ],
      "group_column": [
        "only_group"
      ],
      "preset": [
        "step",
        "review_step"
      ],
      "model": [
        "step"
      ],
      "from": [
        "step"
      ],
      "check": [
        "review_step"
      ],
      "typed": [
        "review_step"
      ],
      "form": [
        "review_step"
      ],
      "only_group": [
        "review_step"
      ],
      "split": [
        "review_step"
      ],
      "symbols": [
        "review_step"
      ],
      "suffix": [
        "review_step"
      ],
      "special": [
        "review_step"
      ],
      "ties": [
        "review_step"
      ]
    }
  },
  "vocabulary": {
    "title": "Vocabulary",
    "picks": "tokenizer",
    "carries": [
      "tokenizer"
    ],
    "texts": [],
    "params": [
      "tokenizer",
      "view",
      "search",
      "by",
      "kind",
      "script",
      "page",
      "id"
    ],
    "names": {
      "tokenizer": "tokenizer"
    },
    "resets": {
      "tokenizer": [
        "page",
        "id"
      ],
      "search": [
        "page",
        "id"
      ],
      "by": [
        "page",
        "id"
      ],
      "kind": [
        "page",
        "id"
      ],
      "script": [
        "page",
        "id"
      ],
      "view": [
        "page"
      ]
    }
  },
  "checkup": {
    "title": "Check-up",
    "picks": "tokenizer",
    "carries": [
      "tokenizer",
      "text"
    ],
    "texts": [
      "text"
    ],
    "params": [
      "tokenizer",
      "text",
      "repair"
    ],
    "names": {
      "tokenizer": "tokenizer"
    },
    "resets": {
      "tokenizer": [
        "repair"
      ]
    }
  },
  "tour": {
    "title": "Tour",
    "picks": null,
    "carries": [],
    "texts": [],
    "params": [
      "lesson"
    ],
    "names": {},
    "resets": {}
  }
};
