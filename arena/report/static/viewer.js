// Steps through a hand.

const SUITS = { c: "♣", d: "♦", h: "♥", s: "♠" };

function drawCard(text) {
  const [, rank, suit] = text.match(/^([2-9TJQKA])([cdhs])$/) ?? [];
  if (rank) return make("span", "dh".includes(suit) ? "card red" : "card", rank.replace("T", "10") + SUITS[suit]);
  if (text === "|") return make("span", "card gap");
  if (text !== "??") return make("span", "card", text.replace(/^X[12]$/, "Joker"));
  return Object.assign(make("span", "card down"), { role: "img", ariaLabel: "face down" });
}

function drawCards(text) {
  return make("div", "cards", ...text.split(" ").filter(Boolean).map(drawCard));
}

function drawSeat(hand, seat, [cards, note, quality, isOut], isTurn, isOver) {
  const name = make("b", "", hand.names[seat]);
  allowBreaks(name);
  const element = make("div", "seat", name, seat === hand.own ? make("span", "you", "your bot") : "", drawCards(cards));
  if (quality !== null) element.append(make("div", "quality", `quality ${quality.toFixed(1)}`));
  element.append(make("div", "", note));
  const gain = hand.gains[seat];
  if (isOver && gain) element.append(make("div", gain < 0 ? "gain lost" : "gain", signed(gain)));
  element.classList.toggle("turn", isTurn);
  element.classList.toggle("out", isOut);
  return element;
}

// The seats go clockwise, in a row above the middle and a row below it.
function drawTable(hand, step) {
  const places = Object.assign({}, ...hand.frames.slice(0, step + 1).map((frame) => frame[2]));
  const [, toAct, , middle, caption] = hand.frames[step];
  const isOver = step === hand.frames.length - 1;
  const seats = hand.names.map((_, seat) => drawSeat(hand, seat, places[seat], seat === toAct, isOver));
  const above = seats.splice(0, Math.floor(seats.length / 2));
  return [make("div", "seats", ...above), make("div", "middle", drawCards(middle), caption), make("div", "seats below", ...seats)];
}

function runViewer(viewer) {
  const hands = dataOf(viewer);
  const { bot, order, faults, hand: menu } = Object.fromEntries([...viewer.querySelectorAll("[name]")].map((each) => [each.name, each]));
  const buttons = viewer.querySelectorAll("button");
  let step = 0;

  // The seat that a hand is listed by: one's own, the chosen bot's, or the one that won or lost most.
  function seatOf(hand) {
    const sizes = hand.gains.map((gain, seat) => (!bot.value || hand.names[seat] === bot.value ? Math.abs(gain) : -1));
    return hand.own ?? sizes.indexOf(Math.max(...sizes));
  }

  function label(hand) {
    const kind = hand.kind ? ` (${hand.kind})` : "";
    const who = hand.own === null ? ` for ${hand.names[seatOf(hand)]}` : "";
    return `Hand${hand.number ? ` ${hand.number}` : ""}${kind}: ${signed(hand.gains[seatOf(hand)])}${who}`;
  }

  function show(wanted) {
    const hand = hands[menu.value];
    for (const part of viewer.querySelectorAll(".felt, details, .steps")) part.hidden = !hand;
    if (!hand) return void (viewer.querySelector(".said").textContent = "There is no such hand here.");
    const last = hand.frames.length - 1;
    step = Math.min(Math.max(wanted, 0), last);
    viewer.querySelector(".felt").replaceChildren(...drawTable(hand, step));
    viewer.querySelector(".said").textContent = `${hand.frames[step][0]} (${step + 1} of ${last + 1})`;
    viewer.querySelector(".story").textContent = hand.story.join("\n");
    // A button that is really disabled would drop the focus, and the arrow keys with it.
    for (const button of buttons) button.ariaDisabled = step === (button.dataset.step < 0 ? 0 : last);
  }

  function list(key) {
    const size = (hand) => Math.abs(hand.gains[seatOf(hand)]);
    const chosen = hands.filter((hand) => (!bot.value || hand.names.includes(bot.value)) && (!faults.checked || hand.kind === "fault"));
    chosen.sort((first, second) => (order.value === "size" ? size(second) - size(first) : first.number - second.number));
    menu.replaceChildren(...chosen.map((hand) => new Option(label(hand), hands.indexOf(hand), false, hand.key === key)));
    show(0);
  }

  const names = [...new Set(hands.flatMap((hand) => hand.names))].sort();
  bot.append(...names.map((name) => new Option(name, name)));
  faults.parentElement.hidden = !hands.some((hand) => hand.kind === "fault");
  order.value = viewer.closest("[data-order]")?.dataset.order ?? "size";
  bot.parentElement.hidden = Boolean(viewer.closest("[data-order]"));
  bot.onchange = order.onchange = faults.onchange = () => list();
  menu.onchange = () => show(0);
  for (const button of buttons) button.onclick = () => show(step + Number(button.dataset.step));
  viewer.onkeydown = (event) => {
    const move = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (move && !event.target.matches("select")) show(step + move);
  };
  for (const link of document.querySelectorAll("[data-hand]")) {
    link.onclick = () => {
      bot.value = "";
      list(link.dataset.hand);
    };
  }
  list();
}
