// The name of the slide on show, and what is wrong with it at any of its steps.
() => {
  const SMALLEST = 0.65; // of a picture's width in a notebook
  const COLUMN = 900; // a notebook's width in pixels
  const slide = Reveal.getCurrentSlide();
  const shown = (selector) =>
    [...slide.querySelectorAll(selector)].filter((element) => element.checkVisibility());
  const faults = new Set();

  const inspect = () => {
    const frame = slide.getBoundingClientRect();
    // Not spans, whose empty ends the picture of a decision cuts off on purpose.
    const boxes = shown(":not(span, mjx-container *)").map((part) => part.getBoundingClientRect());
    const beyond = (side) =>
      Math.round((Math.max(...boxes.map((box) => box[side])) - frame[side]) / Reveal.getScale());
    const cut = shown("pre, .output > div, mjx-container[display]")
      .map((element) => element.scrollWidth - element.clientWidth);
    const [tall, wide] = [beyond("bottom"), Math.max(beyond("right"), ...cut)];
    if (tall > 0) faults.add(`${tall} px too tall`);
    if (wide > 2) faults.add(`${wide} px too wide`);
    for (const image of shown("img")) {
      const { naturalWidth, naturalHeight, clientWidth, clientHeight } = image;
      const drawn = Math.min(clientWidth, (clientHeight * naturalWidth) / naturalHeight);
      const share = drawn / Math.min(image.getAttribute("width") ?? naturalWidth, COLUMN);
      if (!naturalWidth) faults.add("a picture is missing");
      if (share < SMALLEST) faults.add(`a picture is squeezed to ${Math.round(100 * share)}%`);
      if (!image.alt) faults.add("a picture has no alt text");
    }
  };

  inspect();
  for (const slider of shown("input[type=range]")) {
    for (let step = Number(slider.max); step >= 0; step--) {
      slider.value = step;
      slider.dispatchEvent(new Event("input"));
      inspect();
    }
  }
  if (shown("mjx-merror").length) faults.add("a formula cannot be typeset");
  const cells = [...slide.querySelectorAll(":not(.notes) > .cell")].map((cell) => cell.dataset.cell);
  const heading = slide.querySelector("h1, h2, h3, h4")?.textContent;
  return [`"${heading}", cells ${cells[0]} to ${cells.at(-1)}`, [...faults]];
}
