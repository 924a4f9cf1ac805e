CREATE TABLE "Listing" (
    "documentId" TEXT NOT NULL,
    "principal" TEXT NOT NULL,
    "list" TEXT NOT NULL,
    "revision" BIGINT NOT NULL,

    PRIMARY KEY ("documentId", "principal", "list"),
    CONSTRAINT "Listing_documentId_fkey" FOREIGN KEY ("documentId") REFERENCES "Document" ("id") ON DELETE CASCADE ON UPDATE CASCADE
) WITHOUT ROWID;

-- Access and steps move into the document's own row.
ALTER TABLE "Document" ADD COLUMN "access" TEXT;
ALTER TABLE "Document" ADD COLUMN "steps" TEXT;

UPDATE "Document" SET
  "access" = json_object(
    'read', CASE WHEN "everyoneReads" THEN json('"everyone"') ELSE
      json((SELECT json_group_array(g."personId" ORDER BY g."personId") FROM "Grant" g WHERE g."documentId" = "Document"."id" AND NOT g."edits")) END,
    'edit', CASE WHEN "everyoneEdits" THEN json('"everyone"') ELSE
      json((SELECT json_group_array(g."personId" ORDER BY g."personId") FROM "Grant" g WHERE g."documentId" = "Document"."id" AND g."edits")) END),
  "steps" = CASE WHEN "step" IS NOT NULL THEN json((SELECT json_group_array(json_object('name', s."name", 'handlers',
    json((SELECT json_group_array(h."personId" ORDER BY h."personId") 
      FROM "Handler" h WHERE h."documentId" = s."documentId" AND h."step" = s."index"))) ORDER BY s."index") 
    FROM "Step" s WHERE s."documentId" = "Document"."id")) END;

INSERT INTO "Listing" ("documentId", "principal", "list", "revision")
SELECT d."id", named."principal",
  CASE WHEN d."deletedAt" IS NULL THEN 'all' WHEN named."principal" = d."ownerId" THEN 'bin' ELSE 'none' END,
  d."revision"
FROM (
  SELECT "id" AS "documentId", "ownerId" AS "principal" FROM "Document"
  UNION SELECT "id", 'everyone:' FROM "Document" WHERE "everyoneReads" OR "everyoneEdits"
  UNION SELECT "documentId", "personId" FROM "Handler"
  UNION SELECT g."documentId", g."personId" FROM "Grant" g JOIN "Document" o ON o."id" = g."documentId"
    WHERE CASE WHEN g."edits" THEN NOT o."everyoneEdits" ELSE NOT o."everyoneReads" END
) named JOIN "Document" d ON d."id" = named."documentId";

INSERT INTO "Listing" ("documentId", "principal", "list", "revision")
SELECT d."id", h."personId", 'tasks', d."revision"
FROM "Handler" h JOIN "Document" d ON d."id" = h."documentId"
WHERE h."step" = d."step" AND d."deletedAt" IS NULL;

DROP TABLE "Grant";
DROP TABLE "Step";
DROP TABLE "Handler";
ALTER TABLE "Document" DROP COLUMN "everyoneReads";
ALTER TABLE "Document" DROP COLUMN "everyoneEdits";

CREATE INDEX "Listing_principal_list_revision_documentId_idx" ON "Listing"("principal", "list", "revision", "documentId");
CREATE INDEX "Document_revision_deletedAt_idx" ON "Document"("revision", "deletedAt") WHERE "deletedAt" IS NOT NULL;

-- Each pair of characters in a name and each three digits, in hex. Keyed by revision, since VACUUM may renumber rowids.
CREATE VIRTUAL TABLE "NameIndex" USING fts5(pairs, content='', contentless_delete=1, detail=none, tokenize=ascii);

INSERT INTO "NameIndex" (rowid, pairs) SELECT d."revision", (
    WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < length(d."searchText"))
    SELECT group_concat(hex(substr(d."searchText", i, 2)) ||
      iif(substr(d."searchText", i, 3) GLOB '[0-9][0-9][0-9]', ' ' || hex(substr(d."searchText", i, 3)), ''), ' ') FROM n)
FROM "Document" d ORDER BY d."revision";

CREATE TRIGGER "Document_named" AFTER INSERT ON "Document" BEGIN
  INSERT INTO "NameIndex" (rowid, pairs) VALUES (NEW."revision", (
    WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < length(NEW."searchText"))
    SELECT group_concat(hex(substr(NEW."searchText", i, 2)) ||
      iif(substr(NEW."searchText", i, 3) GLOB '[0-9][0-9][0-9]', ' ' || hex(substr(NEW."searchText", i, 3)), ''), ' ') FROM n));
END;

CREATE TRIGGER "Document_renamed" AFTER UPDATE OF "revision", "searchText" ON "Document" BEGIN
  DELETE FROM "NameIndex" WHERE rowid = OLD."revision";
  INSERT INTO "NameIndex" (rowid, pairs) VALUES (NEW."revision", (
    WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < length(NEW."searchText"))
    SELECT group_concat(hex(substr(NEW."searchText", i, 2)) ||
      iif(substr(NEW."searchText", i, 3) GLOB '[0-9][0-9][0-9]', ' ' || hex(substr(NEW."searchText", i, 3)), ''), ' ') FROM n));
END;

CREATE TRIGGER "Document_unnamed" AFTER DELETE ON "Document" BEGIN
  DELETE FROM "NameIndex" WHERE rowid = OLD."revision";
END;
