CREATE TABLE "DocumentText" (
    "documentId" TEXT NOT NULL,
    "version" INTEGER NOT NULL DEFAULT 0,
    "cause" TEXT,
    "lane" TEXT,
    "askedAt" BIGINT NOT NULL,
    "retryAt" BIGINT NOT NULL DEFAULT 0,

    CONSTRAINT "DocumentText_pkey" PRIMARY KEY ("documentId")
);

CREATE TABLE "TextPart" (
    "id" SERIAL NOT NULL,
    "documentId" TEXT NOT NULL,
    "index" INTEGER NOT NULL,
    "folded" TEXT NOT NULL,
    "text" TEXT NOT NULL,
    -- See server/db/text-index.ts.
    "terms" INTEGER[] NOT NULL,

    CONSTRAINT "TextPart_pkey" PRIMARY KEY ("id")
);

CREATE INDEX "DocumentText_lane_askedAt_idx" ON "DocumentText"("lane", "askedAt") WHERE "lane" IS NOT NULL;
CREATE INDEX "DocumentText_cause_idx" ON "DocumentText"("cause") WHERE "cause" IS NOT NULL;
CREATE UNIQUE INDEX "TextPart_documentId_index_key" ON "TextPart"("documentId", "index");

ALTER TABLE "DocumentText" ADD CONSTRAINT "DocumentText_documentId_fkey" FOREIGN KEY ("documentId") REFERENCES "Document"("id") ON DELETE CASCADE ON UPDATE CASCADE;
ALTER TABLE "TextPart" ADD CONSTRAINT "TextPart_documentId_fkey" FOREIGN KEY ("documentId") REFERENCES "DocumentText"("documentId") ON DELETE CASCADE ON UPDATE CASCADE;

-- Searches read `folded`, and terms do not compress.
ALTER TABLE "TextPart" ALTER "folded" SET STORAGE EXTERNAL, ALTER "terms" SET STORAGE EXTERNAL;

-- Its cost keeps the planner from comparing terms row by row. One in SQL would be inlined, cost and all.
CREATE FUNCTION "textTerms"(integer[]) RETURNS integer[] LANGUAGE plpgsql IMMUTABLE COST 100000 AS 'BEGIN RETURN $1; END';

-- A part's terms belong on a thousand pages, and heartbeats would wait for that. So a write only appends
-- them to the pending list, which the indexer empties on a connection of its own, long before this limit.
CREATE INDEX "TextIndex" ON "TextPart" USING gin ("textTerms"("terms")) WITH (gin_pending_list_limit = 65536);

-- So every word has the same plan, and ANALYZE need not count millions of terms.
ALTER TABLE "TextPart" ALTER "terms" SET STATISTICS 0;
ALTER INDEX "TextIndex" ALTER 1 SET STATISTICS 0;
