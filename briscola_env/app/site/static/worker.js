// The worker that players.js starts. Each question comes with a port for its reply.
import { thinker } from "./thinking.js";

const think = thinker();

addEventListener("message", ({ data: question, ports: [port] }) => {
  think(question).then(
    (answer) => port.postMessage({ answer }),
    (error) => port.postMessage({ error: String(error) }),
  );
});
