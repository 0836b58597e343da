// Runs in the page under test: finds its controls, half fills its forms, and reads them back.
window.hurried = (() => {
  const all = (selector, within = document) => [...within.querySelectorAll(selector)];
  const drawn = () => Promise.resolve().then().then();
  // Counts and numbers in a label change as others play.
  const words = (element) => element.textContent.replace(/\(.*?\)|\s+/g, " ").trim();
  const TYPED = "textarea, input:not([type])";

  let [sent, socket] = [0, undefined];
  const says = (bytes, kind) => new TextDecoder().decode(bytes).slice(0, 9).includes(`t\ufffd${kind}`);
  const { send } = WebSocket.prototype;
  WebSocket.prototype.send = function (bytes) {
    if (says(bytes, "do")) sent++;
    socket = this;
    return send.call(this, bytes);
  };

  /** A name for each button: its offer's command or, for a game's own, its class. */
  function nameOf(button) {
    const command = button.closest("[data-command]")?.dataset.command;
    return command ?? button.className.split(" ")[0];
  }
  const buttons = () => all(".table > [id] .offer[data-command] > button, #play .offer > .row > button, #play :is(.stack, .in-hand)");

  /** The GM's commands about a character or a counter are in no panel: she searches for them. */
  async function search(command) {
    document.querySelector(".command-search").click();
    await drawn();
    while (!document.querySelector(".found")) await hurried.caughtUp();
    await enter(document.querySelector("#actions [type=search]"), command);
  }

  async function show(element) {
    document.querySelector(`nav [data-tab=${element.closest(".table > [id]")?.id ?? "play"}]`)?.click();
    for (let fold = element.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
    await drawn();
  }

  async function enter(control, value) {
    control.value = value;
    control.dispatchEvent(new Event(control.matches("select") ? "change" : "input", { bubbles: true }));
    await drawn();
  }

  /** Without a game's note beside it, such as a target's health. */
  function labelOf(choice) {
    const label = (choice.closest("label")?.matches(".pill, .tick") ? choice.nextElementSibling : choice).cloneNode(true);
    for (const note of all("*", label)) note.remove();
    return words(label);
  }

  function answersIn(form) {
    const chosen = all(":checked", form).map((each) => labelOf(each));
    return [...chosen, ...all(`${TYPED}, [type=number]`, form).map((each) => each.value)].filter((each) => each && each !== "—");
  }

  return {
    sent: () => sent,
    names: () => [...new Set(buttons().map(nameOf))],
    /** Resolves once the page has every answer, every event and the latest view, which a pong follows. */
    async caughtUp() {
      do {
        const pong = new Promise((resolve) => socket.addEventListener("message", ({ data }) => says(data, "pong") && resolve()));
        socket.send(Uint8Array.from("\x81\xa1t\xa4ping", (char) => char.charCodeAt(0)));
        await pong;
      } while (Object.keys(localStorage).some((key) => key.includes("outbox")));
      await drawn();
    },
    /** All that a stray tap could change, short of a command. */
    looks: () => JSON.stringify([location.hash, document.querySelector(".table")?.dataset.showing, all(".offer form").map(answersIn)]),

    /** Brings a button on screen, and says where it is. With `send`, it is that of the form which the first one opens. */
    async place(name, send) {
      const named = () => buttons().find((each) => nameOf(each) === name);
      if (!named()) await search(name);
      let button = named();
      if (!button) return null;
      await show(button);
      const offer = button.closest(".offer");
      if (button.matches(".opener") && (button.ariaExpanded === "true") !== send) button.click();
      await drawn();
      if (send && !button.matches(".opener")) return null;
      if (send) {
        for (const box of all(`:is(${TYPED}):invalid`, offer)) await enter(box, box.placeholder || "Mot");
        for (const box of all("[type=number]:invalid", offer)) await enter(box, Math.max(box.min, Math.min(1, box.max)));
        for (const menu of all("select:invalid", offer)) await enter(menu, menu.options[1].value);
        for (let radio; (radio = offer.querySelector("[type=radio]:invalid")); await drawn()) radio.click();
        for (const group of all("fieldset:not(:has(:checked)):has(> .row > .tick)", offer)) group.querySelector("input").click();
        await drawn();
        button = all("button", offer).at(-1);
      }
      // Low on the screen, where a form's send button comes to stick.
      button.scrollIntoView({ block: send ? "nearest" : "end" });
      const { left, top, width, height } = button.getBoundingClientRect();
      return [left + width / 2, top + height / 2];
    },

    async foldAll() {
      for (const opener of all('.opener[aria-expanded="true"]')) opener.click();
      for (const dismiss of all(".notice button, .stranded .quiet, #actions > header > button")) dismiss.click();
      await drawn();
    },

    /** Answers a part of each command's first form. Gives what each then shows that must not change. */
    async halfFill(commands) {
      const filled = [];
      const unlisted = commands.find((command) => !document.querySelector(`[data-command="${command}"]`));
      if (unlisted) await search(unlisted);
      for (const command of commands) {
        const offer = document.querySelector(`[data-form][data-command="${command}"]`);
        if (!offer) continue;
        if (!offer.querySelector("form")) offer.querySelector(".opener").click();
        await drawn();
        const before = answersIn(offer);
        offer.querySelector("form").click();
        const box = offer.querySelector(TYPED);
        const text = box && `mot${filled.length}x`;
        if (box) await enter(box, text);
        for (const kind of ["checkbox", "radio"]) all(`[type=${kind}]:not(:checked)`, offer).at(-1)?.click();
        await drawn();
        const menu = offer.querySelector("select");
        if (menu?.options.length > 2) await enter(menu, menu.options[menu.selectedIndex === 1 ? 0 : 1].value);
        // A correction's other fields follow the table. In a move, what she left as it was is her answer too.
        const isMove = offer.matches("#play > .offers > *");
        const answers = answersIn(offer).filter((each) => isMove || !before.includes(each));
        const isSet = text || answersIn(offer).join() !== before.join();
        if (isSet) filled.push({ key: offer.dataset.form, title: words(offer.querySelector(".opener")).split(" · ")[0], text, answers });
      }
      return filled;
    },

    async focus(key) {
      const box = all("[data-form]").find((each) => each.dataset.form === key)?.querySelector(TYPED);
      // Showing another panel would close the search, and its form.
      if (document.querySelector("#actions") && !box?.closest("#actions")) return false;
      if (box) await show(box);
      box?.focus();
      return Boolean(box);
    },
    focused: () => document.activeElement.closest("[data-form]")?.dataset.form,

    /** "kept", "told" of what could not be, or else the answers that were lost without a word. */
    fateOf({ key, title, text, answers }) {
      const missingFrom = (form) => answers.filter((each) => !answersIn(form).includes(each));
      const forms = all("[data-form]");
      const form = forms.find((each) => each.dataset.form === key);
      if (form) {
        const said = all(".caution", form).map(words).join();
        const unsaid = missingFrom(form).filter((each) => !said.includes(each));
        if (!unsaid.length) return missingFrom(form).length ? "told" : "kept";
        if (!all(".stranded").some((each) => words(each).includes(title))) return unsaid;
      }
      const isTold = (banner) => words(banner).includes(title) && (!text || banner.querySelector("textarea")?.value.includes(text));
      if (all(".stranded").some(isTold)) return "told";
      return forms.some((each) => !missingFrom(each).length) ? "passed on" : answers;
    },
  };
})();
