// Counts down by the server's time: in a hall with no internet, no two devices agree.
{
  const ahead = Number(document.currentScript.dataset.now) + 0.5 - Date.now() / 1000;
  const twoDigits = (number) => String(number).padStart(2, "0");
  const tick = () => {
    for (const clock of document.querySelectorAll(".clock[data-ends]")) {
      const left = Math.max(0, Math.round(clock.dataset.ends - ahead - Date.now() / 1000));
      const [hours, minutes] = [Math.floor(left / 3600), Math.floor(left / 60) % 60];
      clock.textContent = `${hours ? `${hours}:${twoDigits(minutes)}` : minutes}:${twoDigits(left % 60)}`;
      clock.classList.toggle("is-up", left === 0);
    }
  };
  tick();
  setInterval(tick, 500);
  document.addEventListener("htmx:afterSwap", tick);
}
