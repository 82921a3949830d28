// The ways to take the finished tokenizer, or the run, elsewhere.

/** @import { Settings, TrainView } from "../../contract/pages/train.js" */
/** @import { Fields, Page } from "../../shell/page.js" */

import { button, h, menu, once } from "../../lib/dom.js";
import { shareMenu } from "../../lib/share.js";

export function createExports(/** @type {Page<"train">} */ page) {
  /** @type {Settings} */
  let settings;

  /**
   * Keep the tokenizer in this browser, and hand `open` the value that names it.
   * @param {string} label
   * @param {(tokenizer: string) => unknown} open
   */
  function opening(label, open) {
    async function adopt() {
      const made = await page.act("adopt");
      if (made) open(await page.adopt(made));
    }
    return button(label, once(adopt));
  }

  function beside(/** @type {string} */ tokenizer) {
    return settings.base ? [settings.base, tokenizer] : [tokenizer, "quark-0.5m"];
  }

  /**
   * The corpus is what an extension was for, so Compare is given it.
   * @returns {Promise<Fields<"compare">>}
   */
  async function corpusForCompare() {
    const { file, file_name, columns, group_column, header, typed } = page.options;
    if (file) return { upload: file, upload_name: file_name, columns, group_column, header };
    const name = `${settings.preset ?? "Train corpus"}.txt`;
    const upload = await page.keep(new File([settings.corpus ?? typed ?? ""], name));
    return { upload, upload_name: name };
  }

  const changes = opening("See what changed", async (tokenizer) => {
    const corpus = await corpusForCompare();
    const pair = { tokenizers: beside(tokenizer), before: settings.base, after: tokenizer };
    page.open("compare", { ...pair, view: "diff", ...corpus });
  });
  const openings = [
    opening("Explore", (tokenizer) => page.open("explore", { tokenizer, text: settings.sentence })),
    opening("Compare", (tokenizer) =>
      page.open("compare", {
        tokenizers: beside(tokenizer),
        text: settings.sentence,
        view: "text",
      }),
    ),
    opening("Vocabulary", (tokenizer) => page.open("vocabulary", { tokenizer })),
    changes,
  ];
  const about = h(
    "p",
    { class: "tt-muted tt-small" },
    "The finished tokenizer, whatever the step.",
  );
  const openIn = menu("Open in", openings, about);

  const downloads = [
    button("Download tokenizer.json", () => page.act("file")),
    button("Download the folder, as a zip", () => page.act("folder"), {
      title: "Transformers' AutoTokenizer loads it",
    }),
  ];
  const html = button("Save as an HTML page", () => page.act("html"), {
    title: "It plays with no server",
  });
  const instead = "Save it as an HTML page instead.";

  return {
    elements: [openIn, shareMenu(page, { extras: [html, downloads], instead })],
    show(/** @type {TrainView} */ view) {
      settings = view.settings;
      changes.hidden = !settings.base;
      for (const each of [openIn, ...downloads]) each.hidden = settings.view === "check";
      for (const each of [...openings, ...downloads, html]) each.disabled = !view.run;
    },
  };
}
