// Widths of a tile, in CSS pixels.
const LARGEST_FITTED = 56;
const LARGEST = 240;
const SMALLEST_OUTLINED = 4;
const SMALLEST_SHAPED = 2.5;

const MARGIN = 8;
const FEW_TILES = 5000;
const POLYGONS_A_PATH = 64; // browsers fill many short paths sooner than a long one
const FADE = 0.08; // how much of the ground fades out, on each side

// Draws a film's present frame and its labels, as the reader has moved and zoomed it.
class Stage {
  constructor(film, canvas, labelBox) {
    this.film = film;
    this.canvas = canvas;
    this.ground = document.createElement("canvas");
    this.labels = film.labels.map(() => labelBox.appendChild(document.createElement("span")));
    this.fit();
  }

  fit() {
    this.zoom = 1;
    this.pan = [0, 0];
  }

  // The scale at which a box of this size fills the canvas.
  scaleFor([width, height]) {
    const across = this.canvas.clientWidth - 2 * MARGIN;
    const down = this.canvas.clientHeight - 2 * MARGIN;
    return Math.min(across / width, down / height, LARGEST_FITTED / this.film.tile);
  }

  // CSS pixels to one of the film's units.
  get scale() {
    return this.zoom * this.scaleFor(this.film.size);
  }

  // Zoom about a point, which is given in pixels from the middle of the canvas.
  zoomBy(factor, x = 0, y = 0) {
    const { span, size, tile } = this.film;
    const scale = Math.min(Math.max(this.scale * factor, this.scaleFor(span) / 3), LARGEST / tile);
    const point = [x / this.scale + this.pan[0], y / this.scale + this.pan[1]];
    this.zoom = scale / this.scaleFor(size);
    this.pan = point;
    this.moveBy(x, y);
  }

  // Drag the picture by some pixels, though not out of sight.
  moveBy(...pixels) {
    this.pan = this.film.span.map((most, axis) =>
      Math.min(Math.max(this.pan[axis] - pixels[axis] / this.scale, -most), most),
    );
  }

  draw(theme, part) {
    const { canvas, film } = this;
    const width = Math.round(canvas.clientWidth * devicePixelRatio);
    const height = Math.round(canvas.clientHeight * devicePixelRatio);
    if (!width || !height) return;
    const camera = film.camera(part);
    const scale = this.scale * devicePixelRatio;
    const x = width / 2 - (camera[0] + this.pan[0]) * scale;
    const y = height / 2 - (camera[1] + this.pan[1]) * scale;
    this.drawScene({ width, height, scale, x, y, theme, camera });
    const [rideX, rideY] = film.labelsRide ? camera : [0, 0];
    this.placeLabels((label) => [
      ((label.x + rideX) * scale + x) / devicePixelRatio,
      ((label.y + rideY) * scale + y) / devicePixelRatio,
    ]);
  }

  // The frame's tiles on the ground, which is drawn again only if the view has changed.
  drawScene(view) {
    const key = JSON.stringify(view);
    if (key !== this.groundKey) this.drawGround(view);
    this.groundKey = key;
    const pen = cleared(this.canvas, view);
    pen.fillStyle = this.film.themes[view.theme].backdrop;
    pen.fillRect(0, 0, view.width, view.height);
    pen.drawImage(this.ground, 0, 0);
    this.drawTiles(pen, this.film.paintOf, view);
    return pen;
  }

  // The ground fades out around the camera, so its edge is the same in every frame of a loop.
  drawGround(view) {
    const pen = cleared(this.ground, view);
    pen.beginPath();
    trace(pen, this.film.floor, view.x, view.y, view.scale);
    pen.fillStyle = this.film.themes[view.theme].paints[0];
    pen.fill();
    this.drawTiles(pen, this.film.ground, view);
    pen.globalCompositeOperation = "destination-in";
    this.film.reach.forEach((reach, axis) => {
      const at = (side) => (view.camera[axis] + side * reach) * view.scale + [view.x, view.y][axis];
      const fade = axis
        ? pen.createLinearGradient(0, at(-1), 0, at(1))
        : pen.createLinearGradient(at(-1), 0, at(1), 0);
      for (const stop of [0, 1]) fade.addColorStop(stop, "transparent");
      for (const stop of [FADE, 1 - FADE]) fade.addColorStop(stop, "black");
      pen.fillStyle = fade;
      pen.fillRect(0, 0, view.width, view.height);
    });
    pen.globalCompositeOperation = "source-over";
  }

