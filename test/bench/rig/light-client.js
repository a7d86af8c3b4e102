import WebSocket from 'ws';

const CLOSE_BRACKET = 0x5d;

/** socket.io's framing over a bare WebSocket. It parses only what it must, so that the generator is not the limit. */
export class LightClient {
  /** Gets each message that is neither an acknowledgement nor a probe, as its raw bytes. */
  onMessage = () => {};
  #waiting = new Map();
  #lastId = 0;

  /** @param options `matchId` is named in the URL, as `nertz/client` does. */
  static open(url, auth = {}, options = {}) {
    return new Promise((resolve, reject) => {
      const client = new LightClient(url, auth, options, () => resolve(client), reject);
    });
  }

  constructor(url, auth, { namespace = '', matchId }, opened, failed) {
    this.prefix = namespace === '' ? '' : `${namespace},`;
    const query = `${matchId ? `match=${matchId}&` : ''}EIO=4&transport=websocket`;
    this.socket = new WebSocket(`${url.replace('http', 'ws')}/socket.io/?${query}`, {
      perMessageDeflate: false,
      skipUTF8Validation: true,
    });
    this.socket.on('error', failed);
    this.socket.on('message', (/** @type {Buffer} */ bytes) => {
      const head = bytes.toString('latin1', 0, 24);
      if (head.startsWith('43')) this.#acknowledged(bytes);
      else if (head.startsWith('42')) {
        const probe = /^42(\d+)\["probe"/.exec(head);
        if (probe === null) this.onMessage(bytes);
        else this.socket.send(`43${probe[1]}[]`);
      } else if (head === '2') this.socket.send('3');
      else if (head.startsWith('0')) this.socket.send(`40${this.prefix}${JSON.stringify(auth)}`);
      else if (head.startsWith('40')) opened();
      else if (head.startsWith('44')) failed(new Error(String(bytes)));
    });
  }

  emit(...parts) {
    this.socket.send(`42${this.prefix}${JSON.stringify(parts)}`);
  }

  ask(name, message, answered) {
    this.#waiting.set(++this.#lastId, answered);
    this.socket.send(`42${this.#lastId}["${name}",${JSON.stringify(message)}]`);
  }

  request(name, message) {
    return new Promise((resolve, reject) =>
      this.ask(name, message, (ack) =>
        ack.ok ? resolve(ack) : reject(new Error(`${name}: ${ack.message}`)),
      ),
    );
  }

  close() {
    this.socket.terminate();
  }

  #acknowledged(bytes) {
    const text = bytes.toString('utf8', 2, bytes.lastIndexOf(CLOSE_BRACKET));
    const start = text.indexOf('[');
    const id = Number(text.slice(0, start));
    const answered = this.#waiting.get(id);
    this.#waiting.delete(id);
    answered(JSON.parse(text.slice(start + 1)));
  }
}
