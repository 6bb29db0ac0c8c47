// The one dialog. Back closes it, and what was typed in it is there again when it is reopened.
const dialog = document.getElementById("dialog");
const DRAFTED = "textarea[data-dirty], input[data-dirty]:not([type])";
const draftKey = (form) => `draft ${form.getAttribute("action")}`;
let dialogAddress;

function openDialog(address, source = dialog) {
  return htmx.ajax("GET", address, { source, target: dialog });
}

document.addEventListener("click", (event) => {
  const cell = event.target.closest("[data-opens-dialog] td a");
  if (cell && !(event.ctrlKey || event.metaKey || event.shiftKey)) {
    event.preventDefault();
    openDialog(cell.href, cell);
  }
  if (event.target === dialog && !dialog.querySelector("form[data-dirty]")) dialog.close();
});

dialog.addEventListener("input", ({ target: { form } }) => {
  const typed = [...form.querySelectorAll(DRAFTED)].filter((field) => ["text", "reply", "note"].includes(field.name));
  sessionStorage.setItem(draftKey(form), JSON.stringify(typed.map((field) => [field.name, field.value])));
});

function restoreDrafts() {
  for (const form of dialog.querySelectorAll("form[action]")) {
    for (const [name, value] of JSON.parse(sessionStorage.getItem(draftKey(form)) ?? "[]")) {
      const field = form.elements[name];
      if (field?.value === "") markDirty(Object.assign(field, { value }));
    }
  }
}

dialog.addEventListener("htmx:afterSwap", (event) => {
  if (event.target !== dialog) return;
  dialogAddress = event.detail.pathInfo.finalRequestPath;
  restoreDrafts();
  if (!dialog.open) dialog.showModal();
  if (!history.state?.dialog) history.pushState({ dialog: true }, "");
});

dialog.addEventListener("close", () => dialog.open || dialog.replaceChildren());

// The entry outlives a dialog that was closed some other way, and then Back must go on past it.
let onDialogEntry = Boolean(history.state?.dialog);
dialog.addEventListener("htmx:afterSettle", () => (onDialogEntry = true));
window.addEventListener("popstate", ({ state }) => {
  if (dialog.open) dialog.close();
  else if (onDialogEntry && !state?.dialog && !location.hash) history.back();
  onDialogEntry = Boolean(state?.dialog);
});

function leaveDialog(form) {
  if (!dialog.contains(form)) return;
  sessionStorage.removeItem(draftKey(form));
  if (form.matches(".stays")) setTimeout(() => openDialog(dialogAddress));
  else dialog.close();
}
