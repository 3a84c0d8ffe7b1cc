// Zoom for a picture in a scrolling window: by buttons, two fingers or Ctrl and the wheel. Scrolling pans it.

const MOST = 8;
const STEP = 1.6;
const DRAG = 5; // pixels that a mouse may slip in a click

export class Zoom {
  constructor(pane, picture, buttonIn, buttonOut) {
    Object.assign(this, { pane, picture, buttonIn, buttonOut, level: 1, aspect: 1 });
    buttonIn.addEventListener("click", () => this.by(STEP));
    buttonOut.addEventListener("click", () => this.by(1 / STEP));
    addEventListener("resize", () => this.by(1));
    pane.addEventListener(
      "wheel",
      (event) => {
        if (!event.ctrlKey) return;
        event.preventDefault();
        this.by(Math.exp(-Math.max(-40, Math.min(40, event.deltaY)) / 100), event.clientX, event.clientY);
      },
      { passive: false },
    );
    this.followFingers();
    this.followMouse();
  }

  reset(aspect) {
    Object.assign(this, { aspect, level: 1 });
    this.by(1);
  }

  /** Change the zoom, keeping still the point at (x, y) of the screen, or else the middle. */
  by(factor, x, y) {
    const { pane, picture } = this;
    const [frame, before] = [pane.getBoundingClientRect(), picture.getBoundingClientRect()];
    const across = ((x ?? frame.x + frame.width / 2) - before.x) / before.width;
    const down = ((y ?? frame.y + frame.height / 2) - before.y) / before.height;
    const fitted = Math.min(frame.width, (parseFloat(getComputedStyle(pane).maxHeight) - 1) * this.aspect);
    this.level = this.level * factor < 1.001 ? 1 : Math.min(MOST, this.level * factor);
    picture.style.width = `${fitted * this.level}px`;
    // A wide picture's window grows with the zoom, until it is square.
    pane.style.height =
      this.level > 1 ? `${Math.min(fitted * this.level, fitted * Math.max(1, this.aspect)) / this.aspect}px` : "";
    const [now, after] = [pane.getBoundingClientRect(), picture.getBoundingClientRect()];
    pane.scrollBy(
      after.x + across * after.width - (x ?? now.x + now.width / 2),
      after.y + down * after.height - (y ?? now.y + now.height / 2),
    );
    this.buttonOut.setAttribute("aria-disabled", this.level === 1);
    this.buttonIn.setAttribute("aria-disabled", this.level === MOST);
  }

  followFingers() {
    let apart = 0;
    const pinch = (event) => {
      if (event.touches.length !== 2) return;
      if (event.cancelable) event.preventDefault();
      const [a, b] = event.touches;
      const now = Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
      if (event.type === "touchmove" && apart)
        this.by(now / apart, (a.clientX + b.clientX) / 2, (a.clientY + b.clientY) / 2);
      apart = now;
    };
    for (const type of ["touchstart", "touchmove"]) this.pane.addEventListener(type, pinch, { passive: false });
  }

  followMouse() {
    let dragged = 0;
    this.pane.addEventListener("pointerdown", () => (dragged = 0));
    this.picture.addEventListener("pointermove", (event) => {
      if (event.pointerType !== "mouse" || event.buttons !== 1 || this.level === 1) return;
      dragged += Math.hypot(event.movementX, event.movementY);
      this.pane.scrollBy(-event.movementX, -event.movementY);
    });
    this.pane.addEventListener("click", (event) => event.detail && dragged > DRAG && event.stopPropagation(), true);
  }
}
