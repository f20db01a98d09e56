window.MathJax = {
  tex: { inlineMath: [["$", "$"], ["\\(", "\\)"]] },
  chtml: { matchFontHeight: false }, // a hidden slide's font cannot be measured
  options: { enableMenu: false },
};

Reveal.initialize({
  width: 1280,
  height: 720,
  margin: 0.02,
  center: false,
  display: "flex",
  controlsLayout: "edges",
  hash: true,
  slideNumber: "c/t",
  transition: "none",
  scrollActivationWidth: null,
  plugins: [RevealNotes],
});

// A table in an output cannot be split between slides, so it shrinks, to 70% at the least.
function fitTables({ currentSlide: slide }) {
  for (let percent = 100; percent >= 70; percent -= 2) {
    slide.style.setProperty("--fit", `${percent}%`);
    if (slide.scrollHeight <= slide.clientHeight && slide.scrollWidth <= slide.clientWidth) break;
  }
}
Reveal.on("ready", fitTables);
Reveal.on("slidechanged", fitTables);

// The slider keeps the arrow keys while it has the focus. A clicker's keys still turn the slide.
document.addEventListener("keydown", (event) => {
  if (event.target.type === "range" && ["PageUp", "PageDown", " "].includes(event.key)) {
    event.preventDefault();
    event.target.blur();
  }
}, true);
