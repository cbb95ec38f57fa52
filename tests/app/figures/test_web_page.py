"""The exported page, as Chromium shows it."""

import numpy as np
import pytest
from chromium import Chromium
from discs import GLIDER as DISC_GLIDER
from figure_reading import frames, pixels
from PIL import Image
from solids import CUBE_GLIDER, SPHERE_GLIDER
from specimens import from_library

from tessellife.app import figure
from tessellife.app.cli import main
from tessellife.app.figures.depictions.table import depiction_of
from tessellife.app.figures.formats import FORMATS, draw_figure
from tessellife.app.figures.options import FigureError, Options
from tessellife.app.figures.playing import played_phases
from tessellife.app.views.colours.palette import theme_palette
from tessellife.core import Pattern, Torus
from tessellife.core.labels import Label
from tessellife.patterns import load, save
from tessellife.tilings import get_tiling

PHONE = 360, 640
GLIDER = from_library("square/glider")
HAT_SHIP = "hat/edmonds-glider-a"


@pytest.fixture(scope="module")
def chromium(tmp_path_factory):
    browser = Chromium(tmp_path_factory.mktemp("profile"))
    yield browser
    browser.close()


@pytest.fixture
def page(chromium):
    """Whatever a test does, the page must ask for nothing but itself, and log no error."""
    yield chromium
    asked = [each["request"]["url"] for each in chromium.seen("Network.requestWillBeSent")]
    assert [url[:5] for url in asked if not url.startswith("data:")] == ["file:"]
    assert not chromium.seen("Runtime.exceptionThrown") + chromium.seen("Log.entryAdded")


def played(pattern, **options):
    return played_phases(pattern, Options(**options), lambda _: None)


def channels(colours):
    return np.asarray(colours)[..., None] >> np.array([16, 8, 0]) & 255


def soup(tiling, rule, side, **more):
    cells = get_tiling(tiling).cells_in(0, 0, side, side)
    chosen = np.random.default_rng(1).random(len(cells)) < 0.4
    return Pattern.from_cells(get_tiling(tiling), rule, cells[chosen], **more)


def colours_seen(page, tiling, box, cells):
    """The canvas's colour at the middle of some tiles, when it is fitted to a box."""
    pixels, low, high = page.canvas(), np.array(box[:2]), np.array(box[2:])
    size, density = np.array(pixels.shape[1::-1]), page.value("devicePixelRatio")
    scale = min(*(size - 16 * density) / (high - low), 56 * density / tiling.tile_area**0.5)
    x, y = ((tiling.centres(cells) - (low + high) / 2) * scale + size / 2).astype(int).T
    return pixels[y, x]


def assert_shows(page, pattern, age, box, theme):
    """Every tile in the box has the colour that the product's own run gives it."""
    now, tiling, palette = pattern.after(age), pattern.plane, theme_palette(theme)
    cells = tiling.cells_by_box(np.array([box]))[0]
    states = now.store.states_at(cells)
    wanted = palette.for_combined(now).colours(tiling.kind_indices(cells), states)
    if now.bounds:
        wanted[~now.bounds.holds(tiling, cells)] = palette.void
    assert page.text("#generation") == f"{now.generation:,}"
    assert np.count_nonzero(now.states_at(cells)) == now.population > 0
    assert np.abs(colours_seen(page, tiling, box, cells) - channels(wanted)).max() <= 2


@pytest.mark.parametrize(
    ("pattern", "theme"),
    [
        (lambda: from_library("hat/hat-p4-12-9"), "light"),
        (lambda: from_library(HAT_SHIP), "dark"),
        (lambda: from_library("hexagonal/bays-period-5-glider").moved(10**11, -(10**11)), "dark"),
        (lambda: soup("square", "B2/S345/C20", 12, bounds=Torus(14, 12), generation=999), "light"),
        (lambda: from_library("square/r-pentomino").with_marks([(4, 4, 0)]), "dark"),
    ],
    ids=["hats", "a ship on hats", "far away", "many states in bounds", "marks"],
)
def test_the_page_draws_the_run_forwards_and_backwards(page, draw, pattern, theme):
    pattern = pattern()
    shown = played(pattern, phases=40).shown
    page.open(draw(pattern, "html", phases=40), theme=theme)
    for keys, age in ((), 0), (["ArrowRight"] * 2, 2), (["End", "ArrowLeft"], 38):
        page.press(*keys)
        assert_shows(page, pattern, age, shown[age].box, theme)


