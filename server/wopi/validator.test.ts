// The cases of Microsoft's WOPI validator that apply to this host, under its names for them. As in the
// validator, they run in order on one file with one token. The validator itself is not run.
import { expect, test } from "vitest";
import { must } from "../../e2e/support/caller.ts";
import { openWopiOffice, outcome } from "../../e2e/support/wopi-office.ts";
import { keyNumber, proofOf, ticksOf, wopiClient } from "../../e2e/support/wopi.ts";
import { MINUTE } from "../time.ts";

const [key, oldKey, stranger] = [0, 1, 2].map(keyNumber);

const answers = async (call, expected) => expect(await outcome(call)).toEqual(expected);
const mismatch = (call, lockId) => answers(call, [409, lockId]);
const versionOf = async (call) => (await must(call)).headers.get("x-wopi-itemversion");

function groupsFor(wopi, invalid) {
  async function under(lockId, work?) {
    await must(wopi.lock(lockId));
    await work?.();
    await must(wopi.unlock(lockId));
  }
  const store = (content) => under("a", () => must(wopi.put("a", content)));
  const getFile = () => wopi.send("GET", "/contents");
  async function relocked(work?) {
    await must(wopi.lock("a"));
    await must(wopi.refresh("a"));
    await must(wopi.relock("a", "b"));
    await work?.();
    await must(wopi.unlock("b"));
  }
  async function edit() {
    await under("a", async () => {
      await must(wopi.send("GET", "/contents", { "x-wopi-lock": "a" }));
      await must(wopi.put("a", "simple"));
    });
    expect(await wopi.read()).toBe("simple");
  }
  const saveAs = (headers) => () =>
    answers(wopi.send("POST", "", { "x-wopi-override": "PUT_RELATIVE", ...headers }, "new"), 501);
  const suggested = { "x-wopi-suggestedtarget": "new.wopitest" };
  const exact = { "x-wopi-relativetarget": "new.wopitest" };
  const signed =
    (by, oldBy, status, ageMs = 0) =>
    () => {
      const ticks = ticksOf(Date.now() - ageMs);
      const proofs = (url) => ({
        "x-wopi-timestamp": String(ticks),
        "x-wopi-proof": proofOf(by, url, ticks),
        "x-wopi-proofold": proofOf(oldBy, url, ticks),
      });
      return answers(wopiClient(wopi, proofs).send("GET", ""), status);
    };

  return {
    CheckFileInfoSchema: {
      // Its schema allows no property that it does not know, such as Collabora's own. It knows these.
      FullCheckFileInfoSchema: async () =>
        expect(await wopi.info()).toEqual({
          BaseFileName: "检查.wopitest",
          OwnerId: "alice",
          UserId: "bob",
          UserFriendlyName: "Bob Li",
          Size: 3,
          Version: "1",
          LastModifiedTime: expect.stringMatching(/^\d{4}-\d\d-\d\dT[\d:.]+Z$/),
          PostMessageOrigin: new URL(wopi.wopiSrc).origin,
          ClosePostMessage: true,
          ReadOnly: false,
          UserCanWrite: true,
          UserCanReview: true,
          UserCanRename: false,
          UserCanNotWriteRelative: true,
          SupportsUpdate: true,
          SupportsReviewing: true,
          SupportsLocks: true,
          SupportsGetLock: true,
          SupportsExtendedLockLength: true,
          SupportsRename: false,
        }),
      CheckFileWithInvalidAccessToken: () => answers(invalid.send("GET", ""), 401),
    },
    BaseWopiViewing: {
      ViewOnlySupport: async () =>
        expect((await wopi.info()).Size).toBe((await wopi.read()).length),
      GetUnlockedFile: async () => expect(await wopi.read()).toBe("one"),
    },
    Locks: {
      LockLengthValidation: () => under("7".repeat(256)),
      LockFormatValidation: () => under('{"S":"a-session","E":2,"M":"A MACHINE"}'),
      SuccessfulLockSequence: () => relocked(),
      LockMismatchAfterUnlockAndRelockRequest: () =>
        relocked(() => mismatch(wopi.unlock("a"), "b")),
      DoubleLockSequence: () => under("a", () => must(wopi.lock("a"))),
      UnlockUnlockedFile: () => mismatch(wopi.unlock("a"), ""),
      LockMismatchOnLockRequest: () => under("a", () => mismatch(wopi.lock("x"), "a")),
      LockMismatchOnUnlockRequest: () => under("a", () => mismatch(wopi.unlock("x"), "a")),
      LockMismatchOnRefreshLockRequest: () => under("a", () => mismatch(wopi.refresh("x"), "a")),
      LockMismatchOnUnlockAndRelockRequest: () =>
        under("a", () => mismatch(wopi.relock("x", "b"), "a")),
      LockMismatchOnPutFileRequest: () => under("a", () => mismatch(wopi.put("x", "blank"), "a")),
      LockFileWithInvalidAccessToken: () => answers(invalid.lock("a"), 401),
      UnlockFileWithInvalidAccessToken: () => under("a", () => answers(invalid.unlock("a"), 401)),
    },
    GetLock: {
      GetLock: () => under("a", () => answers(wopi.getLock(), [200, "a"])),
      GetLockAfterChange: () => relocked(() => answers(wopi.getLock(), [200, "b"])),
      GetLockOnUnlockedFile: () => under("a").then(() => answers(wopi.getLock(), [200, ""])),
    },
    ExtendedLockLength: {
      ExtendedLockLengthValidation: () =>
        under("7".repeat(1024), () => answers(wopi.getLock(), [200, "7".repeat(1024)])),
    },
    EditFlows: {
      BasicEdit: edit,
      EditNoChange: edit,
      async PutUnlockedFile() {
        await store("");
        await must(wopi.put(undefined, "blank"));
        expect(await wopi.read()).toBe("blank");
      },
      PutUnlockedFileNotZeroBytes: () =>
        store("simple").then(() => mismatch(wopi.put(undefined, "blank"), "")),
      GetPutFileWithInvalidAccessToken: () =>
        under("a", async () => {
          await answers(invalid.send("GET", "/contents"), 401);
          await must(getFile());
          await answers(invalid.put("a", "simple"), 401);
          await must(wopi.put("a", "simple"));
        }),
    },
    FileVersion: {
      GetFileReturnsVersion: async () => expect(await versionOf(getFile())).toBeTruthy(),
      LockReturnsVersion: async () => expect(await versionOf(wopi.lock("a"))).toBeTruthy(),
      UnlockReturnsVersion: async () => expect(await versionOf(wopi.unlock("a"))).toBeTruthy(),
      PutFileReturnsVersion: () =>
        under("a", async () => expect(await versionOf(wopi.put("a", "simple"))).toBeTruthy()),
      async PutFileReturnsDifferentVersion() {
        await must(wopi.lock("a"));
        const first = await versionOf(wopi.put("a", "simple"));
        expect(await versionOf(wopi.put("a", "complex"))).not.toBe(first);
        expect(await versionOf(wopi.unlock("a"))).toBe((await wopi.info()).Version);
      },
      async LockAndUnlockAfterGetFileReturnsSameVersion() {
        const { Version } = await wopi.info();
        for (const call of [getFile, wopi.lock, wopi.unlock])
          expect(await versionOf(call("a"))).toBe(Version);
      },
    },
    PutRelativeFileUnsupported: {
      SuggestedExtension: saveAs({ "x-wopi-suggestedtarget": ".wopitest" }),
      SuggestedName: saveAs(suggested),
      RelativeName: saveAs(exact),
      RelativeNameOverwriteTrueNoEffect: saveAs({
        ...exact,
        "x-wopi-overwriterelativetarget": "true",
      }),
      RelativeNameOverwriteFalseNoEffect: saveAs({
        ...exact,
        "x-wopi-overwriterelativetarget": "false",
      }),
      ConflictingHeaders: saveAs({ ...suggested, ...exact }),
    },
    ProofKeys: {
      "CurrentValid.OldValid": signed(key, oldKey, 200),
      "CurrentValid.OldInvalid": signed(key, stranger, 200),
      "CurrentInvalid.OldValidSignedWithCurrentKey": signed(stranger, key, 200),
      "CurrentValidSignedWithOldKey.OldInvalid": signed(oldKey, stranger, 200),
      "CurrentInvalid.OldValidSignedWithOldKey": signed(stranger, oldKey, 500),
      "CurrentInvalid.OldInvalid": signed(stranger, stranger, 500),
      TimestampOlderThan20Min: signed(key, oldKey, 500, 21 * MINUTE),
    },
  };
}

test("the host passes the cases of the validator's core groups", async () => {
  const { editor, alice, bob } = await openWopiOffice({ keys: [key, oldKey] });
  const wopi = await editor.open(bob, (await must(alice.upload("检查.wopitest", "one"))).id);
  const invalid = editor.clientFor({ ...wopi, accessToken: "INVALID" });
  const failures = [];
  for (const [group, cases] of Object.entries(groupsFor(wopi, invalid))) {
    for (const [name, run] of Object.entries(cases))
      await run().catch((error) => failures.push(`${group}.${name}: ${error.message}`));
  }
  expect(failures).toEqual([]);
});
