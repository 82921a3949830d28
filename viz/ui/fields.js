// Streamlit drops a whole message if one of its own text fields holds half of a surrogate pair.
// Listening on the way down mends the field before Streamlit reads it.
window.ttMendField ??= ({ target: field, inputType, data }) => {
  // Some keyboards send an emoji as two halves, one after the other.
  const halfTyped = inputType === "insertText" && /^[\ud800-\udbff]$/.test(data);
  if (halfTyped || (field.value ?? "").isWellFormed()) return;
  const { value, selectionStart, selectionEnd } = field;
  field.setRangeText(value.toWellFormed(), 0, value.length);
  field.setSelectionRange(selectionStart, selectionEnd);
};
document.addEventListener("input", window.ttMendField, { capture: true });
