// Keys for deciding a tweet or giving its known answer. Without them it is a plain form.

import { listenForKeys } from "./keys.js";
import { Questions } from "./questions.js";

const byId = (id) => document.getElementById(id);
const form = byId("deciding");
const reason = byId("reason");
const tally = byId("tally") && JSON.parse(byId("tally").textContent);
const questions = byId("questions") && new Questions(byId("questions"));
let isSent = false;

// A known answer goes on to its reason; a decision is made at once.
function proceed() {
  if (questions.isOneTap || questions.move(1)) return;
  if (tally) form.requestSubmit();
  else reason.focus();
}

listenForKeys({
  questions,
  proceed,
  remark: reason,
  afterRemark: questions?.isOneTap ? undefined : () => form.requestSubmit(),
  isAnswering: () => questions && !isSent,
  shortcuts: {
    ArrowLeft: () => isSent || byId("back").click(),
    ArrowRight: () => isSent || byId("skip").click(),
    "!": () => reason?.focus(),
  },
});

// The second half of a double click would land on the next tweet, unread.
form.addEventListener("click", (event) => {
  if (event.detail > 1 && event.target.closest("button") && performance.now() < 700) event.preventDefault();
});

form.addEventListener("submit", (event) => {
  const open = !questions.isOneTap && questions.open;
  if (open) questions.activate(open);
  if (open || isSent) event.preventDefault();
  else isSent = true;
});
addEventListener("pageshow", () => (isSent = false));

if (questions) {
  const data = new FormData(form);
  const pressed = [...form.querySelectorAll("[aria-pressed=true]")].map(({ value }) => value);
  if (tally) {
    delete questions.all[0].dataset.after; // its parent is not on this page
    for (const choice of form.querySelectorAll("[data-key]")) {
      const votes = tally[choice.value];
      if (votes) (choice.closest("label") ?? choice).dataset.votes = `${votes} vote${votes > 1 ? "s" : ""}`;
    }
  }
  const given = ({ name }) => [name, [...pressed, ...data.getAll(name)].filter(Boolean)];
  questions.show(Object.fromEntries(questions.all.map(given)));
  form.classList.toggle("several", questions.all.length > 1);
}
form.dataset.ready = "";
