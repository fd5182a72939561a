// As much of a WebSocket as htmx uses, made of plain requests to app/web/room/polling.py.

const PAUSE_MS = 400;
const PAUSE_WHILE_HIDDEN_MS = 2000;
const DROPPED = 1006;

/** @typedef {{key?: string, messages: string[], closed: number | null, was_held?: boolean}} News */

export class PolledSocket extends EventTarget {
  static CONNECTING = 0;
  static OPEN = 1;
  static CLOSED = 3;

  readyState = PolledSocket.CONNECTING;
  #address = "";
  #requests = new AbortController();
  #posting = Promise.resolve();
  #isAnswerDue = false;
  #resume = () => {};

  /** @param {string} socketAddress */
  constructor(socketAddress) {
    super();
    const { pathname, search } = new URL(socketAddress);
    this.#run(pathname.replace(/live$/, "polls"), search).catch(() => this.close(DROPPED));
  }

  /** One at a time, so that they arrive in order. @param {string} text */
  send(text) {
    this.#posting = this.#posting
      .then(() => this.#post(this.#address, text))
      .then(() => {
        this.#isAnswerDue = true;
        this.#resume();
      })
      .catch(() => this.close(DROPPED));
  }

  close(code = 1000) {
    if (this.readyState === PolledSocket.CLOSED) return;
    this.readyState = PolledSocket.CLOSED;
    this.#requests.abort();
    if (this.#address) fetch(this.#address, { method: "DELETE", keepalive: true }).catch(() => {});
    this.dispatchEvent(new CloseEvent("close", { code }));
  }

  /** @param {string} address @param {string} [body] */
  async #post(address, body) {
    // The header keeps the page's language from being taken for a new choice.
    const headers = { "HX-Request": "true" };
    const answer = await fetch(address, { method: "POST", headers, body, signal: this.#requests.signal });
    if (!answer.ok) throw new Error(`The server answered ${answer.status}.`);
    return answer;
  }

  /** @param {string} polls @param {string} query */
  async #run(polls, query) {
    /** @type {News} */
    let news = await (await this.#post(polls + query)).json();
    this.#address = `${polls}/${news.key}`;
    this.readyState = PolledSocket.OPEN;
    this.dispatchEvent(new Event("open"));
    let had = 0;
    for (;;) {
      for (const data of news.messages) this.dispatchEvent(new MessageEvent("message", { data }));
      had += news.messages.length;
      if (news.closed !== null) {
        this.#address = "";
        return this.close(news.closed);
      }
      if (news.was_held === false && !news.messages.length && !this.#isAnswerDue) await this.#pause();
      this.#isAnswerDue = false;
      // A hidden tab leaves the browser's few connections to the others.
      news = await (await this.#post(`${this.#address}/next?had=${had}&hold=${!document.hidden}`)).json();
    }
  }

  /** @returns {Promise<void>} */
  #pause() {
    return new Promise((resume) => {
      this.#resume = resume;
      setTimeout(resume, document.hidden ? PAUSE_WHILE_HIDDEN_MS : PAUSE_MS);
    });
  }
}
