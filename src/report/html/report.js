// What one paper's report does when it is pointed at or filtered.

/** @param {HTMLFormElement} form */
function applyFilters(form) {
  const chosen = new FormData(form);
  const family = chosen.get("family");
  for (const element of document.querySelectorAll("[data-severity]")) {
    const isOfFamily = !family || family === element.getAttribute("data-family");
    element.toggleAttribute("hidden", !(isOfFamily && chosen.has(element.getAttribute("data-severity") ?? "")));
  }
  const all = document.querySelectorAll("article").length;
  const shown = document.querySelectorAll("article:not([hidden])").length;
  form.querySelector("output")?.replaceChildren(`${shown} of ${all} shown`);
}

// It listens on the window, since the web page puts the report in later.
addEventListener("change", ({ target }) => {
  const form = target instanceof Element && target.closest("form.filters");
  if (form instanceof HTMLFormElement) applyFilters(form);
});
addEventListener("beforeprint", () => {
  for (const details of document.querySelectorAll("details")) details.open = true;
});

// Pointing at a number lights the cell that bears it out.
for (const event of ["mouseover", "focusin"]) {
  addEventListener(event, ({ target }) => {
    document.querySelector(".lit")?.classList.remove("lit");
    const id = target instanceof Element && target.getAttribute("data-lights");
    if (id) document.getElementById(id)?.classList.add("lit");
  });
}
