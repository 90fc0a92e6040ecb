// A model service that each test answers by hand.
import { once } from "node:events";
import { json } from "node:stream/consumers";

import { listen } from "./servers.js";

const PROBE_TOKENS = 16;

class Call {
  constructor(request, body, response) {
    Object.assign(this, { headers: request.headers, body, response });
    this.closed = once(response, "close");
  }

  event(data) {
    if (!this.response.headersSent) {
      this.response.writeHead(200, { "content-type": "text/event-stream" });
    }
    this.response.write(`data: ${JSON.stringify(data)}\n\n`);
    return this;
  }

  write(content) {
    return this.event({ choices: [{ delta: { content } }] });
  }

  /** Ends the reply, after these last words. */
  end(content = "", reason = "stop") {
    this.write(content).event({ choices: [{ delta: {}, finish_reason: reason }] });
    this.event({ choices: [], usage: { prompt_tokens: 100, completion_tokens: 20 } });
    this.response.end("data: [DONE]\n\n");
  }

  /** Ends the reply with these tool calls, each a name and its arguments. */
  use(...calls) {
    const tool_calls = calls.map(([name, args = {}], index) => ({
      index,
      function: { name, arguments: JSON.stringify(args) },
    }));
    this.event({ choices: [{ delta: { tool_calls } }] }).end("", "tool_calls");
  }

  refuse(status, error, headers = {}) {
    this.response.writeHead(status, { "content-type": "application/json", ...headers });
    this.response.end(JSON.stringify({ error }));
  }
}

export async function startService() {
  const calls = [];
  const service = {
    models: [{ id: "text-embedding" }, { id: "small" }, { id: "large" }],
    /** Answers the request by which the page tries a new connection. It is not among `calls`. */
    probed: (call) => call.end("Hello"),
  };
  let taken = 0;
  let wake = () => {};
  const server = await listen(async (request, response) => {
    response.setHeader("access-control-allow-origin", "*");
    response.setHeader("access-control-allow-headers", "authorization, content-type");
    if (request.method !== "POST") return response.end(JSON.stringify({ data: service.models }));
    const call = new Call(request, await json(request), response);
    if (call.body.max_tokens === PROBE_TOKENS) return service.probed(call);
    calls.push(call);
    wake();
  });
  async function next() {
    if (taken === calls.length) await new Promise((resolve) => (wake = resolve));
    return calls[taken++];
  }
  async function always(respond) {
    for (;;) respond(await next());
  }
  return Object.assign(service, server, { url: `${server.url}/v1`, calls, next, always });
}
