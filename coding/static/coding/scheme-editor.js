// Edits a scheme as the JSON document that the server checks and stores.

const form = document.getElementById("editor");
const general = document.getElementById("general");
const variables = document.getElementById("variables");
const ids = new WeakMap();
// A condition points to elements, not to names, so that it survives renaming.
const conditions = new WeakMap();
let isChanged = Boolean(document.querySelector(".notice.error"));

const part = (scope, name) => scope.querySelector(`[data-part=${name}]`);
const categoriesOf = (variable) => [...variable.querySelectorAll(".category")];
const hasCategories = (variable) => Boolean(variable.querySelector("[data-categories]:checked"));

function fill(scope, entry) {
  for (const input of scope.querySelectorAll("[data-part]")) {
    const value = entry[input.dataset.part];
    if (value != null) input[input.type === "checkbox" ? "checked" : "value"] = value;
  }
}

function read(scope) {
  const entry = {};
  for (const input of scope.querySelectorAll("[data-part]")) {
    const typed = { checkbox: input.checked, number: input.valueAsNumber };
    entry[input.dataset.part] = typed[input.type] ?? input.value;
  }
  return entry;
}

function create(template, entry, parent) {
  const element = document.getElementById(template).content.firstElementChild.cloneNode(true);
  ids.set(element, entry.id);
  fill(element, entry);
  return parent.appendChild(element);
}

const addCategory = (variable, entry) => create("category", entry, variable.querySelector(".list"));

function addVariable(entry) {
  const source = [...variables.children].find((v) => part(v, "name").value === entry.ask_if?.variable);
  const variable = create("variable", entry, variables);
  const categories = entry.categories?.length ? entry.categories : [{}, {}];
  for (const category of categories) addCategory(variable, category);
  if (source) {
    const wanted = (category) => entry.ask_if.categories.includes(part(category, "label").value);
    conditions.set(variable, { source, chosen: new Set(categoriesOf(source).filter(wanted)) });
  }
  return variable;
}

function drawCondition(variable, earlier) {
  const condition = conditions.get(variable);
  // One that has become impossible stays on offer, so that saving explains it and nothing is lost.
  const sources = [...new Set([...earlier.filter(hasCategories), condition?.source])].filter(Boolean);
  const box = variable.querySelector(".condition");
  const select = box.querySelector("select");
  box.hidden = !sources.length;
  select.replaceChildren(
    new Option("Always"),
    ...sources.map((source) => new Option(`Only if “${part(source, "name").value}” is…`)),
  );
  select.selectedIndex = sources.indexOf(condition?.source) + 1;
  select.onchange = () => {
    const source = sources[select.selectedIndex - 1];
    conditions.set(variable, source && { source, chosen: new Set() });
    drawCondition(variable, earlier);
  };
  const checks = (condition ? categoriesOf(condition.source) : []).map((category) => {
    const check = Object.assign(document.createElement("input"), { type: "checkbox" });
    check.checked = condition.chosen.has(category);
    check.onchange = () => condition.chosen[check.checked ? "add" : "delete"](category);
    const label = Object.assign(document.createElement("label"), { className: "check" });
    label.append(check, part(category, "label").value);
    return label;
  });
  box.querySelector(".actions").replaceChildren(...checks);
}

function redraw() {
  const all = [...variables.children];
  all.forEach((variable, index) => {
    variable.querySelector(".categories").disabled = !hasCategories(variable);
    drawCondition(variable, all.slice(0, index));
  });
}

function variableEntry(variable) {
  const condition = conditions.get(variable);
  return {
    ...read(variable.querySelector(".own")),
    id: ids.get(variable),
    categories: categoriesOf(variable).map((each) => ({ ...read(each), id: ids.get(each) })),
    ask_if: condition && {
      variable: part(condition.source, "name").value,
      categories: categoriesOf(condition.source)
        .filter((category) => condition.chosen.has(category))
        .map((category) => part(category, "label").value),
    },
  };
}

form.addEventListener("click", ({ target }) => {
  if (target.type !== "button") return;
  const row = target.closest(".category, .variable");
  let focused = target;
  if (target.id === "add-variable") focused = part(addVariable({}), "name");
  else if ("addCategory" in target.dataset) focused = part(addCategory(row, {}), "label");
  else if (target.dataset.move === "up") row.previousElementSibling?.before(row);
  else if (target.dataset.move === "down") row.nextElementSibling?.after(row);
  else row.remove();
  isChanged = true;
  redraw();
  focused.focus();
});

form.addEventListener("input", ({ target }) => {
  isChanged = true;
  if (["name", "label", "level"].includes(target.dataset.part)) redraw();
});

form.addEventListener("submit", () => {
  const edited = { ...read(general), variables: [...variables.children].map(variableEntry) };
  form.elements.document.value = JSON.stringify(edited);
  isChanged = false;
});

addEventListener("beforeunload", (event) => isChanged && event.preventDefault());

const scheme = JSON.parse(document.getElementById("document").textContent);
fill(general, scheme);
for (const entry of scheme.variables ?? []) addVariable(entry);
redraw();
