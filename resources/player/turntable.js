const DEGREES_A_PIXEL = 0.4;
const BALL_PIXELS = 256;

// A stage for a film with depth, which a drag turns. `FilmDepth` says what its fields mean.
class Turntable extends Stage {
  zs = runningSums(this.film.depth.zs);
  looks = new Map();

  fit() {
    this.zoom = 1;
    this.angle = [...this.film.depth.angle];
  }

  zoomBy(factor) {
    const { tile, size, depth } = this.film;
    const least = Math.min(size[0] / depth.distance, 1 / 3); // a rod may start end on
    this.zoom = Math.min(Math.max(this.zoom * factor, least), LARGEST / tile / this.scaleFor(size));
  }

  moveBy(x, y) {
    const [turn, tilt] = this.angle;
    this.angle = [turn - x * DEGREES_A_PIXEL, Math.min(Math.max(tilt + y * DEGREES_A_PIXEL, -90), 90)];
  }

  // Where the eye is, and functions from a point to how far ahead it lies, and to its pixel and scale.
  lens(camera, width, height) {
    const [turn, tilt] = this.angle.map((degrees) => (degrees * Math.PI) / 180);
    const [sin, cos, rise, run] = [Math.sin(turn), Math.cos(turn), Math.sin(tilt), Math.cos(tilt)];
    const { distance } = this.film.depth;
    const eye = [run * sin, run * cos, rise].map((part, axis) => camera[axis] + part * distance);
    const focus = this.scale * distance;
    const ahead = (x, y, z) => run * (sin * (eye[0] - x) + cos * (eye[1] - y)) + rise * (eye[2] - z);
    const project = (x, y, z) => {
      const scale = focus / ahead(x, y, z);
      [x, y, z] = [x - eye[0], y - eye[1], z - eye[2]];
      const back = x * sin + y * cos;
      return [width / 2 + (x * cos - y * sin) * scale, height / 2 + (rise * back - run * z) * scale, scale];
    };
    return { eye, ahead, project };
  }

  draw(theme, part) {
    const { canvas, film, zs } = this;
    const { xs, ys, paintOf } = film;
    const { faces, small, wires } = film.depth;
    const { clientWidth, clientHeight } = canvas;
    const [width, height] = [clientWidth, clientHeight].map((n) => Math.round(n * devicePixelRatio));
    if (!width || !height) return;
    const camera = film.camera(part);
    const { eye, ahead, project } = this.lens(camera, clientWidth, clientHeight);
    const pen = cleared(canvas, { width, height });
    pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    pen.fillStyle = film.themes[theme].backdrop;
    pen.fillRect(0, 0, clientWidth, clientHeight);
    const outline = (corners, x, y, z, size = 1) => {
      pen.beginPath();
      for (const corner of corners) {
        const [across, down] = project(x + size * corner[0], y + size * corner[1], z + size * corner[2]);
        pen.lineTo(across, down);
      }
      pen.closePath();
    };
    Object.assign(pen, { strokeStyle: film.themes[theme].outline, lineWidth: 1.5, lineJoin: "bevel" });
    for (const wire of wires) {
      outline(wire, 0, 0, 0);
      pen.stroke();
    }

    const tilePixels = film.tile * this.scale;
    const isOutlined = film.outlines && tilePixels >= SMALLEST_OUTLINED;
    pen.lineWidth = Math.min(1.25, 0.5 + tilePixels / 40);
    const shown = [];
    paintOf.forEach((paint, n) => {
      if (!paint || ahead(xs[n], ys[n], zs[n]) < film.tile) return; // a trail can pass behind the eye
      shown.push([(xs[n] - eye[0]) ** 2 + (ys[n] - eye[1]) ** 2 + (zs[n] - eye[2]) ** 2, n]);
    });
    for (const [, n] of shown.sort((a, b) => b[0] - a[0])) {
      const [x, y, z] = [xs[n], ys[n], zs[n]];
      const look = this.look(film.themes[theme].paints[paintOf[n] >> (faces.length + 1)]);
      const size = paintOf[n] & (1 << faces.length) ? small : 1;
      if (!faces.length) {
        const [across, down, scale] = project(x, y, z);
        const side = Math.max(size * film.tile * scale, 1);
        pen.drawImage(look, across - side / 2, down - side / 2, side, side);
      }
      faces.forEach(({ corners, middle: [a, b, c] }, face) => {
        const facing = (eye[0] - x - size * a) * a + (eye[1] - y - size * b) * b + (eye[2] - z - size * c) * c;
        if (facing <= 0 || !(paintOf[n] & (1 << face))) return;
        outline(corners, x, y, z, size);
        pen.fillStyle = look[face][0];
        pen.strokeStyle = look[face][Number(isOutlined)];
        pen.fill();
        pen.stroke();
      });
    }
    const ride = film.labelsRide ? camera : [0, 0, 0];
    this.placeLabels(({ x, y, z = 0 }) => project(x + ride[0], y + ride[1], z + ride[2]));
  }

  // A colour as lit on each face and on its edges, or else a picture of a ball.
  look(colour) {
    if (!this.looks.has(colour)) {
      const { faces } = this.film.depth;
      const sides = faces.map(({ light }) => [lit(colour, light), lit(colour, 0.7 * light)]);
      this.looks.set(colour, faces.length ? sides : ballOf(colour, this.film.depth));
    }
    return this.looks.get(colour);
  }
}

// A colour mixed with black, or with white if the light is over 1.
function lit(colour, light) {
  const channels = colour.match(/\w\w/g).map((digits) => parseInt(digits, 16));
  return `rgb(${channels.map((n) => Math.round(light > 1 ? n + (255 - n) * (light - 1) : n * light))})`;
}

function ballOf(colour, { spot: [x, y], stops }) {
  const half = BALL_PIXELS / 2;
  const canvas = document.createElement("canvas");
  const pen = cleared(canvas, { width: BALL_PIXELS, height: BALL_PIXELS });
  pen.fillStyle = pen.createRadialGradient(x * BALL_PIXELS, y * BALL_PIXELS, 0, half, half, half);
  for (const [place, light] of stops) pen.fillStyle.addColorStop(place, lit(colour, light));
  pen.arc(half, half, half, 0, 2 * Math.PI);
  pen.fill();
  return canvas;
}
