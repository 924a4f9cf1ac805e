CREATE TABLE "Listing" (
    "documentId" TEXT NOT NULL,
    "principal" TEXT NOT NULL,
    "list" TEXT NOT NULL,
    "revision" BIGINT NOT NULL,

    CONSTRAINT "Listing_pkey" PRIMARY KEY ("documentId","principal","list")
);

-- Access and steps move into the document's own row.
ALTER TABLE "Document" ADD COLUMN "access" TEXT;
ALTER TABLE "Document" ADD COLUMN "steps" TEXT;

UPDATE "Document" SET
  "access" = jsonb_build_object(
    'read', CASE WHEN "everyoneReads" THEN '"everyone"'::jsonb ELSE
      (SELECT COALESCE(jsonb_agg(g."personId" ORDER BY g."personId"), '[]') FROM "Grant" g WHERE g."documentId" = "Document"."id" AND NOT g."edits") END,
    'edit', CASE WHEN "everyoneEdits" THEN '"everyone"'::jsonb ELSE
      (SELECT COALESCE(jsonb_agg(g."personId" ORDER BY g."personId"), '[]') FROM "Grant" g WHERE g."documentId" = "Document"."id" AND g."edits") END),
  "steps" = CASE WHEN "step" IS NOT NULL THEN (SELECT COALESCE(jsonb_agg(jsonb_build_object('name', s."name", 'handlers',
    (SELECT COALESCE(jsonb_agg(h."personId" ORDER BY h."personId"), '[]') 
      FROM "Handler" h WHERE h."documentId" = s."documentId" AND h."step" = s."index")) ORDER BY s."index"), '[]') 
    FROM "Step" s WHERE s."documentId" = "Document"."id") END;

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

ALTER TABLE "Listing" ADD CONSTRAINT "Listing_documentId_fkey" FOREIGN KEY ("documentId") REFERENCES "Document"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- Each pair of characters in a name and each three digits, in hex.
-- The cost keeps the planner from working it out row by row.
CREATE FUNCTION "namePairs"(text) RETURNS tsvector LANGUAGE sql IMMUTABLE PARALLEL SAFE COST 100000 AS $$
  SELECT array_to_tsvector(array_agg(encode(convert_to(substr($1, i, width), 'UTF8'), 'hex')))
  FROM generate_series(1, length($1)) i, generate_series(2, 3) width
  WHERE width = 2 OR (i + 2 <= length($1) AND translate(substr($1, i, 3), '0123456789', '') = '')
$$;

-- A pending list would be read whole by every search.
CREATE INDEX "NameIndex" ON "Document" USING gin ("namePairs"("searchText")) WITH (fastupdate = off);

ANALYZE "Listing";
