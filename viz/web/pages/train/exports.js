// The ways to take the finished tokenizer, or the run, elsewhere.

import { button, h, menu } from "../../lib/dom.js";
import { shareMenu } from "../../lib/share.js";

const ABOUT = "The finished tokenizer, whatever the step. Transformers loads the folder.";

/** @param {import("../../shell/main.js").Page} page */
export function createExports(page) {
  let settings = null;

  /** Keep the tokenizer in this browser, then open a page with `fieldsFor(its name)`. */
  function opening(label, target, fieldsFor) {
    return button(label, async () => {
      const made = await page.act("adopt");
      if (made) page.open(target, fieldsFor(await page.adopt(made)));
    });
  }

  const saving = (label, action, title = null) => button(label, () => page.act(action), { title });
  const beside = (name) => (settings.base ? [settings.base, name] : [name, "quark-0.5m"]);
  /** An uploaded text is what the extension was for, so it is compared on that. */
  function uploadedText() {
    const { file, file_name } = page.options;
    return file && settings.form === "text" && { upload: file, upload_name: file_name };
  }
  const changes = opening("See what changed", "compare", (name) => ({
    tokenizers: beside(name),
    view: "diff",
    ...uploadedText(),
  }));
  const buttons = [
    opening("Open in Explore", "explore", (name) => ({ tokenizer: name, text: settings.sentence })),
    opening("Open in Compare", "compare", (name) => ({
      tokenizers: beside(name),
      text: settings.sentence,
      view: "text",
    })),
    opening("Open in Vocabulary", "vocabulary", (name) => ({ tokenizer: name })),
    changes,
    saving("Download tokenizer.json", "file"),
    saving("Download the folder, as a zip", "folder"),
  ];
  const html = saving("Save as an HTML page", "html", "It plays and predicts, with no server");
  return {
    elements: [
      menu("Open or save", buttons, h("p", { class: "tt-muted tt-small" }, ABOUT)),
      shareMenu(page, { extras: [html], instead: "Save it as an HTML page instead." }),
    ],
    show(view) {
      settings = view.settings;
      changes.hidden = !settings.base;
      for (const each of [...buttons, html]) each.disabled = !view.run;
    },
  };
}