  drawTiles(pen, paintOf, view) {
    const { shapes, shapeOf, xs, ys, tile, outlines, themes } = this.film;
    const { paints, outline } = themes[view.theme];
    const tilePixels = tile * this.scale;
    const isOutlined = outlines && tilePixels >= SMALLEST_OUTLINED;
    const byPaint = this.tilesInView(paintOf, view);
    // Tiny tiles are dots, which are enlarged if they are few, so that none is lost.
    const isSparse = byPaint.reduce((count, tiles) => count + tiles.length, 0) < FEW_TILES;
    const dot = devicePixelRatio * Math.max(tilePixels + 0.2, isSparse ? SMALLEST_SHAPED : 1);
    // Without outlines, a hairline of the tiles' own colour covers the seams between them.
    const outlineWidth = devicePixelRatio * Math.min(1.25, 0.3 + tilePixels / 30);
    pen.lineWidth = isOutlined ? outlineWidth : Math.min(0.6, tilePixels / 12);
    pen.lineJoin = "bevel";
    byPaint.forEach((tiles, paint) => {
      pen.fillStyle = paints[paint];
      pen.strokeStyle = isOutlined ? outline : paints[paint];
      for (let first = 0; first < tiles.length; first += POLYGONS_A_PATH) {
        pen.beginPath();
        for (const n of tiles.slice(first, first + POLYGONS_A_PATH)) {
          const [x, y] = [xs[n] * view.scale + view.x, ys[n] * view.scale + view.y];
          if (tilePixels < SMALLEST_SHAPED) pen.fillRect(x - dot / 2, y - dot / 2, dot, dot);
          else trace(pen, shapes[shapeOf[n]], x, y, view.scale);
        }
        pen.fill();
        pen.stroke();
      }
    });
  }

  // For each paint, the tiles that have it and may be in sight.
  tilesInView(paintOf, { width, height, scale, x, y }) {
    const { xs, ys, radius } = this.film;
    const [left, right] = [-x / scale - radius, (width - x) / scale + radius];
    const [top, bottom] = [-y / scale - radius, (height - y) / scale + radius];
    const byPaint = [];
    for (let n = 0; n < paintOf.length; n++) {
      if (paintOf[n] && xs[n] > left && xs[n] < right && ys[n] > top && ys[n] < bottom) {
        (byPaint[paintOf[n]] ??= []).push(n);
      }
    }
    return byPaint;
  }

  // `pixelOf` gives a label's place, in CSS pixels.
  placeLabels(pixelOf) {
    const { texts } = this.film.frames[this.film.frame];
    this.film.labels.forEach((label, n) => {
      this.labels[n].textContent = texts[n] ?? label.text;
      const { style } = this.labels[n];
      [style.left, style.top] = pixelOf(label).map((pixels) => `${pixels}px`);
      style.fontSize = `${Math.max(label.size * this.scale, 9)}px`;
    });
  }
}

// The pen of a canvas that has been emptied, and given a size in the screen's own pixels.
function cleared(canvas, { width, height }) {
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const pen = canvas.getContext("2d");
  pen.clearRect(0, 0, width, height);
  return pen;
}

function trace(pen, corners, x, y, scale) {
  pen.moveTo(x + corners.at(-2) * scale, y + corners.at(-1) * scale);
  for (let n = 0; n < corners.length; n += 2) {
    pen.lineTo(x + corners[n] * scale, y + corners[n + 1] * scale);
  }
}
