// The conversation as a value to edit. The page's state is its JSON text, as the visitor gave it.

/** JS would write `1.0` back as `1`, and round a long number, which changes the tokens. */
function keepSpelling(_key, value, context) {
  const changes = typeof value === "number" && context && context.source !== String(value);
  return changes ? /** @type {any} */ (JSON).rawJSON(context.source) : value;
}

function isObject(value) {
  return value !== null && typeof value === "object" && !Array.isArray(value);
}

/** An object with `messages`, or null for text that the server must read or refuse. */
export function parseRequest(text) {
  let value;
  try {
    value = JSON.parse(text, /** @type {any} */ (keepSpelling));
  } catch {
    return null;
  }
  const request = Array.isArray(value) ? { messages: value } : value;
  const readable = Array.isArray(request?.messages) && request.messages.every(isObject);
  return readable && !("system" in request) ? request : null;
}

/** A request that holds nothing but messages is written as their list. */
export function writeRequest(request, indent = 0) {
  const value = Object.keys(request).length === 1 ? request.messages : request;
  return JSON.stringify(value, null, indent);
}

export function hasGenerationPrompt(request) {
  return request.add_generation_prompt ?? !variableOf(request, "continue_final_message");
}

export function setGenerationPrompt(request, on) {
  delete request.add_generation_prompt;
  if (on) setVariable(request, "continue_final_message", undefined);
  else request.add_generation_prompt = false;
}

// OpenAI's requests, and the servers that take them, have these beside `messages`.
const TOP_LEVEL = ["documents", "reasoning_effort", "continue_final_message"];

export function variableOf(request, name) {
  return request.chat_template_kwargs?.[name] ?? (TOP_LEVEL.includes(name) ? request[name] : null);
}

/** With `undefined`, the variable is left to the template. */
export function setVariable(request, name, value) {
  const variables = { ...request.chat_template_kwargs, [name]: value };
  if (value === undefined) delete variables[name];
  if (TOP_LEVEL.includes(name)) delete request[name];
  if (Object.keys(variables).length) request.chat_template_kwargs = variables;
  else delete request.chat_template_kwargs;
}

const REASONING = ["reasoning_content", "thinking", "reasoning"];

/**
 * The texts of a message that can be edited, each as the object that holds it and its key.
 * What is not text, such as an image or a tool call, has only a `summary`.
 */
export function fieldsOf(message) {
  const fields = [];
  const reasoning = REASONING.find((key) => typeof message[key] === "string");
  if (reasoning) fields.push({ label: "reasoning", holder: message, key: reasoning });
  const { content, tool_calls: calls } = message;
  if (Array.isArray(content)) {
    for (const [index, part] of content.entries()) {
      const label = `part ${index + 1}`;
      if (typeof part?.text === "string") fields.push({ label, holder: part, key: "text" });
      else fields.push({ label, summary: String(part?.type ?? JSON.stringify(part)) });
    }
  } else if (content != null && typeof content !== "string") {
    fields.push({ label: "content", summary: JSON.stringify(content) });
  } else if (content || !calls) {
    fields.push({ label: null, holder: message, key: "content" });
  }
  for (const call of Array.isArray(calls) ? calls : []) {
    const { name, arguments: given = "" } = call?.function ?? call ?? {};
    const written = typeof given === "string" ? given : JSON.stringify(given);
    fields.push({ label: "calls", summary: `${name}(${written})` });
  }
  return fields;
}

export function toolNames(request) {
  const tools = Array.isArray(request.tools) ? request.tools : [];
  return tools.map((tool) => String(tool?.function?.name ?? tool?.name ?? "?"));
}
