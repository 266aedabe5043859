// The review widget's page. Python holds the terms and the decisions: the page asks, and shows only what Python
// answers, so a mark on the screen is a decision on disk. Users' text enters the page as text nodes only.

const PAGE = 50;
const DECIDED_KEPT = 100;
const PATIENCE_MS = 2000;

const LAYOUT = `
<header>
  <button data-tab="undecided">To review <small></small></button>
  <button data-tab="accepted">Accepted <small></small></button>
  <button data-tab="rejected">Rejected <small></small></button>
  <button data-tab="all">All</button>
  <input class="search" type="search" dir="auto" placeholder="Search or add a term" aria-label="Search or add a term">
  <button data-do="undo" disabled>Undo <kbd>U</kbd></button>
</header>
<p class="problem" role="alert" hidden></p>
<p class="joining" hidden>Choose the term to join to <b dir="auto"></b>. <button data-do="cancel">Cancel</button></p>
<div class="panes">
  <div class="list" role="listbox" aria-label="Terms"></div>
  <div class="detail" hidden>
    <div class="line">
      <input data-field="term" dir="auto" aria-label="Preferred form" title="Edit the preferred form (E)">
      <button class="verdict accepted" data-do="accept">✓ Accept <kbd>A</kbd></button>
      <button class="verdict rejected" data-do="reject">✗ Reject <kbd>R</kbd></button>
    </div>
    <small class="facts"></small>
    <div class="line">
      <small>Variants</small><span class="chips variants"></span>
      <button data-do="split" title="Make the chosen variants a term of their own">Split off</button>
      <button data-do="join" title="Make another term a variant of this one">Join… <kbd>J</kbd></button>
    </div>
    <div class="line"><small>Part of</small><span class="chips longer"></span></div>
    <div class="line">
      <small>Translation</small><input data-field="translation" dir="auto" aria-label="Translation">
      <input data-field="target_lang" placeholder="language" aria-label="Language of the translations"
        title="The language of all translations, as a code such as es or pt-BR">
    </div>
    <div class="line"><small>Definition</small><textarea data-field="definition" rows="1" dir="auto" aria-label="Definition"></textarea></div>
    <div class="line"><small>Note</small><textarea data-field="note" rows="1" dir="auto" aria-label="Note"></textarea></div>
    <div class="concordance"></div>
  </div>
</div>
<footer>
  <small class="unfocused">Click a term to use the keyboard.</small>
  <small class="keys"><kbd>↑</kbd> <kbd>↓</kbd> move · <kbd>E</kbd> edit · <kbd>T</kbd> translation ·
    <kbd>D</kbd> definition · <kbd>N</kbd> note · <kbd>/</kbd> search</small>
  <small class="saved" role="status"></small>
</footer>`;

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const isTextBox = (target) => target.matches("input, textarea");
const number = (value) => value.toLocaleString("en");
const counted = (value, unit) => `${number(value)} ${unit}${value === 1 ? "" : "s"}`;

