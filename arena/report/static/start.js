// Brings a page to life, and keeps a league's page up to date while something is being played.

function enliven(root) {
  root.querySelectorAll(".text > span, article h3, figcaption").forEach(allowBreaks);
  root.querySelectorAll(".scroll").forEach(sayIfWider);
  root.querySelectorAll(".folds").forEach(fold);
  root.querySelectorAll(".pairings").forEach(runPairings);
  root.querySelectorAll(".bots").forEach(runBots);
  root.querySelectorAll(".viewer").forEach(runViewer);
  for (const chart of root.querySelectorAll(".chart")) drawChart(chart, dataOf(chart), chart.dataset.label);
}

// Only this part is replaced, so a file that is chosen for upload stays chosen.
async function follow(live) {
  let shown = live.innerHTML;
  while (live.dataset.refresh) {
    await new Promise((done) => setTimeout(done, 1000 * live.dataset.refresh));
    const text = await fetch(live.dataset.address).then((reply) => reply.text(), () => "");
    const fresh = new DOMParser().parseFromString(text, "text/html").querySelector("#live");
    if (!fresh || live.querySelector(".in-use, details[open], input:focus")) continue;
    live.dataset.refresh = fresh.dataset.refresh;
    if (fresh.innerHTML === shown) continue;
    shown = fresh.innerHTML;
    live.replaceChildren(...fresh.childNodes);
    enliven(live);
  }
}

document.querySelectorAll("#live").forEach(follow);
enliven(document);