def test_the_lines_diagram_gains_a_row_a_frame(page, draw):
    pattern, squares = from_library("line/rule-30-from-one-cell"), get_tiling("square")
    page.open(draw(pattern, "html", phases=12))
    page.press("End", "ArrowLeft")
    box = played(pattern, phases=12).shown[0].box
    cells = squares.cells_in(*box)
    is_live = (colours_seen(page, squares, box, cells) < 200).all(axis=1)
    rows = {(x, age) for age in range(11) for x, _, _ in pattern.after(age).cells.tolist()}
    assert {(x, y) for x, y, _ in cells[is_live].tolist()} == rows


@pytest.mark.parametrize("count", [4, 6])
def test_a_ship_and_its_ground_loop_without_a_seam(page, draw, count):
    """The frame after the last looks as the next generation does in a longer recording."""
    pictures = []
    for phases in (count, 12):
        page.open(draw(GLIDER, "html", phases=phases), (1000, 400))
        page.press(*"-" * 9, *["ArrowRight"] * (count - 1))  # far enough out to see the ground end
        before = page.canvas()
        page.press("ArrowRight")
        pictures.append(page.canvas())
        assert page.text("#generation") == str(count - 4 if phases == count else count)
    # Edges are smoothed a little differently, as tiles are drawn in other batches.
    assert np.abs(pictures[0] - pictures[1]).max() <= 16 < np.abs(pictures[1] - before).max()


def test_it_plays_by_itself_and_stops_at_the_end_of_a_run_that_does_not_loop(page, draw):
    page.open(draw(from_library("square/r-pentomino"), "html", phases=5, frame_rate=50), motion="")
    page.wait("generation.textContent == 4 && play.ariaLabel == 'Play'")
    page.click("#scrub", across=0.5)
    assert page.text("#generation") == "2"
    page.click("#back")
    assert page.text("#generation") == "1"
    page.click("#play")
    page.wait("generation.textContent == 4")


def test_a_loop_plays_on_until_it_is_paused(page, draw):
    page.open(draw(GLIDER, "html", frame_rate=20))
    page.press("End", " ")
    page.wait("generation.textContent == 1")
    page.press(" ")
    assert page.value("play.ariaLabel") == "Play"


def live_box(page):
    """Where the live tiles of the light theme are, in CSS pixels: left, top, width and height."""
    y, x = np.nonzero((page.canvas() == channels(theme_palette("light").live[0])).all(axis=2))
    return np.array([x.min(), y.min(), np.ptp(x), np.ptp(y)]) / page.value("devicePixelRatio")


def test_the_mouse_drags_and_zooms_and_fit_undoes_both(page, draw):
    page.open(draw(from_library("square/block"), "html"))
    first = live_box(page)
    page.drag((200, 200), (230, 180))
    assert live_box(page) - first == pytest.approx([30, -20, 0, 0], abs=1)
    page.click("#in")
    assert live_box(page)[2] == pytest.approx(1.5 * first[2], abs=3)
    page.send("Input.dispatchMouseEvent", type="mouseWheel", x=300, y=250, deltaX=0, deltaY=400)
    page.wait()
    assert live_box(page)[2] < first[2]
    page.click("#fit")
    assert live_box(page).tolist() == first.tolist()


@pytest.mark.parametrize("ship", [CUBE_GLIDER, SPHERE_GLIDER], ids=["cubes", "spheres"])
def test_a_page_of_three_dimensions_shows_what_a_picture_does_and_turns(page, draw, ship):
    def outline(picture):
        is_blue = picture[..., 2].astype(int) - picture[..., 0] > 30
        cropped = Image.fromarray(is_blue).crop(Image.fromarray(is_blue).getbbox())
        return np.array(cropped.resize((40, 40)))

    def misfit(**options):
        picture = pixels(draw(ship, "png", **options))
        return (outline(page.canvas()) != outline(picture)).mean()

    page.open(draw(ship, "html"))
    page.press("ArrowRight")
    assert misfit(generations=(1,)) < 0.06 < misfit(generations=(1,), angle=(352, 46))
    page.drag((200, 200), (300, 250))
    assert misfit(generations=(1,), angle=(352, 46)) < 0.06


@pytest.mark.parametrize("ship", [CUBE_GLIDER, SPHERE_GLIDER], ids=["cubes", "spheres"])
def test_a_page_that_follows_a_ship_in_three_dimensions_shows_its_trail(page, draw, ship):
    def drawn(pattern):
        page.open(draw(pattern, "html", generations=tuple(range(30, 120, 3))))
        picture = page.canvas()
        return (picture != picture[0, 0]).any(axis=2).sum()

    bare = drawn(ship)
    assert 1.1 * bare < drawn(ship.with_marks()) < 3 * bare


