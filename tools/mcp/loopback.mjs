// Loaded before server-everything, which would listen on every interface and offers its environment to
// any caller. This keeps it to loopback, on a free port that it tells its parent.

import { Server } from "node:net";

const listen = Server.prototype.listen;

/** @this {Server} */
Server.prototype.listen = function () {
  this.once("listening", () => process.send?.(this.address()));
  return Reflect.apply(listen, this, [{ host: "127.0.0.1", port: 0 }]);
};

process.on("disconnect", () => process.exit());
