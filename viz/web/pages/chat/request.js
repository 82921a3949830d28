// The conversation as a value to edit. The page's state is its JSON text, as the visitor gave it.

/** @typedef {Record<string, unknown>} JsonObject */
/** @typedef {JsonObject & { role: string }} Message */
/** @typedef {JsonObject & { messages: Message[] }} Request */
/**
 * A text of a message that can be edited, or the summary of something that cannot.
 * @typedef {{ label: string | null } & ({ holder: JsonObject, key: string } | { summary: string })} Field
 */

const STRING = /("[^"\\]*(?:\\.[^"\\]*)*")(\s*:)?/g;
// JS puts keys such as "10" first and in numeric order, which would change the prompt. So while a
// request is a value, each such key has this before it, and so has a key that starts with it.
const GUARD = "#";
const NEEDS_GUARD = /^(\d+$|#)/;

/**
 * @param {string} text
 * @param {(key: string) => string} change
 */
function withKeys(text, change) {
  return text.replace(STRING, (whole, string, colon) =>
    colon ? JSON.stringify(change(JSON.parse(string))) + colon : whole,
  );
}

/**
 * JS would write `1.0` back as `1`, and round a long number, which changes the tokens.
 * @param {string} _key
 * @param {unknown} value
 * @param {{ source?: string }} [context]
 */
function keepSpelling(_key, value, context) {
  const source = context?.source;
  const changes = typeof value === "number" && source !== undefined && source !== String(value);
  return changes ? Reflect.get(JSON, "rawJSON")(source) : value;
}

/** @returns {unknown} a value that `writeJson` gives back as it was; undefined if it is not JSON */
export function readJson(/** @type {string} */ text) {
  try {
    const guarded = withKeys(text, (key) => (NEEDS_GUARD.test(key) ? GUARD + key : key));
    return JSON.parse(guarded, keepSpelling);
  } catch {
    return undefined;
  }
}

export function writeJson(/** @type {unknown} */ value, indent = 0) {
  const text = JSON.stringify(value, null, indent);
  if (!text.includes(`"${GUARD}`)) return text;
  return withKeys(text, (key) => (key.startsWith(GUARD) ? key.slice(1) : key));
}

/** @returns {value is JsonObject} */
function isObject(/** @type {unknown} */ value) {
  return value !== null && typeof value === "object" && !Array.isArray(value);
}

function objectOr(/** @type {unknown} */ value, /** @type {JsonObject} */ otherwise = {}) {
  return isObject(value) ? value : otherwise;
}

/** @returns {unknown[]} */
function listOf(/** @type {unknown} */ value) {
  return Array.isArray(value) ? value : [];
}

/** @returns {value is Request} */
function isRequest(/** @type {unknown} */ value) {
  if (!isObject(value) || "system" in value || !Array.isArray(value.messages)) return false;
  return value.messages.every((each) => isObject(each) && typeof each.role === "string");
}

/** An object with `messages`, or null for text that the server must read or refuse. */
export function parseRequest(/** @type {string} */ text) {
  const value = readJson(text);
  const request = Array.isArray(value) ? { messages: value } : value;
  return isRequest(request) ? request : null;
}

/** A request that holds nothing but messages is written as their list. */
export function writeRequest(/** @type {Request} */ request, indent = 0) {
  return writeJson(Object.keys(request).length === 1 ? request.messages : request, indent);
}

/** OpenAI's client sends the keys of `extra_body` as the request's own. */
function holderOf(/** @type {Request} */ request, /** @type {string} */ key) {
  const extra = objectOr(request.extra_body);
  return key in extra ? extra : request;
}

function settingOf(/** @type {Request} */ request, /** @type {string} */ key) {
  return holderOf(request, key)[key];
}

export function hasGenerationPrompt(/** @type {Request} */ request) {
  const continues = variableOf(request, "continue_final_message");
  return Boolean(settingOf(request, "add_generation_prompt") ?? !continues);
}

export function setGenerationPrompt(/** @type {Request} */ request, /** @type {boolean} */ on) {
  delete holderOf(request, "add_generation_prompt").add_generation_prompt;
  if (on) setVariable(request, "continue_final_message", undefined);
  else request.add_generation_prompt = false;
}

// OpenAI's requests, and the servers that take them, have these beside `messages`.
const TOP_LEVEL = ["documents", "reasoning_effort", "enable_thinking", "continue_final_message"];
const VARIABLES = "chat_template_kwargs";

export function variableOf(/** @type {Request} */ request, /** @type {string} */ name) {
  const given = objectOr(settingOf(request, VARIABLES))[name];
  return given ?? (TOP_LEVEL.includes(name) ? settingOf(request, name) : null);
}

/**
 * With `undefined`, the variable is left to the template.
 * @param {Request} request
 * @param {string} name
 * @param {unknown} value
 */
export function setVariable(request, name, value) {
  const holder = holderOf(request, VARIABLES);
  const variables = { ...objectOr(holder[VARIABLES]), [name]: value };
  if (value === undefined) delete variables[name];
  if (TOP_LEVEL.includes(name)) delete holderOf(request, name)[name];
  if (Object.keys(variables).length) holder[VARIABLES] = variables;
  else delete holder[VARIABLES];
}

const REASONING = ["reasoning_content", "thinking", "reasoning"];

/** The key that holds a message's reasoning, if it has any. */
export function reasoningKey(/** @type {Message} */ message) {
  return REASONING.find((key) => typeof message[key] === "string");
}

export function fieldsOf(/** @type {Message} */ message) {
  /** @type {Field[]} */
  const fields = [];
  const reasoning = reasoningKey(message);
  if (reasoning) fields.push({ label: "reasoning", holder: message, key: reasoning });
  const { content, tool_calls: calls } = message;
  if (Array.isArray(content)) {
    for (const [index, part] of content.entries()) {
      const label = `part ${index + 1}`;
      if (typeof part?.text === "string") fields.push({ label, holder: part, key: "text" });
      else fields.push({ label, summary: String(part?.type ?? writeJson(part)) });
    }
  } else if (content != null && typeof content !== "string") {
    fields.push({ label: "content", summary: writeJson(content) });
  } else if (content || !calls) {
    fields.push({ label: null, holder: message, key: "content" });
  }
  for (const call of listOf(calls)) {
    const { name, arguments: given = "" } = functionOf(call);
    const written = typeof given === "string" ? given : writeJson(given);
    fields.push({ label: "calls", summary: `${name}(${written})` });
  }
  return fields;
}

/** A tool or a call may have its function under that key, or be the function itself. */
function functionOf(/** @type {unknown} */ value) {
  return objectOr(objectOr(value).function, objectOr(value));
}

export function toolNames(/** @type {Request} */ request) {
  const tools = listOf(settingOf(request, "tools") ?? settingOf(request, "functions"));
  return tools.map((tool) => String(functionOf(tool).name ?? "?"));
}

export function removeTools(/** @type {Request} */ request) {
  for (const key of ["tools", "functions"]) delete holderOf(request, key)[key];
}