def disc_in(picture):
    """The live tiles in a picture of the disc, cropped to its rim."""
    is_inked = Image.fromarray((picture < 245).any(axis=2))
    is_blue = Image.fromarray(picture[..., 2].astype(int) - picture[..., 0] > 70)
    return np.array(is_blue.crop(is_inked.getbbox()).resize((200, 200)))


@pytest.mark.parametrize(
    "pattern",
    [
        lambda: DISC_GLIDER.after(1000),
        lambda: Pattern.from_cells(get_tiling("{5,12}"), "B/S0123", [(), (0,), (14,), (30,)]),
    ],
    ids=["a far ship", "deep arcs"],
)
def test_a_page_of_the_disc_shows_what_a_gif_does(page, draw, pattern):
    options = {"phases": 8, "frame_rate": 20, "outlines": False}  # too fast for a GIF to glide
    pictures = frames(draw(pattern(), "gif", **options))
    page.open(draw(pattern(), "html", **options))
    for age in range(8):
        wanted = disc_in(pictures[age % len(pictures)])
        assert (disc_in(page.canvas()) != wanted).mean() < 0.1 * wanted.mean()
        page.press("ArrowRight")


def test_the_discs_camera_glides_from_the_last_frame_into_the_first(page, draw):
    page.open(draw(DISC_GLIDER, "html"))
    ground = """(frame, part) => Film.unpack(film.textContent).then((unpacked) => {
        const stage = new Disc(unpacked, document.querySelector("canvas"), labels);
        unpacked.goTo(frame);
        unpacked.paintOf.fill(0);
        stage.draw("light", part);
    })"""
    pictures = []
    for frame, part in (0, 0), (3, 1), (3, 0.9):
        page.value(f"({ground})({frame}, {part})")
        pictures.append(page.canvas())
    seam, earlier = (np.abs(each - pictures[0]).mean() for each in pictures[1:])
    assert seam < 0.1 * earlier


def test_on_a_phone_everything_fits_and_is_sharp_and_fingers_zoom(page, draw):
    pattern = GLIDER.changed(name="W" * 200, author="A long name " * 9)
    page.open(draw(pattern, "html"), PHONE, density=2)
    assert page.value("[document.documentElement.scrollWidth, innerWidth]") == [360, 360]
    for name in ("download", "theme", "back", "play", "step", "scrub", "speed", "in", "out", "fit"):
        box = page.box(f"#{name}")
        assert box["left"] >= 0 and box["right"] <= 360 and box["bottom"] <= 640, name
        assert min(box["width"], box["height"]) >= 32, name
    assert page.canvas().shape[1] == 720 and page.box("canvas")["height"] > 300
    assert_shows(page, pattern, 0, played(pattern).shown[0].box, "light")
    width = live_box(page)[2]
    page.touch([(80, 300), (280, 300)], [(130, 300), (230, 300)])
    assert live_box(page)[2] == pytest.approx(width / 2, abs=2)


@pytest.mark.parametrize("width", [320, 430, 560])
def test_the_buttons_that_step_and_play_stay_in_one_row(page, draw, width):
    page.open(draw(GLIDER, "html"), (width, 640))
    assert len({page.box(f"#{name}")["top"] for name in ("back", "play", "step")}) == 1


def test_the_theme_follows_the_system_and_the_switch(page, draw):
    def assert_theme(theme, paper):
        assert_shows(page, GLIDER, 0, played(GLIDER).shown[0].box, theme)
        assert page.value("getComputedStyle(document.body).backgroundColor") == paper

    page.open(draw(GLIDER, "html"))
    page.prefer("dark")
    page.wait("document.documentElement.dataset.theme == 'dark'")
    assert_theme("dark", "rgb(28, 32, 41)")
    page.click("#theme")
    assert_theme("light", "rgb(245, 246, 248)")


def test_markup_stays_text_and_the_download_is_the_pattern(page, draw, tmp_path):
    markup = '</script></title><!--"><b id=made>&amp; $film ${script} é'
    table = "n_states:3\nneighborhood:vonNeumann\nsymmetries:permute\n0,1,0,0,0,1"
    rule = f"@RULE Odd\n{markup}\n@NAMES\n1 <b id=made>on\n@TABLE\n{table}\n"
    (tmp_path / "a.rle").write_text(f"#CXRLE\nx = 2, y = 1, rule = Odd\nAB!\n\n{rule}", "utf-8")
    words = {"name": f"N{markup}", "author": f"A{markup}", "comments": f"C{markup}\nmore"}
    pattern = load(tmp_path / "a.rle").changed(**words, labels=[Label(markup, (1, 1, 0), 0.5)])
    page.open(draw(pattern, "html", phases=3, caption=markup))
    assert page.value("[document.scripts.length, document.getElementById('made')]") == [2, None]
    assert page.text("h1") == page.text("title") == pattern.name
    assert page.text("#facts") == f"By {pattern.author} · Squares · Odd"
    assert "<b id=made>on" in page.text("#legend")
    assert page.text("#comments") == pattern.comments
    assert page.text("#labels") == page.text("#caption") == markup
    folder = tmp_path / "downloads"
    page.send("Page.setDownloadBehavior", behavior="allow", downloadPath=str(folder))
    page.click("#download")
    page.await_event("Page.downloadProgress", state="completed")
    (file,) = folder.glob("*.tlife")
    assert load(file) == pattern


