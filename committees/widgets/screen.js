// Shows what screen.py draws, and reports presses and drags as places in a map's frame.
function render({ model, el }) {
  let held = null; // the box of the map that is being dragged on
  const place = ({ clientX, clientY }) =>
    [(clientX - held.left) / held.width, (held.bottom - clientY) / held.height]
      .map((part) => Math.min(1, Math.max(0, part)));

  function showSpots() {
    el.querySelectorAll(".maps > div").forEach((panel, number) => {
      const [marks, ticks] = model.get("spots")[number] ?? ["", ""];
      panel.querySelector(".spot").innerHTML = marks;
      panel.querySelector("output").innerHTML = ticks.replaceAll("✗", "<em>✗</em>");
    });
  }

  function showPicture() {
    el.innerHTML = model.get("picture");
    showSpots();
  }

  el.onpointerdown = (event) => {
    const map = event.target.closest(".clickable .map");
    if (!map || event.button) return;
    held = map.getBoundingClientRect();
    el.setPointerCapture(event.pointerId);
    model.send(place(event));
  };
  el.onpointermove = (event) => {
    if (!held) return;
    model.set("dragged", place(event));
    model.save_changes();
  };
  el.onlostpointercapture = () => (held = null);

  el.classList.add("committees-picture");
  el.classList.toggle("clickable", model.get("is_clickable"));
  model.on("change:picture", showPicture);
  model.on("change:spots", showSpots);
  showPicture();
}

export default { render };
