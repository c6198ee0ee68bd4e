// Serves the page to a test, which can then decide when a load ends.
const { once } = require("node:events");
const { readFileSync } = require("node:fs");
const { createServer } = require("node:http");

/** Serves `file` until the test ends. Returns its `url`, and `holdLoads`. */
async function serve(test, file) {
  const html = readFileSync(file);
  let release;
  const server = createServer(async (_, response) => {
    await release?.();
    response.writeHead(200, { "content-type": "text/html", "cache-control": "no-cache" }).end(html);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  test.after(() => server.close().closeAllConnections());
  return {
    url: `http://127.0.0.1:${server.address().port}/`,
    /** Once a load has begun, calls `until` and answers when its promise is kept. */
    holdLoads: (until) => (release = until),
  };
}

module.exports = { serve };
