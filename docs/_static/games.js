// Filters the gallery of games, by the same rules as `patience-rules list`.
document.addEventListener("DOMContentLoaded", () => {
  const form = document.getElementById("game-filter");
  if (!form) return;

  const words = (text) =>
    text.normalize("NFKD").toLowerCase().replace(/[\p{M}'’]/gu, "").match(/[\p{L}\p{N}]+/gu) ?? [];
  const games = [...document.querySelectorAll(".gallery small")].map((caption) => ({
    ...caption.dataset,
    names: caption.dataset.names.split("|").map((name) => words(name).join("")).join(" "),
    item: caption.closest("li"),
  }));

  function filter() {
    const { text, family, packs, level, wins } = Object.fromEntries(new FormData(form));
    const [least, most] = wins.split("-").map(Number);
    for (const game of games) {
      game.item.hidden = !(
        words(text).every((word) => game.names.includes(word)) &&
        (!family || game.family === family) &&
        (!packs || game.packs === packs) &&
        (!level || game.level === level) &&
        (!wins || (game.least >= least && game.most <= most))
      );
    }
    for (const gallery of document.querySelectorAll(".gallery")) {
      gallery.closest("section").hidden = !gallery.querySelector("li:not([hidden])");
    }
    const shown = games.filter((game) => !game.item.hidden).length;
    const [from, to] = [(game) => game.least ?? 0, (game) => game.most ?? 100];
    const mayFit = (game) => from(game) <= most && to(game) >= least;
    const unsure = games.filter((game) => mayFit(game) && !(from(game) >= least && to(game) <= most));
    const doubt = wins ? `. For ${unsure.length} others, the rate is not known well enough to tell.` : "";
    form.querySelector("output").value = `${shown} of ${games.length} games${doubt}`;
  }

  form.addEventListener("input", filter);
  form.addEventListener("submit", (event) => event.preventDefault());
  // On going back to the page, the browser fills the form in again.
  window.addEventListener("pageshow", filter);
  form.hidden = false;
});
