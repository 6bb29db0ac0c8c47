// Redraws the page without disturbing anyone's typing, and runs the toasts.
const TOAST_MS = 12000;
// On a touch screen, whatever lies under the last tap counts as hovered.
const IN_USE = matchMedia("(hover: hover)").matches ? ":hover, :focus-within" : ":focus-within";
const toasts = document.getElementById("toasts");
let refreshing = false;
const isDirty = (form) => Boolean(form?.hasAttribute("data-dirty"));

// Idiomorph, because htmx's own morph cannot be told to keep a node that the server no longer sends.
htmx.registerExtension("morph", {
  handle_swap(style, target, fragment) {
    if (!style.startsWith("morph")) return false;
    if (target.id === "page") holdCards(fragment, { inOrder: refreshing });
    Idiomorph.morph(target, fragment.children, {
      morphStyle: style === "morph" ? "outerHTML" : "innerHTML",
      callbacks: {
        // A form in use keeps its fields, and also the key and revision that it was filled in under.
        beforeNodeMorphed: (old, fresh) =>
          !old.matches?.("[data-gone], [data-drawn-by-script]") &&
          !(old.matches?.("input[data-dirty], textarea[data-dirty], [name=key], [name=seen]") && isDirty(old.form) && old.name === fresh.name),
        // A ticked row outlasts a search, so that a selection can be built from several.
        beforeNodeRemoved: (old) => !old.matches?.("[data-added], .ticking .list > :has(:checked)"),
        beforeAttributeUpdated: (name, node) =>
          !["open", "data-dirty", "aria-invalid", "aria-describedby", "data-htmx-powered"].includes(name) &&
          !(name === "hidden" && node.matches("[data-when]")) &&
          !(["selected", "value"].includes(name) && node.closest("select[data-dirty]")),
      },
    });
    // A link or form may have been morphed into one that htmx should leave alone.
    htmx.process(target, true);
    return [];
  },
});

// htmx would start on a timer, and until then a quick key would send its form by reloading the page.
document.addEventListener("DOMContentLoaded", () => htmx.process(document.body));

function markDirty(element) {
  const form = element.closest("form:not([data-filter])");
  for (const each of form ? [form, element] : []) each.setAttribute("data-dirty", "");
}

function markClean(form) {
  for (const each of [form, ...form.querySelectorAll("[data-dirty]")]) each.removeAttribute("data-dirty");
}

document.addEventListener("input", (event) => markDirty(event.target), { capture: true });

document.addEventListener("submit", (event) => event.target.matches("[hx-post]") || markClean(event.target));

// Asks before the browser drops an unsaved form.
window.addEventListener("beforeunload", (event) => {
  if (document.querySelector("#page:not([data-watch]) form[data-dirty]")) event.preventDefault();
});

// Signing in again from another tab changes the token, and a filled-in form must outlast that.
document.addEventListener("htmx:config:request", ({ detail: { ctx: { request } } }) => {
  const token = document.cookie.match(/(?:^|; )troth_csrf=(\w+)/)?.[1];
  if (token && request.method === "POST") request.body.set("csrfmiddlewaretoken", token);
});

// Beside hx-post, htmx ignores a button's own address.
document.addEventListener("htmx:config:request", ({ detail: { ctx: { request } } }) => {
  request.action = request.submitter?.getAttribute("formaction") ?? request.action;
});

document.addEventListener("htmx:after:request", ({ detail: { ctx } }) => {
  const elt = ctx.sourceElement;
  refreshing = elt.id === "page";
  if (ctx.response.status !== 200 || !(elt instanceof HTMLFormElement)) return;
  // A row's switch only borrows the list's form. That keeps its ticks, but needs a new key.
  if (ctx.request.submitter?.matches(".ticking .switch")) return elt.elements.key.remove();
  markClean(elt);
  leaveDialog(elt);
  if (ctx.hx.redirect) return;
  elt.reset();
  for (const each of elt.querySelectorAll("[data-added]")) each.remove();
  elt.closest("details.aside")?.removeAttribute("open");
  elt.closest(".toast")?.setAttribute("hidden", "");
});

function show(address, more = {}) {
  const page = document.getElementById("page");
  const headers = { "Troth-Shown": shownRequests(), ...more };
  return htmx.ajax("GET", address, { source: page, target: page, select: "#page", swap: "morph", headers });
}

document.addEventListener("htmx:before:swap", (event) => {
  // A slow refresh must not paint over the answer to a later action.
  const incoming = event.detail.ctx.text.match(/<div id="page" data-revision="(\d+)"/)?.[1];
  if (Number(incoming) < Number(document.getElementById("page").dataset.revision)) event.preventDefault();
});

let filtering;
function filter(event) {
  const form = event.target.closest("[data-filter]");
  if (!form) return;
  event.preventDefault();
  clearTimeout(filtering);
  filtering = setTimeout(() => {
    if (document.querySelector("#page:not([data-watch]) form[data-dirty]")) return form.submit();
    const given = [...new FormData(form)].filter(([, value]) => value);
    history.replaceState(history.state, "", `${location.pathname}?${new URLSearchParams(given)}`);
    clearProblems(form);
    form.setAttribute("data-dirty", "");
    event.target.setAttribute("data-dirty", "");
    show(location.href);
  }, 200);
}
document.addEventListener("input", filter);
document.addEventListener("submit", filter);

document.addEventListener("click", (event) => {
  event.target.closest("[data-dismiss]")?.closest(".toast, .card").remove();
  for (const menu of document.querySelectorAll(".menu[open]")) menu.open = menu.contains(event.target);
});

function settle() {
  const format = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
  for (const time of document.querySelectorAll("time")) time.textContent = format.format(new Date(time.dateTime));
  for (const toast of toasts.querySelectorAll(".toast[hidden]")) toast.remove();
  for (const toast of toasts.querySelectorAll(".toast:not([data-timed])")) {
    toast.setAttribute("data-timed", "");
    const timer = setInterval(() => {
      if (toast.matches(IN_USE)) return;
      toast.remove();
      clearInterval(timer);
    }, TOAST_MS);
  }
}
document.addEventListener("htmx:after:settle", settle);
settle();
