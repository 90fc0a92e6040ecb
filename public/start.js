// A file of its own, because the content security policy allows no inline script.
import start from "./main.js";

await start();
