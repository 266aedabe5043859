// Search, sorting and concordances for a page that also reads without them. Text enters it as text nodes only.
"use strict";

const PAGE = 100;
const $ = (selector) => document.querySelector(selector);
const { names, terms } = JSON.parse($("#details").textContent);
const plain = (text) => text.toLowerCase().normalize("NFKD").replace(/[\p{Mn}\u0640]/gu, "").replaceAll("’", "'");
const headings = [...document.querySelectorAll("th")];
const rows = [...$("tbody").rows].map((row, index) => {
  const cells = [...row.cells].map((cell) => (cell.querySelector("bdi") ?? cell).textContent);
  const { variants, acronym, translation } = terms[index];
  return { row, cells, term: terms[index], text: plain([cells[1], ...variants, acronym, translation].join("\n")) };
});
let shown = PAGE;

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function draw() {
  const query = plain($("#search").value.trim());
  const found = rows.filter(({ text }) => text.includes(query));
  $("tbody").replaceChildren(...found.slice(0, shown).flatMap(({ row, detail }) => (detail ? [row, detail] : [row])));
  $("#more").hidden = found.length <= shown;
  const total = `${rows.length.toLocaleString("en")} term${rows.length === 1 ? "" : "s"}`;
  $("#found").textContent = query ? `${found.length.toLocaleString("en")} of ${total}` : `${total}; choose one to see it in use`;
}

function sortBy(heading) {
  const column = headings.indexOf(heading);
  const isText = "text" in heading.dataset;
  const ascending = heading.ariaSort ? heading.ariaSort === "descending" : isText || column === 0;
  const alphabet = new Intl.Collator(undefined, { numeric: true });
  const value = (text) => (text ? Number(text.replaceAll(",", "")) : -Number.MAX_VALUE);
  const compare = isText ? alphabet.compare : (a, b) => value(a) - value(b);
  rows.sort((a, b) => (ascending ? 1 : -1) * compare(a.cells[column], b.cells[column]) || value(a.cells[0]) - value(b.cells[0]));
  for (const each of headings) each.ariaSort = each === heading ? (ascending ? "ascending" : "descending") : null;
  draw();
}

function hitElement([document_, sentence, left, match, right]) {
  const side = (text) => element("span", {}, element("span", {}, text));
  const name = names[document_];
  const short = name.split("/").pop();
  const source = document.getElementById(`s${sentence}`) ? element("a", { href: `#s${sentence}` }, short) : short;
  return element("div", { className: "hit" },
    side(left), element("mark", {}, match), side(right), element("small", { dir: "auto", title: name }, source));
}

function detailElement({ variants, longer_terms, example, definition, note, lines, count }) {
  const isolated = (texts) => texts.flatMap((text) => [" · ", element("bdi", {}, text)]).slice(1);
  const facts = {
    Definition: [definition], Note: [note], Example: [example],
    Variants: variants.length > 3 ? variants : [], "Part of": longer_terms,
  };
  const described = Object.entries(facts).filter(([, texts]) => texts[0])
    .map(([label, texts]) => element("p", {}, element("small", {}, label), ...isolated(texts)));
  const cell = element("td", {}, ...described, ...lines.map(hitElement));
  if (count > lines.length || !count) {
    const notice = count ? `${lines.length} of ${count.toLocaleString("en")} occurrences` : "Not in these documents";
    cell.append(element("small", { dir: "ltr" }, notice));
  }
  return element("tr", { className: "detail" }, cell);
}

function fitDetails() {
  const columns = headings.filter((heading) => heading.offsetWidth).length;
  for (const { detail } of rows) if (detail && columns) detail.cells[0].colSpan = columns;
}

function toggle(entry) {
  entry.detail?.remove();
  entry.detail = entry.detail ? null : detailElement(entry.term);
  entry.row.querySelector("button").ariaExpanded = !!entry.detail;
  if (entry.detail) entry.row.after(entry.detail);
  fitDetails();
}

// The address names a section, or a sentence in one, so the browser's Back button returns to the terms.
function route() {
  const target = document.getElementById(location.hash.slice(1));
  const section = target?.closest("section") ?? $("#terms");
  for (const each of document.querySelectorAll("section")) each.hidden = each !== section;
  for (const link of document.querySelectorAll("nav a")) link.ariaCurrent = link.hash === `#${section.id}`;
  if (target?.closest("details")) {
    if ($("#only")) $("#only").checked = false;
    target.closest("details").open = true;
    target.scrollIntoView({ block: "center" });
  }
  fitDetails();
}

for (const entry of rows) entry.row.onclick = () => toggle(entry);
for (const heading of headings) heading.onclick = () => sortBy(heading);
$("#search").oninput = () => {
  shown = PAGE;
  draw();
};
$("#more").onclick = () => {
  shown += 4 * PAGE;
  draw();
};
addEventListener("hashchange", route);
addEventListener("resize", fitDetails);
$("#terms .tools").hidden = false;
draw();
document.body.className = "ready";
route();
