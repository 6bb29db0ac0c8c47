// The search box that Ctrl-K opens, and the keys that work on every page.
const palette = document.getElementById("palette");
const SEARCH_MS = 90;
const singleKeys = () => localStorage.getItem("single-keys") !== "off";

if (palette) {
  const box = palette.querySelector("input");
  const found = document.getElementById("found");
  const links = () => [...found.querySelectorAll("a")];
  let timer, answered, pending;

  const search = () => {
    clearTimeout(timer);
    const asked = box.value;
    const address = `${box.form.action}?${new URLSearchParams({ q: asked })}`;
    const mine = (pending = fetch(address, { headers: { "HX-Request": "true", "HX-Target": "found" } })
      .then((answer) => (answer.ok || answer.status === 422 ? answer.text() : Promise.reject()))
      .catch(() => '<p class="problem" role="alert">Troth could not be reached.</p>')
      .then((html) => {
        // A slow answer must not paint over a later one.
        if (mine !== pending) return;
        found.innerHTML = html;
        answered = asked;
      }));
    return mine;
  };

  const open = () => {
    if (!palette.open) palette.showModal();
    box.select();
    search();
  };

  box.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(search, SEARCH_MS);
  });

  box.form.addEventListener("submit", async (event) => {
    if (event.submitter) return;
    event.preventDefault();
    if (answered !== box.value) await search();
    links()[0]?.click();
  });

  palette.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) {
      event.preventDefault();
      const stops = [box, ...links()];
      stops.at((stops.indexOf(document.activeElement) + step) % stops.length).focus();
    } else if (event.key === "Enter" && event.target === box && !event.isComposing) {
      event.preventDefault();
      box.form.requestSubmit();
    } else if (event.key === "Escape") palette.close();
    else if ((event.key.length === 1 || event.key === "Backspace") && event.target.matches("a")) box.focus();
  });

  palette.addEventListener("click", ({ target }) => (target === palette || target.closest("a")) && palette.close());

  document.addEventListener("click", (event) => {
    if (!event.target.closest("a.find")) return;
    event.preventDefault();
    open();
  });

  document.addEventListener("keydown", (event) => {
    const chord = event.ctrlKey || event.metaKey;
    const bare = !chord && !event.altKey && singleKeys() && !event.target.matches("input, textarea, select");
    // By its place too, for a keyboard with no Latin letters.
    if ((chord && (event.key === "k" || event.code === "KeyK")) || (bare && event.key === "/")) open();
    else if (bare && event.key === "?" && !dialog.open) openDialog(palette.dataset.keys);
    else return;
    event.preventDefault();
  });
}

document.addEventListener("change", ({ target }) => {
  if (target.name === "single_keys") localStorage.setItem("single-keys", target.checked ? "on" : "off");
});

function showKeySetting() {
  for (const tick of document.getElementsByName("single_keys")) tick.checked = singleKeys();
}
document.addEventListener("htmx:after:settle", showKeySetting);
showKeySetting();
