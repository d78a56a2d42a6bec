// The line to the server.

export class Link {
  /** What the page shows. It goes with every call, so that a stale one is refused. */
  known = { stamp: "", reel: "", rows: 0 };
  /** Calls go one at a time, so that an order never overtakes a preview and leaves it stale. */
  #last = Promise.resolve();

  /** Throws a `Failure` unless the server answers. A refused order is an answer. */
  call(name, request = {}) {
    const body = JSON.stringify({ ...this.known, ...request });
    const send = () => this.#post(name, body);
    this.#last = this.#last.then(send, send);
    return this.#last;
  }

  async #post(name, body) {
    const headers = { "Content-Type": "application/json" };
    const options = { method: "POST", headers, body, referrerPolicy: "same-origin" };
    const response = await fetch(`/${name}${location.search}`, options).catch(() => null);
    if (!response) {
      throw new Failure("The server has stopped. Nothing is lost: run `hexledger serve` again.");
    }
    if (!response.ok) throw new Failure(await response.text(), response.status === 409);
    return response.json();
  }
}

export class Failure extends Error {
  constructor(message, isStale = false) {
    super(message);
    this.isStale = isStale;
  }
}
