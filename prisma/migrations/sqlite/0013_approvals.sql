-- Runs and sign-offs of 0.1.0 are rebuilt from the log by server/documents/runs/upgrading.ts.

-- AlterTable
ALTER TABLE "Folder" ADD COLUMN "route" TEXT;

-- AlterTable
ALTER TABLE "Document" ADD COLUMN "dueAt" BIGINT;
ALTER TABLE "Document" ADD COLUMN "remindAt" BIGINT;
ALTER TABLE "Document" ADD COLUMN "run" TEXT;
ALTER TABLE "Document" ADD COLUMN "sealedAt" BIGINT;

-- CreateTable
CREATE TABLE "Cover" (
    "personId" TEXT NOT NULL PRIMARY KEY,
    "standInId" TEXT NOT NULL,
    "startsAt" BIGINT NOT NULL,
    "endsAt" BIGINT NOT NULL,
    "active" BOOLEAN NOT NULL,
    CONSTRAINT "Cover_personId_fkey" FOREIGN KEY ("personId") REFERENCES "Person" ("id") ON DELETE RESTRICT ON UPDATE CASCADE,
    CONSTRAINT "Cover_standInId_fkey" FOREIGN KEY ("standInId") REFERENCES "Person" ("id") ON DELETE RESTRICT ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "SignOff" (
    "documentId" TEXT NOT NULL,
    "revision" BIGINT NOT NULL,
    "stepId" TEXT NOT NULL,
    "step" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "userName" TEXT NOT NULL,
    "forId" TEXT,
    "forName" TEXT,
    "at" BIGINT NOT NULL,
    "version" INTEGER NOT NULL,
    "comment" TEXT,
    "voidedAt" BIGINT,
    "voidedBy" TEXT,

    PRIMARY KEY ("documentId", "revision"),
    CONSTRAINT "SignOff_documentId_fkey" FOREIGN KEY ("documentId") REFERENCES "Document" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Route" (
    "name" TEXT NOT NULL PRIMARY KEY,
    "steps" TEXT NOT NULL
);

-- CreateIndex
CREATE INDEX "Cover_standInId_idx" ON "Cover"("standInId");

-- CreateIndex
CREATE INDEX "Document_dueAt_idx" ON "Document"("dueAt") WHERE "dueAt" IS NOT NULL;

-- CreateIndex
CREATE INDEX "Document_remindAt_idx" ON "Document"("remindAt") WHERE "remindAt" IS NOT NULL;

-- CreateIndex
CREATE INDEX "Document_folderId_sealedAt_idx" ON "Document"("folderId", "sealedAt") WHERE "sealedAt" IS NOT NULL;

-- CreateIndex
CREATE INDEX "Document_step_idx" ON "Document"("step") WHERE "step" IS NOT NULL AND "run" IS NULL;
