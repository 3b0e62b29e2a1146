"""Takes a battle scene frame by frame, however slowly the browser draws."""

from collections.abc import Iterator
from io import BytesIO

from PIL import Image
from playwright.sync_api import Page, expect

# A script for a new context. A scene then stays at its start until it is moved on or skipped.
FREEZE_SCENES = """
    const animate = Element.prototype.animate;
    Element.prototype.animate = function (...args) {
        const animation = animate.apply(this, args);
        if (this.closest(".duel-overlay")) animation.pause();
        return animation;
    };
"""
_LENGTH = "part => part.getAnimations({subtree: true})[0].effect.getComputedTiming().endTime"
_GO_TO = """(part, time) => {
    for (const animation of part.getAnimations({subtree: true})) animation.currentTime = time;
}"""
_FINISH = """part => Promise.all(part.getAnimations({subtree: true}).map(animation => {
    animation.finish();
    return animation.finished;
})).then(() => new Promise(requestAnimationFrame))"""


def film_scene(page: Page, every_ms: int) -> Iterator[Image.Image]:
    """The frames of the scene that is about to play, on a page with `FREEZE_SCENES`."""
    stage = page.locator(".duel-stage")
    expect(stage).to_be_visible()
    while stage.count():
        for time in range(0, int(stage.evaluate(_LENGTH)), every_ms):
            stage.evaluate(_GO_TO, time)
            yield Image.open(BytesIO(page.screenshot(clip=stage.bounding_box()))).convert("RGB")
        stage.evaluate(_FINISH)
