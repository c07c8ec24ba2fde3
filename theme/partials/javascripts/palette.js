// Light or dark: the reader's stored choice, or else the system's.
{
  const material = /** @type {any} */ (window);
  const buttons = [...document.querySelectorAll("button")].filter((b) => b.dataset.scheme);

  /** @param {HTMLButtonElement} chosen */
  const show = (chosen) => {
    const { scheme } = chosen.dataset;
    document.body.dataset.mdColorScheme = scheme;
    document.documentElement.style.colorScheme = scheme === "slate" ? "dark" : "light";
    for (const button of buttons) button.hidden = button !== chosen;
  };

  const stored = buttons[material.__md_get("__palette")?.index];
  show(stored ?? buttons.find((b) => matchMedia(b.dataset.media ?? "").matches) ?? buttons[0]);

  buttons.forEach((button, at) => {
    button.addEventListener("click", () => {
      const index = (at + 1) % buttons.length;
      show(buttons[index]);
      buttons[index].focus();
      material.__md_set("__palette", { index });
    });
  });
}
