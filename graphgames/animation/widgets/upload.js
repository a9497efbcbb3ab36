// A button that sends a file to Python. One that is too big for the socket goes without its bytes.
function render({ model, el }) {
  const input = Object.assign(document.createElement("input"), { type: "file" });
  const button = document.createElement("button");
  button.className = "jupyter-widgets jupyter-button widget-button";
  button.style.width = "auto";
  button.textContent = "Upload";
  button.addEventListener("click", () => input.click());
  input.addEventListener("change", async () => {
    const [file] = input.files;
    if (!file) return;
    const buffers = file.size > model.get("limit") ? [] : [await file.arrayBuffer()];
    model.send({ name: file.name, size: file.size }, undefined, buffers);
    input.value = ""; // so that the same file can come again
  });
  el.append(button);
}

export default { render };
