-- CreateTable
CREATE TABLE "Sitting" (
    "documentId" TEXT NOT NULL,
    "personId" TEXT NOT NULL,
    "way" TEXT NOT NULL,
    "ref" TEXT NOT NULL,
    "version" INTEGER NOT NULL DEFAULT 0,
    "at" BIGINT,
    "fence" BIGINT,
    "forcedOut" TEXT,
    "name" TEXT,
    "holds" INTEGER NOT NULL DEFAULT 0,
    "shared" BOOLEAN NOT NULL DEFAULT false,
    "ended" BOOLEAN NOT NULL DEFAULT false,
    "refreshBy" BIGINT,
    "witness" TEXT,
    "linkId" TEXT,

    PRIMARY KEY ("documentId", "personId", "way", "ref"),
    CONSTRAINT "Sitting_linkId_fkey" FOREIGN KEY ("linkId") REFERENCES "EditLink" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateIndex
CREATE UNIQUE INDEX "Sitting_linkId_key" ON "Sitting"("linkId");

-- CreateIndex
CREATE INDEX "Sitting_refreshBy_idx" ON "Sitting"("refreshBy") WHERE "refreshBy" IS NOT NULL;

-- A copy may have been downloaded or saved. As a download it is remembered for longer, which is safer.
INSERT INTO "Sitting" ("documentId", "personId", "way", "ref", "version")
SELECT "documentId", "personId", 'download', CAST("version" AS TEXT), "version" FROM "Copy"
UNION ALL SELECT "documentId", "personId", 'any', '', "version" FROM "Copy";

INSERT INTO "Sitting" ("documentId", "personId", "way", "ref", "linkId", "version", "holds", "shared", "ended")
SELECT "documentId", "personId", 'link', "id", "id", "version", "holds", "shared", "ended" FROM "EditLink";

-- A program's lock is its person's most recently used link's. This upgrade may cost it a refresh.
UPDATE "Sitting" SET "fence" = l."fence", "at" = l."lastHeartbeat", "refreshBy" = l."lastHeartbeat"
FROM "FileLock" l
WHERE l."space" = '@documents' AND l."via" IS NOT NULL AND "Sitting"."linkId" = (
    SELECT k."id" FROM "EditLink" k
    WHERE k."documentId" = l."fileId" AND k."personId" = l."userId" AND k."holds" > 0
    ORDER BY k."expiresAt" DESC LIMIT 1
);

-- Who has held what, as far as the log and the live locks tell.
INSERT INTO "Sitting" ("documentId", "personId", "way", "ref", "fence")
SELECT "fileId", "userId", 'any', '', MAX("fence") FROM (
    SELECT "fileId", "userId", "fence" FROM "Event" WHERE "space" = '@documents' AND "fence" IS NOT NULL
    UNION ALL SELECT "fileId", "userId", "fence" FROM "FileLock" WHERE "space" = '@documents'
) held GROUP BY "fileId", "userId"
ON CONFLICT ("documentId", "personId", "way", "ref") DO UPDATE SET "fence" = excluded."fence";

UPDATE "Sitting" SET "forcedOut" = CAST(json_patch('{}', json_object(
    'revision', e."revision",
    'at', strftime('%Y-%m-%dT%H:%M:%fZ', e."at" / 1000.0, 'unixepoch'),
    'fileId', e."fileId", 'type', e."type", 'userId', e."userId", 'userName', e."userName",
    'fence', e."fence", 'reason', e."reason",
    'actor', CASE WHEN e."actorId" IS NOT NULL THEN json_object('userId', e."actorId", 'userName', e."actorName") END
)) AS TEXT)
FROM "Event" e
WHERE e."space" = '@documents' AND e."type" IN ('broken', 'replaced') AND "Sitting"."way" = 'any'
    AND "Sitting"."documentId" = e."fileId" AND "Sitting"."personId" = e."userId" AND "Sitting"."fence" = e."fence";

-- The name that they knew is the one that the first rename after their last event, or the erasure, took away.
UPDATE "Sitting" SET "name" = (
    SELECT COALESCE(json_extract(e."detail", '$.formerName'), json_extract(e."detail", '$.name'))
    FROM "Event" e
    WHERE e."space" = '@documents' AND e."fileId" = "Sitting"."documentId" AND (
        e."type" = 'purged' OR (e."type" = 'renamed' AND e."revision" > (
            SELECT MAX(own."revision") FROM "Event" own
            WHERE own."space" = '@documents' AND own."fileId" = "Sitting"."documentId" AND own."userId" = "Sitting"."personId"
        ))
    )
    ORDER BY e."revision" LIMIT 1
)
WHERE "way" = 'any' AND "fence" IS NOT NULL;

-- DropTable
DROP TABLE "Copy";

-- AlterTable
ALTER TABLE "EditLink" DROP COLUMN "version";
ALTER TABLE "EditLink" DROP COLUMN "holds";
ALTER TABLE "EditLink" DROP COLUMN "shared";
ALTER TABLE "EditLink" DROP COLUMN "ended";
