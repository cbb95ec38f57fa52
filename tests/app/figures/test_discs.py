"""Figures of hyperbolic patterns, read back from their files."""

import re
import shutil
import subprocess

import numpy as np
import pytest
from discs import GLIDER, HEPTAGONS, far_path, float_rings, in_disc
from figure_reading import Svg, frames, live_colour, pixels
from PIL import Image

from tessellife.app import figure
from tessellife.app.cli import main
from tessellife.app.figures.formats import FORMATS, draw_figure
from tessellife.app.figures.options import Options
from tessellife.core import Pattern, Universe
from tessellife.core.labels import Label
from tessellife.patterns import save
from tessellife.tilings import get_tiling
from tessellife.tilings.hyperbolic.motion import Pose
from tessellife.tilings.needs import UnmetNeedError

SYMBOLS = [(7, 3), (5, 4), (4, 5), (3, 7), (3, 12), (12, 3), (12, 12)]


class DiscSvg(Svg):
    def __init__(self, path, phase=0):
        super().__init__(path)
        self.panel = self.root.find(f"{{*}}g[@id='phase-{phase}']")
        rim = self.panel.find("{*}g/{*}circle")
        self.middle = complex(float(rim.get("cx")), float(rim.get("cy")))
        self.radius = float(rim.get("r")) - float(self.panel[0].get("stroke-width")) / 2

    def edges(self, role):
        """For each tile and edge: its start, end and signed radius, in a disc of radius 1."""
        tiles = []
        for path in self.panel.findall(f"{{*}}g[@class='{role}']/{{*}}path"):
            steps = [
                [*map(float, each.split())] for each in re.split("[MALZ]", path.get("d"))[1:-1]
            ]
            points = [complex(*each[-2:]) - self.middle for each in steps]
            radii = [each[0] * (2 * each[4] - 1) if len(each) == 7 else 0 for each in steps[1:]]
            tiles.append([points[:-1], points[1:], radii])
        return np.array(tiles).transpose(1, 0, 2) / self.radius

    def pointers(self):
        points = [each.get("points").split()[0] for each in self.panel.findall("{*}g/{*}polygon")]
        return [complex(*map(float, each.split(","))) - self.middle for each in points]


def lone_cell(p, q):
    return Pattern.from_cells(get_tiling(f"{{{p},{q}}}"), "B/S0", [()])


def is_live(picture, theme="light"):
    return np.abs(picture.astype(int) - live_colour(theme=theme)).max(axis=2) < 24


def middle_of(mask):
    """The mean of some pixels, from the picture's middle, in halves of its width."""
    rows, columns = np.nonzero(mask)
    return complex(2 * columns.mean() / mask.shape[1] - 1, 2 * rows.mean() / len(mask) - 1)


@pytest.mark.parametrize(("p", "q"), SYMBOLS)
def test_edges_are_arcs_that_meet_the_rim_squarely_and_join_the_right_corners(draw, p, q):
    svg = DiscSvg(draw(lone_cell(p, q), "svg"))
    starts, ends, radii = np.concatenate([svg.edges("live"), svg.edges("dead")], axis=1)
    for tile in in_disc(np.concatenate(float_rings(p, q, 1))):
        nearest = starts[abs(starts.mean(axis=1) - tile.mean()).argmin()]
        assert abs(nearest[:, None] - tile).min(axis=0).max() * svg.radius < 0.03
    is_long = abs(ends - starts) * svg.radius > 10
    starts, ends, radii = starts[is_long], ends[is_long], radii[is_long].real
    is_straight, chords = radii == 0, ends - starts
    misses = abs((starts.conj() * chords).imag / abs(chords))  # of the disc's centre
    assert (misses[is_straight] < 0.005).all() and not is_straight[misses > 0.005].any()
    assert is_straight.any() == bool(q % 2)
    starts, chords, radii = (each[~is_straight] for each in (starts, chords, radii))
    centres = starts + chords / 2 * (
        1 + 1j * np.sign(radii) * np.sqrt((2 * radii / abs(chords)) ** 2 - 1)
    )
    assert abs((abs(centres) ** 2 - radii**2 - 1) / (2 * radii)).max() < 0.003  # the angle's cosine


@pytest.mark.parametrize(("p", "q"), SYMBOLS)
def test_tiles_fill_the_disc_to_its_rim_in_a_small_file(draw, p, q):
    path = draw(lone_cell(p, q), "svg")
    svg = DiscSvg(path)
    starts, ends, radii = np.concatenate([svg.edges("live"), svg.edges("dead")], axis=1)
    sines = abs(ends - starts) / (2 * np.where(radii == 0, np.inf, radii.real))
    turns = 2 * np.arcsin(sines.clip(-1, 1))  # the least radii are rounded
    areas = ((starts.conj() * ends).imag + radii.real**2 * (turns - np.sin(turns))).sum(axis=1) / 2
    assert 0 < (1 - np.sqrt(abs(areas).sum() / np.pi)) * svg.radius < 1.5
    assert path.stat().st_size < 700_000


