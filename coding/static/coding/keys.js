// The keyboard of every page on which questions about a tweet are answered.
//
// shortcuts: the page's own keys. They come first, except while typing.
// proceed: what follows an answered question.
// remark: the text field that is no answer. `afterRemark` is what Enter does in it.
// isAnswering: whether there are questions on screen that take keys.

export function listenForKeys({ questions, shortcuts, proceed, remark, afterRemark, isAnswering }) {
  const leaveField = () => questions.active.focus();

  function choose(choice) {
    choice?.click();
    const isComplete = choice?.type === "radio" || choice?.hasAttribute("data-alone");
    if (isComplete) proceed();
  }

  function whileTyping({ key, target, shiftKey }) {
    if (key === "/" && target.pattern) return () => choose(questions.choiceFor(key));
    if (key === "Escape") return leaveField;
    if (key !== "Enter" || shiftKey) return null;
    return target === remark ? (afterRemark ?? leaveField) : proceed;
  }

  function actionFor(event) {
    const { key, code, target } = event;
    if (target.matches("textarea, [type=text]")) return whileTyping(event);
    if (target.type === "radio" && key.startsWith("Arrow")) return null;
    // By position: the digits of a Belgian or French keyboard need Shift, and - or ! do not.
    const isShifted = event.shiftKey || event.altKey || (key === "!" && code === "Digit1");
    const digit = !isShifted && code.match(/^Digit(\d)$/)?.[1];
    const choice = isAnswering() && questions.choiceFor(digit, key.toLowerCase());
    if (choice) return () => choose(choice);
    if (key === "?") return () => document.getElementById("instructions").toggleAttribute("open");
    if (shortcuts[key] || !isAnswering()) return shortcuts[key];
    if (key === "Enter") return !target.matches("a, button:enabled, summary") && proceed;
    if (key === "ArrowUp" || key === "ArrowDown") {
      return !questions.isOneTap && (() => questions.move(key === "ArrowUp" ? -1 : 1));
    }
    return null;
  }

  addEventListener("keydown", (event) => {
    // AltGr, which some layouts need for / or !, counts as Ctrl with Alt on Windows.
    const isCommand = event.metaKey || event.ctrlKey !== event.altKey;
    if (event.repeat && event.key === "Enter" && event.target.matches("button")) event.preventDefault();
    const action = !isCommand && !event.isComposing && actionFor(event);
    if (!action) return;
    event.preventDefault();
    if (!event.repeat) action(); // a key that is held down answers one tweet, not twenty
  });
}
