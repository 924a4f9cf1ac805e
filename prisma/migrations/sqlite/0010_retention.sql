-- AlterTable
ALTER TABLE "DocumentVersion" ADD COLUMN "datedAt" BIGINT;

-- CreateIndex
CREATE INDEX "Draft_documentId_baseVersion_idx" ON "Draft"("documentId", "baseVersion");
