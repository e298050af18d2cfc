// Makes this browser the demo's tablet, signed in, and goes to it.

import { become } from "../tablet/link.js";

const { device, token, secret } = document.querySelector("main").dataset;
become({ device, signIn: { id: Number(token), secret } });
location.replace(document.querySelector("main a").href);
