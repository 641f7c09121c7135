// The websocket to the demo: state comes in as it changes, and requests get one answer each.

export function connect(query, { onNews, onClose }) {
  const socket = new WebSocket(`ws://${location.host}/live?${new URLSearchParams(query)}`);
  const waiting = new Map();
  let asked = 0;
  socket.addEventListener("message", ({ data }) => {
    const frame = JSON.parse(data);
    if (!("answers" in frame)) return onNews(frame);
    waiting.get(frame.answers)?.(frame);
    waiting.delete(frame.answers);
  });
  socket.addEventListener("close", onClose);

  // Resolves to `{ result }` or `{ error }`.
  return (verb, args) =>
    new Promise((resolve) => {
      if (socket.readyState !== WebSocket.OPEN) return resolve({ error: "The demo is not running." });
      waiting.set(++asked, resolve);
      socket.send(JSON.stringify({ id: asked, verb, arguments: args }));
    });
}
