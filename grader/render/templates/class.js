"use strict";
// Students' text is only ever read and moved here. It never becomes markup.
const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
const groups = all(".group");

const texts = new Map();
function has(element, words) {
  if (!texts.has(element)) texts.set(element, folded(element.textContent));
  return words.every((word) => texts.get(element).includes(word));
}

function search(query) {
  const words = folded(query).split(/\s+/).filter(Boolean);
  for (const group of groups) {
    const rest = words.filter((word) => !has(group.firstElementChild, [word]));
    const versions = all(".version", group);
    for (const version of versions) version.hidden = !has(version, rest);
    group.hidden = versions.every((version) => version.hidden);
  }
  for (const list of all(".list")) {
    const rows = all("tbody tr", list);
    for (const row of rows) row.hidden = !has(row, words);
    const found = rows.filter((row) => !row.hidden).length;
    if (words.length) list.open = found > 0 && found <= 200;
  }
}

function sortGroups(key) {
  const sign = key === "part" ? 1 : -1;
  const sorted = key ? [...groups].sort((a, b) => sign * (a.dataset[key] - b.dataset[key])) : groups;
  document.getElementById("groups").append(...sorted);
}

const collator = new Intl.Collator(undefined, { numeric: true });
function sortRows(heading) {
  const body = heading.closest("table").tBodies[0];
  const sign = heading.ariaSort === "ascending" ? -1 : 1;
  for (const other of heading.parentElement.cells) other.ariaSort = null;
  heading.ariaSort = sign > 0 ? "ascending" : "descending";
  const rows = [...body.rows].map((row) => [row.cells[heading.cellIndex].textContent, row]);
  rows.sort(([a], [b]) => sign * (a && b && isFinite(a - b) ? a - b : collator.compare(a, b)));
  body.append(...rows.map(([, row]) => row));
}

// The fields that fill in a group's command are made when the group is first opened.
function addFields(box) {
  const command = box.querySelector(".command");
  const blank = command.textContent;
  const start = blank.replace(/ --\w+ \w+$/, "");
  const most = box.dataset.most;
  const score = make("input", { type: "number", min: 0, max: most, step: "any", placeholder: `0 to ${most}`, ariaLabel: "Score", hidden: most === "0" });
  const comment = make("input", { type: "text", placeholder: "A comment for these students", ariaLabel: "Comment" });
  const copy = make("button", { textContent: "Copy the command" });
  box.prepend(score, comment, copy);
  box.oninput = () => {
    const quoted = `'${comment.value.replaceAll("'", "'\\''")}'`;
    const options = (score.value && ` --score ${score.valueAsNumber}`) + (comment.value && ` --comment ${quoted}`);
    command.textContent = options ? start + options : blank;
    copy.textContent = "Copy the command";
  };
  copy.onclick = async () => {
    getSelection().selectAllChildren(command);
    await navigator.clipboard.writeText(command.textContent);
    copy.textContent = "Copied";
  };
}

for (const group of groups) group.addEventListener("toggle", () => addFields(group.querySelector(".decide")), { once: true });
for (const heading of all("thead th")) {
  heading.replaceChildren(make("button", { textContent: heading.textContent, onclick: () => sortRows(heading) }));
}
document.getElementById("search").oninput = (event) => search(event.target.value);
document.getElementById("order").onchange = (event) => sortGroups(event.target.value);
for (const tool of all("#tools, #ordering")) tool.hidden = false;