def test_a_label_lies_on_its_tile_and_keeps_up_with_a_looping_ship(page, draw):
    def place():
        box = page.box("#labels span")
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2 - page.box("canvas")["y"]

    middle = (GLIDER.cells.min(axis=0) + GLIDER.cells.max(axis=0)) // 2
    page.open(draw(GLIDER.changed(labels=[Label("Here", middle, 0.5)]), "html"))
    left, top, width, height = live_box(page)
    first = place()
    assert first == pytest.approx((left + width / 2, top + height / 2), abs=2)
    page.press("End")
    assert place() == pytest.approx(first, abs=0.1)


@pytest.mark.parametrize(
    ("pattern", "count", "period"),
    [
        (lambda: from_library("penrose-kite-dart/bat"), 4, 4),
        (lambda: GLIDER.with_bounds(Torus(8, 8)), 32, 32),
        (lambda: from_library("square/gosper-glider-gun"), 300, None),
        (lambda: GLIDER.with_cells(np.array([(0, 0, 0), (1, 0, 0), (2, 0, 0), (1, 1, 0)])), 11, 2),
    ],
    ids=["oscillator", "torus", "gun", "becomes traffic lights"],
)
def test_unasked_a_page_holds_one_period_or_else_some_hundreds_of_frames(pattern, count, period):
    phases = played(pattern())
    assert (len(phases.shown), phases.period) == (count, period)


@pytest.mark.parametrize("name", [HAT_SHIP, "square/glider"])
def test_a_ship_with_no_loop_is_followed_closely(name):
    ship = from_library(name).with_marks()  # its trail never comes round
    boxes = np.array([phase.box for phase in played(ship).shown])
    assert np.abs(boxes[-1] - boxes[0]).max() > 4 * (boxes[0, 2:] - boxes[0, :2]).max()


def test_render_and_the_api_write_one_small_page(tmp_path, capsys):
    pattern = from_library("hat/hat-p26-14-6")
    save(pattern, tmp_path / "a.tlife")
    command = ["render", str(tmp_path / "a.tlife"), "-o", str(tmp_path / "a.html")]
    assert main([*command, "--phases", "26"]) == 0
    assert "26 frames, a loop of period 26" in capsys.readouterr().out
    figure(pattern).save(tmp_path / "b.html")
    data = (tmp_path / "a.html").read_bytes()
    assert data == (tmp_path / "b.html").read_bytes() and len(data) < 100_000


def test_too_many_cells_are_refused_before_any_run():
    steps = []
    with pytest.raises(FigureError, match=r"too many for a web page.*select a part"):
        draw_figure(soup("square", "Life", 750), FORMATS["html"], Options(), steps.append)
    assert not steps


def test_a_run_that_outgrows_a_page_is_cut_short_unless_its_length_was_asked_for(monkeypatch):
    monkeypatch.setattr("tessellife.app.figures.playing.MOST_IN_ALL_FRAMES", 1000)
    pattern = from_library("square/r-pentomino")
    sizes = np.cumsum([pattern.after(age).population for age in range(50)])
    fitting = np.count_nonzero(sizes <= 1000)
    assert len(played(pattern).shown) == fitting < 50
    with pytest.raises(FigureError, match=f"after {fitting} frames; ask for fewer"):
        played(pattern, phases=50)


@pytest.mark.parametrize(
    ("pattern", "every", "lap"),
    [
        (GLIDER.with_cells(np.array([(0, 0, 0), (1, 0, 0), (0, 1, 0)])), 1, 0),
        (CUBE_GLIDER.with_cells(np.array([(0, 0, 0)])), 1, 0),
        (GLIDER, 4, 2),
        (CUBE_GLIDER, 4, 2),
    ],
    ids=["becomes a block", "dies", "flies", "flies among cubes"],
)
def test_a_page_stops_once_all_is_still_but_follows_a_ship_for_ever(pattern, every, lap):
    film = depiction_of(pattern, Options()).film(played(pattern, every=every), lambda _: None)
    assert (len(film.frames), film.lap) == (2, lap)
