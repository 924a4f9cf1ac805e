-- AlterTable
ALTER TABLE "Sitting" ADD COLUMN "keptUntil" BIGINT;
ALTER TABLE "Sitting" ADD COLUMN "lockOwner" TEXT;
ALTER TABLE "Sitting" ADD COLUMN "path" TEXT;
ALTER TABLE "Sitting" ADD COLUMN "pinned" INTEGER;
ALTER TABLE "Sitting" ADD COLUMN "pinnedBy" TEXT;
ALTER TABLE "Sitting" ADD COLUMN "readAt" BIGINT;
ALTER TABLE "Sitting" ADD COLUMN "token" TEXT;

-- CreateTable
CREATE TABLE "Drive" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "personId" TEXT NOT NULL,
    "label" TEXT NOT NULL,
    "username" TEXT NOT NULL,
    "seed" TEXT NOT NULL,
    "secret" TEXT,
    "boundTo" TEXT,
    "sharedName" TEXT NOT NULL,
    "createdAt" BIGINT NOT NULL,
    "lastUsedAt" BIGINT,
    "lastAddress" TEXT,
    "endedAt" BIGINT
);

-- CreateTable
CREATE TABLE "Scratch" (
    "driveId" TEXT NOT NULL,
    "place" TEXT NOT NULL,
    "nameKey" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "fate" TEXT NOT NULL,
    "at" BIGINT NOT NULL,
    "dueAt" BIGINT NOT NULL,
    "documentId" TEXT,
    "version" INTEGER NOT NULL,
    "contentId" TEXT,
    "size" BIGINT NOT NULL,
    "token" TEXT,
    "draftId" TEXT,

    PRIMARY KEY ("driveId", "place", "nameKey"),
    CONSTRAINT "Scratch_contentId_fkey" FOREIGN KEY ("contentId") REFERENCES "Content" ("id") ON DELETE SET NULL ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Property" (
    "itemId" TEXT NOT NULL PRIMARY KEY,
    "all" TEXT NOT NULL
);

-- CreateTable
CREATE TABLE "DiskName" (
    "nameKey" TEXT NOT NULL,
    "place" TEXT NOT NULL,
    "personId" TEXT NOT NULL,
    "itemId" TEXT NOT NULL,
    "plain" INTEGER NOT NULL,

    PRIMARY KEY ("nameKey", "place", "personId", "itemId")
);

-- CreateIndex
CREATE UNIQUE INDEX "Drive_username_key" ON "Drive"("username");

-- CreateIndex
CREATE UNIQUE INDEX "Drive_secret_key" ON "Drive"("secret");

-- CreateIndex
CREATE INDEX "Drive_personId_idx" ON "Drive"("personId");

-- CreateIndex
CREATE INDEX "Scratch_driveId_documentId_idx" ON "Scratch"("driveId", "documentId");

-- CreateIndex
CREATE INDEX "Scratch_id_idx" ON "Scratch"("id");

-- CreateIndex
CREATE INDEX "Scratch_dueAt_idx" ON "Scratch"("dueAt");

-- CreateIndex
CREATE INDEX "Scratch_contentId_idx" ON "Scratch"("contentId");

-- CreateIndex
CREATE INDEX "DiskName_itemId_idx" ON "DiskName"("itemId");

-- CreateIndex
CREATE INDEX "Sitting_ref_path_name_idx" ON "Sitting"("ref", "path", "name") WHERE "path" IS NOT NULL;

-- CreateIndex
CREATE INDEX "Sitting_ref_token_idx" ON "Sitting"("ref", "token") WHERE "token" IS NOT NULL;
