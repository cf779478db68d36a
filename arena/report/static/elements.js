// What the other scripts share. They are joined into one. Users' text only ever goes in as text.

function dataOf(element) {
  return JSON.parse(element.querySelector("script").textContent);
}

function make(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

function signed(number, decimals) {
  const digits = decimals === undefined ? {} : { minimumFractionDigits: decimals, maximumFractionDigits: decimals };
  return number.toLocaleString("en", { signDisplay: "exceptZero", ...digits });
}

// A name such as evolution.crossover_rate=0.5 then wraps between its words.
function allowBreaks(element) {
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  const texts = [];
  while (walker.nextNode()) texts.push(walker.currentNode);
  for (const text of texts) {
    const pieces = text.data.split(/(?<=[^\d\s][._=/])|(?<=[a-z])(?=[A-Z])/);
    if (pieces.length > 1) text.replaceWith(...pieces.flatMap((piece) => [piece, document.createElement("wbr")]));
  }
}
