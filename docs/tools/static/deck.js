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
  hash: true,
  hashOneBasedIndex: true,
  slideNumber: "c/t",
  transition: "none",
  scrollActivationWidth: null,
  plugins: [RevealNotes],
});

// The slider keeps the arrow keys while it has the focus. A clicker's keys still turn the slide.
document.addEventListener("keydown", (event) => {
  if (event.target.type === "range" && ["PageUp", "PageDown", " "].includes(event.key)) {
    event.preventDefault();
    event.target.blur();
  }
}, true);
