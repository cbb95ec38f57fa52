const SPEEDS = [1, 2, 5, 10, 20, 50];
const byId = (id) => document.getElementById(id);

// The clock, and the controls that move through a film.
class Player {
  constructor(film) {
    this.film = film;
    const Kind = film.depth ? Turntable : film.disc ? Disc : Stage;
    this.stage = new Kind(film, document.querySelector("canvas"), byId("labels"));
    this.isPlaying = false;
    this.part = 0; // how much of the present frame's time has passed
    this.clock = null;
  }

  // Draw at the screen's next refresh.
  refresh() {
    this.request ??= requestAnimationFrame((now) => {
      this.request = null;
      if (this.isPlaying) this.advance(now);
      else this.show();
    });
  }

  advance(now) {
    const { film } = this;
    const [frame, camera] = [film.frame, String(film.camera(this.part))];
    const seconds = (now - (this.clock ?? now)) / 1000;
    this.clock = now;
    // A slow machine plays more slowly, and skips no frame.
    this.part += Math.min(seconds * byId("speed").value, 1);
    if (this.part >= 1) {
      this.part -= 1;
      film.goTo(film.next);
    }
    if (film.frame === film.next) this.pauseAt(film.frame);
    if (this.isStale || frame !== film.frame || camera !== String(film.camera(this.part))) {
      this.show();
    }
    this.refresh();
  }

  show() {
    const { frames, frame } = this.film;
    this.isStale = false;
    this.stage.draw(document.documentElement.dataset.theme, this.part);
    byId("generation").textContent = frames[frame].generation;
    byId("scrub").value = frame;
    byId("scrub").ariaValueText = frames[frame].generation;
    byId("play").setAttribute("aria-label", this.isPlaying ? "Pause" : "Play");
  }

  // Note that something other than the clock has changed the picture.
  changed() {
    this.isStale = true;
    this.refresh();
  }

  pauseAt(frame) {
    this.film.goTo(frame);
    this.isPlaying = false;
    this.part = 0;
    this.changed();
  }

  playOrPause() {
    if (!this.isPlaying && this.film.frame === this.film.next) this.film.goTo(0);
    this.isPlaying = !this.isPlaying;
    this.clock = null;
    this.changed();
  }

  setTheme(isDark) {
    const theme = (document.documentElement.dataset.theme = isDark ? "dark" : "light");
    byId("legend").replaceChildren(...this.film.themes[theme].legend.map(legendEntry));
    this.changed();
  }
}

function legendEntry([colours, meaning]) {
  const [entry, swatch] = [document.createElement("span"), document.createElement("i")];
  swatch.style.background = `linear-gradient(90deg, ${colours}, ${colours.at(-1)})`;
  entry.append(swatch, meaning);
  return entry;
}

function bindButtonsAndKeys(player) {
  const { film, stage } = player;
  const commands = [
    // The button, its keys, and what it does.
    ["play", [" ", "k"], () => player.playOrPause()],
    ["step", ["ArrowRight"], () => player.pauseAt(film.next)],
    ["back", ["ArrowLeft"], () => player.pauseAt(film.previous)],
    [null, ["Home"], () => player.pauseAt(0)],
    [null, ["End"], () => player.pauseAt(film.last)],
    ["in", ["+", "=", "]"], () => stage.zoomBy(1.5)],
    ["out", ["-", "["], () => stage.zoomBy(1 / 1.5)],
    ["fit", ["f", "F"], () => stage.fit()],
    ["theme", ["t", "T"], () => player.setTheme(document.documentElement.dataset.theme !== "dark")],
  ];
  for (const [id, keys, run] of commands) {
    byId(id)?.addEventListener("click", (event) => {
      if (event.detail) event.currentTarget.blur(); // or Space would press it again
      run();
      player.changed();
    });
    addEventListener("keydown", (event) => {
      if (!keys.includes(event.key) || event.ctrlKey || event.metaKey || event.altKey) return;
      if (event.key === " " && event.target.matches("button, select, summary")) return;
      event.preventDefault();
      run();
      player.changed();
    });
  }
  byId("scrub").addEventListener("input", (event) => player.pauseAt(Number(event.target.value)));
}

// One finger or the mouse drags, and two fingers or the wheel zoom.
function bindGestures(player) {
  const { stage } = player;
  const { canvas } = stage;
  const held = new Map();
  const place = (event) => {
    const { x, y, width, height } = canvas.getBoundingClientRect();
    return [event.clientX - x - width / 2, event.clientY - y - height / 2];
  };
  const grip = () => {
    const [[x0, y0], [x1, y1] = [x0, y0]] = held.values();
    return { x: (x0 + x1) / 2, y: (y0 + y1) / 2, spread: Math.hypot(x1 - x0, y1 - y0) };
  };
  canvas.addEventListener("pointerdown", (event) => {
    if (event.button) return;
    canvas.setPointerCapture(event.pointerId);
    held.set(event.pointerId, place(event));
  });
  canvas.addEventListener("pointermove", (event) => {
    if (!held.has(event.pointerId)) return;
    const before = grip();
    held.set(event.pointerId, place(event));
    const after = grip();
    stage.moveBy(after.x - before.x, after.y - before.y);
    if (before.spread && after.spread) stage.zoomBy(after.spread / before.spread, after.x, after.y);
    player.changed();
  });
  for (const type of ["pointerup", "pointercancel"]) {
    canvas.addEventListener(type, (event) => held.delete(event.pointerId));
  }
  canvas.addEventListener("wheel", (event) => {
    event.preventDefault();
    // A pinch on a touchpad comes as a slow wheel with Ctrl.
    const pace = event.deltaMode ? 0.05 : event.ctrlKey ? 0.01 : 0.002;
    stage.zoomBy(Math.exp(-event.deltaY * pace), ...place(event));
    player.changed();
  });
}

function start(film) {
  const player = new Player(film);
  byId("problem").remove();
  byId("scrub").max = film.last;
  byId("generation").style.minWidth = `${Math.min(film.frames[film.last].generation.length, 9)}ch`;
  for (const speed of [...new Set([...SPEEDS, film.rate])].sort((a, b) => a - b)) {
    byId("speed").add(new Option(`${speed} a second`, speed, false, speed === film.rate));
  }
  for (const control of byId("controls").querySelectorAll("button, input, select")) {
    control.disabled = !film.last;
  }
  bindButtonsAndKeys(player);
  bindGestures(player);
  new ResizeObserver(() => player.changed()).observe(player.stage.canvas);
  addEventListener("resize", () => player.changed()); // as on moving to a sharper screen
  player.setTheme(darkSystem.matches);
  darkSystem.addEventListener("change", () => player.setTheme(darkSystem.matches));
  if (!matchMedia("(prefers-reduced-motion: reduce)").matches) player.playOrPause();
}

const darkSystem = matchMedia("(prefers-color-scheme: dark)");
document.documentElement.dataset.theme = darkSystem.matches ? "dark" : "light";
byId("problem").hidden = true;
Film.unpack(byId("film").textContent).then(start, () => (byId("problem").hidden = false));
