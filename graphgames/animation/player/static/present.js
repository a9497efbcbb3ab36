// Present: the player over the whole screen, with a widget's controls above it.
// Where a browser or a frame allows no full screen, it fills the window instead.

export class Presenter {
  constructor(player, host, screen) {
    Object.assign(this, { player, host, screen, isOn: false });
    this.onFullscreenChange = () => this.frame.matches(":fullscreen") || this.leave();
  }

  get hasInputs() {
    return Boolean(this.host.closest(".gg-live"));
  }

  toggle() {
    return this.leave() || this.enter();
  }

  async enter() {
    this.frame = this.host.closest(".gg-live") ?? this.screen;
    this.holder = this.frame.parentElement ?? this.host;
    this.holder.style.minHeight = `${this.holder.offsetHeight}px`; // so that the page behind stays put
    this.frame.addEventListener("fullscreenchange", this.onFullscreenChange);
    this.show(true);
    try {
      await this.frame.requestFullscreen();
    } catch {
      if (!this.isOn) return;
      this.frame.popover = "manual";
      this.frame.showPopover();
    }
    this.player.root.focus({ preventScroll: true });
  }

  /** Whether there was anything to leave. */
  leave() {
    if (!this.isOn) return false;
    if (this.frame.matches(":fullscreen")) document.exitFullscreen();
    this.frame.removeEventListener("fullscreenchange", this.onFullscreenChange);
    this.frame.popover = null;
    this.show(false);
    this.holder.style.minHeight = "";
    this.player.root.focus({ preventScroll: true });
    return true;
  }

  /** Put a widget's controls away, to leave their room to the picture, or bring them back. */
  toggleInputs() {
    if (!this.isOn || !this.hasInputs) return;
    this.frame.classList.toggle("gg-no-inputs");
    this.player.footer.showPresenting(this);
  }

  get showsInputs() {
    return !this.frame?.classList.contains("gg-no-inputs");
  }

  show(isOn) {
    this.isOn = isOn;
    this.frame.classList.toggle("gg-presenting", isOn);
    this.player.root.classList.toggle("presenting", isOn);
    this.player.footer.showPresenting(this);
    this.player.measure();
  }
}
