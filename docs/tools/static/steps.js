// Put a slider, and a button for each direction, in charge of a widget's recorded states.
for (const steps of document.querySelectorAll(".steps")) {
  const figures = [...steps.querySelectorAll("figure")];
  const captions = [...steps.querySelectorAll("figcaption")];
  steps.insertAdjacentHTML("afterbegin", `
    <div class="control" role="group" aria-label="Recorded states of the widget">
      <button type="button" aria-label="Previous state">‹</button>
      <input type="range" aria-label="State" min="0" max="${figures.length - 1}" value="0"
             autocomplete="off" data-prevent-swipe>
      <button type="button" aria-label="Next state">›</button>
      <output></output>
    </div>`);
  const [previous, slider, next, label] = steps.firstElementChild.children;
  const show = () => {
    figures.forEach((figure, place) => (figure.hidden = place !== slider.valueAsNumber));
    label.value = slider.ariaValueText = captions[slider.value].textContent;
  };
  captions.forEach((caption) => (caption.hidden = true));
  slider.oninput = show;
  previous.onclick = () => { slider.stepDown(); show(); };
  next.onclick = () => { slider.stepUp(); show(); };
  show();
}
