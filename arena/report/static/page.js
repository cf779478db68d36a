// Draws the charts and runs the replay viewers. Users' text only ever goes in as text.

const SUITS = { c: "♣", d: "♦", h: "♥", s: "♠" };

function dataOf(element) {
  return JSON.parse(element.querySelector("script").textContent);
}

function make(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

function drawCard(text) {
  const [, rank, suit] = text.match(/^([2-9TJQKA])([cdhs])$/) ?? [];
  if (rank) return make("span", "dh".includes(suit) ? "card red" : "card", rank.replace("T", "10") + SUITS[suit]);
  return make("span", { "??": "card down", "|": "card gap" }[text] ?? "card", text);
}

function drawCards(text) {
  return make("div", "cards", ...text.split(" ").filter(Boolean).map(drawCard));
}

function drawSeat(hand, frame, seat, isOver) {
  const place = frame.places[seat];
  const element = make("div", "seat", make("b", "", hand.names[seat]), drawCards(place.cards));
  if (place.quality !== null) element.append(make("div", "quality", `quality ${place.quality.toFixed(1)}`));
  element.append(make("div", "", place.note));
  const gain = hand.gains[seat];
  if (isOver && gain) element.append(make("div", gain < 0 ? "gain lost" : "gain", (gain > 0 ? "+" : "") + gain.toLocaleString()));
  element.classList.toggle("turn", frame.to_act === seat);
  element.classList.toggle("out", place.out);
  const angle = 2 * Math.PI * (seat / hand.names.length + 0.25);
  element.style.setProperty("--x", `${50 + 41 * Math.cos(angle)}%`);
  element.style.setProperty("--y", `${50 + 36 * Math.sin(angle)}%`);
  return element;
}

function runViewer(viewer) {
  const hands = dataOf(viewer);
  const menu = viewer.querySelector("select");
  const buttons = viewer.querySelectorAll("button");
  let step = 0;

  function show(wanted) {
    const hand = hands[menu.selectedIndex];
    const last = hand.frames.length - 1;
    step = Math.min(Math.max(wanted, 0), last);
    const frame = hand.frames[step];
    const middle = make("div", "middle", drawCards(frame.middle), frame.caption);
    const seats = frame.places.map((_, seat) => drawSeat(hand, frame, seat, step === last));
    viewer.querySelector(".felt").replaceChildren(middle, ...seats);
    viewer.querySelector(".said").textContent = `${frame.text} (${step + 1} of ${last + 1})`;
    viewer.querySelector(".story").textContent = hand.story.join("\n");
    for (const button of buttons) button.disabled = step === (button.dataset.step < 0 ? 0 : last);
  }

  menu.append(...hands.map((hand) => new Option(hand.label)));
  menu.onchange = () => show(0);
  for (const button of buttons) button.onclick = () => show(step + Number(button.dataset.step));
  viewer.onkeydown = (event) => {
    const move = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (move && event.target !== menu) show(step + move);
  };
  show(0);
}

for (const chart of document.querySelectorAll(".chart")) {
  window.vegaEmbed(chart, dataOf(chart), { actions: false, renderer: "svg" });
}
document.querySelectorAll(".viewer").forEach(runViewer);
