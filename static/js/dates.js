// Only the browser knows its time zone. It tells the server, and corrects any dates drawn before that.
import { $$ } from "./page.js";

const { lang, dataset } = document.documentElement;
const cookie = `watch_zone=${Intl.DateTimeFormat().resolvedOptions().timeZone}`;

if (!document.cookie.split("; ").includes(cookie)) {
  const day = new Intl.DateTimeFormat(lang, { dateStyle: "medium" });
  for (const time of $$("time[datetime]")) time.textContent = day.format(new Date(time.dateTime));
}
const secure = location.protocol === "https:" ? "; secure" : "";
document.cookie = `${cookie}; path=${dataset.root || "/"}; max-age=34560000; samesite=lax${secure}`;
