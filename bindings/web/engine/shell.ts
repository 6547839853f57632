/** `tilesh/shell`: the whole shell, for the web page's worker. It may change in any release. */

export { Shell } from "../generated/tilesh_web.js";
export { listen } from "./host.js";
export { init } from "./load.js";
