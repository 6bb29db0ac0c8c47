// Draws the web of relationships. Each NPC stands in the sector of the PC closest to them, nearest first.
const SPACING = 118;
const ROW = 84;
const FEW_EDGES = 120;
const canvas = document.getElementById("graph");
const chosen = document.getElementById("chosen");
const clamp = (value, least, most) => Math.min(Math.max(value, least), most);
// Names grow as the view shrinks, as far as the room between two nodes allows.
let lettering = 13;
const tint = (name) => getComputedStyle(canvas).getPropertyValue(`--${name}`).trim();

function look() {
  const [ink, card, accent, secret] = ["ink", "card", "accent", "secret"].map(tint);
  const text = { color: ink, "font-size": 13, "text-outline-color": card, "text-outline-width": 3, "min-zoomed-font-size": 7 };
  const rules = {
    node: { ...text, "font-size": lettering, label: "data(name)", width: 30, height: 30, "text-valign": "bottom", "text-margin-y": 3, "text-wrap": "wrap", "text-max-width": SPACING - 12, "background-color": (node) => tint(`hue${node.data("hue") ?? 3}`) },
    "node[?portrait]": { "background-image": "data(portrait)", "background-fit": "cover" },
    "node[?fate]": { "background-opacity": 0.35, label: (node) => `${node.data("name")} (${node.data("fate")})` },
    "node[kind='crowd']": { shape: "round-rectangle", width: 46 },
    "node[kind='pc']": { width: "data(size)", height: "data(size)", "font-size": (node) => Math.max(node.data("type"), lettering + 2), "font-weight": "bold", "min-zoomed-font-size": 0, "text-max-width": "data(room)", "border-width": 3, "border-color": ink, "z-index": 2 },
    edge: { ...text, "font-size": 11, width: "mapData(closeness, 0, 1, 1.5, 6)", "line-color": accent, "line-opacity": 0.55, "curve-style": "straight", "text-rotation": "autorotate" },
    "edge[strand='contact']": { "line-color": tint("good") },
    "edge[?contact]": { "line-style": "dashed" },
    "edge[strand='companion']": { "line-color": tint("ready") },
    "edge[strand='tie']": { "line-color": tint("muted"), "line-opacity": 0.9, "curve-style": "unbundled-bezier", "target-arrow-shape": "triangle", "target-arrow-color": tint("muted"), label: "data(label)" },
    "edge[?secret]": { "line-color": secret, "target-arrow-color": secret, color: secret, "line-style": "dotted", width: 2.5 },
    "edge.lesser": { display: "none" },
    ".faded": { opacity: 0.12 },
    "edge.near": { display: "element", label: "data(label)" },
    "node.near": { "min-zoomed-font-size": 4, "z-index": 3 },
  };
  return Object.entries(rules).map(([selector, style]) => ({ selector, style }));
}

// One line for each pair, in the color of its first strand, that says all that is between them.
function strands(nodes, edges) {
  const lines = new Map();
  for (const [from, to, strand, closeness, open, secret] of edges) {
    const id = `${nodes[from].id} ${nodes[to].id}`;
    if (!lines.has(id)) lines.set(id, { id, source: nodes[from].id, target: nodes[to].id, strand, closeness: 0, words: [] });
    const line = lines.get(id);
    line.contact ||= strand === "contact";
    line.words.push(...[open, secret && `secretly ${secret}`].filter(Boolean));
    Object.assign(line, { closeness: Math.max(line.closeness, closeness), secret: line.secret || secret, label: line.words.join(" · ") });
  }
  return [...lines.values()];
}

function sectors(nodes, lines) {
  const anchors = new Map();
  for (const line of lines) {
    if (line.strand !== "tie" && line.closeness > (anchors.get(line.target)?.closeness ?? -1)) anchors.set(line.target, line);
  }
  const strongest = new Set(anchors.values());
  for (const { source, target } of lines.filter((line) => line.strand === "tie")) {
    for (const [one, other] of [[source, target], [target, source]]) {
      if (!anchors.has(one) && anchors.has(other)) anchors.set(one, { source: anchors.get(other).source, closeness: -1 });
    }
  }
  const found = new Map(nodes.filter((node) => node.kind === "pc").map((pc) => [pc.id, { pc, members: [] }]));
  for (const node of nodes.filter((each) => each.kind !== "pc")) {
    const home = anchors.get(node.id)?.source;
    if (!found.has(home)) found.set(home, { members: [] });
    found.get(home).members.push(node);
  }
  const closeness = (node) => anchors.get(node.id)?.closeness ?? 0;
  for (const { members } of found.values()) members.sort((one, other) => closeness(other) - closeness(one));
  return [[...found.values()], strongest];
}