@pytest.mark.parametrize("suffix", ["png", "pdf"])
@pytest.mark.parametrize(("p", "q"), [(5, 4), (12, 12)])
def test_qt_fills_a_tile_up_to_its_arcs(draw, suffix, p, q):
    path = draw(lone_cell(p, q), suffix, outlines=False)
    if suffix == "pdf":
        if not shutil.which("pdftoppm"):
            pytest.skip("needs pdftoppm")
        subprocess.run(["pdftoppm", "-r", "72", "-png", "-singlefile", path, path], check=True)
        path = f"{path}.png"
    svg, shown = DiscSvg(draw(lone_cell(p, q), "svg")), is_live(pixels(path))
    rows, columns = np.indices(shown.shape) + 0.5
    points = (columns + 1j * rows - svg.middle) / svg.radius
    corners = in_disc(float_rings(p, q, 0)[0][0])
    ways = corners + np.roll(corners, 1)
    centres = ways * (1 + abs(corners[0]) ** 2) / abs(ways) ** 2
    depths = (abs(points[..., None] - centres) - np.sqrt(abs(centres) ** 2 - 1)).min(axis=2)
    depths = np.minimum(depths, 1 - abs(points)) * svg.radius
    assert shown[depths > 1.5].all() and not shown[depths < -1.5].any()


def test_a_pattern_looks_the_same_wherever_it_is(draw):
    def radii(pattern):
        return np.sort(abs(DiscSvg(draw(pattern, "svg")).edges("live")[0]).ravel())

    assert radii(GLIDER.after(100_000)) == pytest.approx(radii(GLIDER), abs=1e-4)


def test_phases_share_a_centre_unless_a_ship_would_be_lost(draw):
    near, far = (draw(GLIDER, "svg", generations=(0, n)).read_text() for n in (4, 400))
    assert "out of sight" not in near + far
    path = draw(GLIDER, "svg", generations=(0, 4))
    first, second = (DiscSvg(path, n).edges("live")[0] for n in (0, 1))
    assert len(first) == len(second) == 10 and abs(first.mean() - second.mean()) > 0.5


@pytest.mark.parametrize("age", [0, 1001])
def test_a_ship_flies_to_the_right_in_its_phases_as_in_a_gif(draw, age):
    path = draw(GLIDER.after(age), "svg", generations=(0, 4))
    first, second = (DiscSvg(path, n).edges("live")[0].mean() for n in (0, 1))
    assert abs(np.angle(second - first)) < 0.2


def test_cells_out_of_sight_are_counted_and_pointed_to(draw):
    far = far_path(HEPTAGONS, 300, 1)
    cells = [(), *((n,) for n in range(7)), far, far[:-1]]
    svg = DiscSvg(draw(Pattern.from_cells(HEPTAGONS, "B/S", cells), "svg"))
    assert svg.texts == ["2 cells", "out of sight"] and len(svg.edges("live")[0]) == 8
    ancestor = Pattern.from_cells(HEPTAGONS, "B/S", cells[:8]).changed(
        labels=[Label("x", far[:4], 0.1)]
    )
    label = DiscSvg(draw(ancestor, "svg")).root.find(".//{*}text")
    way = complex(float(label.get("x")), float(label.get("y"))) - svg.middle
    (pointer,) = svg.pointers()
    assert abs(np.angle(pointer / way)) < 0.1


@pytest.mark.parametrize("age", [16, 20, 24])
def test_a_glider_that_has_left_does_not_pull_the_centre_into_empty_space(draw, age):
    blob = HEPTAGONS.addresses(HEPTAGONS.nearest_cells(Pose(), 29))
    pattern = Pattern.from_cells(HEPTAGONS, "B/S", [*blob, *GLIDER.after(age).cells])
    assert is_live(pixels(draw(pattern, "png", width=200))).mean() > 0.3


def test_a_pattern_of_too_many_cells_for_a_flat_svg_is_drawn_and_counted(draw):
    pattern = Pattern.from_cells(get_tiling("{5,4}"), "B12345678/S0123456789", [()]).after(9)
    svg = DiscSvg(draw(pattern, "svg"))
    unseen = int(svg.texts[0].split()[0].replace(",", ""))
    assert 200_000 < pattern.population - len(svg.edges("live")[0]) <= unseen < pattern.population
    assert len(svg.pointers()) > 60


