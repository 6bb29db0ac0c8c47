// Keys 1 to 5 rate the top gift. Presses that outrun the server wait their turn, so none is lost.
const pressed = [];
let rating = false;

function rateNext() {
  if (rating || !pressed.length) return;
  const form = (dialog.open ? dialog : document).querySelector("form.rating");
  // The key was meant for a gift that has just gone.
  if (form?.closest("[data-gone]")) {
    pressed.length = 0;
    if (!form.matches("[data-dirty]")) form.closest("[data-gone]").remove();
    return;
  }
  const control = form?.querySelector(`[name=quality][value="${pressed.shift()}"]`);
  if (!control) pressed.length = 0;
  else if (control.type === "radio") {
    pressed.length = 0;
    control.click();
    form.elements.die.focus();
  } else {
    rating = true;
    control.click();
  }
}

document.addEventListener("keydown", (event) => {
  const typing = event.target.matches("textarea, select, input:not([type=radio], [type=checkbox])");
  if (typing || !singleKeys() || event.repeat || event.ctrlKey || event.metaKey || event.altKey || !/^[1-5]$/.test(event.key)) return;
  if (!document.querySelector("form.rating") || palette.open) return;
  event.preventDefault();
  pressed.push(event.key);
  rateNext();
});

// With real dice, the die is typed next. Arrow keys only move between ratings.
document.addEventListener("click", ({ target, detail: clicks }) => {
  if (clicks && target.matches("[type=radio][name=quality]")) target.form.elements.die.focus();
});

const ratingsSent = new WeakMap();
document.addEventListener("htmx:before:request", ({ detail: { ctx } }) => {
  const form = ctx.sourceElement;
  if (!form.matches("form.rating")) return;
  rating = true;
  ratingsSent.set(ctx, { inDialog: dialog.contains(form) });
  // Keys typed ahead of the answer belong to the next card, not to this one's die field.
  if (form.elements.by_hand) document.activeElement.blur();
});

document.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
  if (!ratingsSent.has(ctx)) return;
  rating = false;
  if (ctx.response?.status !== 200 || ratingsSent.get(ctx).inDialog) pressed.length = 0;
  setTimeout(rateNext);
});
