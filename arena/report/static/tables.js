// Long tables and lists fold and can be searched, and a grid of pairings tells each one's interval.

const UNFOLDED = 20;

function fold(holder) {
  const items = [...holder.querySelectorAll(":scope > article, :scope > .scroll tbody tr")];
  if (items.length <= UNFOLDED + 5) return;
  const search = make("input", "");
  Object.assign(search, { type: "search", placeholder: `Search all ${items.length}`, ariaLabel: "Search" });
  const button = make("button", "");
  const count = make("span", "about");
  count.ariaLive = "polite";
  let isOpen = false;

  function show() {
    const wanted = search.value.trim().toLowerCase();
    items.forEach((item, place) => {
      const isShown = isOpen || place < UNFOLDED || item.classList.contains("marked");
      item.hidden = wanted ? !item.textContent.toLowerCase().includes(wanted) : !isShown;
    });
    count.textContent = `Showing ${items.filter((item) => !item.hidden).length} of ${items.length}.`;
    button.textContent = isOpen ? "Show fewer" : "Show all";
    button.hidden = Boolean(wanted);
    holder.classList.toggle("in-use", isOpen || Boolean(wanted));
  }

  search.oninput = show;
  button.onclick = () => {
    isOpen = !isOpen;
    show();
  };
  holder.prepend(search);
  holder.append(make("div", "more", count, button));
  show();
}

function runPairings(grid) {
  const buttons = [...grid.querySelectorAll("button")];
  const rows = grid.querySelector("tbody").rows;

  function choose(chosen) {
    for (const button of buttons) button.tabIndex = button === chosen ? 0 : -1;
    grid.querySelector(".says").textContent = chosen.dataset.says;
  }

  function move(event) {
    const [down, across] = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] }[event.key] ?? [];
    if (down === undefined) return;
    event.preventDefault();
    for (let cell = event.target.parentElement; cell; ) {
      cell = rows[cell.parentElement.sectionRowIndex + down]?.cells[cell.cellIndex + across];
      if (cell?.querySelector("button")) return cell.querySelector("button").focus();
    }
  }

  buttons.forEach((button, place) => {
    button.tabIndex = place ? -1 : 0;
    button.onfocus = button.onclick = button.onpointerenter = () => choose(button);
    button.onkeydown = move;
  });
}

// A phone shows no scroll bar, so a table that is wider than the screen says so.
function sayIfWider(scroll) {
  scroll.after(make("p", "hint", "Scroll sideways for the other columns."));
  new ResizeObserver(() => scroll.classList.toggle("wider", scroll.scrollWidth > scroll.clientWidth + 1)).observe(scroll);
}
