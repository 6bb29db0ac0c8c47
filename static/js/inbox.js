// Someone else's action must not move the card under the GM's finger, or take away what they are typing.
const GONE_MS = 5000;
const cardsOf = (root) => [...root.querySelectorAll(".inbox > .card[id]")];

// The server keeps these among the cards that it sends, so one that is missing has really gone.
function shownRequests() {
  return cardsOf(document).flatMap((card) => card.dataset.request ?? []).join(" ");
}

function markGone(card) {
  card.dataset.gone ??= Date.now();
  for (const button of card.querySelectorAll("button")) button.disabled = true;
  if (!card.querySelector(".gone")) card.prepend(document.getElementById("gone").content.cloneNode(true));
}

// Rearranges a page that is about to be morphed in. New cards join at the end.
function holdCards(incoming, { inOrder }) {
  const first = incoming.querySelector(".inbox > .card");
  if (!first) return;
  const place = document.createComment("");
  first.before(place);
  for (const card of cardsOf(document)) {
    const same = incoming.querySelector(`#${card.id}`);
    const typedIn = card.querySelector("form[data-dirty]");
    if (same) {
      delete card.dataset.gone;
      if (inOrder) place.before(same);
    } else if (inOrder || (card.dataset.gone && typedIn)) {
      markGone(card);
      place.before(card.cloneNode(true));
    }
  }
  place.remove();
}

function sweep() {
  for (const card of document.querySelectorAll(".inbox:not(:hover) > [data-gone]")) {
    const inUse = card.matches(":focus-within") || card.querySelector("form[data-dirty]");
    if (!inUse && Date.now() - card.dataset.gone > GONE_MS) card.remove();
  }
}
setInterval(sweep, 1000);

// By its second click, a double click would be on the next card or step.
document.addEventListener(
  "click",
  (event) => event.detail > 1 && event.target.closest("form[hx-post] button:not([type=button])") && event.preventDefault(),
  { capture: true },
);