function arrange(groups, count) {
  const scale = Math.max(1, Math.sqrt(count) / 8);
  const shares = groups.map(({ members }) => members.length + (members.length ? Math.max(2, count / groups.length / 2) : 1.5));
  const whole = shares.reduce((sum, share) => sum + share, 0);
  const hub = groups.length > 1 ? Math.max(90, 28 * groups.length) * scale : 0;
  const [wide, tall] = [cy.width() / cy.height(), cy.height() / cy.width()].map((ratio) => clamp(ratio, 1, 1.8));
  const places = new Map();
  const put = (node, radius, angle) => places.set(node.id, { x: wide * radius * Math.cos(angle), y: tall * radius * Math.sin(angle) });
  let start = -Math.PI;
  groups.forEach(({ pc, members }, index) => {
    const sweep = (2 * Math.PI * shares[index]) / whole;
    if (pc) put(Object.assign(pc, { size: 46 * scale, type: 16 * scale ** 1.4, room: SPACING * scale }), hub, start + sweep / 2);
    for (let radius = hub + 130 * scale; members.length; radius += members.length > 6 ? ROW * 1.25 : SPACING) {
      const row = members.splice(0, Math.max(1, Math.floor((sweep * radius) / SPACING)));
      row.forEach((node, place) => put(node, radius, start + (sweep * (place + 0.5)) / row.length));
    }
    start += sweep;
  });
  return places;
}

const cy = cytoscape({ container: canvas, style: look(), maxZoom: 2, minZoom: 0.05, boxSelectionEnabled: false, autounselectify: true, textureOnViewport: true });
let drawn, chosenId, asked;

function choose(node) {
  chosenId = node?.id();
  cy.batch(() => {
    cy.elements().removeClass("faded near");
    node?.closedNeighborhood().addClass("near").absoluteComplement().addClass("faded");
  });
  chosen.hidden = !node;
  if (!node) return;
  Object.assign(chosen.querySelector("a"), { href: node.data("address"), textContent: node.data("name") });
  chosen.querySelector("small").textContent = node.data("title") ?? "";
  const lines = node.connectedEdges().sort((one, other) => other.data("closeness") - one.data("closeness"));
  const worded = lines.map((line) => {
    const [from, to] = [line.source(), line.target()].map((end) => end.data("name"));
    const { strand, label, source } = line.data();
    return strand === "tie" ? `${from} → ${to}: ${label}` : [source === chosenId ? to : from, label].filter(Boolean).join(": ");
  });
  chosen.querySelector("ul").replaceChildren(...worded.map((textContent) => Object.assign(document.createElement("li"), { textContent })));
  standAside(node.closedNeighborhood().nodes());
}

function standAside(nodes) {
  const covered = (corner) => {
    chosen.dataset.corner = corner;
    const { offsetLeft: left, offsetTop: top, offsetWidth: width, offsetHeight: height } = chosen;
    const boxes = nodes.map((node) => node.renderedBoundingBox());
    return boxes.filter((box) => box.x2 > left && box.x1 < left + width && box.y2 > top && box.y1 < top + height).length;
  };
  const corners = ["bottom left", "bottom right", "top left"];
  const counts = corners.map(covered);
  chosen.dataset.corner = corners[counts.indexOf(Math.min(...counts))];
}

async function draw() {
  const query = location.search;
  const mine = (asked = fetch(canvas.dataset.source + query).catch(() => null));
  const answer = await mine;
  const text = answer?.ok && (await answer.text());
  if (!text || mine !== asked || text === drawn?.text) return;
  const { nodes, edges } = JSON.parse(text);
  const lines = strands(nodes, edges);
  const [groups, strongest] = sectors(nodes, lines);
  const places = arrange(groups, nodes.length);
  const crowded = lines.length > FEW_EDGES;
  const lesser = (line) => crowded && line.strand !== "tie" && !strongest.has(line);
  cy.batch(() => {
    cy.elements().remove();
    cy.add(nodes.map((data) => ({ data, position: places.get(data.id) })));
    cy.add(lines.map((data) => ({ data, classes: lesser(data) ? "lesser" : "" })));
  });
  // A live update leaves the view where the user has put it.
  if (query !== drawn?.query) cy.fit(undefined, 24);
  drawn = { text, query };
  const kept = cy.getElementById(chosenId ?? "");
  choose(kept.length ? kept : undefined);
  const npcs = nodes.filter((node) => node.kind === "npc").length;
  document.getElementById("drawn").textContent = !npcs
    ? "Nobody is tied to anyone here yet, or nobody matches."
    : `${npcs} ${npcs === 1 ? "NPC" : "NPCs"}. ${crowded ? "Only each one’s closest PC is drawn. Zoom in for names, and choose" : "Choose"} someone to see all their ties.`;
}

// The middle of a large web is empty, so the buttons zoom on whoever is chosen or nearest to it.
function focalPoint() {
  const middle = { x: cy.width() / 2, y: cy.height() / 2 };
  const away = (node) => (node.id() === chosenId ? 0 : Math.hypot(node.renderedPosition().x - middle.x, node.renderedPosition().y - middle.y));
  const candidates = cy.nodes().filter((node) => node.data("kind") !== "pc" || node.id() === chosenId);
  return candidates.min(away).ele?.renderedPosition() ?? middle;
}

cy.on("zoom", () => {
  const size = clamp(2 * Math.round(6 / cy.zoom()) + 1, 13, 23);
  if (size === lettering) return;
  lettering = size;
  cy.style(look());
});
cy.on("tap", ({ target }) => choose(target !== cy && target.isNode() ? target : undefined));
document.addEventListener("click", ({ target }) => {
  const by = target.closest("[data-zoom]")?.dataset.zoom;
  if (by === "fit") cy.fit(undefined, 24);
  else if (by) cy.zoom({ level: cy.zoom() * by, renderedPosition: focalPoint() });
});
document.addEventListener("htmx:after:settle", ({ target }) => target.id === "page" && draw());
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => cy.style(look()));
draw();
