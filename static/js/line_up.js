// Choosing a player who is on another board makes the two change places, so each board takes one tap.
const menus = [...document.querySelectorAll("select[data-team]")];
const before = new Map(menus.map((menu) => [menu, menu.value]));

for (const menu of menus) {
  menu.addEventListener("change", () => {
    const twin = menus.find((other) => other !== menu && menu.value && other.value === menu.value);
    if (twin) twin.value = before.get(menu);
    for (const each of menus) before.set(each, each.value);
  });
}
