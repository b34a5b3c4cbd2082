// Searches, filters and orders the list of tests.

const control = (id) => document.getElementById(id);
const FILTERS = ["search", "capability", "type", "state"];
const caseData = JSON.parse(control("cases").textContent);

const tests = [...document.querySelectorAll(".test")].map((row) => ({
  row,
  place: Number(row.dataset.place),
  data: caseData[row.dataset.place],
  title: `${row.querySelector(".title b").textContent}\n${row.dataset.capability}`.toLowerCase(),
  found: [],
  isDrawn: false,
}));

function drawIfOpen(test) {
  if (test.row.open && !test.row.hidden && !test.isDrawn) {
    drawCases(test.row.querySelector(".cases"), test.data, test.found);
    test.isDrawn = true;
  }
}

function passesFilters({ dataset }) {
  const [capability, type, state] = FILTERS.slice(1).map((id) => control(id).value);
  return (
    (!capability || dataset.capability === capability) &&
    (!type || dataset.type === type) &&
    (!state || dataset.states.split("|").includes(state))
  );
}

/** A test that the search names keeps all its cases. Any other is listed for the cases that match. */
function applyFilters() {
  const query = control("search").value.trim().toLowerCase();
  for (const test of tests) {
    const isNamed = test.title.includes(query);
    const matching = (cases) => cases.filter((shown) => searchText(shown).includes(query));
    test.found = test.data.lists.map(({ cases }) => (isNamed ? cases : matching(cases)));
    const hits = test.found.reduce((sum, cases) => sum + cases.length, 0);
    test.row.hidden = !passesFilters(test.row) || !(isNamed || hits);
    test.row.querySelector(".hits").textContent = isNamed ? "" : ` \u00b7 ${counted(hits, "matching case")}`;
    test.isDrawn = false;
    drawIfOpen(test);
  }
  const listed = tests.filter((test) => !test.row.hidden).length;
  const all = counted(tests.length, "test");
  control("matches").textContent =
    listed === tests.length ? all : listed ? `${number(listed)} of ${all}` : "No test matches.";
}

function setFilters(values) {
  for (const id of FILTERS) control(id).value = values[id] ?? "";
  applyFilters();
}

function goTo(target) {
  target.focus({ preventScroll: true });
  target.scrollIntoView();
}

function applyOrder() {
  const ordered = control("order").value ? [...tests].sort((a, b) => a.place - b.place) : tests;
  control("list").append(...ordered.map((test) => test.row));
}

for (const id of FILTERS) control(id).addEventListener("input", applyFilters);
for (const test of tests) test.row.addEventListener("toggle", () => drawIfOpen(test));
control("order").addEventListener("input", applyOrder);
control("reset").addEventListener("click", () => setFilters({}));

document.addEventListener("click", (event) => {
  const asked = event.target.closest("button")?.dataset ?? {};
  if (asked.open !== undefined) {
    const { row } = tests.find((test) => test.place === Number(asked.open));
    setFilters({});
    row.open = true;
    goTo(row.querySelector("summary"));
  } else if (FILTERS.some((id) => asked[id] !== undefined)) {
    setFilters(asked);
    goTo(control("tests"));
  }
});

document.addEventListener("keydown", (event) => {
  if (event.key === "/" && !event.ctrlKey && !event.metaKey && !event.target.matches("input, select")) {
    event.preventDefault();
    control("search").focus();
  }
});

// A browser may restore the controls' values after a reload, later than this script runs.
addEventListener("pageshow", () => {
  if (control("order").value) applyOrder();
  applyFilters();
});
document.documentElement.classList.add("live");
applyFilters();
