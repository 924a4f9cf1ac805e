CREATE TABLE "DocumentText" (
    "documentId" TEXT NOT NULL PRIMARY KEY,
    "version" INTEGER NOT NULL DEFAULT 0,
    "cause" TEXT,
    "lane" TEXT,
    "askedAt" BIGINT NOT NULL,
    "retryAt" BIGINT NOT NULL DEFAULT 0,
    CONSTRAINT "DocumentText_documentId_fkey" FOREIGN KEY ("documentId") REFERENCES "Document" ("id") ON DELETE CASCADE ON UPDATE CASCADE
) WITHOUT ROWID;

CREATE TABLE "TextPart" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "documentId" TEXT NOT NULL,
    "index" INTEGER NOT NULL,
    "folded" TEXT NOT NULL,
    "text" TEXT NOT NULL,
    CONSTRAINT "TextPart_documentId_fkey" FOREIGN KEY ("documentId") REFERENCES "DocumentText" ("documentId") ON DELETE CASCADE ON UPDATE CASCADE
);

CREATE INDEX "DocumentText_lane_askedAt_idx" ON "DocumentText"("lane", "askedAt") WHERE "lane" IS NOT NULL;
CREATE INDEX "DocumentText_cause_idx" ON "DocumentText"("cause") WHERE "cause" IS NOT NULL;
CREATE UNIQUE INDEX "TextPart_documentId_index_key" ON "TextPart"("documentId", "index");

-- From a match to its document, without the page that holds its text.
CREATE INDEX "TextPartOf" ON "TextPart"("id", "documentId");

-- The terms of each part: see server/db/text-index.ts.
CREATE VIRTUAL TABLE "TextIndex" USING fts5(terms, content='', contentless_delete=1, detail=none, tokenize=ascii);

-- A write now and then merges some pages of each level, and heartbeats wait for it. Small pages make that short.
INSERT INTO "TextIndex" ("TextIndex", rank) VALUES ('pgsz', 960);

CREATE TRIGGER "TextPart_erased" AFTER DELETE ON "TextPart" BEGIN
  DELETE FROM "TextIndex" WHERE rowid = OLD."id";
END;
