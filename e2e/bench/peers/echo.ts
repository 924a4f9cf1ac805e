// The transport's ceiling: a Socket.IO server that answers at once and stores nothing.
import { createServer } from "node:http";
import { Server } from "socket.io";

const server = createServer().listen(Number(process.argv[2]), "127.0.0.1");
new Server(server).on("connection", (socket) => {
  socket.onAny((_name, body, answer) => answer({ ok: true, token: "token", ...body }));
});
