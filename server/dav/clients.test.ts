// Real WebDAV clients against a real drive. They are for `npm run test:long`.
import { execFile } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { promisify } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import { startLibreOffice } from "../../e2e/libreoffice/desktop.ts";
import { must } from "../../e2e/support/caller.ts";
import { connect } from "../../e2e/support/drive.ts";
import { newFolder } from "../../e2e/support/folder.ts";
import { docx, paragraph } from "../../e2e/support/office-files.ts";
import { openShare } from "../../e2e/support/share.ts";
import { MINUTE } from "../time.ts";

/** With a bare environment, so that no proxy setting comes between a client and loopback. */
function run(program, args, env = {}, cwd = newFolder()) {
  const bare = { PATH: `${process.env.PATH}:/usr/sbin`, HOME: cwd, LANG: "C.UTF-8", ...env };
  return promisify(execFile)(program, args, { cwd, env: bare });
}

async function rcloneAt({ url, username, password }) {
  const env = {
    RCLONE_WEBDAV_URL: url,
    RCLONE_WEBDAV_USER: username,
    RCLONE_WEBDAV_PASS: (await run("rclone", ["obscure", password])).stdout.trim(),
  };
  return (...args) => run("rclone", args, env);
}

test("litmus passes, but for shared and collection locks", async () => {
  const { bob } = await openShare();
  const { url, username, password } = await connect(bob);
  const { stdout } = await run("litmus", ["-k", url, username, password]).catch((error) => error);
  const lines = stdout.split(/[\r\n]/);
  const failed = lines.flatMap((line) => /(\w+)\.* FAIL/.exec(line)?.[1] ?? []);
  expect(failed, stdout).toEqual(["lock_shared", "lock_collection"]);
  expect(stdout.match(/summary for `\w+'/g)).toHaveLength(5);
}, 120_000);

test("rclone copies 2,000 files with Chinese names in and out", async () => {
  const { bob } = await openShare();
  const rclone = await rcloneAt(await connect(bob));
  const [from, back] = [newFolder(), newFolder()];
  const odd = ["20261227", "预算.tmp", "备份.bak", "50% & #1 +.txt", ".hidden"];
  for (let n = 0; n < 2000; n++) {
    const folder = path.join(from, `部门 ${n % 4}`, `项目（${n % 20}）`);
    mkdirSync(folder, { recursive: true });
    writeFileSync(path.join(folder, odd[n] ?? `采购合同 第${n}号.docx`), `第${n}号`.repeat(n % 50));
  }
  await rclone("copy", from, ":webdav:档案", "--transfers", "8");
  const found = await must(bob.call("documents.list", { search: "20261227" }));
  expect(found.documents).toHaveLength(1);
  const { stderr } = await rclone("check", "--download", from, ":webdav:档案");
  expect(stderr).toContain("2000 matching files");
  await rclone("copy", ":webdav:档案", back, "--transfers", "8");
  expect((await rclone("check", from, back)).stderr).toContain("2000 matching files");
}, 400_000);

test("rclone's clearing up after a refused save deletes nothing", async () => {
  const { alice, scene, wait } = await openShare();
  const { id, pc, folder, saveAs, drafts } = await scene();
  const rclone = await rcloneAt(pc);
  expect((await rclone("cat", `:webdav:${folder}合同.docx`)).stdout).toBe("one");
  await must(saveAs(alice, "Alice's"));
  const mine = path.join(newFolder(), "合同.docx");
  writeFileSync(mine, "Bob's own");
  await expect(rclone("copy", mine, `:webdav:${folder}`, "--retries", "1")).rejects.toThrow("412");
  await wait(20 * MINUTE);
  expect([await alice.read(id), await drafts()]).toEqual(["Alice's", ["Bob's own"]]);
});

async function wordScene() {
  const share = await openShare();
  const scene = await share.scene();
  await must(scene.saveAs(share.alice, await docx(paragraph("初稿"))));
  const office = await startLibreOffice();
  onTestFinished(() => office.kill());
  return { ...share, ...scene, office };
}

test("LibreOffice edits through the drive's address, and a colleague's opens read-only", async () => {
  const { bob, carol, folder, state, names, office } = await wordScene();
  const addressFor = async (person) =>
    (await must(person.call("drives.add", { label: "PC", secret: true }))).secretUrl +
    encodeURI(`${folder}合同.docx`);
  const mine = await office.open(await addressFor(bob));
  expect(mine).toMatchObject({ text: "初稿", readOnly: false });
  expect((await state()).lock).toMatchObject({ userName: "Bob Li", via: "LibreOffice" });
  expect([await mine.save("二稿"), await mine.save("三稿")]).toEqual([true, true]);
  const hers = await office.open(await addressFor(carol));
  expect(hers).toMatchObject({ text: "三稿", readOnly: true, lockedBy: "Bob Li" });
  await mine.close();
  expect(await state()).toMatchObject({ lock: null, version: 4 });
  expect(await names()).toEqual(["合同.docx"]);
}, 180_000);

test("LibreOffice edits on a davfs2 mount", async ({ skip }) => {
  const { alice, pc, id, folder, folderId, state, names, office, wait } = await wordScene();
  const notes = await must(alice.uploadTo(folderId, "备忘.txt", "one"));
  const [mount, home] = [newFolder(), newFolder()];
  const settings = path.join(home, "davfs2.conf");
  // With none at all, it uploads each state that LibreOffice leaves the file in as it saves.
  writeFileSync(settings, "delay_upload 2\n");
  const mounting = run("mount.davfs", [
    pc.url,
    mount,
    "-o",
    `conf=${settings},username=${pc.username}`,
  ]);
  mounting.child.stdin.end(`${pc.password}\n`);
  await mounting.catch((error) => {
    if (!/fuse|kernel file system|root|permi|fstab/i.test(error.stderr)) throw error;
    console.warn(`SKIPPED: this machine does not allow a davfs2 mount. ${error.stderr}`);
    skip();
  });
  try {
    const window = await office.open(`file://${encodeURI(`${mount}/${folder}合同.docx`)}`);
    expect(window).toMatchObject({ text: "初稿", readOnly: false });
    expect(await window.save("二稿")).toBe(true);
    await window.close();
    await expect.poll(async () => (await state()).version, { timeout: 60_000 }).toBeGreaterThan(2);
    await expect.poll(state, { timeout: 60_000 }).toMatchObject({ lock: null });
    const { versions } = await must(alice.call("versions.list", { id }));
    expect.soft(versions.length, JSON.stringify(versions)).toBe(3);
    const local = path.join(home, "copy.docx");
    await run("cp", [`${mount}/${folder}合同.docx`, local]);
    const saved = await (await must(alice.fetch(`/documents/${id}/content`))).arrayBuffer();
    expect(Buffer.from(saved)).toEqual(readFileSync(local));

    // sed writes a file of a name of its own, and renames it over the first.
    await run("sed", ["-i", "s/one/two/", `${mount}/${folder}备忘.txt`]);
    await expect.poll(() => alice.read(notes.id), { timeout: 60_000 }).toBe("two");
    await wait(5 * MINUTE);
    expect(await names()).toEqual(["合同.docx", "备忘.txt"]);
    expect((await must(alice.call("versions.list", { id: notes.id }))).versions).toHaveLength(2);
  } finally {
    await office.kill();
    await run("umount", ["-l", mount]);
  }
}, 180_000);
