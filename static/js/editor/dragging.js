// The pointer tool: it drags the units under it, or else a box around those to select.

import { boxAround, cellOf, isOnTheMap, setBox } from "./cells.js";
import { saveMove, select, selection, shift, toggle, unitsWithin } from "./selection.js";

/** A finger on open ground returns nothing, so that it moves the view. */
export function selectOrDrag(start, { adding, touch }) {
  const cell = cellOf(start);
  const under = isOnTheMap(start) ? unitsWithin(cell, cell) : [];
  const unit = under.findLast((each) => selection.includes(each)) ?? under.at(-1);
  if (!unit) return touch ? null : lasso(cell, adding, isOnTheMap(start));
  if (adding) return { move() {}, end: () => toggle(unit), cancel() {} };
  if (!selection.includes(unit)) select([unit]);
  return drag(unit, cell);
}

function drag(unit, from) {
  let moved = [0, 0];
  let wandered = false;
  return {
    move(point) {
      const wanted = cellOf(point).map((cells, axis) => cells - from[axis] - moved[axis]);
      wandered ||= wanted.some(Boolean);
      moved = shift(...wanted).map((cells, axis) => cells + moved[axis]);
    },
    end() {
      if (!wandered && selection.length > 1) select([unit]);
      saveMove(moved);
    },
    cancel: () => shift(-moved[0], -moved[1]),
  };
}

function lasso(corner, adding, beganOnTheMap) {
  const box = document.getElementById("lasso");
  const cancel = () => setBox(box, { width: 0, height: 0 });
  let opposite = beganOnTheMap ? corner : null;
  return {
    move(point) {
      opposite = cellOf(point);
      setBox(box, boxAround(corner, opposite));
    },
    end() {
      cancel();
      select([...(adding ? selection : []), ...(opposite ? unitsWithin(corner, opposite) : [])]);
    },
    cancel,
  };
}