function render({ model, el }) {
  const root = element("div", { className: "lsp-review", tabIndex: 0, innerHTML: LAYOUT });
  root.dataset.lmSuppressShortcuts = "true"; // or A would add a cell to the notebook
  el.append(root);
  const $ = (selector) => root.querySelector(selector);
  const fields = [...root.querySelectorAll("[data-field]")];
  const view = Math.random().toString(36);

  let tab = "undecided";
  let rows = [];
  let current = null; // the id of the highlighted row
  let detail = null;
  let chosen = []; // the variants picked for the concordance and for a split
  let joining = null; // while a term to join is being chosen: what to go back to
  let direction = "ltr";
  let asked = 0;
  let answered = 0;
  let awaited = 0; // the last request that may change the list, until it is answered
  let typedAhead = [];
  let patience;
  let stalled = false;

  // Talking to Python

  function ask(request) {
    asked += 1;
    if (request.keep) awaited = asked;
    root.ariaBusy = "true";
    patience ??= setTimeout(() => {
      stalled = true;
      typedAhead = [];
      complain("Python is not answering, so your last step is not saved yet; all earlier ones are. " +
        "Wait for any running cell, or run this cell again if the kernel has stopped.");
    }, PATIENCE_MS);
    model.send({ view, number: asked, current, chosen, lines: PAGE, ...request });
  }

  // The rows in `keep` stay where they are; `more` rows follow them, in the order that the decisions now give.
  function list(request) {
    ask({ tab, query: $(".search").value, keep: rows.map((row) => row.id), more: 0, ...request });
  }

  function receive(answer) {
    if (answer.changed) return list({});
    if (answer.view !== view) return;
    clearTimeout(patience);
    patience = undefined;
    if (answer.problem || stalled) complain(answer.problem);
    stalled = false;
    answered = answer.number;
    if (answered >= awaited) awaited = 0;
    root.ariaBusy = answered < asked;
    if (answer.rows && !awaited) showList(answer);
    if ("detail" in answer && !awaited && (answer.detail?.id ?? null) === current) showDetail(answer.detail);
    while (answered === asked && typedAhead.length) typedAhead.shift()();
  }

  // A quick key waits for the term that it will act on. After a long silence it would hit a term never seen.
  function inTurn(action) {
    if (stalled) return;
    if (answered < asked) typedAhead.push(action);
    else action();
  }

  function complain(problem) {
    $(".problem").textContent = problem ?? "";
    $(".problem").hidden = !problem;
  }

  // What the reviewer can do

  const place = (id = current) => rows.findIndex((row) => row.id === id);

  function change(action, request) {
    complain(null);
    list({ action, id: current, ...request });
  }

  function decide(action, id = current) {
    if (place(id) < 0 || joining) return;
    const above = rows.slice(0, place(id) + 1);
    const kept = above.filter((row, index) => !row.status || tab !== "undecided" || index >= above.length - DECIDED_KEPT);
    change(action, { id, current: id, keep: kept.map((row) => row.id), more: PAGE, advance: true });
  }

  // A second click takes a decision back.
  function toggle(action, id = current) {
    if (rows[place(id)]?.status === `${action}ed`) change("reset", { id, current: id });
    else decide(action, id);
  }

  function select(id) {
    if (id === undefined || id === current) return;
    current = id;
    chosen = [];
    highlight();
    if (place() === rows.length - 1 && $(".list .more")) list({ more: PAGE });
    else ask({});
  }

  function restart(newTab = tab, query = $(".search").value) {
    tab = newTab;
    $(".search").value = query;
    list({ keep: [], more: PAGE, current: null, like: joining?.id });
  }

  function endJoining(other) {
    if (!joining) return;
    const { id, keep, query } = joining;
    tab = joining.tab;
    $(".search").value = query;
    joining = null;
    root.focus({ preventScroll: true });
    change(other ? "join" : undefined, { id, other, current: id, keep });
  }

  const edit = (name) => () => detail && !joining && $(`[data-field="${name}"]`).focus();
  const actions = {
    accept: () => toggle("accept"),
    reject: () => toggle("reject"),
    undo: () => joining || change("undo"),
    split: () => change("split", { spellings: chosen }),
    cancel: () => endJoining(),
    join() {
      if (!detail || joining) return;
      joining = { id: current, tab, query: $(".search").value, keep: rows.map((row) => row.id) };
      $(".joining b").textContent = rows[place()].term;
      restart("all", "");
      $(".search").focus();
    },
  };
  const moves = {
    ArrowDown: () => select(rows[place() + 1]?.id),
    ArrowUp: () => select(rows[place() - 1]?.id),
    Enter: () => endJoining(current),
    Escape: () => endJoining(),
  };
  const letters = {
    a: () => decide("accept"), r: () => decide("reject"), u: actions.undo, j: actions.join,
    e: edit("term"), t: edit("translation"), d: edit("definition"), n: edit("note"),
    "/": () => $(".search").select(),
  };

  function actionFor({ key, code, repeat, shiftKey, ctrlKey, metaKey }, target) {
    const leave = () => root.focus({ preventScroll: true });
    if (ctrlKey || metaKey) return key === "z" && !isTextBox(target) && actions.undo;
    if (target.matches(".search")) return moves[key] && (() => (joining || leave(), inTurn(moves[key])));
    if (isTextBox(target)) {
      if (key === "Escape") return () => ((target.value = target.dataset.saved), leave());
      return key === "Enter" && !(shiftKey && target.matches("textarea")) && leave;
    }
    // On an Arabic keyboard the key's place stands for its letter.
    const letter = /^[ -~]$/.test(key) ? key : code.replace("Key", "");
    return moves[key] ?? (!repeat && letters[letter.toLowerCase()]);
  }

  // A key that had to wait goes where the focus is by then: after T, the next keys are a translation.
  function replay(event) {
    const target = document.activeElement;
    if (!root.contains(target)) return;
    const action = actionFor(event, target);
    if (action) action();
    else if (isTextBox(target)) document.execCommand(event.key.length > 1 ? "delete" : "insertText", false, event.key);
  }

  function onKey(event) {
    const { key, target } = event;
    if (event.isComposing || event.altKey || (target.matches("button") && ["Enter", " "].includes(key))) return;
    const action = actionFor(event, target);
    const isText = (key.length === 1 || key === "Backspace") && !event.ctrlKey && !event.metaKey;
    if (!action && (isTextBox(target) || !isText)) return;
    event.preventDefault();
    event.stopPropagation();
    if (isTextBox(target) || (key.startsWith("Arrow") && !awaited && !typedAhead.length && !stalled)) action();
    else inTurn(() => replay(event));
  }

  // Drawing

  function highlight() {
    const box = $(".list");
    box.querySelectorAll(".row").forEach((row, index) => (row.ariaSelected = rows[index].id === current));
    const row = box.querySelector('[aria-selected="true"]');
    if (!row) return;
    const margin = box.clientHeight / 3;
    const least = row.offsetTop + row.offsetHeight + margin - box.clientHeight;
    box.scrollTop = Math.min(Math.max(box.scrollTop, least), row.offsetTop - margin / 2);
  }

  // On the way down, since leaving a field redraws the page, and a click needs one element down and up.
  function pressed(action) {
    const press = (event) => {
      event.preventDefault();
      event.stopPropagation();
      root.focus({ preventScroll: true });
      inTurn(action);
    };
    return { onmousedown: (event) => event.button || press(event), onclick: (event) => event.detail || press(event) };
  }

  function button(label, action, properties = {}) {
    return element("button", { ...pressed(action), ...properties }, ...[label].flat());
  }

  function rowElement({ id, term, status, frequency, translation }) {
    const mark = (sign, action) => button(sign, () => toggle(action, id), {
      className: `${action}ed`, title: action, tabIndex: -1, ariaPressed: status === `${action}ed`, hidden: !!joining,
    });
    const name = element("span", { className: "name" }, element("bdi", {}, term));
    if (translation) name.append(" ", element("small", {}, element("bdi", {}, translation)));
    const handlers = pressed(() => (joining ? endJoining(id) : select(id)));
    return element("div", { className: `row ${status}`, role: "option", dir: direction, ...handlers },
      name, element("small", {}, number(frequency)), mark("✓", "accept"), mark("✗", "reject"));
  }

  function showList(answer) {
    if (answer.current !== current) chosen = [];
    ({ rows, current, direction } = answer);
    const query = $(".search").value.trim();
    const tail = [];
    if (answer.more) tail.push(button("Show more", () => list({ more: PAGE, like: joining?.id }), { className: "more" }));
    if (!rows.length) tail.push(element("p", {}, query ? "No term here matches." : "No terms here."));
    if (answer.addable && !joining) {
      const add = () => change("accept", { id: null, typed: query });
      tail.push(button(["Add ", element("b", { dir: "auto" }, query), " as a term"], add));
    }
    $(".list").replaceChildren(...rows.map(rowElement), ...tail);
    highlight();
    for (const each of root.querySelectorAll("[data-tab]")) {
      each.ariaPressed = each.dataset.tab === tab;
      each.querySelector("small")?.replaceChildren(number(answer.counts[each.dataset.tab]));
    }
    $('[data-do="undo"]').disabled = !answer.undoable;
    $(".joining").hidden = !joining;
    $(".detail").inert = !!joining;
    $(".saved").replaceChildren("Saved in ", element("bdi", {}, answer.file));
  }

  function hitElement([name, left, match, right], _, lines) {
    const side = (text) => element("span", {}, element("span", {}, text));
    const hit = element("div", { className: lines.length > 3 ? "hit" : "hit open", dir: direction, title: name },
      side(left), element("mark", {}, match), side(right), element("small", {}, element("bdi", {}, name)));
    hit.onclick = () => getSelection().isCollapsed && hit.classList.toggle("open");
    return hit;
  }

  function showDetail(shown) {
    const same = shown?.id === detail?.id;
    if (!same && document.activeElement.dataset.field && root.contains(document.activeElement)) {
      if (document.activeElement.value !== document.activeElement.dataset.saved) save(document.activeElement);
    }
    detail = shown;
    $(".detail").hidden = !detail;
    if (!detail) return;
    for (const field of fields) {
      // What is being typed, or could not be saved, stays in its field.
      const unsaved = field.value !== field.dataset.saved && (field === document.activeElement || !$(".problem").hidden);
      if (!same || !unsaved) field.value = detail[field.dataset.field];
      field.dataset.saved = detail[field.dataset.field];
    }
    for (const each of root.querySelectorAll(".verdict")) each.ariaPressed = each.classList.contains(detail.status);
    const found = `${counted(detail.frequency, "time")} in ${counted(detail.documents, "document")}`;
    $(".facts").replaceChildren(detail.frequency ? found : "Not in this corpus", detail.known ? " · in your termbase" : "");
    if (detail.acronym) $(".facts").append(" · acronym ", element("bdi", {}, detail.acronym));

    const chip = (text, count, action, properties) =>
      button([element("bdi", {}, text), " ", element("small", {}, number(count))], action, { dir: direction, ...properties });
    chosen = chosen.filter((spelling) => detail.variants.some(([each]) => each === spelling));
    $(".variants").replaceChildren(...detail.variants.map(([spelling, count]) => chip(spelling, count, () => {
      chosen = chosen.includes(spelling) ? chosen.filter((each) => each !== spelling) : [...chosen, spelling];
      ask({});
    }, { ariaPressed: chosen.includes(spelling), title: "Choose, to see its lines or to split it off" })));
    $('[data-do="split"]').hidden = !chosen.length || chosen.length === detail.variants.length;
    $(".longer").replaceChildren(...detail.longer.map(({ id, term, frequency }) => chip(term, frequency, () => {
      const keep = rows.map((row) => row.id).filter((each) => each !== id);
      keep.splice(keep.indexOf(current) + 1, 0, id);
      list({ keep, current: id });
    })));
    $(".longer").parentElement.hidden = !detail.longer.length;

    const rest = detail.line_count - detail.lines.length;
    const more = button(`Show more (${number(rest)} left)`, () => ask({ lines: detail.lines.length + 4 * PAGE }));
    const top = same ? $(".concordance").scrollTop : 0;
    $(".concordance").replaceChildren(...detail.lines.map(hitElement), ...(rest ? [more] : []));
    $(".concordance").scrollTop = top;
  }

  // Typed text is sent at once, with the term that it was typed for, however slow Python is.
  function save(field) {
    if (detail && field.value !== field.dataset.saved) {
      change("edit", { id: detail.id, field: field.dataset.field, text: field.value });
    }
  }

  root.addEventListener("keydown", onKey);
  root.addEventListener("click", ({ target }) => {
    const { tab: picked, do: action } = target.closest("button")?.dataset ?? {};
    if (!picked && !action) return;
    root.focus({ preventScroll: true });
    inTurn(action ? actions[action] : () => restart(picked));
  });
  for (const field of fields) field.addEventListener("blur", () => save(field));
  $(".search").addEventListener("input", () => restart());
  model.on("msg:custom", receive);
  restart();
  return () => {
    model.off("msg:custom", receive);
    clearTimeout(patience);
  };
}

export default { render };
