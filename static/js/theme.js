// Loaded before the first paint, so that a dark phone never flashes white. Paper is always light.
{
  const dark = matchMedia("screen and (prefers-color-scheme: dark)");
  const follow = () => (document.documentElement.dataset.bsTheme = dark.matches ? "dark" : "light");
  dark.addEventListener("change", follow);
  follow();
}
