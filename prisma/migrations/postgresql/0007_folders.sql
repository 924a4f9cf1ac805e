-- A sort key is compared byte by byte, whatever the locale.
-- AlterTable
ALTER TABLE "Document" ADD COLUMN     "folderId" TEXT,
ADD COLUMN     "nameKey" TEXT NOT NULL DEFAULT '',
ADD COLUMN     "sortName" TEXT COLLATE "C" NOT NULL DEFAULT '';

-- CreateTable
CREATE TABLE "Folder" (
    "id" TEXT NOT NULL,
    "parentId" TEXT,
    "name" TEXT NOT NULL,
    "searchText" TEXT NOT NULL,
    "nameKey" TEXT NOT NULL,
    "sortName" TEXT COLLATE "C" NOT NULL,
    "access" TEXT,
    "createdAt" BIGINT NOT NULL,
    "deletedAt" BIGINT,
    "erasedBy" TEXT,
    "scoped" INTEGER NOT NULL,
    "height" INTEGER NOT NULL,

    CONSTRAINT "Folder_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "FolderListing" (
    "folderId" TEXT NOT NULL,
    "principal" TEXT NOT NULL,

    CONSTRAINT "FolderListing_pkey" PRIMARY KEY ("folderId","principal")
);

-- CreateIndex
CREATE INDEX "Folder_parentId_sortName_id_idx" ON "Folder"("parentId", "sortName", "id");

-- CreateIndex
CREATE INDEX "Folder_parentId_nameKey_idx" ON "Folder"("parentId", "nameKey");

-- CreateIndex
CREATE INDEX "Folder_parentId_scoped_idx" ON "Folder"("parentId", "scoped");

-- CreateIndex
CREATE INDEX "Folder_deletedAt_idx" ON "Folder"("deletedAt") WHERE ("deletedAt" IS NOT NULL);

-- CreateIndex
CREATE INDEX "FolderListing_principal_folderId_idx" ON "FolderListing"("principal", "folderId");

-- CreateIndex
CREATE INDEX "Document_folderId_revision_idx" ON "Document"("folderId", "revision");

-- CreateIndex
CREATE INDEX "Document_folderId_sortName_revision_idx" ON "Document"("folderId", "sortName", "revision");

-- CreateIndex
CREATE INDEX "Document_folderId_savedAt_revision_idx" ON "Document"("folderId", "savedAt", "revision");

-- CreateIndex
CREATE INDEX "Document_folderId_nameKey_idx" ON "Document"("folderId", "nameKey");

-- CreateIndex
CREATE INDEX "Document_folderId_idx" ON "Document"("folderId") WHERE ("access" IS NOT NULL);

-- CreateIndex
CREATE INDEX "Sitting_personId_idx" ON "Sitting"("personId") WHERE ("way" = 'any');

-- AddForeignKey
ALTER TABLE "FolderListing" ADD CONSTRAINT "FolderListing_folderId_fkey" FOREIGN KEY ("folderId") REFERENCES "Folder"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Document" ADD CONSTRAINT "Document_folderId_fkey" FOREIGN KEY ("folderId") REFERENCES "Folder"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

ALTER TABLE "Listing" ADD COLUMN "sortName" TEXT COLLATE "C" NOT NULL DEFAULT '';
CREATE INDEX "Listing_principal_list_sortName_revision_idx" ON "Listing"("principal", "list", "sortName", "revision");
