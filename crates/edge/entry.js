// What Cloudflare loads. It imports WebAssembly as a module, which a Worker may not compile itself.
import { fetch, initSync, scheduled } from "./edge.js";
import module from "./edge_bg.wasm";

initSync({ module });

export default { fetch, scheduled };
