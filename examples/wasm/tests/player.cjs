// What a player does on an open page, and what they read there.

/** Opens a link in the same tab, as by editing the address. */
const follow = (page, hash) =>
  page.evaluate((hash) => new Promise((done) => {
    addEventListener("hashchange", () => done(), { once: true });
    location.hash = hash;
  }), hash);

/** Goes Back (-1) or Forward (1) to another link in the same page, and waits until it is open. */
const goWithinPage = (page, offset) =>
  page.evaluate((offset) => new Promise((done) => {
    addEventListener("hashchange", () => done(), { once: true });
    history.go(offset);
  }), offset);

const texts = (page, selector) => page.$$eval(selector, (all) => all.map((it) => it.innerText));
const status = async (page) => (await texts(page, "#status"))[0].replace(/\s+/g, " ").trim();
const levels = async (page) => (await texts(page, "figcaption")).map((it) => it.split(" ")[0]).join(" ");
const litres = async (page) => (await texts(page, "figcaption")).map((it) => parseInt(it));
const fields = (page) => page.$$eval("input", (all) => all.map((it) => it.value));
const hash = (page) => page.evaluate(() => location.hash);

/** Presses buttons by their labels: by touch on a phone, and otherwise by mouse. */
async function press(page, ...names) {
  for (const name of names) {
    const { x, y } = await page.$$eval("button", (all, name) => {
      const button = all.find((it) => it.innerText === name);
      if (!button) throw new Error(`no button reads ${name}`);
      window.clicked = new Promise((done) => addEventListener("click", () => done(), { once: true }));
      button.scrollIntoView({ block: "nearest" });
      const { x, y, width, height } = button.getBoundingClientRect();
      return { x: x + width / 2, y: y + height / 2 };
    }, name);
    await (page.viewport()?.hasTouch ? page.touchscreen.tap(x, y) : page.mouse.click(x, y));
    // Until the page has replied, the browser may not know the new address, and would reload the old.
    await page.evaluate(() => clicked);
  }
}

/** Presses a button while the browser ignores changes of address, as it does after a burst of them. */
async function pressUnrecorded(page, name) {
  await page.evaluate(() => {
    history.replaceState = () => {};
    addEventListener("pagehide", () => delete history.replaceState, { once: true });
  });
  await press(page, name);
}

/** Types over each field that differs from its text, a key at a time. Returns the status. */
async function enter(page, ...wanted) {
  const present = await fields(page);
  for (const [at, id] of ["#a", "#b", "#c"].entries()) {
    if (present[at] === wanted[at]) continue;
    await page.$eval(id, (input) => { input.focus(); input.select(); });
    await page.keyboard.press("Backspace");
    if (wanted[at]) await page.keyboard.type(wanted[at]);
  }
  return status(page);
}

module.exports = { enter, fields, follow, goWithinPage, hash, levels, litres, press, pressUnrecorded, status, texts };
