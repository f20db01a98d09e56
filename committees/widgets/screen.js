// Shows what screen.py draws, and reports presses and drags as places in a map's frame.
export default { render };

function render({ model, el }) {
  let held = null; // the box of the map that is being dragged on
  const place = ({ x, y }) => [(x - held.left) / held.width, (held.bottom - y) / held.height];

  function showSpots() {
    el.querySelectorAll(".maps > div").forEach((panel, number) => {
      const [marks, ticks] = model.get("spots")[number] ?? ["", ""];
      panel.querySelector(".spot").innerHTML = marks;
      panel.querySelector("output").textContent = ticks;
    });
  }

  function showPicture() {
    el.innerHTML = model.get("picture");
    showSpots();
  }

  el.onpointerdown = (event) => {
    held = event.button ? null : event.target.closest(".clickable .map")?.getBoundingClientRect();
    if (!held) return;
    el.setPointerCapture(event.pointerId);
    model.send(place(event));
  };
  el.onpointermove = (event) => {
    if (!held) return;
    model.set("dragged", place(event));
    model.save_changes();
  };
  el.onlostpointercapture = () => (held = null);
  model.on("change:picture", showPicture);
  model.on("change:spots", showSpots);
  showPicture();
}
