// One finger or the left button uses the tool. Two fingers, or another button, move the view.

import { spread, zoomByWheel } from "../board/pointer.js";
import { onBoard, viewport, zoomBy } from "../board/viewport.js";
import { hold } from "./saving.js";
import { begin } from "./tools.js";

const down = new Map();
let gesture = null;

const pointOf = (event) => onBoard(event.clientX, event.clientY);

function finish(how) {
  gesture?.[how]();
  gesture = null;
}

viewport.addEventListener("pointerdown", (event) => {
  // First, so that a field which is being typed in is saved for the units that it was meant for.
  viewport.focus({ preventScroll: true, focusVisible: false });
  viewport.setPointerCapture(event.pointerId);
  down.set(event.pointerId, event);
  finish("cancel");
  hold(true);
  if (down.size > 1 || event.button !== 0) return;
  const adding = event.shiftKey || event.ctrlKey || event.metaKey;
  gesture = begin(pointOf(event), { adding, touch: event.pointerType === "touch" });
});

viewport.addEventListener("pointermove", (event) => {
  const last = down.get(event.pointerId);
  if (!last) return;
  const before = spread([...down.values()]);
  down.set(event.pointerId, event);
  if (gesture) return gesture.move(pointOf(event));
  viewport.scrollBy((last.clientX - event.clientX) / down.size, (last.clientY - event.clientY) / down.size);
  const now = spread([...down.values()]);
  if (now) zoomBy(now.width / before.width, now.middle);
});

for (const [type, how] of [["pointerup", "end"], ["pointercancel", "cancel"]]) {
  viewport.addEventListener(type, ({ pointerId }) => {
    if (!down.delete(pointerId)) return;
    finish(how);
    hold(down.size > 0);
  });
}

// Left alone, a quick stroke counts as a fling, and the next tap would only stop it.
viewport.addEventListener("touchmove", (event) => event.cancelable && event.preventDefault(), { passive: false });
viewport.addEventListener("contextmenu", (event) => event.preventDefault());
zoomByWheel();
