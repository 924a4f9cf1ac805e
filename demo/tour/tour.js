const texts = {
  en: {
    title: "Doorplate demo",
    timings: (beat, timeout) =>
      `Short timings for this demo: a heartbeat every ${beat}\u00a0s, and a silent lock is freed after ${timeout}\u00a0s. The defaults are 5 and 30 minutes.`,
    steps: [
      "Press Edit on the left and type. The middle turns read-only, says who has the file, and follows each save.",
      "Cut the holder’s connection. They show as away, then the lock frees itself. Their text is kept.",
      "Take the file again, then force-unlock it as the admin on the right. The holder is told why.",
    ],
    admin: "admin",
    cut: "Cut the holder’s connection",
    mend: (name) => `Reconnect ${name}`,
    isCut: "connection cut",
    nobody: "Nobody holds the contract yet. Press Edit first.",
  },
  "zh-Hans": {
    title: "Doorplate 演示",
    timings: (beat, timeout) =>
      `演示使用了较短的时间：每 ${beat} 秒一次心跳，${timeout} 秒无心跳即自动解锁。默认值分别为 5 分钟和 30 分钟。`,
    steps: [
      "在左侧点击“编辑”并输入内容。中间的窗口会显示谁在编辑、保持只读，并随每次保存更新。",
      "断开占用人的网络。对方先显示为暂时离开，随后自动解锁，已输入的内容不会丢失。",
      "再次进入编辑，然后在右侧以管理员身份强制解锁，占用人会看到原因。",
    ],
    admin: "管理员",
    cut: "断开占用人的网络",
    mend: (name) => `恢复 ${name} 的网络`,
    isCut: "网络已断开",
    nobody: "还没有人占用这份合同，请先点击“编辑”。",
  },
  "zh-Hant": {
    title: "Doorplate 示範",
    timings: (beat, timeout) =>
      `示範使用較短的時間：每 ${beat} 秒一次心跳，${timeout} 秒沒有心跳就自動解鎖。預設值分別是 5 分鐘和 30 分鐘。`,
    steps: [
      "在左側按「編輯」並輸入內容。中間的視窗會顯示誰在編輯、維持唯讀，並隨每次儲存更新。",
      "中斷鎖定者的連線。對方會先顯示為暫時離開，接著自動解鎖，已輸入的內容不會遺失。",
      "再次開始編輯，然後在右側以管理員身分強制解鎖，鎖定者會看到原因。",
    ],
    admin: "管理員",
    cut: "中斷鎖定者的連線",
    mend: (name) => `恢復 ${name} 的連線`,
    isCut: "連線已中斷",
    nobody: "還沒有人鎖定這份合約，請先按「編輯」。",
  },
};

const { language, script } = new Intl.Locale(navigator.language).maximize();
document.documentElement.lang = language === "zh" ? `zh-${script}` : "en";
const text = texts[document.documentElement.lang];
const find = (selector) => document.querySelector(selector);
const ask = async (method, path) => (await fetch(path, { method })).json();

let state = await ask("GET", "state");
const cutOff = () => state.desks.find((desk) => desk.cut);

find("#title").textContent = document.title = text.title;
find("#timings").textContent = text.timings(state.heartbeatSeconds, state.timeoutSeconds);
for (const textContent of text.steps) {
  find("#steps").append(Object.assign(document.createElement("li"), { textContent }));
}
for (const { name, url } of state.desks) {
  const section = find("template").content.cloneNode(true);
  Object.assign(section.querySelector("iframe"), { title: name, src: url });
  find("main").append(section);
}

function show() {
  find("#cable").textContent = cutOff() ? text.mend(cutOff().name) : text.cut;
  for (const [index, { name, admin, cut }] of state.desks.entries()) {
    const section = find("main").children[index];
    const labels = [name, admin && text.admin, cut && text.isCut];
    section.querySelector("h2").textContent = labels.filter(Boolean).join(" · ");
    section.classList.toggle("cut", cut);
  }
}
show();

find("#cable").addEventListener("click", async () => {
  const mending = cutOff();
  state = await ask("POST", mending ? "mend" : "cut");
  find("#status").textContent = mending || cutOff() ? "" : text.nobody;
  show();
});
