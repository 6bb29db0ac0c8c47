// Small comforts in forms: rows to add and move, previews from the server, pasted cells.
const PREVIEW_MS = 200;

const buttons = {
  addRow(button) {
    const list = button.closest("[data-rows]");
    const blank = document.getElementById(button.dataset.addRow)?.content ?? list;
    const row = blank.querySelector("[data-row]").cloneNode(true);
    for (const field of row.querySelectorAll("input:not([type=hidden])")) field.value = field.defaultValue;
    clearProblems(row);
    button.parentElement.before(row);
    row.querySelector("select, input:not([type=hidden])").focus();
  },
  removeRow(button) {
    markDirty(button);
    button.closest("[data-row]").remove();
  },
  raiseRow(button) {
    markDirty(button);
    const row = button.closest("[data-row]");
    row.previousElementSibling?.before(row);
    button.focus();
  },
  fill(button) {
    const field = button.form.elements[button.dataset.fill];
    field.value = button.value;
    markDirty(field);
  },
  markUntrained(button) {
    for (const field of button.form.querySelectorAll(".skills .number")) {
      const [total, untrained] = field.querySelectorAll("input");
      if (untrained && !total.value.trim()) untrained.checked = true;
    }
    markDirty(button);
  },
  tickAll(button) {
    const boxes = [...(button.closest(".followers") ?? button.form).querySelectorAll(`[name=${button.dataset.tickAll}]`)];
    for (const box of boxes) if (!box.checked && !box.closest("[hidden]")) box.click();
  },
  clear(button) {
    const field = button.form.elements[button.dataset.clear];
    field.value = "";
    field.dispatchEvent(new Event("input", { bubbles: true }));
  },
  print: () => window.print(),
  copy(button) {
    // The clipboard API is missing on plain HTTP, which is how a home network is served.
    const field = document.querySelector(`[name=${button.dataset.copy}]`);
    field.closest("details")?.setAttribute("open", "");
    field.select();
    if (document.execCommand("copy")) button.textContent = "Copied";
  },
};

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button[type=button]");
  for (const name of Object.keys(button?.dataset ?? {})) buttons[name]?.(button);
});

// A skill has a total or is untrained, never both.
document.addEventListener("input", ({ target }) => {
  const [total, untrained] = target.closest(".number")?.querySelectorAll("input") ?? [];
  if (target === total && untrained) untrained.checked = false;
  if (target === untrained && untrained.checked) total.value = "";
});

// Style sheets cannot tell whether a file has been chosen.
document.addEventListener("input", ({ target }) => {
  if (target.type === "file") target.toggleAttribute("data-chosen", target.files.length > 0);
});

const previewTimers = new WeakMap();
function preview(region) {
  const send = () => {
    if (!region.isConnected) return;
    const values = { preview: "on" };
    htmx.ajax("POST", region.dataset.preview, { source: region, target: region, swap: "morph-inside", values });
  };
  clearTimeout(previewTimers.get(region));
  previewTimers.set(region, setTimeout(send, PREVIEW_MS));
}

document.addEventListener("input", ({ target }) => {
  const region = target.form?.querySelector("[data-preview]");
  if (region?.dataset.on.split(" ").some((prefix) => target.name.startsWith(prefix))) preview(region);
});

// A refresh draws the odds as they stand, so ask again for what the GM is supposing.
document.addEventListener("htmx:after:settle", ({ target }) => {
  if (target.id === "page") document.querySelectorAll("form[data-dirty] .odds").forEach(preview);
  else if (target === dialog) dialog.querySelectorAll("[data-at-once]").forEach(preview);
});

document.querySelectorAll("[data-at-once]").forEach(preview);
// Someone quick may have pasted or chosen a file before this script ran.
for (const field of document.querySelectorAll("form:has([data-preview]) :is(textarea, [type=file])")) {
  if (field.value !== field.defaultValue) field.dispatchEvent(new Event("input", { bubbles: true }));
}

document.addEventListener("paste", (event) => {
  const start = event.target.closest?.("[data-paste-cells] td");
  const text = event.clipboardData.getData("text").replace(/[\r\n]+$/, "");
  if (!start || !/[\t\n]/.test(text)) return;
  event.preventDefault();
  const rows = [...start.closest("tbody").rows].slice(start.parentElement.sectionRowIndex);
  const lines = text.split(/\r?\n/).map((line) => line.split("\t"));
  const form = event.target.form;
  if (lines.length > rows.length || lines.some((cells) => start.cellIndex + cells.length > rows[0].cells.length)) {
    return report(form, [problemSaying("Those cells do not fit here. For a sheet with names in it, use “Paste a sheet”.")]);
  }
  lines.forEach((cells, down) =>
    cells.forEach((value, across) => {
      const field = rows[down].cells[start.cellIndex + across].querySelector("input");
      field.value = value.trim();
      markDirty(field);
    }),
  );
});
