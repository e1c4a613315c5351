// A live region is replaced only when the event has changed, and never under someone's fingers.
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const region = detail.requestConfig.elt;
  if (!region.dataset.revision) return;
  const revision = detail.xhr.getResponseHeader("ETag")?.replace(/\D/g, "");
  const isTyping = region.contains(document.activeElement) && document.activeElement.matches("input, select, textarea");
  if (!revision || revision === region.dataset.revision || isTyping) {
    detail.shouldSwap = false;
    return;
  }
  region.dataset.revision = revision;
  const opened = [...region.querySelectorAll("details[open][id]")].map(({ id }) => id);
  const frames = () => [...region.querySelectorAll(".bracket-frame")];
  const scrolled = frames().map(({ scrollLeft }) => scrollLeft);
  const restore = () => {
    opened.forEach((id) => document.getElementById(id)?.setAttribute("open", ""));
    frames().forEach((frame, index) => (frame.scrollLeft = scrolled[index] ?? 0));
  };
  region.addEventListener("htmx:afterSwap", restore, { once: true });
});

// A phone in a pocket does not poll, and catches up as soon as it is looked at.
document.addEventListener("htmx:beforeRequest", (event) => {
  if (document.hidden && event.detail.elt.dataset.revision) event.preventDefault();
});
document.addEventListener("visibilitychange", () => document.body.dispatchEvent(new Event("wake")));

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-print]")) print();
});

document.querySelector('.tabs [aria-current="page"]')?.scrollIntoView({ block: "nearest", inline: "center" });
for (const frame of document.querySelectorAll(".bracket-frame")) frame.scrollLeft = frame.dataset.start;
