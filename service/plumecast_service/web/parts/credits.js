import { html, nothing } from "../lib/html.js";
import { t } from "../lib/words.js";

/** The sources of anything that carries `credits`, each once. */
export function credits(replies) {
  const all = new Map(replies.flatMap((reply) => reply.credits).map((credit) => [credit.text, credit]));
  if (!all.size) return nothing;
  const items = [...all.values()].map(({ text, url, licence }, index) => {
    // A feed supplies the address, so only a web address becomes a link.
    const name = /^https?:\/\//.test(url) ? html`<a href=${url} target="_blank" rel="noreferrer">${text}</a>` : text;
    return html`${index ? "; " : ""}${name}${licence ? ` (${licence})` : ""}`;
  });
  return html`${t("footer.data")} ${items}.`;
}
