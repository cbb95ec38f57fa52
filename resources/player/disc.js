const FULLY_OUTLINED = 16; // a tile's width in CSS pixels. Smaller ones have thinner outlines
const SMALLEST_DRAWN = 0.2;
const FARTHEST_DRAWN = 15; // along the camera's line
const FLATTEST_ARC = 0.12; // browsers misplace a flatter one, and a parabola is as good

// A stage for a film in Poincaré's disc. `FilmDisc` says what its fields mean.
class Disc extends Stage {
  corners = this.cornersAlongLine();

  // Each tile's corners, as seen from the point of the camera's line that is abreast of it.
  cornersAlongLine() {
    const { shapes: [shape], ys, disc: { unit, turns } } = this.film;
    return turns.map((turn, n) => {
      // A slide downwards is a slide to the right, between two quarter turns.
      const upright = turned(shape.map((part) => part / unit), turn / unit - Math.PI / 2);
      return turned(slid(upright, ys[n] / unit), Math.PI / 2);
    });
  }

  draw(theme, part) {
    const { canvas, film } = this;
    const { unit, wrap, pointer, bearings, lost } = film.disc;
    const width = Math.round(canvas.clientWidth * devicePixelRatio);
    const height = Math.round(canvas.clientHeight * devicePixelRatio);
    if (!width || !height) return;
    const camera = film.camera(part)[0] - (wrap && wrap * Math.floor(film.frame / film.lap));
    const scale = this.scale * devicePixelRatio;
    const [x, y] = [width / 2 - this.pan[0] * scale, height / 2 - this.pan[1] * scale];
    const radius = unit * scale;
    const pen = this.drawScene({ width, height, radius, x, y, theme, camera });

    const [lines, ways] = lost[film.frame];
    pen.fillStyle = getComputedStyle(canvas).color;
    pen.beginPath();
    for (const way of ways) trace(pen, turned(pointer, (2 * Math.PI * way) / bearings), x, y, scale);
    pen.fill();
    const size = 14 * devicePixelRatio;
    pen.font = `${size}px system-ui, sans-serif`;
    lines.forEach((line, n) => pen.fillText(line, size, height + (1.2 * n - 2) * size));
    this.placeLabels((label) => [
      (label.x * scale + x) / devicePixelRatio,
      (label.y * scale + y) / devicePixelRatio,
    ]);
  }

  drawGround(view) {
    const { outlines, ground, themes } = this.film;
    const { outline, paints } = themes[view.theme];
    const pen = cleared(this.ground, view);
    pen.beginPath();
    pen.arc(view.x, view.y, view.radius, 0, 2 * Math.PI);
    // Where tiles are too small to draw, their outlines would run together.
    Object.assign(pen, { fillStyle: outlines ? outline : paints[0], strokeStyle: outline });
    pen.lineWidth = 2 * devicePixelRatio;
    pen.fill();
    pen.stroke();
    if (outlines) this.drawTiles(pen, this.corners.map(() => ground[0]), view);
  }

  drawTiles(pen, paintOf, { radius, x, y, theme, camera }) {
    const { xs, outlines, themes, disc: { unit } } = this.film;
    const { paints, outline } = themes[theme];
    const widest = devicePixelRatio * (outlines ? 1.25 : 0.6);
    pen.lineJoin = "bevel";
    paintOf.forEach((paint, n) => {
      const way = (xs[n] - camera) / unit;
      if (!paint || Math.abs(way) > FARTHEST_DRAWN) return;
      const points = slid(this.corners[n], way);
      const opposite = 2 * Math.floor(points.length / 4);
      const across = Math.hypot(points[opposite] - points[0], points[opposite + 1] - points[1]);
      const pixels = (across * radius) / devicePixelRatio;
      if (pixels < SMALLEST_DRAWN) return;
      pen.beginPath();
      traceArcs(pen, points, x, y, radius);
      pen.fillStyle = paints[paint];
      pen.strokeStyle = outlines ? outline : paints[paint];
      pen.lineWidth = widest * Math.min(0.2 + pixels / FULLY_OUTLINED, 1);
      pen.fill();
      pen.stroke();
    });
  }
}

// Points, as x, y, x, y and so on, after a clockwise turn about the centre.
function turned(points, radians) {
  const [sin, cos] = [Math.sin(radians), Math.cos(radians)];
  return points.map((at, n) => at * cos + (n % 2 ? points[n - 1] : -points[n + 1]) * sin);
}

// Points of the unit disc after a slide to the right: z ↦ (z + t) / (1 + tz).
function slid(points, way) {
  const [t, moved] = [Math.tanh(way / 2), []];
  for (let n = 0; n < points.length; n += 2) {
    const [x, y] = [points[n], points[n + 1]];
    const size = (1 + t * x) ** 2 + (t * y) ** 2;
    moved.push(((x + t) * (1 + t * x) + t * y * y) / size, (y * (1 - t * t)) / size);
  }
  return moved;
}

// Join points of the unit disc by arcs of circles that meet its rim squarely.
function traceArcs(pen, points, x, y, radius) {
  let [u, v] = points.slice(-2);
  pen.moveTo(x + u * radius, y + v * radius);
  for (let n = 0; n < points.length; n += 2) {
    const [du, dv] = [points[n] - u, points[n + 1] - v];
    // The arc's slope to its chord at each end. Its two tangents meet at the tip.
    const tilt = (v * du - u * dv) / (1 - u * points[n] - v * points[n + 1]);
    const half = (Math.hypot(du, dv) * radius) / 2;
    const [endX, endY] = [x + points[n] * radius, y + points[n + 1] * radius];
    const tipX = endX - ((du - tilt * dv) * radius) / 2;
    const tipY = endY - ((dv + tilt * du) * radius) / 2;
    if (half < 1) pen.lineTo(endX, endY);
    else if (Math.abs(tilt) < FLATTEST_ARC) pen.quadraticCurveTo(tipX, tipY, endX, endY);
    else pen.arcTo(tipX, tipY, endX, endY, half * Math.hypot(1, 1 / tilt));
    [u, v] = [points[n], points[n + 1]];
  }
  pen.closePath();
}