def test_states_marks_and_words_are_shown(draw):
    marked = GLIDER.with_marks([(5,)]).changed(labels=[Label("a & b", ())])
    svg = DiscSvg(draw(marked, "svg", theme="print", caption="Below", outlines=False))
    assert [len(svg.edges(role)[0]) for role in ("live", "marks", "emblems")] == [10, 1, 1]
    assert svg.texts == ["a & b", "marked", "Below"] and not svg.panel.findall("*[@class='dead']")
    fading = Pattern.from_cells(HEPTAGONS, "B2/S/C4", [(), (0,)]).after(1)
    groups = DiscSvg(draw(fading, "svg")).panel.findall("*[@class='live']")
    assert len({each.get("fill") for each in groups}) == 2


def test_a_gif_keeps_a_ship_in_the_middle_and_loops_without_a_seam(draw):
    one = frames(draw(GLIDER, "gif", width=160))
    two = frames(draw(GLIDER, "gif", width=160, phases=8))
    assert len(two) == 2 * len(one) > 8
    assert abs(np.mean([middle_of(is_live(each)).real for each in one])) < 0.15
    assert (is_live(two[len(one)]) != is_live(one[0])).mean() < 0.001
    # A generation has four pictures, between which the plane slides to the left and does not turn.
    radius, slide = 160 * 320 / 695, np.tanh(3 / 16 * 1.968 / 2)
    rows, columns = np.nonzero(is_live(one[3]))
    points = (columns - 79.5 + 1j * (rows - 79.5)) / radius
    before = radius * (points + slide) / (1 + slide * points) + 80 + 80j
    assert is_live(one[0])[before.imag.astype(int), before.real.astype(int)].mean() > 0.9
    assert is_live(one[0])[rows, columns].mean() < 0.8


def test_a_gifs_generations_keep_their_pace(draw):
    with Image.open(draw(GLIDER, "gif", width=64, frame_rate=2)) as image:
        times = [image.seek(n) or image.info["duration"] for n in range(image.n_frames)]
    assert sum(times) == 2000


@pytest.mark.parametrize("generations", [(0, 1, 2), (100, 103, 20_000)])
def test_a_ship_is_followed_whether_or_not_its_frames_loop(draw, generations):
    for picture in frames(draw(GLIDER, "gif", width=100, generations=generations)):
        assert is_live(picture).mean() > 0.05


def test_one_ship_of_a_long_convoy_is_followed(draw):
    convoy = Pattern.from_cells(HEPTAGONS, GLIDER.rule, [*GLIDER.cells, *GLIDER.after(400).cells])
    pictures = frames(draw(convoy, "gif", width=100, frame_rate=20))
    assert len(pictures) == 4 and all(is_live(each).mean() > 0.1 for each in pictures)


@pytest.mark.parametrize("form", ["gif", "html"])
def test_an_animation_of_an_explosion_ends_by_itself(form):
    pattern = Pattern.from_cells(get_tiling("{12,12}"), "B1/S", [()])
    summary = draw_figure(pattern, FORMATS[form], Options(width=64), lambda _: None).summary
    assert summary.endswith("3 frames, not a closed loop")


@pytest.mark.parametrize("form", ["gif", "html"])
def test_an_explosion_is_not_run_on_to_a_distant_frame(form, monkeypatch):
    populations, step = [], Universe.step_briefly

    def watched(universe, generations):
        populations.append(universe.population)
        assert universe.population < 100_000
        step(universe, generations)

    monkeypatch.setattr(Universe, "step_briefly", watched)
    pattern = Pattern.from_cells(get_tiling("{5,4}"), "B1/S", [()])
    draw_figure(pattern, FORMATS[form], Options(width=64, every=50), lambda _: None)
    assert populations


def test_the_command_and_the_api_draw_plates_and_refuse_an_angle(tmp_path, capsys):
    save(GLIDER.after(2000), tmp_path / "far.tlife")
    assert main(["render", str(tmp_path / "far.tlife"), "-o", str(tmp_path / "a.svg")]) == 0
    assert len(DiscSvg(tmp_path / "a.svg").edges("live")[0]) == 10
    figure([lone_cell(5, 4), GLIDER], whole_period=True).save(tmp_path / "b.svg")
    assert len(DiscSvg(tmp_path / "b.svg", 4).edges("live")[0]) == GLIDER.after(3).population
    with pytest.raises(UnmetNeedError, match="an angle of view needs"):
        figure(GLIDER, angle=(10, 10)).save(tmp_path / "c.png")
