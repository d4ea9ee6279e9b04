// Only the browser knows its time zone. It tells the server, and corrects what was drawn before that.
import { $, $$, setCookie } from "./page.js";

const { lang } = document.documentElement;
const cookie = `watch_zone=${Intl.DateTimeFormat().resolvedOptions().timeZone}`;
const told = () => document.cookie.split("; ").includes(cookie);

const news = !told();
setCookie(cookie);

if (news) {
  const day = new Intl.DateTimeFormat(lang, { dateStyle: "medium" });
  const hour = new Intl.DateTimeFormat(lang, { weekday: "short", day: "numeric", month: "short", hour: "numeric", minute: "2-digit" });
  for (const time of $$("time[datetime]")) time.textContent = ("hour" in time.dataset ? hour : day).format(new Date(time.dateTime));
  const drawnFor = $("[data-day]")?.dataset.day;
  const now = new Date();
  const today = new Date(now - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
  if (drawnFor && drawnFor !== today && told()) {
    $("main").hidden = true; // it holds another day's puzzle
    location.reload();
  }
}
