// Templates put every value in as text, never as markup.
export { html, nothing, render, svg } from "../vendor/lit-html/lit-html.js";
