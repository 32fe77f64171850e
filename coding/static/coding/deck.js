// The tweets that this tab holds: those answered, those to come, and the one on screen.

export class Deck {
  // The ids that this tab has answered, of which the server may not know yet.
  #answered = new Set();

  constructor({ earlier, upcoming, current, done, total }) {
    Object.assign(this, { earlier, upcoming, done, total });
    this.revisited = earlier.find((card) => card.id === current);
  }

  get current() {
    return this.revisited ?? this.upcoming[0];
  }

  get previous() {
    const at = this.revisited ? this.earlier.indexOf(this.revisited) : this.earlier.length;
    return this.earlier[at - 1];
  }

  find(id) {
    return [...this.earlier, ...this.upcoming].find((card) => card.id === id);
  }

  // Do here what the server will do with a submission.
  apply({ assignment, fields, skip, flagged, note }) {
    const card = this.find(assignment);
    if (!card) return;
    Object.assign(card, note !== undefined && { flagged, note }, fields && { fields });
    if (!this.upcoming.includes(card) || !(fields || skip)) return;
    this.upcoming = this.upcoming.filter((other) => other !== card);
    if (fields) {
      this.earlier.push(card);
      this.#answered.add(card.id);
      this.done += 1;
    } else if (this.done + this.upcoming.length + 1 === this.total) {
      this.upcoming.push(card); // the rest of the queue is all here, so this is its end
    }
  }

  forget(id) {
    this.#answered.delete(id);
    this.earlier = this.earlier.filter((card) => card.id !== id);
    if (this.revisited?.id === id) this.revisited = undefined;
  }

  back() {
    this.revisited = this.previous ?? this.revisited;
  }

  forward() {
    this.revisited = this.earlier[this.earlier.indexOf(this.revisited) + 1];
  }

  // Take the server's queue. The tweet on screen stays, or a key press could land on another one.
  refill({ upcoming, done, total }, { mayReplaceCurrent }) {
    const open = upcoming.filter((card) => !this.#answered.has(card.id));
    let [head] = this.upcoming;
    if (mayReplaceCurrent && !open.some((card) => card.id === head?.id)) head = undefined;
    const rest = open.filter((card) => card.id !== head?.id).map((card) => this.find(card.id) ?? card);
    this.upcoming = head ? [head, ...rest] : rest;
    this.done = done + upcoming.length - open.length;
    this.total = total;
  }
}
