// Present: the player over the whole screen, enlarged as a slide would be.
// Where a browser or a frame allows no full screen, it fills the window instead.

const SLIDE = { width: 1000, height: 560 };

export class Presenter {
  constructor(player, host, frame) {
    Object.assign(this, { player, host, frame, isOn: false });
    this.sizes = new ResizeObserver(() => this.enlarge());
    frame.addEventListener("fullscreenchange", () => frame.matches(":fullscreen") || this.leave());
  }

  toggle() {
    return this.leave() || this.enter();
  }

  async enter() {
    this.host.style.minHeight = `${this.host.offsetHeight}px`; // so that the page behind stays put
    this.show(true);
    try {
      await this.frame.requestFullscreen();
    } catch {
      if (!this.isOn) return;
      this.frame.popover = "manual";
      this.frame.showPopover();
    }
    this.sizes.observe(this.frame);
    this.player.root.focus({ preventScroll: true });
  }

  /** Whether there was anything to leave. */
  leave() {
    if (!this.isOn) return false;
    if (this.frame.matches(":fullscreen")) document.exitFullscreen();
    this.frame.popover = null;
    this.sizes.disconnect();
    this.show(false);
    this.host.style.minHeight = this.player.root.style.zoom = "";
    this.player.root.focus({ preventScroll: true });
    return true;
  }

  show(isOn) {
    this.isOn = isOn;
    this.player.root.classList.toggle("presenting", isOn);
    this.player.footer.showPresenting(isOn);
  }

  enlarge() {
    const { clientWidth, clientHeight } = this.frame;
    const zoom = Math.min(clientWidth / SLIDE.width, clientHeight / SLIDE.height);
    this.player.root.style.zoom = Math.max(zoom, 1);
  }
}
