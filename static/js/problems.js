// Puts each of the server's messages beside its field. The form itself is left as the user typed it.
let problemCount = 0;

function clearProblems(scope) {
  for (const each of scope.querySelectorAll(".problem")) each.remove();
  for (const each of scope.querySelectorAll("[aria-invalid]")) {
    each.removeAttribute("aria-invalid");
    each.removeAttribute("aria-describedby");
  }
}

// "dc#2" is the third field named dc.
function fieldOf(form, reference = "") {
  const [, name, index] = reference.match(/^(.*?)(?:#(\d+))?$/s);
  const named = [...form.elements].filter((each) => name && [name, `n:${name}`].includes(each.name));
  return named.filter((each) => each.type !== "hidden" && !(index && each.type === "fieldset"))[index ?? 0];
}

function placeProblem(form, problem) {
  problem.id = `problem-${++problemCount}`;
  problem.setAttribute("data-added", "");
  const field = fieldOf(form, problem.dataset.field);
  if (!field) {
    const actions = form.querySelector(".actions");
    return actions ? actions.before(problem) : form.append(problem);
  }
  field.setAttribute("aria-invalid", "true");
  field.setAttribute("aria-describedby", problem.id);
  field.closest("details")?.setAttribute("open", "");
  if (field.closest("td")) field.after(problem);
  else {
    const group = field.closest(".row, .ratings, .list, .slots") ?? field.closest(".field") ?? field;
    group === form ? form.append(problem) : group.after(problem);
  }
}

function askForNumbers(form, fieldset) {
  for (const input of fieldset.querySelectorAll("[name^='n:']")) {
    const present = form.elements[input.name];
    (present ?? input).setAttribute("aria-invalid", "true");
    if (present) input.closest(".field").remove();
  }
  if (!fieldset.querySelector("input")) return placeProblem(form, problemSaying("Fill in the missing numbers first."));
  fieldset.id = `asked-${++problemCount}`;
  fieldset.setAttribute("data-added", "");
  const last = form.lastElementChild;
  last.matches("button") ? last.before(fieldset) : form.append(fieldset);
}

function problemSaying(text) {
  return Object.assign(document.createElement("p"), { className: "problem", role: "alert", textContent: text });
}

function report(source, nodes) {
  const form = source.closest("form");
  if (!form || form.matches(".one-button") || !form.isConnected) {
    const toast = Object.assign(document.createElement("div"), { className: "toast" });
    toast.append(...nodes.filter((node) => node.matches(".problem")));
    (form?.closest("dialog") ? form.parentElement : toasts).append(toast);
    setTimeout(() => toast.remove(), TOAST_MS);
    return;
  }
  // A preview that failed says why in its own place, rather than show an older answer.
  if (source.matches("[data-preview]:not(.odds)")) return source.replaceChildren(...nodes);
  clearProblems(form);
  for (const node of nodes) {
    if (node.matches(".problem")) placeProblem(form, node);
    else if (node.matches("fieldset")) askForNumbers(form, node);
    else {
      form.elements[node.name]?.remove();
      node.setAttribute("data-added", "");
      form.append(node);
    }
  }
  if (source !== form) return;
  form.querySelector("[aria-invalid]")?.focus();
  form.querySelector(".problem")?.scrollIntoView({ block: "center" });
}

document.addEventListener("htmx:response:error", ({ detail: { ctx: { sourceElement: elt, response, text } } }) => {
  const nodes = [...new DOMParser().parseFromString(text, "text/html").body.children];
  const readable = nodes.some((node) => node.matches(".problem, .asked"));
  const filtered = elt.id === "page" && response.status === 422 && elt.querySelector("[data-filter][data-dirty] > *");
  report(filtered || elt, readable ? nodes : [problemSaying(`The server answered with error ${response.status}. Try again.`)]);
});

document.addEventListener("htmx:error", ({ detail: { ctx } }) => {
  // A refresh that does not get through is the stream's to report.
  if (!ctx || "text" in ctx || ctx.sourceElement.id === "page") return;
  report(ctx.sourceElement, [problemSaying("Troth could not be reached. What you typed is kept; try again.")]);
});

// A preview that follows the form's own sending must not wipe what the server said of it.
const unchangedSinceSent = new WeakSet();
document.addEventListener("input", ({ target }) => unchangedSinceSent.delete(target.form));

document.addEventListener("htmx:before:request", (event) => {
  const source = event.detail.ctx.sourceElement;
  const form = source.closest("form");
  if (!form) return;
  if (source === form || !unchangedSinceSent.has(form)) clearProblems(form);
  if (source === form) unchangedSinceSent.add(form);
  // The server refuses it too, but a browser that is still uploading may never read that answer.
  const upload = form.querySelector("[data-most-bytes]");
  if (upload?.files[0]?.size > upload?.dataset.mostBytes) {
    event.preventDefault();
    const problem = problemSaying(`That is over the limit of ${upload.dataset.mostBytes / 1e6} MB.`);
    problem.dataset.field = upload.name;
    report(form, [problem]);
  }
});
