// Follows the campaign's revision, refetches the page when it moves, and counts what waits in the title.
const RETRY_MS = [250, 1000, 2000, 4000];
const OPENING_MS = 5000;
const SILENCE_MS = 35000;
const HIDDEN_POLL_MS = 30000;
const MARK_MS = 30000;
const offline = document.getElementById("offline");
const live = () => document.getElementById("page").dataset;
const shown = () => Number(live().revision);

let latest = 0;
let returning = false;
let stream, retry, silence, claimed;
let failures = 0;
let holding = false;

function catchUp() {
  const idle = !document.hidden && !document.querySelector(".htmx-request");
  if (!idle || !("watch" in live()) || latest <= shown()) return;
  // If this fails, the next heartbeat asks again.
  latest = 0;
  show(location.href, returning ? { "Troth-Returning": "1" } : {});
  returning = false;
}

function hear(revision) {
  failures = 0;
  offline.hidden = true;
  clearTimeout(silence);
  silence = setTimeout(connect, SILENCE_MS);
  latest = revision;
  if (revision <= shown()) returning = false;
  catchUp();
}

// A browser has only six connections to a server, so its tabs share one stream: the latest to be shown holds it.
const tabs = live().stream && new BroadcastChannel(live().stream);

function hangUp() {
  stream?.close();
  stream = undefined;
  clearTimeout(retry);
}

function connect() {
  hangUp();
  if (document.hidden || !tabs) return;
  holding = true;
  claimed = Date.now() + Math.random();
  tabs.postMessage({ claimed });
  stream = new EventSource(live().stream);
  stream.onerror = reconnect;
  stream.onmessage = ({ data }) => {
    tabs.postMessage({ revision: Number(data) });
    hear(Number(data));
  };
  clearTimeout(silence);
  silence = setTimeout(reconnect, OPENING_MS);
}

function showOffline(turnedAway) {
  returning = true;
  offline.hidden = false;
  offline.toggleAttribute("data-turned-away", turnedAway);
}

async function reconnect() {
  hangUp();
  // A stream that ends is routine. One that cannot be opened again is not.
  if (failures++) {
    const answer = await ask();
    const turnedAway = answer?.status === 404 || answer?.type === "opaqueredirect";
    showOffline(turnedAway);
    tabs.postMessage({ turnedAway });
    if (turnedAway) return clearTimeout(silence);
  }
  retry = setTimeout(connect, RETRY_MS[failures - 1] ?? RETRY_MS.at(-1));
}

function release() {
  hangUp();
  if (holding) tabs.postMessage({ released: true });
  holding = false;
}

const ask = () => fetch(`${live().pulse}?shown=${shown()}`, { redirect: "manual" }).catch(() => null);

async function countInTitle() {
  const known = !document.hidden && document.querySelector("[data-waiting]")?.dataset.waiting;
  const answer = known ? null : await ask();
  if (!known && !answer?.ok) return;
  const waiting = Number(known || (await answer.json()).waiting);
  document.title = (waiting ? `(${waiting}) ` : "") + document.title.replace(/^\(\d+\) /, "");
}

// So that the next visit can begin with what is new.
let marked = { at: 0, revision: Number(live().readTo) };
function markRead({ leaving = false } = {}) {
  const due = leaving || (!document.hidden && Date.now() - marked.at > MARK_MS);
  if (!live().mark || !due || shown() <= marked.revision) return;
  marked = { at: Date.now(), revision: shown() };
  const token = document.querySelector("[name=csrfmiddlewaretoken]").value;
  navigator.sendBeacon(live().mark, new URLSearchParams({ csrfmiddlewaretoken: token, shown: shown() }));
}

function attend() {
  if (document.hidden) {
    returning = true;
    release();
    return markRead({ leaving: true });
  }
  if ("watch" in live()) connect();
  countInTitle();
  markRead();
}

if (tabs) {
  tabs.onmessage = ({ data }) => {
    if (!("watch" in live())) return;
    if ("revision" in data) hear(data.revision);
    else if ("turnedAway" in data) showOffline(data.turnedAway);
    else if (data.released) connect();
    else if (data.claimed > claimed) {
      hangUp();
      holding = false;
    }
  };
  document.addEventListener("visibilitychange", attend);
  window.addEventListener("pageshow", attend);
  window.addEventListener("focus", () => "watch" in live() && !holding && connect());
  window.addEventListener("online", attend);
  // Only a new stream shows that the server can still be reached. The old one may have a message under way.
  window.addEventListener("offline", () => (showOffline(false), holding && reconnect()));
  window.addEventListener("pagehide", () => (release(), markRead({ leaving: true })));
  document.addEventListener("htmx:finally:request", () => setTimeout(catchUp));
  // htmx sets the title after this event.
  document.addEventListener("htmx:after:settle", ({ target }) => target.id === "page" && (setTimeout(countInTitle), markRead()));
  setInterval(() => document.hidden && countInTitle(), HIDDEN_POLL_MS);
}
