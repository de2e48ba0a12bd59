"""The explorers in use: by mouse, touch and keyboard, on a phone, and with no scripts."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from PIL import Image
from playwright.sync_api import expect

from tests.browser.reader import explorer, number, press

pytestmark = pytest.mark.slow

WIDE_FONT = '[data-explorer] { font-family: "DejaVu Sans", Verdana, monospace }'
# The cells whose text is wider than their box.
CLIPPED = """root => [...root.querySelectorAll(".cells > :is(span, input)")].filter(cell => {
  const pen = (root.pen ??= document.createElement("canvas").getContext("2d"));
  const { fontWeight, fontSize, fontFamily } = getComputedStyle(cell);
  pen.font = `${fontWeight} ${fontSize} ${fontFamily}`;
  return pen.measureText(cell.value ?? cell.textContent).width > cell.clientWidth + 0.5;
}).map(cell => cell.value ?? cell.textContent)"""


def test_convolution_by_mouse_keyboard_touch_and_play(visit):
    root = explorer(visit, "convolution", "convolution", has_touch=True)
    root.page.clock.install()
    root.page.reload()  # or the theme would have timers of both clocks, with the same ids
    cells = root.locator(".output-grid span")

    def at(index):
        expect(cells.nth(index)).to_have_class("chosen")
        assert number(root.locator(".sum b")) == number(cells.nth(index))

    cells.nth(1).hover()
    at(1)
    cells.nth(5).click()
    cells.nth(4).hover()
    at(5)
    cells.nth(5).click()
    cells.nth(4).hover()
    at(4)
    root.locator(".output-grid").press("ArrowDown")
    at(7)
    cells.nth(2).tap()
    at(2)
    press(root, "Step")
    at(3)
    press(root, "Play")
    root.page.clock.run_for(1000)
    press(root, "Pause")
    root.page.clock.run_for(3000)
    at(4)


def test_a_unit_is_picked_by_touch_and_keyboard(visit):
    root = explorer(visit, "stacking", "receptive-field", has_touch=True)
    root.locator(".tree circle").nth(28).tap()  # the first unit of layer 1
    expect(root.get_by_role("status")).to_contain_text("1 → 3. Jump j: 1.")
    root.locator(".tree").press("ArrowUp")
    expect(root.get_by_role("status")).to_contain_text("1 → 3 → 5. Jump j: 1.")


def test_a_readers_photo_never_leaves_the_browser(visit, tmp_path):
    root, requests = explorer(visit, "convolution", "filters"), []
    (exif := Image.Exif())[0x0112] = 6  # a phone held upright
    Image.new("RGB", (960, 480), (255, 0, 0)).save(tmp_path / "mine.jpg", exif=exif)
    (tmp_path / "<b>.png").write_text("not a picture")
    root.page.wait_for_load_state("networkidle")
    root.page.context.on("request", requests.append)
    for _ in range(2):
        press(root, "The cat")
        with root.page.expect_file_chooser() as chooser:
            press(root, "Your photo…")
        chooser.value.set_files(tmp_path / "mine.jpg")
        expect(root.get_by_label("The photo")).to_have_attribute("height", "240")
        expect(root.get_by_label("The photo")).to_have_attribute("width", "120")
        expect(root.locator("[type=file]")).to_have_value("")  # or the same file fires no event
    press(root, "Blur")
    assert_allclose(number(root.locator(".sum b")), 0.299, atol=0.01)
    root.locator("[type=file]").set_input_files(tmp_path / "<b>.png")
    expect(root.get_by_role("status")).to_contain_text("cannot read <b>.png")
    assert requests == []


def test_a_digit_can_be_drawn_by_mouse_touch_and_keyboard(visit):
    root = explorer(visit, "complete-cnn", "digit", has_touch=True)
    page, pad = root.page, root.locator(".pad")
    pad.hover(position={"x": 20, "y": 20})  # a small ring, far from the middle
    box = pad.bounding_box()
    for step, angle in enumerate(np.linspace(0, 2 * np.pi, 20)):
        page.mouse.move(box["x"] + 45 + 24 * np.sin(angle), box["y"] + 45 - 34 * np.cos(angle))
        if step == 0:
            page.mouse.down()
    page.mouse.up()
    expect(root.get_by_role("status")).to_contain_text("It says 0")

    press(root, "Clear")
    expect(root.get_by_role("status")).to_have_text("Draw a digit.")
    for key in ["Space", *["ArrowDown"] * 9, "Space"]:
        pad.press(key)
    expect(root.get_by_role("status")).to_contain_text("It says 1")

    press(root, "Clear")
    pad.tap()
    expect(root.get_by_role("status")).to_contain_text("It says")

    page.evaluate("addEventListener('keydown', ({ key }) => (window.themeHeard = key))")
    for key in "xnp.,":  # all but the first are the theme's keys for turning the page
        pad.press(key)
    assert page.evaluate("themeHeard") == "x"


def test_the_digit_on_a_phone(visit):
    root = explorer(visit, "complete-cnn", "digit", width=390, has_touch=True, is_mobile=True)
    status, pad = root.get_by_role("status"), root.locator(".pad")
    pad.evaluate("pad => pad.scrollIntoView({ block: 'center' })")
    box, session = pad.bounding_box(), root.page.context.new_cdp_session(root.page)

    def touch(kind, *fingers):
        points = [
            {"x": box["x"] + x, "y": box["y"] + y, "id": n} for n, (x, y) in enumerate(fingers)
        ]
        session.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})

    def stroke(*palm):
        touch("Start", (95, 20))
        if palm:
            touch("Start", (95, 20), *palm)
        for y in range(50, 171, 30):
            touch("Move", (95, y), *[(x, top + y / 9) for x, top in palm])
        touch("End")
        expect(status).to_contain_text("It says 1")
        return pad.locator("canvas").evaluate("canvas => canvas.toDataURL()")

    clear = root.get_by_role("button", name="Clear").bounding_box()
    drawings = []
    for palm in [], [(170, 140)]:
        drawings.append(stroke(*palm))
        root.page.touchscreen.tap(clear["x"] + 9, clear["y"] + 9)
        expect(status).to_have_text("Draw a digit.")
    assert drawings[0] == drawings[1]

    cell_sizes = "all => all.map(canvas => canvas.clientWidth / canvas.width)"
    assert min(root.locator(".maps canvas").evaluate_all(cell_sizes)) > 3
    root.locator(".working canvas").tap(position={"x": 8 * 3.5, "y": 8 * 20.5})
    expect(root.locator(".working")).to_contain_text("row 20, column 3")


def test_a_cell_takes_numbers_as_people_type_them(visit):
    root = explorer(visit, "pooling", "pooling")
    root.locator("[name=type]").select_option("AvgPool")
    cell, average = root.get_by_label("Row 0, column 0"), root.locator(".after-grid span").first
    for typed, value in [("0。8", 0.8), ("–3", -3), ("", 0), ("４／５", 0.8), ("eight", 0.8)]:
        cell.fill(typed)
        assert number(average) == value / 4
    expect(cell).to_have_attribute("aria-invalid", "true")
    cell.blur()
    expect(cell).to_have_value("0.8")


@pytest.mark.parametrize("width", [390, 1300])
def test_every_number_fits_its_cell_in_a_wide_font(visit, width):
    for page, name in ("pooling", "pooling"), ("convolution", "filters"):
        root = explorer(visit, page, name, width=width)
        root.page.add_style_tag(content=WIDE_FONT)
        for typed in "−10", "−128.25", "－１２８。２５", "-999999.99":
            for cell in root.locator(".cells input").all()[:4]:
                cell.fill(typed)
            assert root.evaluate(CLIPPED) == []
        assert root.page.evaluate("document.documentElement.scrollWidth") <= width

    root = root.page.locator("[data-explorer=convolution]")
    for name, value in ("size", 9), ("padding", 2), *(("kernel", f) for f in range(1, 6)):
        root.locator(f"[name={name}]").fill(str(value))
        assert root.evaluate(CLIPPED) == []
        scrolls = "all => all.some(box => box.scrollWidth > box.clientWidth)"
        assert not root.locator(".panel > div").evaluate_all(scrolls)


def test_the_receptive_field_starts_large_enough_for_its_question(visit):
    root = explorer(visit, "stacking", "receptive-field")
    for layer in root.get_by_role("group").all():
        layer.locator("[name=kernel]").select_option("3")
        layer.locator("[name=stride]").select_option("3")
    expect(root.get_by_role("status")).to_contain_text("Of those 27 columns, this unit reads 27.")


@pytest.mark.parametrize("width", [390, 1300])
def test_a_link_lands_on_its_heading_below_the_controls(visit, home, width):
    page = visit("index", width=width)
    for link in "convolution/#padding", "stacking/#confirm", "learning/#recap":
        page.goto(home + link, wait_until="networkidle")
        assert 40 < page.locator(":target").bounding_box()["y"] < 100, link


def test_no_empty_box_stays_where_scripts_cannot_run(chromium, site):
    with chromium.new_page() as page:
        page.goto((site / "convolution/index.html").as_uri())  # modules need a server
        assert page.locator("[data-explorer]").count() >= 2
        assert page.locator("[data-explorer]:visible").count() == 0
