// Draws the charts, and the one bot that a reader picks.

// Vega would cut a legend's names, so the legend is made here.
async function drawChart(holder, spec, label) {
  const picture = make("div", "picture");
  Object.assign(picture, { role: "img", ariaLabel: `A chart: ${label}` });
  holder.querySelectorAll(".picture, .legend").forEach((old) => old.remove());
  holder.append(picture);
  let scales = [];

  function withoutLegends({ legends = [], ...rest }) {
    scales = legends.map((legend) => legend.fill ?? legend.stroke);
    return rest;
  }

  const options = { actions: false, renderer: "svg", patch: withoutLegends };
  const { view } = await window.vegaEmbed(picture, spec, options);
  picture.querySelector("svg").ariaHidden = true; // its marks have no names, and the tables have the figures
  for (const scale of scales.map((name) => view.scale(name)).filter((each) => each.domain().length > 1)) {
    const entries = scale.domain().map((name) => {
      const swatch = make("i", "");
      swatch.style.background = scale(name);
      return make("li", "", swatch, make("span", "", name));
    });
    holder.append(make("ul", "legend", ...entries));
  }
}

function drawMeetings({ names, decimals }, met) {
  const ends = met.flatMap(([, mean, margin]) => [mean - margin, mean + margin]);
  const least = Math.min(0, ...ends);
  const width = Math.max(0, ...ends) - least || 1;
  const rows = met.map(([other, mean, margin]) => {
    const isClear = margin !== null && Math.abs(mean) > margin;
    const bar = make("span", `bar ${isClear ? (mean > 0 ? "good" : "bad") : "unclear"}`, make("i", ""));
    for (const [name, value] of Object.entries({ low: mean - margin, mean, high: mean + margin, zero: 0 })) {
      bar.style.setProperty(`--${name}`, `${(100 * (value - least)) / width}%`);
    }
    const figures = [signed(mean, decimals) + (isClear ? "" : "?"), margin === null ? "-" : `±${margin.toFixed(decimals)}`];
    const name = make("td", "text", make("span", "", `#${other + 1} ${names[other]}`));
    return make("tr", "", name, ...figures.map((figure) => make("td", "", figure)), make("td", "drawn", bar));
  });
  const head = make("tr", "", make("th", "text", "against"), make("th", "", "mean"), make("th", "", "95%"), make("td", "drawn"));
  const scroll = make("div", "scroll", make("table", "", make("thead", "", head), make("tbody", "", ...rows)));
  Object.assign(scroll, { tabIndex: 0, role: "group", ariaLabel: "Its pairings" });
  const table = make("div", "table", scroll);
  allowBreaks(table);
  fold(table);
  return [table, make("p", "about", "A figure marked ? could be 0.")];
}

function runBots(holder) {
  const data = dataOf(holder);
  const [search, menu] = holder.querySelectorAll("input, select");

  function show() {
    const place = Number(menu.value);
    const name = data.names[place];
    holder.querySelector("h3").textContent = menu.length ? `#${place + 1} ${name}` : "No bot has such a name.";
    holder.querySelector(".history").hidden = holder.querySelector(".met").hidden = !menu.length;
    if (!menu.length) return;
    const spec = structuredClone(data.chart);
    spec.data.values = data.curves[place].map(([hands, mean]) => ({ name, hands, mean }));
    spec.layer[0].encoding.color.scale.domain = [name];
    drawChart(holder.querySelector(".history"), spec, `the running mean of ${name}`);
    holder.querySelector(".met").replaceChildren(...(data.met[place].length ? drawMeetings(data, data.met[place]) : []));
  }

  function list(chosen) {
    const options = data.names.map((name, place) => new Option(`#${place + 1} ${name}`, place, false, place === chosen));
    menu.replaceChildren(...options.filter((option) => option.text.toLowerCase().includes(search.value.trim().toLowerCase())));
    show();
  }

  function followLink() {
    const [, place] = location.hash.match(/^#bot-(\d+)$/) ?? [];
    if (place === undefined) return;
    search.value = "";
    list(Number(place));
    holder.closest("section").scrollIntoView();
    history.replaceState(null, "", "#each-bot");
  }

  search.oninput = () => list();
  menu.onchange = show;
  addEventListener("hashchange", followLink);
  list();
  followLink();
}
