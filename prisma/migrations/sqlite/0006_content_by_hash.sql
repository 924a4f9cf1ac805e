ALTER TABLE "Content" ADD COLUMN "sha256" TEXT;
ALTER TABLE "Content" ADD COLUMN "size" BIGINT NOT NULL DEFAULT 0;
ALTER TABLE "Content" ADD COLUMN "place" TEXT NOT NULL DEFAULT 'database';
ALTER TABLE "Content" ADD COLUMN "state" TEXT NOT NULL DEFAULT 'staged';

-- Hashing would keep the office waiting for as long as it takes to read everything. A job does that.
UPDATE "Content" SET "state" = 'kept', "size" = used."size"
FROM (
    SELECT "contentId", MAX("size") AS "size"
    FROM (
        SELECT "contentId", "size" FROM "DocumentVersion"
        UNION ALL SELECT "contentId", "size" FROM "Draft"
    ) uses GROUP BY "contentId"
) used WHERE used."contentId" = "Content"."id";

CREATE INDEX "Content_sha256_id_idx" ON "Content"("sha256", "id");
