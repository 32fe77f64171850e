// The answer fields of the coding page: which are asked, which one has the keys, what they hold.

const TYPED = "textarea, [type=text]";

export class Questions {
  constructor(root) {
    this.all = [...root.querySelectorAll(".question")];
    this.isOneTap = Boolean(root.querySelector("button.choice"));
    root.addEventListener("input", ({ target }) => this.#changed(target));
    root.addEventListener("focusin", ({ target }) => this.#mark(target.closest(".question")));
  }

  get asked() {
    return this.all.filter((question) => !question.hidden);
  }

  // The first question that still needs an answer.
  get open() {
    return this.asked.find((q) => q.dataset.level !== "text" && !this.#values(q).length);
  }

  show(fields) {
    for (const question of this.all) {
      const given = fields[question.name] ?? [];
      const choices = [...question.querySelectorAll("[data-key]")];
      for (const choice of choices) {
        choice.checked = given.includes(choice.value);
        if (this.isOneTap) choice.setAttribute("aria-pressed", choice.checked);
      }
      const typed = question.querySelector(TYPED);
      if (typed) typed.value = choices.some((choice) => choice.checked) ? "" : (given[0] ?? "");
    }
    this.#updateAsked();
    this.#checkRanges();
    this.activate(this.all[0]);
  }

  read(pressed) {
    if (this.isOneTap) return { [pressed.name]: [pressed.value] };
    return Object.fromEntries(this.asked.map((question) => [question.name, this.#values(question)]));
  }

  activate(question) {
    this.#mark(question);
    // With one tap a tweet, focus stays put: a screen reader announces the new tweet anyway.
    if (!this.isOneTap) (question.querySelector(TYPED) ?? question).focus();
  }

  // Says whether there was a question to move to.
  move(steps) {
    const question = this.asked[this.asked.indexOf(this.active) + steps];
    if (question) this.activate(question);
    return Boolean(question);
  }

  choiceFor(...keys) {
    const choices = [...this.active.querySelectorAll("[data-key]:enabled")];
    return keys.map((key) => choices.find((choice) => key && choice.dataset.key === key)).find(Boolean);
  }

  #mark(question) {
    if (!question) return;
    this.active?.classList.remove("active");
    this.active = question;
    question.classList.add("active");
  }

  #values(question) {
    const filled = [...question.querySelectorAll(`input:checked, ${TYPED}`)];
    return filled.map((input) => input.value).filter(Boolean);
  }

  // “Cannot tell” and “none of these” go with no other answer.
  #changed(input) {
    const question = input.closest(".question");
    for (const other of question.querySelectorAll("input")) {
      if (other === input || !("alone" in input.dataset || "alone" in other.dataset)) continue;
      if (other.matches(TYPED)) other.value = "";
      else other.checked = false;
    }
    this.#mark(question);
    this.#updateAsked();
    this.#checkRanges();
  }

  #checkRanges() {
    for (const input of this.all.flatMap((question) => [...question.querySelectorAll("[pattern]")])) {
      const { min, max } = input.dataset;
      const number = parseFloat(input.value.replace(",", "."));
      input.setCustomValidity(number < min ? `At least ${min}.` : number > max ? `At most ${max}.` : "");
    }
  }

  #updateAsked() {
    for (const question of this.all.filter(({ dataset }) => dataset.after)) {
      const source = this.asked.find(({ name }) => name === question.dataset.after);
      const wanted = question.dataset.if.split(" ");
      const isAsked = source && this.#values(source).some((value) => wanted.includes(value));
      question.hidden = question.disabled = !isAsked;
    }
  }
}
