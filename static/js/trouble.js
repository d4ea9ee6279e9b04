// What is wrong with the connection, the worst first.
import { $ } from "./page.js";

const KINDS = ["sending", "lost", "slow"];
const troubles = new Set();

export function showTrouble(kind, holds) {
  const line = $("#offline");
  troubles[holds ? "add" : "delete"](kind);
  const worst = KINDS.find((each) => troubles.has(each)) ?? "";
  if (line.className === worst) return;
  line.className = worst;
  line.textContent = line.dataset[worst] ?? "";
}
