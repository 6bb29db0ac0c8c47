// The one dialog. Back closes it, and what was typed in it is there again when it is reopened.
const dialog = document.getElementById("dialog");
const drafts = new Map();
const draftKey = (form) => `${dialogAddress} ${form.getAttribute("action")}`;
let dialogAddress;

function openDialog(address, source = dialog) {
  // htmx would name the source as the target.
  return htmx.ajax("GET", address, { source, target: dialog, headers: { "HX-Target": "dialog#dialog" } });
}

document.addEventListener("click", (event) => {
  const cell = event.target.closest("[data-opens-dialog] td a, a[data-dialog]");
  if (cell && !(event.ctrlKey || event.metaKey || event.shiftKey)) {
    event.preventDefault();
    openDialog(cell.href, cell);
  }
  if (event.target === dialog && !dialog.querySelector("form[data-dirty]")) dialog.close();
});

// A draft is the whole form: a secret's text must not come back without the tick that keeps it secret.
const fieldsOf = (form) => [...form.querySelectorAll("input:not([type=hidden], [type=search]), select, textarea")];
const isTick = (field) => ["checkbox", "radio"].includes(field.type);
const nameOf = (field) => (isTick(field) ? `${field.name}=${field.value}` : field.name);

dialog.addEventListener("input", ({ target: { form } }) => {
  if (!form) return;
  const state = fieldsOf(form).map((field) => [nameOf(field), isTick(field) ? field.checked : field.value]);
  const written = fieldsOf(form).some((field) => ["text", "reply", "note"].includes(field.name) && field.value);
  written || form.matches(".drafted") ? drafts.set(draftKey(form), state) : drafts.delete(draftKey(form));
});

function restoreDraft(form) {
  const state = [...(drafts.get(draftKey(form)) ?? [])];
  if (!state.length) return;
  for (const field of fieldsOf(form)) {
    const at = state.findIndex(([name]) => name === nameOf(field));
    if (at < 0) continue;
    const [[, value]] = state.splice(at, 1);
    const property = isTick(field) ? "checked" : "value";
    if (field[property] !== value) markDirty(Object.assign(field, { [property]: value }));
  }
  form.prepend(document.getElementById("draft").content.cloneNode(true));
  form.querySelectorAll("[data-preview]").forEach(preview);
}

dialog.addEventListener("click", ({ target }) => {
  if (!target.matches("[data-discard]")) return;
  drafts.delete(draftKey(target.form));
  openDialog(dialogAddress);
});

document.addEventListener("open-dialog", ({ detail }) => openDialog(detail.address));

document.addEventListener("htmx:before:swap", ({ detail: { ctx, tasks } }) => {
  if (tasks[0]?.target === dialog && ctx.response.status === 200) dialogAddress = ctx.request.action;
});

dialog.addEventListener("htmx:before:settle", (event) => {
  if (event.target !== dialog) return;
  dialog.querySelectorAll("form[action]").forEach(restoreDraft);
  if (!dialog.open) dialog.showModal();
  if (!history.state?.dialog) history.pushState({ dialog: true }, "");
});

dialog.addEventListener("close", () => dialog.open || dialog.replaceChildren());

// The entry outlives a dialog that was closed some other way, and then Back must go on past it.
let onDialogEntry = Boolean(history.state?.dialog);
dialog.addEventListener("htmx:after:settle", () => (onDialogEntry = true));
window.addEventListener("popstate", ({ state }) => {
  if (dialog.open) dialog.close();
  else if (onDialogEntry && !state?.dialog && !location.hash) history.back();
  onDialogEntry = Boolean(state?.dialog);
});

function leaveDialog(form) {
  if (!dialog.contains(form)) return;
  drafts.delete(draftKey(form));
  if (form.matches(".stays")) setTimeout(() => openDialog(dialogAddress));
  else dialog.close();
}
