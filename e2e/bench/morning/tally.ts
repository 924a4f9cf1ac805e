/** The times of what a whole office does, by name, and whatever went wrong. */
export class Tally {
  times = new Map();
  failures = new Set();
  listChanges = 0;
  /** What starts while this is set is counted, however late it ends. */
  counting = false;
  #underWay = new Set();

  time(name, work) {
    const [counts, startedAt] = [this.counting, performance.now()];
    const done = work();
    const noted = done.then(
      () => {
        if (!counts) return;
        if (!this.times.has(name)) this.times.set(name, []);
        this.times.get(name).push(performance.now() - startedAt);
      },
      (error) => this.fail(name, error),
    );
    this.#underWay.add(noted);
    void noted.then(() => this.#underWay.delete(noted));
    return done;
  }

  fail(what, error) {
    this.failures.add(`${what}: ${error.message}`);
  }

  async finish() {
    await Promise.all(this.#underWay);
    return [...this.failures];
  }
}
