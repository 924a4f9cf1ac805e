import { writeFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { newFolder } from "../../e2e/support/folder.ts";
import { readDotEnv } from "./dot-env.ts";

function read(content) {
  const folder = newFolder();
  writeFileSync(path.join(folder, ".env"), content);
  return readDotEnv(path.join(folder, ".env"));
}

test.each([
  ["by Notepad", "\uFEFFHOST=\r\nPORT=80\r\n"],
  ["with old line ends", "HOST=\rPORT=80\r"],
  ["with a line of spaces", "HOST=\n  \nPORT=80"],
  ["with a space for a value", "HOST= \nPORT=80"],
  ["with comments", "HOST= # none\n  # 注释\nPORT=80 # http\n# PORT=81"],
  ["for a shell, with tabs", "export HOST=''\n\tPORT\t=\t\"80\""],
  ["with another program's lines", "HOST=\nsome words\nPORT=80"],
])("a .env reads the same when saved %s", (_, text) => {
  expect(read(text)).toEqual({ HOST: "", PORT: "80" });
});

test("single quotes keep a value as it is", () => {
  expect(read("DOORPLATE_DATA_DIR='C:\\new#1'")).toEqual({ DOORPLATE_DATA_DIR: "C:\\new#1" });
});

test.each([
  ["PORT＝80", "write it as PORT=value"],
  ["set PORT=80", "write it as PORT=value"],
  ["DOORPLATE_OIDC_LABEL=“登录”", "straight quotes"],
  ['DOORPLATE_OIDC_LABEL="Sign in', "straight quotes"],
  ["DOORPLATE_OIDC_CLIENT_SECRET = pa#ss", "single quotes"],
  ['DOORPLATE_DATA_DIR="C:\\new"', "single quotes"],
])("%s is refused by its line", (line, advice) => {
  expect(() => read(`HOST=::1\n${line}`)).toThrow(new RegExp(`line 2: .*${advice}`));
});

test.each(["utf16le", "latin1"])("a .env in %s is refused", (encoding) => {
  const bytes = Buffer.from("\uFEFFDOORPLATE_OIDC_LABEL=café", encoding);
  expect(() => read(bytes)).toThrow("Save it as UTF-8");
});
