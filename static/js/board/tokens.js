// Reads the tokens' positions from the board's SVG.

export const CELL = 54; // SVG units

export function tokens() {
  return [...document.querySelectorAll("#tokens .token")];
}

export function tokenOf(unit) {
  return tokens().find((token) => token.dataset.unit === unit);
}

/** A place is { x, y, span }: the top-left cell, and the length of the side in cells. */
export function placeOfToken(token) {
  const [x, y] = token.dataset.at.split(",").map(Number);
  return { x, y, span: Number(token.dataset.span) };
}

export function placeOf(unit) {
  const token = tokenOf(unit);
  return token && placeOfToken(token);
}

export function currentPlaces() {
  return new Map(tokens().map((token) => [token.dataset.unit, placeOfToken(token)]));
}

export function tokenOn([x, y]) {
  return tokens().findLast((token) => {
    const place = placeOfToken(token);
    return x >= place.x && x < place.x + place.span && y >= place.y && y < place.y + place.span;
  });
}

/** The place of the unit whose decision the console shows, or else of one of the member's units. A docked unit's is its ship's. */
export function ownPlace() {
  const { unit } = JSON.parse(document.getElementById("plan")?.value ?? "{}");
  const deciding = unit && tokenOf(document.getElementById("console").dataset.spotlightUnit);
  const token = deciding || tokens().find((each) => "mine" in each.dataset) || tokenOf(document.getElementById("table")?.dataset.ownShip);
  return token && placeOfToken(token);
}
