export default function ({ parentElement, data, setStateValue }) {
  const field = parentElement.querySelector("textarea");
  field.oninput = () => setStateValue("text", field.value);
  parentElement.querySelector("p").textContent =
    `${data.length.toLocaleString("en-GB")} characters`;
}
