import { must } from "../support/caller.ts";
const HOUR = 3_600_000;

/** Fills a site so that every page has something to show. Gives the admin. */
export async function furnishOffice(site) {
  const admin = await site.person("morgan", { name: "Morgan Lee", admin: true });
  const alice = await site.person("alice", { name: "Alice Chen" });
  const bo = await site.person("wangbo", { name: "王波" });
  const oa = await site.app("oa");

  const upload = async (person, name) => (await must(person.upload(name, "text ".repeat(9000)))).id;
  const contract = await upload(alice, "采购合同（终稿）v2.docx");
  const budget = await upload(bo, "Budget 2027.xlsx");
  const minutes = await upload(alice, "Meeting minutes.md");
  const tender = await upload(
    admin,
    "Tender_for_the_renovation_of_the_second_floor_offices_final.pdf",
  );
  const old = await upload(admin, "旧报价单.xlsx");

  const steps = [
    { name: "Draft", handlers: ["alice"] },
    { name: "Review", handlers: ["morgan", "wangbo"], dueInMs: 1 },
    { name: "Approve", handlers: ["morgan"] },
  ];
  const checkOut = { kind: "checkout", ttlMs: 30 * HOUR };
  const script = [
    [admin, "routes.set", { name: "合同审批", steps }],
    [alice, "steps.set", { id: contract, steps }],
    [alice, "steps.submit", { id: contract, version: 1, comment: "付款条款已更新，请审核" }],
    [admin, "drives.add", { label: "Office PC", secret: true }],
    [admin, "documents.delete", { id: old }],
    [admin, "documents.share", { id: tender, access: { read: ["alice"], edit: ["wangbo"] } }],
    [admin, "locks.acquire", { fileId: tender, ...checkOut, note: "Adding the drawings" }],
    [bo, "locks.ask", { fileId: tender, note: "下午要发给客户" }],
    [bo, "locks.acquire", { fileId: budget, ...checkOut, note: "更新第四季度数据" }],
    [alice, "locks.acquire", { fileId: minutes }],
    [oa, "locks.acquire", { fileId: "nightly-import" }],
    [admin, "groups.set", { name: "Tender board", members: ["alice", "wangbo"] }],
    [admin, "apps.update", { name: "oa", origins: ["https://oa.example.com"] }],
    [admin, "webhooks.add", { url: `${site.url}/doorplate`, topics: ["notices"] }],
  ];
  for (const [caller, command, body] of script) {
    const { workflow } = await must(admin.call("documents.get", { id: contract }));
    const reply = await caller.call(command, { position: workflow?.position, ...body });
    if (!reply.ok) throw new Error(`${command}: ${reply.detail}`);
  }
  await site.remind();
  return { admin, contract };
}
