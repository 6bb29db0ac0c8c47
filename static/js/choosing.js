// Long lists of ticks that narrow as one types, and parts of a form that depend on a choice.
const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
const rowsOf = (search) => [...document.getElementById(search.dataset.sift).children];

function sift(search) {
  const words = folded(search.value).split(/\s+/).filter(Boolean);
  const rows = rowsOf(search);
  const hits = rows.map((row) => words.filter((word) => folded(row.textContent).includes(word)).length);
  // If no row has every word, those with the most will do.
  const best = Math.max(1, ...hits);
  rows.forEach((row, index) => (row.hidden = words.length > 0 && hits[index] < best && !row.querySelector(":checked")));
}

// data-when="news=a|b" shows its element while the field named news is a or b.
function showWhatApplies() {
  for (const part of document.querySelectorAll("[data-when]")) {
    const [name, values] = part.dataset.when.split("=");
    const chosen = new FormData(part.closest("form")).getAll(name);
    part.hidden = !values.split("|").some((value) => chosen.includes(value));
  }
}

document.addEventListener("input", ({ target }) => {
  if (target.dataset.sift) sift(target);
  if (target.matches("[data-whole-party]:checked")) {
    buttons.tickAll(target.form.querySelector("[data-tick-all]"));
  }
  showWhatApplies();
});
document.addEventListener("htmx:after:settle", showWhatApplies);
window.addEventListener("pageshow", showWhatApplies);

// The list's own default button is disabled, lest Enter on a tick should act on everyone.
document.addEventListener("keydown", ({ key, target, isComposing }) => {
  if (key === "Enter" && !isComposing && target.matches(".with-ticked [name=tags]")) target.form.requestSubmit();
});

document.addEventListener("keydown", (event) => {
  const search = event.target;
  if (event.key !== "Enter" || !search.dataset.sift) return;
  event.preventDefault();
  const first = search.value.trim() && rowsOf(search).find((row) => !row.hidden && !row.querySelector(":checked"));
  if (!first) return;
  first.querySelector("input").click();
  search.select();
  first.querySelector("[name^=gp], [name^=subject]")?.focus();
});
